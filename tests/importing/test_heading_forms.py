"""Each way in which a file may write a heading. The importer's lists are in headings/forms.py."""

import pytest

from asl_ref.errors import AslRefError
from asl_ref.library.entries import plain_text

# What a file holds, and the id, title and text of the one entry that it must give.
FORMS = [
    ("A7.2 FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    # Before the number.
    ("Rule A7.2 FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("SECTION A7.2 FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("§A7.2 FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("*A7.2 FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("▶ A7.2 FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("> A7.2 Firepower: It adds\n> up.", "A7.2", "Firepower", "It adds up."),
    # The number.
    ("a7.2 FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("(A7.2) FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("[A7.2] Firepower\nAdd it.", "A7.2", "Firepower", "Add it."),
    ("A7.2-.26 FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("W1.1 KOREA: A chapter of its own.", "W1.1", "KOREA", "A chapter of its own."),
    # Between the number and the title.
    ("A7.2. FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("A7.2: FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("A7.2 – FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("A11.2WITHDRAWALFROMMELEE: Units leave.", "A11.2", "WITHDRAWALFROMMELEE", "Units leave."),
    ("A12.CONCEALMENT\nUnits hide.", "A12", "CONCEALMENT", "Units hide."),
    # The title.
    ("A7.2 Firepower\nAdd it.", "A7.2", "Firepower", "Add it."),
    ("A7.2 FIREPOWER:Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("A7.2 FIREPOWER:12 Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("**A7.2 Firepower** Add it.", "A7.2", "Firepower", "Add it."),
    (
        "A11.2 WITHDRAWAL FROM\nMELEE: Units leave.",
        "A11.2",
        "WITHDRAWAL FROM MELEE",
        "Units leave.",
    ),
    ("A7.301 #KIA: Units die.", "A7.301", "#KIA", "Units die."),
    ("A25.224 8+1 COMMISSAR: He is poor.", "A25.224", "8+1 COMMISSAR", "He is poor."),
    ("A7.2 FP: Red \x1b[31mtext\x07.", "A7.2", "FP", "Red text."),
    # No title.
    ("A7.2 Add it all up.", "A7.2", "", "Add it all up."),
    # The game's own words, from `[importing]` in corpus/asl/book.toml.
    ("A11.4 AMBUSH dr: Roll it.", "A11.4", "AMBUSH dr", "Roll it."),
    ("A7.2 EXC: Not at night.", "A7.2", "", "EXC: Not at night."),
    ("D13.3 sD may be used.", "D13.3", "", "sD may be used."),
    ("3.41A Remove the counters.", "ASOP 3.41A", "", "Remove the counters."),
]
# The same, for a file that is imported with `--chapter A`.
FORMS_WITHOUT_A_LETTER = [
    ("7.2 FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("Rule 7.2 FIREPOWER: Add it.", "A7.2", "FIREPOWER", "Add it."),
    ("[7.2] Firepower\nAdd it.", "A7.2", "Firepower", "Add it."),
]


@pytest.mark.parametrize(("written", "entry_id", "title", "text"), FORMS)
def test_a_heading_form(read, written, entry_id, title, text):
    (entry,) = read(written).entries
    assert (entry.id, entry.title, plain_text(entry.blocks)) == (entry_id, title, text)


@pytest.mark.parametrize(("written", "entry_id", "title", "text"), FORMS_WITHOUT_A_LETTER)
def test_a_heading_form_without_a_letter(read, written, entry_id, title, text):
    (entry,) = read(written, chapter="A").entries
    assert (entry.id, entry.title, plain_text(entry.blocks)) == (entry_id, title, text)


def test_a_file_in_an_unknown_form_is_refused_with_its_first_line(read):
    with pytest.raises(AslRefError, match='It opens with "Stanza 7'):
        read("Stanza 7.2 FIREPOWER: Add it.\nStanza 7.3 RESOLUTION: Roll.", chapter="A")
