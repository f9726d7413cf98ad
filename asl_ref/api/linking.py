"""Find the citations of a text, and link, annotate, check or quote them."""

from collections.abc import Callable
from typing import TypeVar

from asl_ref.api.workspace import Workspace
from asl_ref.errors import AslRefError
from asl_ref.library import lookup
from asl_ref.library.snapshot import Snapshot
from asl_ref.linking.base_url import NO_ADDRESS, WAYS_TO_AN_ADDRESS, checked_base, find_base
from asl_ref.linking.citations import Citation, CitationFinder, Mention
from asl_ref.linking.linting import Finding, findings
from asl_ref.linking.markup import checked_format, read_prose
from asl_ref.linking.prose import LINKED
from asl_ref.linking.writing import apply_edits, link_edits

_T = TypeVar("_T")


def with_mentions(
    workspace: Workspace,
    action: Callable[[list[Mention], CitationFinder], _T],
    text: str,
    markup: str,
    output: str | None,
    book: str,
    chapter: str | None,
) -> _T:
    """Run an action on the citations of a text, which may hold links in the format `output`."""
    prose = read_prose(text, markup, output)

    def run(snapshot: Snapshot) -> _T:
        finder = CitationFinder(snapshot, book, chapter)
        return action(finder.mentions(text, prose), finder)

    return workspace.read(run)


def required_base_url(workspace: Workspace, given: str | None) -> str:
    """The site's address: the one given, or that of the environment or of a config file."""
    if base := find_base(given, workspace.home):
        return base
    raise AslRefError(NO_ADDRESS, remedies=WAYS_TO_AN_ADDRESS)


def citations(
    workspace: Workspace, text: str, markup: str, book: str, chapter: str | None, base_url: str
) -> list[Citation]:
    """The citations that are no links yet."""
    base = base_url and checked_base(base_url)

    def describe(mentions: list[Mention], finder: CitationFinder) -> list[Citation]:
        return [
            finder.citation(text, mention, base) for mention in mentions if mention.kind != LINKED
        ]

    return with_mentions(workspace, describe, text, markup, None, book, chapter)


def link(
    workspace: Workspace,
    text: str,
    markup: str,
    output: str,
    book: str,
    chapter: str | None,
    base_url: str | None,
) -> str:
    """The text with links in the format `output`."""
    base = required_base_url(workspace, base_url)

    def write(mentions: list[Mention], finder: CitationFinder) -> str:
        return apply_edits(text, link_edits(text, mentions, finder, output, base))

    return with_mentions(workspace, write, text, markup, output, book, chapter)


def annotate(workspace: Workspace, text: str, markup: str, book: str, chapter: str | None) -> str:
    """The text with titles and pages."""
    from asl_ref.linking.annotating import annotation_edits, unbracketed

    def write(mentions: list[Mention], finder: CitationFinder) -> str:
        added = annotation_edits(text, mentions, finder, markup)
        return apply_edits(text, [*unbracketed(mentions, finder), *added])

    return with_mentions(workspace, write, text, markup, None, book, chapter)


def lint(
    workspace: Workspace, text: str, markup: str, book: str, chapter: str | None
) -> list[Finding]:
    """The citations of unknown ids."""

    def check(mentions: list[Mention], finder: CitationFinder) -> list[Finding]:
        return findings(text, mentions, finder)

    return with_mentions(workspace, check, text, markup, None, book, chapter)


def cite(
    workspace: Workspace, entry_id: str, output: str, base_url: str | None, *, quote: bool
) -> str:
    """A citation or quotation in the format `output`, which may be "bgg"."""
    from asl_ref.linking import quoting

    form = checked_format("bbcode" if output == "bgg" else output)
    base = find_base(base_url, workspace.home)

    def write(snapshot: Snapshot) -> str:
        if quote:
            entries = lookup.passage(snapshot, entry_id)
            return "\n\n".join(quoting.quoted(entry, form, base) for entry in entries)
        covered = [snapshot[rule] for rule in lookup.typed_range(snapshot, entry_id)]
        return quoting.cited(covered or [lookup.find(snapshot, entry_id)], form, base)

    written = workspace.read(write)
    return quoting.for_boardgamegeek(written) if output == "bgg" else written
