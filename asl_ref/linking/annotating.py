"""Write each rule's title and page after its citation, for a text that has no site to link to."""

from collections.abc import Iterable, Iterator

from asl_ref.linking.citations import Finder, Place, Target
from asl_ref.linking.prose import LINKED
from asl_ref.linking.syntax import SYNTAX
from asl_ref.linking.writing import Edit, escaped, format_at


def annotation_edits(
    source: str, places: Iterable[Place], finder: Finder, form: str
) -> Iterator[Edit]:
    """An edit for each citation that lacks its title: `A11.19 (Concealment, p. A31)`.

    A range gets the title and page of its first rule.
    """
    annotated_to = 0
    for place in places:
        target = finder.target(place.id)
        # A title or a page in an earlier annotation may itself look like a citation.
        if place.kind == LINKED or place.start < annotated_to or not target.own_title:
            continue
        ending = None if place.label else SYNTAX.id_ending.match(source, place.end)
        end = ending.end() if ending else place.end
        title, words = (_written(each, format_at(place, form)) for each in _wordings(target))
        # The last is how the annotation of a forced link goes on after its id.
        forms = f" ({words})", f" ({title})", f": {words})"
        if existing := next((each for each in forms if source.startswith(each, end)), None):
            annotated_to = end + len(existing)
        elif place.label and place.label.casefold() != place.id.casefold():
            yield Edit(end, end, f" ({place.id}: {words})")
        else:
            yield Edit(end, end, f" ({words})")


def unbracketed(places: Iterable[Place], finder: Finder) -> Iterator[Edit]:
    """An edit for each forced link, which leaves only its words: "runways" of [[B7|runways]]."""
    return (
        Edit(place.start, place.end, place.label)
        for place in places
        if place.label and place.kind != LINKED and finder.target(place.id).own_title
    )


def _wordings(target: Target) -> tuple[str, str]:
    """The title alone, and with its page."""
    title = " ".join(target.own_title.split())
    return title, f"{title}, p. {target.page}" if target.page else title


def _written(text: str, form: str) -> str:
    # The citation may stand in a cell of a Markdown table.
    return escaped(text, form).replace("|", "\\|") if form == "markdown" else escaped(text, form)
