"""The one module that touches whoosh: it stores, for each term, its entries and positions."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

# Compiling whoosh 2.7.4 warns of its escape sequences and comparisons.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import whoosh.codec.whoosh3
    import whoosh.index
    from whoosh import analysis, fields, formats

Terms = Sequence[tuple[str, int]]
_FIELD = "words"


class _Given(analysis.Tokenizer):  # type: ignore[misc]
    """Hands whoosh the terms that we have made. It takes only text: a term and position a line."""

    def __call__(self, value: str, **options: Any) -> Iterator[Any]:
        token = analysis.Token(positions=True)
        for line in value.splitlines():
            token.text, _, position = line.rpartition(" ")
            token.pos = int(position)
            yield token


def write(folder: Path, removed: Iterable[int], added: Iterable[Terms], *, new: bool) -> None:
    """Make or change an index. Documents are numbered in the order in which they were added."""
    if new:
        field = fields.FieldType(formats.Positions(), _Given(), scorable=False)
        index = whoosh.index.create_in(str(folder), fields.Schema(**{_FIELD: field}))
    else:
        index = whoosh.index.open_dir(str(folder))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        writer = index.writer(limitmb=64)
        try:
            for number in removed:
                writer.delete_document(number)
            for terms in added:
                writer.add_document(**{_FIELD: "\n".join(f"{term} {at}" for term, at in terms)})
        except BaseException:
            writer.cancel()
            raise
        # Merging segments would renumber the documents.
        writer.commit(merge=False)


class Reader:
    """An open index."""

    def __init__(self, folder: Path) -> None:
        self._reader = whoosh.index.open_dir(str(folder), readonly=True).reader()

    def close(self) -> None:
        """Let go of the index's files."""
        self._reader.close()

    def postings(self, term: str) -> dict[int, list[int]]:
        """The positions of a term in each document that has it."""
        found: dict[int, list[int]] = {}
        for segment, offset in self._reader.leaf_readers():
            if (_FIELD, term) in segment:
                matcher = segment.postings(_FIELD, term)
                found |= {offset + number: at for number, at in matcher.items_as("positions")}
        return found
