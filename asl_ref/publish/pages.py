"""Render the site's pages from its templates.

A feature joins the site by where its files stand: see "Adding to the site" in docs/site.md.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from html import unescape
from itertools import groupby
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.library.books import Definition
from asl_ref.library.entries import BUNDLED, ITEM_NAMES, Block, Paragraph, Table
from asl_ref.library.folders import shipped
from asl_ref.library.linked import LinkedEntry
from asl_ref.publish.calculators import Calculators
from asl_ref.publish.coverage import shortfall
from asl_ref.publish.data import data_file
from asl_ref.publish.javascript_patterns import javascript_pattern
from asl_ref.publish.plan import Page, Plan, book_path, local_id
from asl_ref.publish.prose import Prose, Writer, href, link
from asl_ref.tables.words import percent

# The contents beside a page list at most this many pages before it, and as many after.
_NEIGHBOURS = 40
_DEEPEST_HEADING = 6
# The mean length of a column's cells, in characters, from which they are prose.
_PROSE = 24
_SHELVED_KINDS = ("chapter", "section", "chart", "checklist", "items")
# Later style sheets may override these. `print.css` comes last of all.
_FIRST_STYLES = ("frame.css", "reading.css", "tables.css")


class Renderer:
    """The pages of one site. `pdf_urls` gives the address of each source's PDF file."""

    def __init__(
        self, plan: Plan, prose: Prose, calculators: Calculators, pdf_urls: Mapping[str, str]
    ) -> None:
        self._plan, self._prose, self._calculators = plan, prose, calculators
        self._templates = Environment(
            loader=FileSystemLoader(shipped("site") / "templates"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters.update(local=local_id, percent=percent)
        self._templates.globals.update(
            plan=plan,
            prose=prose,
            styles=_styles(),
            start_scripts=_site_files("static", "*/start.js"),
            bar_parts=_site_files("templates", "bar/*.html"),
            home_parts=_site_files("templates", "home/*.html"),
            entries=plan.contents.entries,
            books=plan.contents.books,
            private=bool(plan.contents.sources),
            pdf_urls=pdf_urls,
            BUNDLED=BUNDLED,
            DEFAULT_BOOK=DEFAULT_BOOK,
            book_path=book_path,
            href=partial(href, plan),
            link=partial(link, plan),
            writer=partial(Writer, prose),
            ITEM_NAMES=ITEM_NAMES,
            attached=self._attached,
            calculators=calculators,
            shortfall=cache(partial(shortfall, plan)),
            by_letter=_by_letter,
            grouped=_grouped,
            table_shape=_table_shape,
            prose_columns=_prose_columns,
            heading_level=self._heading_level,
            neighbours=self._neighbours,
            shelf=cache(self._shelf),
        )

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Every page by its path, and the abbreviations that its previews mark as it does."""
        for template, page in self._pages():
            yield page.path, self._render(template, page)
        yield data_file("abbreviations", _abbreviations(self._prose))

    def file(self, path: str) -> bytes | None:
        """The page at a path such as "A11.html", or None if the site has no such page."""
        found = [(template, page) for template, page in self._pages() if page.path == path]
        return self._render(*found[-1]) if found else None

    def _pages(self) -> Iterator[tuple[str, Page]]:
        """Each page, after the name of its template."""
        for page in self._plan.pages.values():
            yield "page.html", page
        for book in self._plan.contents.books.values():
            page = Page(book_path(book.name), book.name, "book", "", book.title)
            yield "home.html" if book.name == DEFAULT_BOOK else "book.html", page
        for template in _site_files("templates", "pages/*.html"):
            yield template, _plain_page(template.removeprefix("pages/"))

    def shell(self, root: str) -> str:
        """A page with nothing on it."""
        return self._templates.get_template("base.html").render(page=_plain_page(""), root=root)

    def _render(self, template: str, page: Page) -> bytes:
        html = self._templates.get_template(template).render(page=page, root=page.root)
        return html.encode(errors="replace")

    def _heading_level(self, entry: LinkedEntry, page: Page) -> int:
        level, above = 2, entry.parent
        while above and self._plan.addresses[above].startswith(f"{page.path}#"):
            level, above = level + 1, self._plan.contents.entries[above].parent
        return min(level, _DEEPEST_HEADING)

    def _attached(self, entry: LinkedEntry) -> Iterator[tuple[str, list[LinkedEntry]]]:
        """The items beside an entry, by kind. Withdrawn ones are a kind of their own."""
        items = (self._plan.contents.entries[each] for each in entry.attached)
        groups = groupby(items, lambda item: "obsolete" if item.obsolete else item.kind)
        return ((kind, list(group)) for kind, group in groups)

    def _neighbours(self, page: Page) -> list[Page]:
        """The pages to list beside one: those of its group, or else the top of its book."""
        if page.path not in self._plan.pages:
            shelf = self._shelf(page.book)
            return shelf["chart"] + shelf["checklist"] + shelf["section"]
        group = self._plan.groups[page.group]
        place = group.index(page)
        return group[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]

    def _shelf(self, book: str) -> dict[str, list[Any]]:
        """A book's pages by kind, and under "calculator" those that stand in its rules."""
        found: dict[str, list[Any]] = defaultdict(list)
        for page in (page for page in self._plan.pages.values() if page.book == book):
            if page.kind != "section" or not self._plan.chapter_of(page):
                found[page.kind if page.kind in _SHELVED_KINDS else "other"].append(page)
            for entry in page.all_entries if page.kind != "chart" else ():
                found["calculator"] += self._calculators.by_entry.get(entry.id, ())
        return found


def _site_files(folder: str, pattern: str) -> list[str]:
    """The paths that match within a folder of `site/`, as in ["search/start.js"]."""
    top = shipped("site") / folder
    found = (path for path in top.glob(pattern) if not path.name.startswith("."))
    return sorted(path.relative_to(top).as_posix() for path in found)


def _styles() -> list[str]:
    others = set(_site_files("static", "*.css")) - {*_FIRST_STYLES, "print.css"}
    return [*_FIRST_STYLES, *sorted(others)]


def _abbreviations(prose: Prose) -> list[tuple[str, object]]:
    """For each book, the pattern that finds its abbreviations, and what each one means."""
    return [
        (
            book,
            {
                "pattern": javascript_pattern(glossary.pattern.pattern),
                "meanings": {term: unescape(title) for term, title in glossary.titles.items()},
            },
        )
        for book, glossary in prose.glossaries.items()
    ]


def _plain_page(path: str) -> Page:
    return Page(path, DEFAULT_BOOK, "plain", "", "")


def _grouped(blocks: Sequence[Block]) -> Iterator[tuple[str, list[Block]]]:
    """Runs of blocks of one shape: "text", "bullets", "steps", "table" or "snippet"."""

    def shape(block: Block) -> str:
        if not isinstance(block, Paragraph):
            return type(block).__name__.lower()
        return "text" if not block.marker else "steps" if block.marker[0].isalnum() else "bullets"

    return ((name, list(group)) for name, group in groupby(blocks, shape))


def _prose_columns(table: Table) -> list[int]:
    """The columns whose cells are too long to stand beside the others."""
    sizes = [sum(map(len, column)) / len(column) for column in zip(*table.rows, strict=False)]
    return [number for number, size in enumerate(sizes) if number and size > _PROSE]


def _table_shape(table: Table) -> str:
    """A "grid" of short values, a wide "wordy" chart, a "long" one with prose, or "plain"."""
    lengths = [len(cell) for row in table.rows for cell in row[1:]]
    if len(table.header) <= 5:
        return "long" if len(table.header) > 3 and _prose_columns(table) else "plain"
    return "wordy" if sum(lengths) > 8 * len(lengths) else "grid"


def _by_letter(vocabulary: Sequence[Definition]) -> dict[str, list[Definition]]:
    def key(each: Definition) -> tuple[str, str]:
        plain = each.term.lstrip("(").upper()
        return (plain[0] if "A" <= plain[0] <= "Z" else "#"), plain

    ordered = sorted(vocabulary, key=key)
    return {letter: list(group) for letter, group in groupby(ordered, lambda each: key(each)[0])}
