"""Decide whether a new source takes the place of an earlier one. Nothing goes by accident."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Literal, NamedTuple

from asl_ref.citations.ids import slug
from asl_ref.errors import Advice, AslRefError, Retry, Run, listed
from asl_ref.library.entries import Entry, plain_text, write_entries
from asl_ref.library.layers import Layer
from asl_ref.library.manifest import Source, library_id, sha256
from asl_ref.library.transaction import Transaction

Status = Literal["new", "updated", "unchanged"]
# An edited ruling is looked for among so many new ones on its rule.
_CANDIDATES = 20
# How alike a word and its corrected spelling are, from 0 to 1.
_TYPO = 0.8


class Placement(NamedTuple):
    """A source under its final name, and what became of any earlier one."""

    source: Source
    status: Status
    warnings: tuple[str, ...] = ()


def place_source(
    transaction: Transaction,
    source: Source,
    entries: Sequence[Entry],
    pictures: Mapping[str, bytes] | None = None,
    *,
    force: bool = False,
) -> Placement:
    """Put a source into a transaction. One with no name is named after its file.

    It replaces the earlier import of its file only if it holds all that that did: `q.txt` with
    another ruling in it becomes `q-2`, beside `q`. Under a name that the user gave, such a loss is
    an error, unless it is forced.
    """
    new = Layer(replace(source, sha256=sha256(write_entries(entries))), entries)
    name, warnings = (source.name, ()) if source.name else _name(transaction, new)
    source = replace(new.source, name=name)
    old = transaction.get(name)
    if old and old.is_notebook:
        raise AslRefError(
            f"The source {name} holds notes that you typed.",
            remedies=[Retry("keep both", "name", transaction.free_name(name))],
        )
    if old and old.identity == source.identity and transaction.entries(old) is not None:
        # The file may have moved, and its pages must still open.
        moved = old if source.origins[0].path == "-" else replace(old, origins=source.origins)
        transaction.sources[transaction.sources.index(old)] = moved
        transaction.add_pictures(pictures or {})
        return Placement(moved, "unchanged")
    if old and (lost := _lost_by_import(transaction, old, new)):
        if not force:
            raise AslRefError(
                f"This would replace the source {name}, and drop {lost}. Nothing was changed.",
                remedies=[
                    Retry("keep both", "name", transaction.free_name(name)),
                    Retry("replace it all the same", "force"),
                ],
            )
        warnings = (f"It replaces {name}, and drops {lost}.",)
    return Placement(
        transaction.put(source, entries, pictures), "updated" if old else "new", warnings
    )


def _name(transaction: Transaction, new: Layer) -> tuple[str, tuple[str, ...]]:
    """A name from the file's. It is that of an earlier source only if this is that source again."""
    path = new.source.origins[0].path
    stem = slug(Path(path).stem) or "paste"
    earlier = [old for old in transaction.sources if old.book == new.source.book and old.origins]
    from_same_file = [old for old in earlier if path != "-" and _paths(old) == [path]]
    for old in earlier:
        is_alike = old in from_same_file or old.name.startswith(stem[:40])
        if is_alike and old.sha256 == new.source.sha256:
            return old.name, ()
    warnings = []
    for old in reversed(from_same_file):
        # Only a whole path says that it is the same file: two uploads may share a name.
        lost = _lost_by_import(transaction, old, new, same_file=Path(path).is_absolute())
        if not lost:
            return old.name, ()
        kept = f"The earlier import, {old.name}, is kept too, since this file lacks {lost}."
        warnings.append(Advice(kept, [Run("drop the earlier one", ("remove", old.name))]))
    return transaction.free_name(stem), tuple(warnings[:1])


def _paths(source: Source) -> list[str]:
    return [origin.path for origin in source.origins]


def _lost_by_import(
    transaction: Transaction, old: Source, new: Layer, *, same_file: bool = True
) -> str:
    held = transaction.entries(old)
    # A damaged source's file is set aside, and the same bytes can be read the old way again.
    if held is None or _hashes(old) == _hashes(new.source):
        return ""
    lost = lost_entries(Layer(old, held), [new], rewording_counts=not same_file)
    return describe_entries(Layer(old, lost)) if lost else ""


def _hashes(source: Source) -> list[str]:
    return [origin.sha256 for origin in source.origins]


def lost_entries(old: Layer, others: Sequence[Layer], *, rewording_counts: bool) -> list[Entry]:
    """The entries of a source that none of the others holds.

    A rule is held by one of its id, and of its words too if `rewording_counts`. A ruling or a note
    is held by one with its words, though their spelling was corrected or more were added after.
    """
    is_rules = old.source.kind == "rules"
    kept = [
        entry
        for source, entries in others
        if source.book == old.source.book and (source.kind == "rules") == is_rules
        for entry in entries
        if entry.blocks
    ]
    by_subject = defaultdict(list)
    for entry in kept:
        for subject in _subjects(entry, is_rules):
            by_subject[subject].append(_words(entry))

    def is_held(entry: Entry) -> bool:
        words = _words(entry)
        candidates = by_subject[_subjects(entry, is_rules)[0]]
        if (is_rules and candidates and not rewording_counts) or words in candidates:
            return True
        return any(_is_corrected(words, candidate) for candidate in candidates[:_CANDIDATES])

    return [entry for entry in old.entries if entry.blocks and not is_held(entry)]


def _subjects(entry: Entry, is_rules: bool) -> tuple[str, ...]:
    return (entry.id,) if is_rules else entry.cites or ("",)


def _words(entry: Entry) -> list[str]:
    return re.findall(r"\w+|[-+<>≤≥]", plain_text(entry.blocks).casefold())


def _is_corrected(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether a text is another with typos mended, or with more words at its end."""
    return len(new) >= len(old) and all(
        was == now or _is_typo(was, now) for was, now in zip(old, new, strict=False)
    )


def _is_typo(was: str, now: str) -> bool:
    # "Unbroken" is no way to spell "broken".
    alike = (was + now).isalpha() and was[0] == now[0] and abs(len(was) - len(now)) < 2
    return alike and SequenceMatcher(None, was, now).ratio() >= _TYPO


def describe_entries(lost: Layer) -> str:
    """Some entries of a source, for a message: `2 of its entries (A7.2, A7.3)`."""

    def label(entry: Entry) -> str:
        if lost.source.kind == "rules":
            return library_id(lost.source, entry)
        text = " ".join([*entry.cites[:1], *plain_text(entry.blocks).split()])
        return f'"{text[:60]}{"…" if text[60:] else ""}"'

    labels = listed([label(entry) for entry in lost.entries], 5)
    return f"{len(lost.entries):,} of its entries ({labels})"
