"""Tell a Markdown file that is in the corpus's own format, which is read as it is written."""

import re

from asl_ref.importers.decoding import cleaned
from asl_ref.library.markdown import Fault, WrittenEntry, read_markdown

# Far above any hand-written file. The Markdown parser is slow on some texts of megabytes.
MAX_CHARACTERS = 2_000_000

_HEADING = re.compile(r"(?m)^ ?#{1,6} \S")
_OWN_SIGNS = re.compile(r"(?im)^ ?(?:- (?:kind|page|cites): \w|Table: .*\n+\|)")
_TOML = re.compile(r"(?im)^ ?(?:```|~~~)+ ?toml\b")
_OWN_KEYS = re.compile(r"(?m)^ *(?:calculator|dice|expect|gather) *=")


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
