"""Write, change and delete the user's notes, each in a transaction of its own."""

from asl_ref.api.workspace import Workspace
from asl_ref.errors import AslRefError
from asl_ref.importers.text.decoding import cleaned
from asl_ref.library import notes
from asl_ref.library.linked import LinkedEntry


def add_note(workspace: Workspace, entry_id: str, text: str) -> LinkedEntry:
    """The new note, as the library now has it."""
    if workspace.bundled_only:
        raise AslRefError("A library that is `bundled_only` keeps no notes. Open it without.")
    book, note = workspace.read(
        lambda snapshot: notes.written_note(snapshot, entry_id, text, cleaned)
    )
    with workspace.transaction(index=False) as transaction:
        note_id = notes.add_note(transaction, book, note)
    return _find(workspace, note_id)


def change_note(workspace: Workspace, note_id: str, text: str) -> LinkedEntry:
    """The note with its new text."""
    note = _find(workspace, note_id)
    rule = note.parent or next(iter(note.cites), note_id)
    _, new = workspace.read(lambda snapshot: notes.written_note(snapshot, rule, text, cleaned))
    with workspace.transaction(index=False) as transaction:
        notes.change_note(transaction, note, new)
    return _find(workspace, note.id)


def delete_note(workspace: Workspace, note_id: str) -> LinkedEntry:
    """The note as it was."""
    note = _find(workspace, note_id)
    with workspace.transaction(index=False) as transaction:
        notes.delete_note(transaction, note)
    return note


def _find(workspace: Workspace, note_id: str) -> LinkedEntry:
    return workspace.read(lambda snapshot: notes.find_note(snapshot, note_id))
