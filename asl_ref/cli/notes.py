"""`note`."""

from collections.abc import Sequence

import click

from asl_ref.api.library import Library
from asl_ref.cli import completion, console
from asl_ref.cli.common import finish, json_if_missing, json_option, open_library
from asl_ref.cli.console import BLANK, Row
from asl_ref.cli.entry_json import item_json
from asl_ref.cli.item_views import item_rows
from asl_ref.errors import listed
from asl_ref.library.linked import LinkedEntry


# A note may hold words such as -1.
@click.command("note", context_settings={"ignore_unknown_options": True})
@click.argument("entry_id", metavar="[ID]", required=False, shell_complete=completion.entry_id)
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--list", "listing", is_flag=True, help="List notes, as with no TEXT.")
@click.option("--delete", is_flag=True, help="Delete the note with this ID, such as notes/3.")
@json_option
def note_command(
    entry_id: str | None, words: tuple[str, ...], listing: bool, delete: bool, as_json: bool
) -> None:
    """Write a note of your own beside a rule, or list or delete notes.

    With no TEXT it lists the notes on a rule or a section, and with no ID all of them.

    \b
    Examples:
      asl-ref note A11.19 "We always forget this. See also A12.14."
      asl-ref note A11
      asl-ref note --delete notes/1
    """
    for word in filter(None, (entry_id, *words)):
        if word[0] == "-" and word.lstrip("-").replace("-", "").isalpha():
            raise click.NoSuchOption(word)
    if (delete and (listing or not entry_id or words[1:])) or (listing and words):
        raise click.UsageError("Give ID and TEXT to write a note, or --delete and a note's ID.")
    with open_library() as library, json_if_missing(as_json, []):
        if entry_id and delete:
            notes = [library.delete_note(words[0] if words else entry_id)]
            rows = [Row([("Deleted:", "")]), *item_rows(notes[0], library)]
        elif entry_id and words:
            note = library.add_note(entry_id, " ".join(words))
            notes = [note]
            beside = [("Noted as ", ""), (note.id, "cite"), (f", beside {listed(note.cites)}.", "")]
            undo = f"To delete it, run: asl-ref note --delete {note.id}"
            rows = [Row(beside), Row([(undo, "dim")])]
        else:
            notes = library.notes(entry_id)
            rows = _rows(notes, library)
    if as_json:
        console.print_json(list(map(item_json, notes)))
    elif notes:
        console.print_rows(rows)
    else:
        console.note(f'There are no notes. Write one: asl-ref note {entry_id or "A11.19"} "Words"')
    finish(found=bool(notes))


def _rows(notes: Sequence[LinkedEntry], library: Library) -> list[Row]:
    return [row for note in notes for row in (BLANK, *item_rows(note, library))][1:]
