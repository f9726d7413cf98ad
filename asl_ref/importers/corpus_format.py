"""Tell a Markdown file that is in the corpus's own format, which is read as it is written."""

import re

from asl_ref.errors import AslRefError
from asl_ref.importers.decoding import cleaned
from asl_ref.importers.formats import is_text
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.results import ParsedFile
from asl_ref.library.entries import ATTACHED_KINDS
from asl_ref.library.markdown import Fault, WrittenEntry, read_markdown
from asl_ref.library.problems import Problem

# Far above any hand-written file. The Markdown parser is slow on some texts of megabytes.
MAX_CHARACTERS = 2_000_000

_HEADING = re.compile(r"(?m)^ ?#{1,6} \S")
_OWN_SIGNS = re.compile(
    r"(?im)^ ?(?:- (?:kind|page|cites): \w|Table: .*\n+\|)"
    # In prose, an item of a list may well open with one of these words.
    r"|^ ?#{1,6} .*\n\s{0,9}(?-i:- (?:points|also|links|optional|chapter):)"
)
_TOML = re.compile(r"(?im)^ ?(?:```|~~~)+ ?toml\b")
_OWN_KEYS = re.compile(r"(?m)^ *(?:calculator|dice|expect|gather) *=")


def parse_corpus_file(file: InputFile) -> ParsedFile | None:
    """The entries of a file, if it is in the corpus's format. Its first fault stops the import."""
    if not is_text(file.data) or not is_corpus_format(text := file.text()):
        return None
    written, faults = read_corpus_format(text)
    advice = "rulings and notes are imported from plain text, not from this format"
    faults += [Fault(each.line, advice) for each in written if each.entry.kind in ATTACHED_KINDS]
    if faults:
        problem = Problem(file.name, *faults[0])
        raise AslRefError(f"{problem}. Nothing was imported: correct the file, and try again.")
    lines = {
        (each.entry.id, block): line
        for each in written
        for block, line in zip(each.entry.blocks, each.block_lines, strict=True)
    }
    entries = [each.entry for each in written]
    return ParsedFile(file.name, entries, block_lines=lines) if entries else None


def is_corpus_format(text: str) -> bool:
    """Whether a text has headings, and a field, a captioned table or a TOML block of ours."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    signed = _OWN_SIGNS.search(text) or (_TOML.search(text) and _OWN_KEYS.search(text))
    return bool(signed and _HEADING.search(text))


def read_corpus_format(text: str) -> tuple[list[WrittenEntry], list[Fault]]:
    """The entries of a file, and its faults."""
    if len(text) > MAX_CHARACTERS:
        return [], [Fault(1, f"a file in this format holds at most {MAX_CHARACTERS:,} characters")]
    entries, faults = read_markdown(cleaned(text, keep_spaces=True), lenient=True)
    lines: dict[str, int] = {}
    for each in entries:
        if (first := lines.setdefault(each.entry.id, each.line)) != each.line:
            faults.append(Fault(each.line, f"duplicate id {each.entry.id}, first at line {first}"))
    return entries, sorted(faults)
