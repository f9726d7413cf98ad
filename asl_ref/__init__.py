"""A searchable rules reference and citation linker for Advanced Squad Leader.

>>> import asl_ref
>>> with asl_ref.Library() as library:
...     library.get("a11.19").title
'Concealment'
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asl_ref.api.checking import check
    from asl_ref.api.importing import PendingImport
    from asl_ref.api.library import Library
    from asl_ref.errors import AslRefError, NotFoundError, Retry, Run
    from asl_ref.importers.incoming import NamedBytes
    from asl_ref.importers.reports import Changes, ImportReport
    from asl_ref.importers.results import Doubt
    from asl_ref.library.backups import ExportReport
    from asl_ref.library.books import Definition
    from asl_ref.library.entries import Figure
    from asl_ref.library.linked import LinkedEntry, Term
    from asl_ref.library.links import Link
    from asl_ref.library.pdf_pages import PdfPage
    from asl_ref.library.problems import Problem
    from asl_ref.library.sources import SourceInfo
    from asl_ref.library.trees import Tree, TreeNode
    from asl_ref.linking.citations import Citation
    from asl_ref.linking.linting import Finding
    from asl_ref.publish.pack import write_pack
    from asl_ref.publish.site import SiteReport, build_site
    from asl_ref.search.results import Hit, Passage, RowHit, Ruling, SearchResult, SectionCount
    from asl_ref.tables.model import Calculation, Calculator, Comparison

__version__ = "0.2.0"
__all__ = [
    "AslRefError",
    "Calculation",
    "Calculator",
    "Changes",
    "Citation",
    "Comparison",
    "Definition",
    "Doubt",
    "ExportReport",
    "Figure",
    "Finding",
    "Hit",
    "ImportReport",
    "Library",
    "Link",
    "LinkedEntry",
    "NamedBytes",
    "NotFoundError",
    "Passage",
    "PdfPage",
    "PendingImport",
    "Problem",
    "Retry",
    "RowHit",
    "Ruling",
    "Run",
    "SearchResult",
    "SectionCount",
    "SiteReport",
    "SourceInfo",
    "Term",
    "Tree",
    "TreeNode",
    "build_site",
    "check",
    "write_pack",
]

# Each name is loaded on first use, so that importing the package costs nothing.
_MODULES = {
    "api.checking": ["check"],
    "library.backups": ["ExportReport"],
    "importers.incoming": ["NamedBytes"],
    "api.library": ["Library"],
    "api.importing": ["PendingImport"],
    "library.pdf_pages": ["PdfPage"],
    "library.sources": ["SourceInfo"],
    "errors": ["AslRefError", "NotFoundError", "Retry", "Run"],
    "importers.reports": ["Changes", "ImportReport"],
    "importers.results": ["Doubt"],
    "library.books": ["Definition"],
    "library.entries": ["Figure"],
    "library.linked": ["LinkedEntry", "Term"],
    "library.links": ["Link"],
    "library.problems": ["Problem"],
    "library.trees": ["Tree", "TreeNode"],
    "linking.citations": ["Citation"],
    "linking.linting": ["Finding"],
    "publish.pack": ["write_pack"],
    "publish.site": ["SiteReport", "build_site"],
    "search.results": ["Hit", "Passage", "RowHit", "Ruling", "SearchResult", "SectionCount"],
    "tables.model": ["Calculation", "Calculator", "Comparison"],
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"asl_ref.{module}"), name)
        raise AttributeError(f"module 'asl_ref' has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
