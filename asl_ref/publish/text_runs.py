"""Cut an entry's text at its citations, for both the pages and the data files."""

from collections.abc import Iterator
from typing import NamedTuple

from asl_ref.citations.ids import full_id
from asl_ref.citations.scanner import scan
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import LinkedEntry
from asl_ref.publish.sitemap import Sitemap


class TextRun(NamedTuple):
    """A stretch of text: plain words, or one citation."""

    text: str
    # The id of the entry that the citation leads to.
    target: str | None = None
    # What the reader is told of a citation of something that the library lacks.
    warning: str | None = None


class TextSplitter:
    """Splits the texts of one site into runs. Each text is scanned only once."""

    def __init__(self, sitemap: Sitemap) -> None:
        self._sitemap = sitemap
        self._runs: dict[tuple[str, str, str | None], list[TextRun]] = {}

    def split(self, text: str, entry: LinkedEntry, *, bundled: bool = False) -> list[TextRun]:
        """The runs of a text of an entry: "See A7.9." gives "See ", the citation, and ".".

        Only imported text cites by a bare number, such as 7.9 within chapter A. `bundled` says
        that this text is our own, even if the entry is imported.
        """
        is_imported = not bundled and entry.origin != BUNDLED
        chapter = entry.chapter if is_imported else None
        key = (text, entry.book, chapter)
        if key not in self._runs:
            self._runs[key] = [run for run in self._scan(text, entry.book, chapter) if run.text]
        return self._runs[key]

    def _scan(self, text: str, book: str, chapter: str | None) -> Iterator[TextRun]:
        outline = self._sitemap.contents.outlines[book]
        position = 0
        for citation in scan(text, outline, chapter):
            yield TextRun(text[position : citation.start])
            written = text[citation.start : citation.end]
            target = full_id(book, citation.id)
            if target in self._sitemap.addresses:
                yield TextRun(written, target)
            else:
                warning = f"{target} is not in this library."
                if nearest := outline.meant(citation.id):
                    warning += f" The nearest is {full_id(book, nearest)}."
                yield TextRun(written, warning=warning)
            position = citation.end
        yield TextRun(text[position:])
