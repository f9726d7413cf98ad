"""Turn an entry's plain text into markup. Every character of the text is escaped here."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from asl_ref.citations.ids import full_id
from asl_ref.citations.scanner import scan
from asl_ref.library.books import Definition
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import LinkedEntry, is_exception
from asl_ref.library.links import by_subject
from asl_ref.publish.calculator_links import with_calculator_links
from asl_ref.publish.plan import Page, Plan

_BRACKET = re.compile(r"\[EXC\b|[\[\]]")
# "Be", "Hi" and "vs" are more often words, and a single letter means too many things.
_EXPLAINED = re.compile(r"(?![A-Z][a-z]$|vs$)\w.*[\w#?]")


class Run(NamedTuple):
    """A stretch of text, which may be a citation."""

    text: str
    # The entry that it leads to.
    target: str | None = None
    # For a citation of something that the library lacks, what the reader is told.
    doubt: str | None = None


class Prose:
    """Finds the citations, exceptions and abbreviations in the texts of one site."""

    # For the templates.
    is_exception = staticmethod(is_exception)
    by_subject = staticmethod(by_subject)

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._runs: dict[tuple[str, str, str | None], list[Run]] = {}
        self.glossaries = {
            name: _Glossary(book.vocabulary) for name, book in plan.contents.books.items()
        }

    def runs(self, text: str, entry: LinkedEntry, *, bundled: bool = False) -> list[Run]:
        """A text of an entry, cut at its citations. Only imported text has bare numbers."""
        key = text, entry.book, None if bundled or entry.origin == BUNDLED else entry.chapter
        if key not in self._runs:
            self._runs[key] = [run for run in self._cut(*key) if run.text]
        return self._runs[key]

    def _cut(self, text: str, book: str, chapter: str | None) -> Iterator[Run]:
        place, outline = 0, self.plan.contents.outlines[book]
        for start, end, local, _ in scan(text, outline, chapter):
            yield Run(text[place:start])
            if (target := full_id(book, local)) in self.plan.addresses:
                yield Run(text[start:end], target)
            else:
                meant = outline.meant(local)
                advice = f" The nearest is {full_id(book, meant)}." if meant else ""
                yield Run(text[start:end], doubt=f"{target} is not in this library.{advice}")
            place = end
        yield Run(text[place:])


class Writer:
    """Writes the texts of one entry on one page."""

    def __init__(self, prose: Prose, page: Page, entry: LinkedEntry) -> None:
        self._prose, self._page, self._entry = prose, page, entry
        self._glossary = prose.glossaries[entry.book]
        self._explained: set[str] = set()

    def __call__(self, text: str, *, bundled: bool = False) -> Markup:
        """The markup of a paragraph or a cell."""
        runs = self._prose.runs(text, self._entry, bundled=bundled)
        edges = _exception_edges(text)
        parts, place = [], 0
        for run in runs:
            if run.target or run.doubt:
                parts.append(self._citation(run))
            else:
                start = 0
                while edges and edges[-1][0] <= place + len(run.text):
                    at, tag = edges.pop()
                    parts += [self._words(run.text[start : max(0, at - place)]), tag]
                    start = max(0, at - place)
                parts.append(self._words(run.text[start:]))
            place += len(run.text)
        return Markup("".join(parts + [tag for _, tag in reversed(edges)]))

    def _citation(self, run: Run) -> str:
        if run.target:
            return link(self._prose.plan, self._page, run.target, run.text)
        return f'<abbr class="unknown" title="{escape(run.doubt or "")}">{escape(run.text)}</abbr>'

    def _words(self, text: str) -> str:
        return with_calculator_links(self._prose.plan, self._page, text, self._glossed)

    def _glossed(self, text: str) -> str:
        pieces = self._glossary.pattern.split(text)
        pieces[::2] = [escape(piece, quote=False) for piece in pieces[::2]]
        pieces[1::2] = map(self._abbreviation, pieces[1::2])
        return "".join(pieces)

    def _abbreviation(self, term: str) -> str:
        # The keyboard stops at an abbreviation once in each entry.
        stop = "" if term in self._explained else ' tabindex="0"'
        self._explained.add(term)
        return f'<abbr title="{self._glossary.titles[term]}"{stop}>{escape(term)}</abbr>'


class _Glossary:
    def __init__(self, vocabulary: tuple[Definition, ...]) -> None:
        meanings = defaultdict(list)
        for term, expansion, _, slang in vocabulary:
            if not slang and _EXPLAINED.fullmatch(term):
                meanings[term].append(expansion)
        self.titles = {term: escape("; or ".join(each)) for term, each in meanings.items()}
        # Grouped by first letter, so that most of the choices are never tried.
        terms = sorted(meanings, key=lambda term: (term[0], -len(term), term))
        choices = "|".join(
            f"{re.escape(first)}(?:{'|'.join(re.escape(term[1:]) for term in group)})"
            for first, group in groupby(terms, lambda term: term[0])
        )
        self.pattern = re.compile(rf"\b({choices or '(?!)'})(?=s?(?![\w#]))")


def href(plan: Plan, page: Page, entry_id: str) -> str:
    """The way from a page to an entry."""
    path, mark, anchor = plan.addresses[entry_id].partition("#")
    return (page.root + path if path != page.path or not anchor else "") + mark + anchor


def link(plan: Plan, page: Page, entry_id: str, text: str) -> Markup:
    """A link that shows a preview."""
    target = escape(href(plan, page, entry_id))
    return Markup(f'<a href="{target}" data-rule="{escape(entry_id)}">{escape(text)}</a>')


def _exception_edges(text: str) -> list[tuple[int, str]]:
    """Where each outermost `[EXC: …]` opens and closes, with its tag, last first."""
    edges, depth, start = [], 0, 0
    for bracket in _BRACKET.finditer(text) if "[EXC" in text else ():
        if bracket[0] == "]":
            if depth == 1:
                edges += [(start, '<span class="exception">'), (bracket.end(), "</span>")]
            depth = max(0, depth - 1)
        elif depth:
            depth += 1
        elif bracket[0] != "[":
            depth, start = 1, bracket.start()
    return edges[::-1]
