"""Write each rule's title and page after its citation, for a text that has no site to link to."""

from collections.abc import Iterable, Iterator

from asl_ref.linking.citations import CitationFinder, Mention, Target
from asl_ref.linking.prose import LINKED
from asl_ref.linking.syntax import SYNTAX
from asl_ref.linking.writing import Edit, escaped, format_at


def annotation_edits(
    source: str, mentions: Iterable[Mention], finder: CitationFinder, form: str
) -> Iterator[Edit]:
    """An edit for each citation that lacks its title: `A11.19 (Concealment, p. A31)`.

    A range gets the title and page of its first rule.
    """
    annotated_to = 0
    for mention in mentions:
        target = finder.target(mention.id)
        # A title or a page in an earlier annotation may itself look like a citation.
        if mention.kind == LINKED or mention.start < annotated_to or not target.own_title:
            continue
        ending = None if mention.label else SYNTAX.id_ending.match(source, mention.end)
        end = ending.end() if ending else mention.end
        title, words = (
            _written(wording, format_at(mention, form)) for wording in _wordings(target)
        )
        # The last is how the annotation of a forced link goes on after its id.
        forms = f" ({words})", f" ({title})", f": {words})"
        if existing := next(
            (written for written in forms if source.startswith(written, end)), None
        ):
            annotated_to = end + len(existing)
        elif mention.label and mention.label.casefold() != mention.id.casefold():
            yield Edit(end, end, f" ({mention.id}: {words})")
        else:
            yield Edit(end, end, f" ({words})")


def unbracketed(mentions: Iterable[Mention], finder: CitationFinder) -> Iterator[Edit]:
    """An edit for each forced link, which leaves only its words: "runways" of [[B7|runways]]."""
    return (
        Edit(mention.start, mention.end, mention.label)
        for mention in mentions
        if mention.label and mention.kind != LINKED and finder.target(mention.id).own_title
    )


def _wordings(target: Target) -> tuple[str, str]:
    """The title alone, and with its page."""
    title = " ".join(target.own_title.split())
    return title, f"{title}, p. {target.page}" if target.page else title


def _written(text: str, form: str) -> str:
    # The citation may stand in a cell of a Markdown table.
    return escaped(text, form).replace("|", "\\|") if form == "markdown" else escaped(text, form)
