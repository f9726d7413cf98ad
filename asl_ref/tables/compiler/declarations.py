"""Read the TOML of a rule, and the tables that it refers to. Every fault knows its place."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from asl_ref.citations.ids import DEFAULT_BOOK, full_id, numbered_id, slug, split_book
from asl_ref.errors import AslRefError, either
from asl_ref.library.entries import Block, Snippet, Table
from asl_ref.tables.model import EntryTable
from asl_ref.tables.words import did_you_mean, quoted, tidy

MAX_SNIPPET = 20_000
MAX_ROWS, MAX_COLUMNS = 1000, 50
MAX_NAME = 40

_T = TypeVar("_T")
_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
}
_NAME = re.compile(rf"[a-z][a-z0-9_]{{0,{MAX_NAME - 1}}}")


class EntryLookup(NamedTuple):
    """The entries that declarations can refer to, by full id."""

    has: Callable[[str], bool]
    blocks: Callable[[str], Sequence[Block]]

    def find(self, written: str, near: str) -> str | None:
        """The full id that an entry means by an id: one of its own book, or else of `asl`."""
        book, colon, local = written.strip().rpartition(":")
        local = numbered_id(local) or slug(local)
        books = [book.lower()] if colon else [split_book(near)[0], DEFAULT_BOOK]
        return next(filter(self.has, (full_id(each, local) for each in books)), None)


class TableError(AslRefError):
    """A fault in a declaration, a snippet or a table. `line` counts from the block's first."""

    def __init__(self, entry: str, block: Block, fault: str, line: int = 0) -> None:
        super().__init__(f"{entry}: {fault}.")
        self.entry, self.block, self.fault, self.line = entry, block, fault, line


@dataclass(frozen=True)
class Chart:
    """A table that a calculator reads."""

    entry: str
    table: Table
    entries: EntryLookup

    @property
    def key(self) -> str:
        """Its name on a page."""
        return EntryTable(self.entry, self.table).key

    def error(self, fault: str, row: int | None = None) -> TableError:
        """A fault in a row, counted from 0, or else in the header."""
        caption = f" {quoted(self.table.caption)}" if self.table.caption else ""
        line = 0 if row is None else row + 2
        return TableError(self.entry, self.table, f"in the table{caption}, {fault}", line)

    def find_column(self, *titles: str) -> int | None:
        """The first column with one of these titles, in any letter case."""
        wanted = set(map(tidy, titles))
        return next((n for n, each in enumerate(self.table.header) if tidy(each) in wanted), None)

    def column(self, title: str) -> int:
        """The column with a title."""
        if (found := self.find_column(title)) is None:
            raise self.error(f"the column {quoted(title)} is missing")
        return found

    def cell(self, row: int, *titles: str) -> str:
        """The text under one of these titles, or nothing if there is no such column."""
        column = self.find_column(*titles)
        return "" if column is None else self.table.rows[row][column]

    def rule(self, row: int) -> str:
        """The first rule that a row cites, or else the table's own."""
        written = self.cell(row, "Rule").split(",")[0].strip()
        if written in ("", "-"):
            return self.entry
        if found := self.entries.find(written, self.entry):
            return found
        raise self.error(f"a step would cite {quoted(written)}, which is no known rule", row)


