"""The one module that touches whoosh: it stores, for each term, its documents and positions.

Whoosh reads and writes one posting at a time, in Python. So a whoosh document here is a batch of
ours, and a term's one posting in it holds all of the batch's, packed as an array.
"""

import sys
import threading
import warnings
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, KeysView, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate, chain, compress, count, islice
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple


@contextmanager
def _without_network_modules() -> Iterator[None]:
    """Whoosh 2.7.4 imports `urlretrieve`, and never calls it. That takes a sixth of a search."""
    name = "urllib.request"
    # Another thread must never get the stand-in.
    if name in sys.modules or threading.active_count() > 1:
        yield
        return
    sys.modules[name] = stand_in = ModuleType(name)
    vars(stand_in)["urlretrieve"] = None
    try:
        yield
    finally:
        del sys.modules[name]


# Compiling whoosh warns of its escape sequences and comparisons.
with warnings.catch_warnings(), _without_network_modules():
    warnings.simplefilter("ignore")
    import whoosh.codec.whoosh3
    import whoosh.index
    from whoosh import fields, formats
    from whoosh.filedb.filestore import FileStorage

_FIELD = "words"
# So many documents' postings are in memory at once, while the index is written.
_BATCH = 5000


class Posting(NamedTuple):
    """One term in one document. Where it is a mere hint, it has no positions."""

    frequency: int
    positions: Sequence[int]


Document = Mapping[str, Posting]


class _Packed(formats.Format):  # type: ignore[misc]
    """Hands whoosh a list of terms with their packed postings, in place of a text to analyze."""

    def word_values(self, value: Any, analyzer: None, **options: Any) -> Iterator[Any]:
        return ((term, 1, 1.0, packed) for term, packed in value)


def write(folder: Path, documents: Iterable[Document], first_number: int) -> None:
    """Make an index, or add to one that has `first_number` documents. They are numbered in turn."""
    if first_number:
        index = whoosh.index.open_dir(str(folder))
    else:
        field = fields.FieldType(_Packed(), None, scorable=False)
        index = whoosh.index.create_in(str(folder), fields.Schema(**{_FIELD: field}))
    numbered = enumerate(documents, first_number)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with index.writer(compound=False) as writer:
            while batch := _packed(islice(numbered, _BATCH)):
                writer.add_document(**{_FIELD: batch})


def _packed(documents: Iterable[tuple[int, Document]]) -> list[tuple[str, bytes]]:
    """For each term: the size of its heads, the heads, and all positions.

    A head is a document's number, the term's frequency there, and the count of its positions.
    """
    heads: dict[str, array[int]] = defaultdict(lambda: array("I"))
    places: dict[str, array[int]] = defaultdict(lambda: array("I"))
    for number, document in documents:
        for term, (frequency, positions) in document.items():
            heads[term].extend((number, frequency, len(positions)))
            places[term].extend(positions)
    return [
        (term, (array("I", [len(each)]) + each + places[term]).tobytes())
        for term, each in heads.items()
    ]


class Postings(Mapping[int, Sequence[int]]):
    """The positions of a term in each document that holds it."""

    def __init__(self, batches: Iterable[bytes], removed: Collection[int]) -> None:
        heads, self._positions = array("I"), array("I")
        for packed in batches:
            numbers = array("I", packed)
            heads += numbers[1 : numbers[0] + 1]
            self._positions += numbers[numbers[0] + 1 :]
        documents, counts = heads[::3], heads[2::3]
        # This also has the documents in which the term is only a hint.
        self.frequencies = dict(zip(documents, heads[1::3], strict=True))
        self._starts = [*accumulate(chain([0], counts))]
        self._rows = dict(compress(zip(documents, count(), strict=False), counts))
        for number in self.frequencies.keys() & removed:
            del self.frequencies[number]
            self._rows.pop(number, None)

    def __getitem__(self, number: int) -> Sequence[int]:
        row = self._rows[number]
        return self._positions[self._starts[row] : self._starts[row + 1]]

    def get(self, number: int, default: Any = None) -> Any:
        """As a mapping's, without the cost of an exception."""
        return self[number] if number in self._rows else default

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def keys(self) -> KeysView[int]:
        """A dictionary's own keys, which intersect many times faster than a mapping's."""
        return self._rows.keys()


class _Storage(FileStorage):  # type: ignore[misc]
    """Keeps the files that it opens, since whoosh leaves them open when one is damaged."""

    def __init__(self, folder: Path) -> None:
        super().__init__(str(folder), readonly=True)
        self.opened: list[Any] = []

    def open_file(self, name: str, **options: Any) -> Any:
        self.opened.append(super().open_file(name, **options))
        return self.opened[-1]


class Reader:
    """An open index."""

    def __init__(self, folder: Path) -> None:
        self._storage = _Storage(folder)
        try:
            self._reader = self._storage.open_index().reader()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Let go of the index's files."""
        for opened in self._storage.opened:
            opened.file.close()

    def terms(self) -> list[str]:
        """Every term, in order."""
        return [term.decode() for term in self._reader.lexicon(_FIELD)]

    def postings(self, term: str, removed: Collection[int]) -> Postings:
        """All documents of a term, but for the removed ones."""
        batches = []
        if (_FIELD, term) in self._reader:
            matcher = self._reader.postings(_FIELD, term)
            while matcher.is_active():
                batches.append(matcher.value())
                matcher.next()
        return Postings(batches, removed)
