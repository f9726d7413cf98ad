"""Turn an entry's plain text into HTML. Every character of the text is escaped here."""

import re
from collections import deque
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from asl_ref.library.linked import LinkedEntry
from asl_ref.publish.abbreviations import Abbreviations
from asl_ref.publish.calculator_links import with_calculator_links
from asl_ref.publish.sitemap import Sitemap, SitePage
from asl_ref.publish.text_runs import TextRun, TextSplitter

_OPENS_EXCEPTION = "[EXC"
_BRACKET = re.compile(rf"{re.escape(_OPENS_EXCEPTION)}\b|[\[\]]")


class _PlacedTag(NamedTuple):
    """An HTML tag, and the position in the plain text where it goes."""

    position: int
    html: str


class EntryMarkup:
    """Marks the citations, exceptions and abbreviations in the texts of one entry on one page.

    The templates call it as `write`.
    """

    def __init__(
        self,
        sitemap: Sitemap,
        splitter: TextSplitter,
        abbreviations: Abbreviations,
        page: SitePage,
        entry: LinkedEntry,
    ) -> None:
        self._sitemap = sitemap
        self._splitter = splitter
        self._abbreviations = abbreviations
        self._page = page
        self._entry = entry
        self._terms_seen: set[str] = set()

    def __call__(self, text: str, *, bundled: bool = False) -> Markup:
        """The HTML of a paragraph or a cell. `bundled` is as for `TextSplitter.split`.

        "A CC (A11.1)" gives `A <abbr title="Close Combat">CC</abbr> (<a href=…>A11.1</a>)`.
        """
        tags = deque(_exception_tags(text))
        parts = []
        position = 0
        for run in self._splitter.split(text, self._entry, bundled=bundled):
            end = position + len(run.text)
            if run.target or run.warning:
                parts.append(self._citation(run))
            else:
                while tags and tags[0].position <= end:
                    tag = tags.popleft()
                    parts += [self._words(text[position : tag.position]), tag.html]
                    position = max(position, tag.position)
                parts.append(self._words(text[position:end]))
            position = end
        parts += [tag.html for tag in tags]
        return Markup("".join(parts))

    def _citation(self, run: TextRun) -> str:
        if run.target:
            return link(self._sitemap, self._page, run.target, run.text)
        warning = escape(run.warning or "")
        return f'<abbr class="unknown" title="{warning}">{escape(run.text)}</abbr>'

    def _words(self, text: str) -> str:
        return with_calculator_links(self._sitemap, self._page, text, self._with_abbreviations)

    def _with_abbreviations(self, text: str) -> str:
        pieces = self._abbreviations.pattern.split(text)
        pieces[::2] = [escape(words, quote=False) for words in pieces[::2]]
        pieces[1::2] = [self._abbreviation(term) for term in pieces[1::2]]
        return "".join(pieces)

    def _abbreviation(self, term: str) -> str:
        # The keyboard stops at an abbreviation once in each entry.
        tab_stop = "" if term in self._terms_seen else ' tabindex="0"'
        self._terms_seen.add(term)
        meaning = escape(self._abbreviations.meanings[term])
        return f'<abbr title="{meaning}"{tab_stop}>{escape(term)}</abbr>'


def link(sitemap: Sitemap, page: SitePage, entry_id: str, text: str) -> Markup:
    """A link from a page to an entry. Its `data-rule` makes it show a preview."""
    href = escape(sitemap.href(page, entry_id))
    return Markup(f'<a href="{href}" data-rule="{escape(entry_id)}">{escape(text)}</a>')


def _exception_tags(text: str) -> list[_PlacedTag]:
    """The tags that go around each outermost exception in square brackets, in order.

    >>> [tag.position for tag in _exception_tags("No [EXC: one [or two]].")]
    [3, 22]
    """
    if _OPENS_EXCEPTION not in text:
        return []
    tags = []
    start = 0
    # How many brackets are open, counted from the exception's own.
    depth = 0
    for bracket in _BRACKET.finditer(text):
        if depth == 0:
            if bracket[0] == _OPENS_EXCEPTION:
                start = bracket.start()
                depth = 1
            continue
        depth += -1 if bracket[0] == "]" else 1
        if depth == 0:
            tags.append(_PlacedTag(start, '<span class="exception">'))
            tags.append(_PlacedTag(bracket.end(), "</span>"))
    return tags
