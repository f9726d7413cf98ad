"""Read the TOML of a rule, and the tables that it refers to. Every fault knows its place."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile
from typing import Any, Literal, NamedTuple, TypeVar

from asl_ref.citations.ids import DEFAULT_BOOK, full_id, numbered_id, slug, split_book
from asl_ref.errors import AslRefError, either
from asl_ref.library.entries import Block, Snippet, Table
from asl_ref.tables.model import EntryTable
from asl_ref.tables.words import did_you_mean, normalize, quoted

MAX_SNIPPET = 20_000
MAX_ROWS = 1000
MAX_COLUMNS = 50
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
        """The full id that an entry means by an id: one of its own book, or else the main one."""
        book, colon, local = written.strip().rpartition(":")
        local = numbered_id(local) or slug(local)
        books = [book.lower()] if colon else [split_book(near)[0], DEFAULT_BOOK]
        candidates = (full_id(candidate, local) for candidate in books)
        return next(filter(self.has, candidates), None)


class TableError(AslRefError):
    """A fault in a declaration, a snippet or a table. `line` counts from the block's first."""

    def __init__(self, entry: str, block: Block, fault: str, line: int = 0) -> None:
        super().__init__(f"{entry}: {fault}.")
        self.entry = entry
        self.block = block
        self.fault = fault
        self.line = line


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
        wanted = set(map(normalize, titles))
        for place, title in enumerate(self.table.header):
            if normalize(title) in wanted:
                return place
        return None

    def column(self, title: str) -> int:
        """The column with a title."""
        place = self.find_column(title)
        if place is None:
            raise self.error(f"the column {quoted(title)} is missing")
        return place

    def cell(self, row: int, *titles: str) -> str:
        """The text under one of these titles, or nothing if there is no such column."""
        column = self.find_column(*titles)
        return "" if column is None else self.table.rows[row][column]

    def rule(self, row: int) -> str:
        """The first rule that a row cites, or else the table's own."""
        written = self.cell(row, "Rule").split(",")[0].strip()
        if written in ("", "-"):
            return self.entry
        if rule := self.entries.find(written, self.entry):
            return rule
        raise self.error(f"a step would cite {quoted(written)}, which is no known rule", row)


@lru_cache(maxsize=512)
def _parse_toml(text: str) -> Mapping[str, Any]:
    """A block is asked for many times, and parsing is half the cost of compiling it."""
    import tomllib

    return tomllib.loads(text)


