"""Render the site's pages from the templates in site/templates/.

A feature joins the site by where its files stand: see docs/site-development.md.
"""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import groupby
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from asl_ref.citations.ids import DEFAULT_BOOK, STEP_PREFIX
from asl_ref.library.entries import BUNDLED, ITEM_NAMES
from asl_ref.library.folders import shipped
from asl_ref.library.linked import LinkedEntry, is_exception
from asl_ref.library.links import by_subject
from asl_ref.publish import layout
from asl_ref.publish.abbreviations import Abbreviations
from asl_ref.publish.calculators import Calculators
from asl_ref.publish.coverage import shortfall
from asl_ref.publish.data import Files, data_file
from asl_ref.publish.navigation import Navigation, by_first_letter
from asl_ref.publish.sitemap import Sitemap, SitePage, book_path, local_id
from asl_ref.publish.text_markup import EntryMarkup, link
from asl_ref.publish.text_runs import TextSplitter
from asl_ref.tables.words import percent

# Later style sheets may override these. `print.css` comes last of all.
_FIRST_STYLES = ("frame.css", "reading.css", "tables.css")


class _CompiledTemplates(BytecodeCache):
    """Keeps the compiled templates, so that a pack or the app compiles them only once."""

    def __init__(self) -> None:
        self._by_key: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._by_key:
            bucket.bytecode_from_string(self._by_key[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._by_key[bucket.key] = bucket.bytecode_to_string()


_COMPILED_TEMPLATES = _CompiledTemplates()


class PageRenderer:
    """The pages of one site. `pdf_urls` gives the address of each source's PDF file."""

    def __init__(
        self,
        sitemap: Sitemap,
        splitter: TextSplitter,
        calculators: Calculators,
        pdf_urls: Mapping[str, str],
    ) -> None:
        self._sitemap = sitemap
        self._splitter = splitter
        self._abbreviations = {
            name: Abbreviations(book.vocabulary) for name, book in sitemap.contents.books.items()
        }
        self._templates = Environment(
            loader=FileSystemLoader(shipped("site") / "templates"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=_COMPILED_TEMPLATES,
        )
        self._templates.filters.update(local=local_id, percent=percent)
        self._templates.globals.update(self._template_globals(calculators, pdf_urls))

    def _template_globals(
        self, calculators: Calculators, pdf_urls: Mapping[str, str]
    ) -> dict[str, Any]:
        """All that a template can name, besides its own `page` and `root`."""
        sitemap = self._sitemap
        return {
            "BUNDLED": BUNDLED,
            "DEFAULT_BOOK": DEFAULT_BOOK,
            "ITEM_NAMES": ITEM_NAMES,
            "STEP_PREFIX": STEP_PREFIX,
            # The library.
            "entries": sitemap.contents.entries,
            "books": sitemap.contents.books,
            "private": bool(sitemap.contents.sources),
            "pdf_urls": pdf_urls,
            "calculators": calculators,
            # The files that features have added.
            "styles": _style_sheets(),
            "start_scripts": _site_files("static", "*/start.js"),
            "bar_parts": _site_files("templates", "bar/*.html"),
            "home_parts": _site_files("templates", "home/*.html"),
            # The ways between pages.
            "sitemap": sitemap,
            "navigation": Navigation(sitemap, calculators),
            "book_path": book_path,
            "href": sitemap.href,
            "link": partial(link, sitemap),
            "shortfall": cache(partial(shortfall, sitemap)),
            "by_first_letter": by_first_letter,
            # The parts of an entry.
            "entry_markup": self._entry_markup,
            "items_by_kind": self._items_by_kind,
            "is_exception": is_exception,
            "by_subject": by_subject,
            "group_blocks": layout.group_blocks,
            "table_shape": layout.table_shape,
            "prose_columns": layout.prose_columns,
        }

    def files(self) -> Files:
        """Every page by its path, and the abbreviations, which previews mark as the pages do."""
        for template, page in self._pages():
            yield page.path, self._render(template, page)
        by_book = [(book, terms.to_json()) for book, terms in self._abbreviations.items()]
        yield data_file("abbreviations", by_book)

    def file(self, path: str) -> bytes | None:
        """The page at a path such as "A11.html", or None if the site has no such page."""
        # If two pages have one path, the later stands, as it does in a built site.
        for template, page in reversed(list(self._pages())):
            if page.path == path:
                return self._render(template, page)
        return None

    def shell(self, root: str) -> str:
        """A page with nothing in its frame. `root` is its way to the site's top folder."""
        return self._templates.get_template("base.html").render(page=_tool_page(""), root=root)

    def _pages(self) -> Iterator[tuple[str, SitePage]]:
        """Each page, after the name of its template."""
        for page in self._sitemap.pages.values():
            yield "page.html", page
        for book in self._sitemap.contents.books.values():
            template = "home.html" if book.name == DEFAULT_BOOK else "book.html"
            yield template, SitePage(book_path(book.name), book.name, "book", book.title)
        for template in _site_files("templates", "pages/*.html"):
            yield template, _tool_page(template.removeprefix("pages/"))

    def _render(self, template: str, page: SitePage) -> bytes:
        html = self._templates.get_template(template).render(page=page, root=page.root)
        return html.encode(errors="replace")

    def _entry_markup(self, page: SitePage, entry: LinkedEntry) -> EntryMarkup:
        abbreviations = self._abbreviations[entry.book]
        return EntryMarkup(self._sitemap, self._splitter, abbreviations, page, entry)

    def _items_by_kind(self, entry: LinkedEntry) -> list[tuple[str, list[LinkedEntry]]]:
        """The rulings, errata and notes beside an entry. Withdrawn ones are a kind of their own."""
        items = [self._sitemap.contents.entries[item_id] for item_id in entry.attached]
        groups = groupby(items, lambda item: "obsolete" if item.obsolete else item.kind)
        return [(kind, list(group)) for kind, group in groups]


def _site_files(folder: str, pattern: str) -> list[str]:
    """The paths that match within a folder of `site/`, as in ["offline/start.js"]."""
    top = shipped("site") / folder
    paths = [path for path in top.glob(pattern) if not path.name.startswith(".")]
    return sorted(path.relative_to(top).as_posix() for path in paths)


def _style_sheets() -> list[str]:
    others = set(_site_files("static", "*.css")) - {*_FIRST_STYLES, "print.css"}
    return [*_FIRST_STYLES, *sorted(others)]


def _tool_page(path: str) -> SitePage:
    """A page that holds no entry, such as the glossary."""
    return SitePage(path, DEFAULT_BOOK, "plain", title="")
