"""Tell a Markdown file that is in the corpus's own format, which is read as it is written."""

import re

from asl_ref.errors import AslRefError
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.readers.formats import is_text
from asl_ref.importers.results import ParsedFile
from asl_ref.importers.text.decoding import cleaned
from asl_ref.library.entries import ATTACHED_KINDS
from asl_ref.library.markdown import Fault, WrittenEntry, read_markdown
from asl_ref.library.problems import Problem

# Far above any hand-written file. The Markdown parser is slow on some texts of megabytes.
MAX_CHARACTERS = 2_000_000

_HEADING = re.compile(r"(?m)^ ?#{1,6} \S")
_FIELD_OR_CAPTION = re.compile(
    r"(?im)^ ?(?:- (?:kind|page|cites): \w|Table: .*\n+\|)"
    # In prose, an item of a list may well open with one of these words.
    r"|^ ?#{1,6} .*\n\s{0,9}(?-i:- (?:points|also|links|optional|chapter):)"
)
_TOML = re.compile(r"(?im)^ ?(?:```|~~~)+ ?toml\b")
_CALCULATOR_KEY = re.compile(r"(?m)^ *(?:calculator|dice|expect|gather) *=")


def parse_corpus_file(file: InputFile) -> ParsedFile | None:
    """The entries of a file, if it is in the corpus's format. Its first fault stops the import."""
    text = file.text() if is_text(file.data) else ""
    if not is_corpus_format(text):
        return None
    written_entries, faults = read_corpus_format(text)
    advice = "rulings and notes are imported from plain text, not from this format"
    block_lines = {}
    for written in written_entries:
        if written.entry.kind in ATTACHED_KINDS:
            faults.append(Fault(written.line, advice))
        for block, line in zip(written.entry.blocks, written.block_lines, strict=True):
            block_lines[written.entry.id, block] = line
    if faults:
        problem = Problem(file.name, *faults[0])
        raise AslRefError(f"{problem}. Nothing was imported: correct the file, and try again.")
    entries = [written.entry for written in written_entries]
    return ParsedFile(file.name, entries, block_lines=block_lines) if entries else None


def is_corpus_format(text: str) -> bool:
    """Whether a text has headings, and a field, a captioned table or a TOML block of ours."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "#" not in text or not _HEADING.search(text):
        return False
    has_calculator = _TOML.search(text) and _CALCULATOR_KEY.search(text)
    return bool(has_calculator or _FIELD_OR_CAPTION.search(text))


def read_corpus_format(text: str) -> tuple[list[WrittenEntry], list[Fault]]:
    """The entries of a file, and its faults."""
    if len(text) > MAX_CHARACTERS:
        return [], [Fault(1, f"a file in this format holds at most {MAX_CHARACTERS:,} characters")]
    entries, faults = read_markdown(cleaned(text, keep_spaces=True), lenient=True)
    first_lines: dict[str, int] = {}
    for written in entries:
        entry_id = written.entry.id
        first_line = first_lines.setdefault(entry_id, written.line)
        if first_line != written.line:
            faults.append(
                Fault(written.line, f"duplicate id {entry_id}, first at line {first_line}")
            )
    return entries, sorted(faults)
