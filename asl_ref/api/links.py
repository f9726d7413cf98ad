"""The methods of `Library` for a writer's own text."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeVar

from asl_ref.api.base import LibraryBase
from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.errors import AslRefError

if TYPE_CHECKING:
    from asl_ref.library.snapshot import Snapshot
    from asl_ref.linking.citations import Citation, Finder, Place
    from asl_ref.linking.linting import Finding

LinkFormat = Literal["markdown", "html", "bbcode"]
Format = Literal["text", "markdown", "html", "bbcode"]

_T = TypeVar("_T")


class LinkMethods(LibraryBase):
    """Find, link, check and write citations.

    `markup` is the format that a text is written in. Its citations are those of `book`, and bare
    numbers count if the text stands in a `chapter`.
    """

    def citations(
        self,
        text: str,
        *,
        markup: Format = "text",
        book: str = DEFAULT_BOOK,
        chapter: str | None = None,
        base_url: str = "",
    ) -> list[Citation]:
        """The citations in a text, in order, but for those in code, tags and links."""
        from asl_ref.linking.prose import LINKED

        if base_url:
            from asl_ref.linking.base_url import checked_base

            base_url = checked_base(base_url)

        def describe(places: list[Place], finder: Finder) -> list[Citation]:
            return [finder.citation(text, each, base_url) for each in places if each.kind != LINKED]

        return self._with_places(describe, text, markup, None, book, chapter)

    def link(
        self,
        text: str,
        format: LinkFormat = "markdown",
        *,
        markup: Format | None = None,
        book: str = DEFAULT_BOOK,
        chapter: str | None = None,
        base_url: str | None = None,
    ) -> str:
        """The text with each citation of a known id made a link, and nothing else changed.

        `markup` is by default the same as `format`. Without a `base_url`, that of ASL_REF_BASE_URL
        or of an asl-ref.toml is taken.
        """
        from asl_ref.linking.writing import apply_edits, link_edits

        base = self._base_url(base_url)

        def write(places: list[Place], finder: Finder) -> str:
            return apply_edits(text, link_edits(text, places, finder, format, base))

        return self._with_places(write, text, markup or format, format, book, chapter)

    def annotate(
        self,
        text: str,
        *,
        markup: Format = "text",
        book: str = DEFAULT_BOOK,
        chapter: str | None = None,
    ) -> str:
        """The text with each cited rule's title and page added. It needs no site.

        "See A11.19." gives "See A11.19 (Concealment, p. A31)."
        """
        from asl_ref.linking.annotating import annotation_edits, unbracketed
        from asl_ref.linking.writing import apply_edits

        def write(places: list[Place], finder: Finder) -> str:
            added = annotation_edits(text, places, finder, markup)
            return apply_edits(text, [*unbracketed(places, finder), *added])

        return self._with_places(write, text, markup, None, book, chapter)

    def lint(
        self,
        text: str,
        *,
        markup: Format = "text",
        book: str = DEFAULT_BOOK,
        chapter: str | None = None,
    ) -> list[Finding]:
        """The ids that a text cites and the library lacks, those in links too."""
        from asl_ref.linking.linting import findings

        return self._with_places(
            lambda places, finder: findings(text, places, finder), text, markup, None, book, chapter
        )

    def cite(
        self,
        id: str,
        format: Format | Literal["bgg"] = "text",
        *,
        quote: bool = False,
        base_url: str | None = None,
    ) -> str:
        """A citation of an entry or a range, ready to paste. It is a link if a base URL is set.

        `quote` adds the text: as a quotation if it was imported, else marked as a summary. The
        format "bgg" is the BBCode of BoardGameGeek, which quotes with `[q]`.
        """
        from asl_ref.library import lookup
        from asl_ref.linking import quoting
        from asl_ref.linking.base_url import find_base
        from asl_ref.linking.markup import checked_format

        form = checked_format("bbcode" if format == "bgg" else format)
        base = find_base(base_url, self._home)

        def write(snapshot: Snapshot) -> str:
            if quote:
                entries = lookup.passage(snapshot, id)
                return "\n\n".join(quoting.quoted(entry, form, base) for entry in entries)
            covered = [snapshot[each] for each in lookup.typed_range(snapshot, id)]
            return quoting.cited(covered or [lookup.find(snapshot, id)], form, base)

        written = self._using(write)
        # Tags within the text are escaped, so these are ours.
        return (
            written.replace("[quote]", "[q]").replace("[/quote]", "[/q]")
            if format == "bgg"
            else written
        )

    def _base_url(self, given: str | None) -> str:
        from asl_ref.linking.base_url import NO_ADDRESS, WAYS_TO_AN_ADDRESS, find_base

        if base := find_base(given, self._home):
            return base
        raise AslRefError(NO_ADDRESS, remedies=WAYS_TO_AN_ADDRESS)

    def _with_places(
        self,
        action: Callable[[list[Place], Finder], _T],
        text: str,
        markup: str,
        output: str | None,
        book: str,
        chapter: str | None,
    ) -> _T:
        """Run an action on the citations of a text, which may hold links in the format `output`."""
        from asl_ref.linking.citations import Finder
        from asl_ref.linking.markup import read_prose

        prose = read_prose(text, markup, output)

        def run(snapshot: Snapshot) -> _T:
            finder = Finder(snapshot, book, chapter)
            return action(finder.places(text, prose), finder)

        return self._using(run)
