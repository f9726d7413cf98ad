"""The notes that the user types. Those on one book are one source, its notebook."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from asl_ref.citations.ids import DEFAULT_BOOK, split_book
from asl_ref.citations.scanner import scan
from asl_ref.errors import AslRefError, NotFoundError, Run
from asl_ref.library import lookup
from asl_ref.library.addresses import item_id
from asl_ref.library.entries import Entry, Paragraph
from asl_ref.library.layers import Layer
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.manifest import Source
from asl_ref.library.replacing import Status
from asl_ref.library.snapshot import Snapshot
from asl_ref.library.transaction import NOTES, Transaction, new_source

MAX_NOTE = 20_000


def written_note(
    snapshot: Snapshot, typed: str, text: str, clean: Callable[[str], str]
) -> tuple[str, Entry]:
    """The book and the entry of a note on a rule, and on the rules that its text cites.

    `clean` takes out of the text what an import would, such as control codes.
    """
    rule = lookup.find(snapshot, typed)
    if rule.is_attached:
        advice = f" Put it on {rule.parent}." if rule.parent else ""
        raise AslRefError(f"A note stands beside a rule, and {rule.id} is none.{advice}")
    if len(text) > MAX_NOTE:
        raise AslRefError(
            f"A note holds at most {MAX_NOTE:,} characters.",
            remedies=[Run("import a longer text", ("import", "FILE", "--kind", "notes"))],
        )
    lines = map(str.strip, clean(text.encode(errors="replace").decode()).split("\n"))
    if not (blocks := tuple(Paragraph(line) for line in lines if line)):
        raise AslRefError(
            "The note is empty.", remedies=[Run("give its text", ("note", rule.id, "My words"))]
        )
    outline = snapshot.outline(rule.book)
    cited = [reference.id for block in blocks for reference in scan(block.text, outline)]
    cites = dict.fromkeys([split_book(rule.id)[1], *(local for local in cited if local in outline)])
    return rule.book, Entry("", "note", blocks=blocks, cites=tuple(cites))


def add_note(transaction: Transaction, book: str, note: Entry) -> str:
    """Put a note into its book's notebook, unless it is there already, and give its id."""
    name = NOTES if book == DEFAULT_BOOK else f"{NOTES}-{book}"
    (source, kept), _ = merge_notes(transaction, Layer(new_source(name, book, "notes"), [note]))
    return item_id(source.name, kept[0].id)


def merge_notes(transaction: Transaction, incoming: Layer) -> tuple[Layer, Status]:
    """Add the notes that the notebook lacks. Each keeps its number, if that is free.

    The result holds all of the incoming notes, as they are now numbered.
    """
    new = incoming.source
    old = transaction.get(new.name)
    if old and old.identity == new.identity and transaction.entries(old) is None:
        # These are the very notes whose file is damaged.
        return Layer(transaction.put(old, incoming.entries), incoming.entries), "updated"
    source, stored = _notebook_for(transaction, new)
    notes = {(note.cites, note.blocks): note for note in stored}
    taken_ids = {note.id for note in stored}
    last_number = max(_numbers([*stored, *incoming.entries]), default=0)
    for note in incoming.entries:
        if (note.cites, note.blocks) not in notes:
            if not note.id or note.id in taken_ids:
                last_number += 1
                note = replace(note, id=str(last_number))
            notes[note.cites, note.blocks] = note
    numbered = [notes[note.cites, note.blocks] for note in incoming.entries]
    if len(notes) == len(stored):
        return Layer(source, numbered), "unchanged"
    source = transaction.put(source, list(notes.values()))
    return Layer(source, numbered), "updated" if stored else "new"


def _notebook_for(transaction: Transaction, new: Source) -> Layer:
    """The book's notebook, by choice one of the same name; or else an empty one."""
    layers = transaction.layers(new.book, "notes")
    notebooks = [layer for layer in layers if layer.source.is_notebook]
    if notebooks:
        return min(notebooks, key=lambda layer: layer.source.name != new.name)
    # A damaged notebook is left as it is, and another one is begun.
    return Layer(replace(new, name=transaction.free_name(new.name, notebook=True)), ())


def _numbers(notes: Iterable[Entry]) -> list[int]:
    return [int(note.id) for note in notes if note.id.isdecimal() and len(note.id) < 10]


def notes_on(snapshot: Snapshot, typed: str | None) -> list[LinkedEntry]:
    """The notes on an entry and on all that stands under it, or every note."""
    notes = [item for item in snapshot.items() if item.kind == "note"]
    if typed is None:
        return notes
    entry = lookup.find(snapshot, typed)
    ids = {covered.id for covered in (entry, *lookup.descendants(snapshot, entry))}
    return [note for note in notes if note.id in ids or ids.intersection(note.cites)]


def delete_note(transaction: Transaction, note: LinkedEntry) -> None:
    """Take a note out of its source."""
    source, stored, place = _stored(transaction, note)
    if kept := stored[:place] + stored[place + 1 :]:
        transaction.put(source, kept)
    else:
        transaction.drop(source.name)


def change_note(transaction: Transaction, note: LinkedEntry, new: Entry) -> None:
    """Give a note another text. It keeps its id."""
    source, stored, place = _stored(transaction, note)
    stored[place] = replace(stored[place], blocks=new.blocks, cites=new.cites)
    transaction.put(source, stored)


def _stored(transaction: Transaction, note: LinkedEntry) -> tuple[Source, list[Entry], int]:
    """A note's source, the entries of that, and the note's place among them."""
    if source := transaction.get(note.origin):
        stored = list(transaction.entries(source) or ())
        for place, candidate in enumerate(stored):
            # Another command may have deleted it, and given its number to a new one.
            if (item_id(note.origin, candidate.id), candidate.blocks) == (note.id, note.blocks):
                return source, stored, place
    raise _no_note(note.id)


def find_note(snapshot: Snapshot, typed: str) -> LinkedEntry:
    """The note of an id such as `notes/3`, or of a number alone."""
    wanted = typed.strip().lower()
    note = snapshot.get(item_id(NOTES, wanted) if wanted.isdecimal() else wanted)
    if not note or note.kind != "note":
        raise _no_note(typed)
    return note


def _no_note(typed: str) -> NotFoundError:
    return NotFoundError(
        f"There is no note {typed[:80]!r}.", remedies=[Run("see their ids", ("note",))]
    )
