"""What the plug-ins share."""

from asl_ref.api.library import Library, workspace_of
from asl_ref.api.linking import required_base_url
from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.linking.citations import Citation
from asl_ref.linking.formats import Format


class Linker:
    """Links one book's citations to one site. A missing base URL fails at once."""

    def __init__(self, base_url: str | None, book: str, chapter: str | None) -> None:
        # The pages will be published, so they get no title from the user's own copy of ASL.
        self.library = Library(bundled_only=book == DEFAULT_BOOK)
        self._base, self._book, self._chapter = (
            required_base_url(workspace_of(self.library), base_url),
            book,
            chapter,
        )

    def citations(self, text: str, markup: Format = "text") -> list[Citation]:
        """The citations of known rules in a text."""
        found = self.library.citations(
            text, markup=markup, book=self._book, chapter=self._chapter, base_url=self._base
        )
        return [citation for citation in found if citation.title is not None]

    def link_html(self, html: str) -> str:
        """HTML with its citations linked."""
        return self.library.link(
            html, "html", book=self._book, chapter=self._chapter, base_url=self._base
        )
