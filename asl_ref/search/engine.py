"""The one module that touches whoosh: it stores, for each term, its entries and positions."""

import warnings
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

# Compiling whoosh 2.7.4 warns of its escape sequences and comparisons.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import whoosh.index
    from whoosh import fields, formats
    from whoosh.codec.whoosh3 import W3Codec
    from whoosh.filedb.filestore import FileStorage

# For each term of a document, its frequency and its positions.
Terms = Mapping[str, tuple[float, Sequence[int]]]
_FIELD = "words"
# Whoosh drops an empty value, and then pairs the others with the wrong documents.
_HINT = b"-"
# A query reads each of its terms whole, so small blocks to skip would only cost time.
_BLOCK = 4096
# In MB: a whole rulebook's postings. Sorting them on disk takes a third longer.
_SORTED_IN_MEMORY = 192


class _Given(formats.Format):  # type: ignore[misc]
    """Hands whoosh the postings that we have made, as a list, in place of a text to analyze."""

    def word_values(self, value: Any, analyzer: None, **options: Any) -> Iterator[Any]:
        for term, (frequency, positions) in value:
            yield term, len(positions), frequency, array("I", positions).tobytes() or _HINT


def write(folder: Path, documents: Iterable[Terms], *, new: bool) -> None:
    """Make an index, or add to one. Documents are numbered in the order in which they came."""
    if new:
        field = fields.FieldType(_Given(), None, scorable=False)
        index = whoosh.index.create_in(str(folder), fields.Schema(**{_FIELD: field}))
    else:
        index = whoosh.index.open_dir(str(folder))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        codec = W3Codec(blocklimit=_BLOCK, compression=0)
        codec.length_stats = False
        writer = index.writer(limitmb=_SORTED_IN_MEMORY, codec=codec, compound=False)
        try:
            for terms in documents:
                writer.add_document(**{_FIELD: list(terms.items())})
        except BaseException:
            writer.cancel()
            raise
        # Merging segments would renumber the documents.
        writer.commit(merge=False)


class Postings(Mapping[int, Sequence[int]]):
    """The positions of a term in each document that holds it, unpacked when they are asked for."""

    def __init__(self, frequencies: dict[int, float], packed: dict[int, bytes]) -> None:
        # This also has the documents in which the term is only a hint.
        self.frequencies = frequencies
        self.packed = packed

    def __getitem__(self, number: int) -> Sequence[int]:
        return array("I", self.packed[number])

    def __iter__(self) -> Iterator[int]:
        return iter(self.packed)

    def __len__(self) -> int:
        return len(self.packed)

    def keys(self) -> Any:
        """A dictionary's own keys, which intersect many times faster than a mapping's."""
        return self.packed.keys()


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

    def postings(self, term: str, removed: Iterable[int]) -> Postings:
        """All documents of a term, but for the removed ones."""
        frequencies: dict[int, float] = {}
        packed: dict[int, bytes] = {}
        for segment, offset in self._reader.leaf_readers():
            if (_FIELD, term) not in segment:
                continue
            matcher = segment.postings(_FIELD, term)
            # Whoosh's public way, a posting at a time, is several times slower. Its version is
            # pinned, and a test holds the two ways to the same result.
            while matcher.is_active():
                matcher.id(), matcher.weight(), matcher.value()
                numbers = [offset + each for each in matcher._ids] if offset else matcher._ids
                frequencies.update(zip(numbers, matcher._weights, strict=True))
                values = zip(numbers, matcher._values, strict=True)
                packed |= {number: value for number, value in values if value != _HINT}
                matcher._next_block()
        for number in removed:
            frequencies.pop(number, None)
            packed.pop(number, None)
        return Postings(frequencies, packed)
