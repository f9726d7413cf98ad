"""An entry as `show --json` prints it."""

from typing import Any

from asl_ref.api.library import Library
from asl_ref.cli.text_views import marked as marked
from asl_ref.library.addresses import address
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.links import Link


def entry_json(entry: LinkedEntry, library: Library) -> dict[str, Any]:
    """What `show --json` prints."""
    names = (
        "id rule book kind title untitled label breadcrumb text origin is_summary edition page "
        "pdf_page optional obsolete parent sub_rules cites cited_by points also points_origin "
        "doubts"
    )
    return {
        **{name: getattr(entry, name) for name in names.split()},
        "changed_by": list(map(_change_json, entry.changed_by)),
        "terms": [{"term": term.name, "used_in": term.used_in} for term in entry.terms],
        "figures": [
            {
                "path": str(library.figure_path(figure)),
                "pdf_page": figure.pdf_page,
                "words": figure.words,
            }
            for figure in entry.figures
        ],
        "attached": [item_json(library.get(item)) for item in entry.attached],
        "url": address(entry.id, entry.parent),
    }


def _change_json(link: Link) -> dict[str, Any]:
    named = {name: getattr(link, name) for name in ("id", "why", "implied", "subject")}
    return {**named, "link": link.relation, "why_origin": link.source or BUNDLED}


def item_json(item: LinkedEntry) -> dict[str, Any]:
    """An attached item, as `show --json` and `note --json` list it."""
    names = "id kind origin text label rule cites obsolete pdf_page"
    return {name: getattr(item, name) for name in names.split()}