@dataclass(frozen=True)
class Declaration:
    """A fenced block of TOML, or one table of keys in it."""

    entry: str
    block: Snippet
    data: Mapping[str, Any]
    entries: EntryLookup
    # The line at which this table of keys begins, counted from the fence.
    line: int = 0

    @classmethod
    def read(cls, entry: str, block: Snippet, entries: EntryLookup) -> "Declaration":
        """Parse a block. It is only ever data."""
        import tomllib

        if len(block.text) > MAX_SNIPPET:
            raise TableError(entry, block, f"a TOML block holds at most {MAX_SNIPPET:,} characters")
        try:
            return cls(entry, block, tomllib.loads(block.text), entries)
        except (ValueError, RecursionError) as error:
            reason = "it nests too deeply" if isinstance(error, RecursionError) else str(error)
            at = re.search(r" \(at line ([0-9]+).*\)$", reason)
            fault = f"this is not valid TOML: {reason[: at.start() if at else 200]}"
            raise TableError(entry, block, fault, int(at[1]) if at else 0) from None

    def error(self, fault: str, key: str = "") -> TableError:
        """A fault in the block, at the line of a key."""
        return TableError(self.entry, self.block, fault, self.line_of(key))

    def line_of(self, key: str) -> int:
        """The first line from here on that sets a key, or else this table's own first line."""
        sets = re.compile(rf"(?:^|[{{,\[])\s*{re.escape(key)}\s*[=.\]]")
        lines = enumerate(self.block.text.split("\n"), 1) if key else ()
        found = (n for n, line in lines if n >= self.line and key in line and sets.search(line))
        return next(found, self.line)

    def part(self, key: str, keys: Collection[str] | None = None) -> "Declaration":
        """The table of keys under a key. It may be missing."""
        part = replace(self, data=self.get(key, dict, {}), line=self.line_of(key))
        part.allow(part.data if keys is None else keys)
        return part

    def checked_name(self, name: str, key: str) -> str:
        """A name that formulas can use."""
        if not _NAME.fullmatch(name):
            advice = f"use up to {MAX_NAME} small letters, digits and _"
            raise self.error(f"{quoted(name)} cannot be a name: {advice}", key)
        return name

    def allow(self, keys: Collection[str]) -> None:
        """Refuse any other key: a misspelled one would be ignored in silence."""
        for key in self.data:
            if key not in keys:
                listed = f" Use {either(sorted(keys))}" if keys else " Leave it out"
                advice = did_you_mean(key, keys).rstrip("?") or listed
                raise self.error(f"unknown key {quoted(key)}.{advice}", key)

    def get(self, key: str, kind: type[_T], default: _T | None = None) -> _T:
        """A value of a type. Without a default it must be there."""
        value = self.data.get(key, default)
        if value is None:
            raise self.error(f"the key `{key}` is missing")
        if type(value) is not kind:
            raise self.error(f"`{key}` must be {_TYPE_NAMES.get(kind, 'a table of keys')}", key)
        return value

    def _items(self, key: str) -> list[Any]:
        value = self.data.get(key, [])
        return value if isinstance(value, list) else [value]

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of texts, which may be missing or be one text alone."""
        if not all(isinstance(each, str) for each in self._items(key)):
            raise self.error(f"`{key}` must be a list of texts in quotes", key)
        return tuple(self._items(key))

    def parts(self, key: str, keys: Collection[str]) -> Iterator["Declaration"]:
        """A list of tables of keys. A text in it stands for `{ table = "the text" }`."""
        items = self._items(key)
        for each, line in zip(items, self._item_lines(key, len(items)), strict=True):
            data = {"table": each} if isinstance(each, str) and "table" in keys else each
            if not isinstance(data, dict):
                raise self.error(f"`{key}` must be a list of tables of keys", key)
            part = replace(self, data=data, line=line)
            part.allow(keys)
            yield part

    def _item_lines(self, key: str, count: int) -> list[int]:
        """Where each item of a list begins: at its `[[key]]`, or at a line that opens with `{`."""
        if not count:
            return []
        first = self.line_of(key)
        lines = [line.strip() for line in self.block.text.split("\n")]
        headed = [n for n, line in enumerate(lines, 1) if line.startswith(f"[[{key}]]")]
        inline = takewhile(lambda line: line != "]", lines[first:])
        opened = [n for n, line in enumerate(inline, first + 1) if line.startswith(("{", '"'))]
        return next((found for found in (headed, opened) if len(found) == count), [first] * count)

    def rule(self) -> str:
        """The rule under the key `rule`, or else the entry's own."""
        written = self.get("rule", str, self.entry)
        if found := self.entries.find(written, self.entry):
            return found
        raise self.error(f"a step would cite {quoted(written)}, which is no known rule", "rule")

    def tables(self, reference: str, key: str) -> list[EntryTable]:
        """The tables that `Caption` or `A11.5#Caption` names. `A11.5#` is all of that rule's."""
        written, mark, caption = reference.partition("#")
        entry = self.entries.find(written, self.entry) if mark and written else None
        if not entry:
            entry, caption = self.entry, reference
        # A table that was imported onto a rule never changes another source's calculator.
        tables = [
            block
            for source in dict.fromkeys([self.block.source, None])
            for block in self.entries.blocks(entry)
            if isinstance(block, Table) and block.source == source
        ]
        found = [table for table in tables if tidy(caption) in ("", tidy(table.caption))]
        if not found:
            captions = [quoted(table.caption) for table in tables if table.caption]
            has = f"{entry} has {either(captions[:10])}" if captions else None
            advice = has or "put a line `Table: Its caption` and a blank line before the table"
            named = f" {quoted(reference)}" if reference else " in this entry"
            raise self.error(f"there is no table{named}: {advice}", key)
        return [EntryTable(entry, table) for table in found]

    def chart(self, key: str) -> Chart:
        """The table that a key names. Without the key `table`, that is the entry's first."""
        entry, table = self.tables(self.get(key, str, "" if key == "table" else None), key)[0]
        chart = Chart(entry, table, self.entries)
        if len(table.rows) > MAX_ROWS or len(table.header) > MAX_COLUMNS:
            raise chart.error(f"there can be at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns")
        if not table.rows or len(table.header) < 2:
            raise chart.error("there must be at least one row and two columns")
        return chart