@dataclass(frozen=True)
class Declaration:
    """A fenced block of TOML, or one part of it, such as a stage. `data` is never changed.

    Each method that reads a key checks its value, and raises a `TableError` with the key's line.
    """

    entry: str
    block: Snippet
    data: Mapping[str, Any]
    entries: EntryLookup
    # The line at which this table of keys begins, counted from the fence.
    line: int = 0

    @classmethod
    def read(cls, entry: str, block: Snippet, entries: EntryLookup) -> "Declaration":
        """Parse a block. It is only ever data."""
        if len(block.text) > MAX_SNIPPET:
            raise TableError(entry, block, f"a TOML block holds at most {MAX_SNIPPET:,} characters")
        try:
            return cls(entry, block, _parse_toml(block.text), entries)
        except (ValueError, RecursionError) as error:
            reason = "it nests too deeply" if isinstance(error, RecursionError) else str(error)
            position = re.search(r" \(at line ([0-9]+).*\)$", reason)
            reason = reason[: position.start()] if position else reason[:200]
            line = int(position[1]) if position else 0
            raise TableError(entry, block, f"this is not valid TOML: {reason}", line) from None

    @property
    def role(self) -> Literal["calculator", "gather", "snippet"]:
        """What the block is. One with dice or stages is a calculator, even if it lacks its name."""
        if self.data.keys() & {"calculator", "dice", "stage"}:
            return "calculator"
        return "gather" if "gather" in self.data else "snippet"

    def error(self, fault: str, key: str = "") -> TableError:
        """A fault in the block, at the line of a key."""
        return TableError(self.entry, self.block, fault, self.line_of(key))

    def line_of(self, key: str) -> int:
        """The first line from here on that sets a key, or else this table's own first line."""
        if not key:
            return self.line
        for number, line in enumerate(self.block.text.split("\n"), 1):
            if number >= self.line and key in line and _sets_key(line, key):
                return number
        return self.line

    def part(self, key: str, keys: Collection[str] | None = None) -> "Declaration":
        """The table of keys under a key, which may be missing. It may hold only `keys`."""
        part = replace(self, data=self.get(key, dict, {}), line=self.line_of(key))
        if keys is not None:
            part.allow(keys)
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
        if not all(isinstance(item, str) for item in self._items(key)):
            raise self.error(f"`{key}` must be a list of texts in quotes", key)
        return tuple(self._items(key))

    def parts(self, key: str, keys: Collection[str]) -> Iterator["Declaration"]:
        """A list of tables of keys. A text in it stands for `{ table = "the text" }`."""
        items = self._items(key)
        for item, line in zip(items, self._item_lines(key, len(items)), strict=True):
            data = {"table": item} if isinstance(item, str) and "table" in keys else item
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
        header = f"[[{key}]]"
        headed = [number for number, line in enumerate(lines, 1) if line.startswith(header)]
        if len(headed) == count:
            return headed
        inline = enumerate(takewhile(lambda line: line != "]", lines[first:]), first + 1)
        opened = [number for number, line in inline if line.startswith(("{", '"'))]
        return opened if len(opened) == count else [first] * count

    def rule(self) -> str:
        """The rule under the key `rule`, or else the entry's own."""
        written = self.get("rule", str, self.entry)
        if rule := self.entries.find(written, self.entry):
            return rule
        raise self.error(f"a step would cite {quoted(written)}, which is no known rule", "rule")

    def tables(self, reference: str, key: str) -> list[EntryTable]:
        """The tables that `Caption` or `A11.5#Caption` names. `A11.5#` is all of that rule's."""
        written, mark, caption = reference.partition("#")
        entry = self.entries.find(written, self.entry) if mark and written else None
        if not entry:
            entry, caption = self.entry, reference
        # A table that was imported onto a rule never changes another source's calculator.
        blocks = [block for block in self.entries.blocks(entry) if isinstance(block, Table)]
        tables = [table for table in blocks if table.source == self.block.source]
        if self.block.source is not None:
            tables += [table for table in blocks if table.source is None]
        wanted = normalize(caption)
        matches = [table for table in tables if wanted in ("", normalize(table.caption))]
        if matches:
            return [EntryTable(entry, table) for table in matches]
        captions = [quoted(table.caption) for table in tables if table.caption]
        if captions:
            advice = f"{entry} has {either(captions[:10])}"
        else:
            advice = "put a line `Table: Its caption` and a blank line before the table"
        named = quoted(reference) if reference else "in this entry"
        raise self.error(f"there is no table {named}: {advice}", key)

    def gathered_tables(self) -> list[EntryTable]:
        """The tables that `gather` lists. An id alone stands for all the tables of its entry."""
        tables = []
        for reference in self.texts("gather"):
            tables += self.tables(reference if "#" in reference else f"{reference}#", "gather")
        return tables

    def chart(self, key: str) -> Chart:
        """The table that a key names. Without the key `table`, that is the entry's first."""
        reference = self.get(key, str, "" if key == "table" else None)
        entry, table = self.tables(reference, key)[0]
        chart = Chart(entry, table, self.entries)
        if len(table.rows) > MAX_ROWS or len(table.header) > MAX_COLUMNS:
            raise chart.error(f"there can be at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns")
        if not table.rows or len(table.header) < 2:
            raise chart.error("there must be at least one row and two columns")
        return chart


def _sets_key(line: str, key: str) -> bool:
    """Whether a line has `key = …`, `key.name = …` or `[key]`, perhaps in an inline table."""
    start = line.find(key)
    while start >= 0:
        before = line[:start].rstrip()
        after = line[start + len(key) :].lstrip()
        if (not before or before[-1] in "{,[") and after.startswith(("=", ".", "]")):
            return True
        start = line.find(key, start + 1)
    return False
