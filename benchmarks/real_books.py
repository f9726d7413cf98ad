"""What the real rulebooks in ../shared/samples hold, by means that share no code with the importer.

A pattern for each book lists its rules in the file's plain text, each with the words that follow
its number. A model compared the lists of the two PDFs with their pages.
"""

import html
import re

import pypdfium2

from asl_ref.citations.ids import RuleId
from asl_ref.library.entries import plain_text

# Each book, and how many numbered rules it has at least.
BOOKS = {
    "btb-rules-2006.pdf": 122,
    "air-superiority.pdf": 14,
    "nevsky.html": 107,
    "pursuit-of-glory.md": 520,
    "magic-comp-rules-20250207.txt": 3166,
}
# The pattern of each book's headings. Its last group that matches is the number.
_HEADINGS = {
    "btb-rules-2006.pdf": r"(?m)^(\d+\.\d{1,2}(?= [A-Z])|\d+(?=\. [A-Z ]{4,30}$))",
    "air-superiority.pdf": r"(?m)^(?:Rule (\d+):)",
    "nevsky.html": r"<h\d>\s*(?:<[^>]*>\s*)*(\d+(?:\.\d+)+)",
    "pursuit-of-glory.md": r"(?m)^#+ (\d+(?:\.\d+)+)"
    r"|\((\d+\.\d+\.\d+)\)(?=\**:? +[A-Z“]|\*\*| [^\n:]{1,40}:)",
    "magic-comp-rules-20250207.txt": r"(?m)^"
    r"(\d{3}(?:\.\d+[a-z]?)?|\d(?=\. [A-Z][\w ,-]+\n\n\d00))(?:\.?\s|\.(?=[A-Z]))",
}


def pages(path):
    """The text of each page of a PDF, in the order in which it is drawn."""
    with pypdfium2.PdfDocument(path) as document:
        return [page.get_textpage().get_text_range().replace("\r", "") for page in document]


def _letters(text):
    return re.sub(r"[^a-z]", "", text.lower())


def expected(path):
    """The first letters of each rule, title and all, by its number."""
    if path.suffix == ".pdf":
        # The first page is the cover or the contents.
        text = "\n".join(pages(path)[1:])
    else:
        text = re.sub(r"(?s)<!--.*?-->", "", path.read_text("utf-8-sig"))
    headings = list(re.finditer(_HEADINGS[path.name], text))
    ends = [heading.start() for heading in headings[1:]] + [len(text)]
    rules = {}
    for heading, end in zip(headings, ends, strict=True):
        number = heading[heading.lastindex]
        # A number may stand again in a citation or a list; the contents come before the book.
        is_bold = text.startswith("**", heading.start() - 2)
        is_surely_heading = heading[0].startswith("#") or is_bold or path.suffix == ".txt"
        if number not in rules or is_surely_heading:
            before_example = re.split(r"(?i)\bexample:", text[heading.end() : end])[0]
            wording = html.unescape(re.sub(r"<[^<>]*>|<h.*", "", before_example))
            rules[number] = _letters(wording)[:60]
    return rules


def score(rules, entries):
    """The rules that are missing or open with other words, and the numbers that head no rule."""
    numbered = [entry for entry in entries if RuleId.parse(entry.id)]
    imported = {entry.id: _letters(entry.title + plain_text(entry.blocks)) for entry in numbered}
    wrong = [
        number
        for number, start in rules.items()
        if number not in imported or not imported[number].startswith(start)
    ]
    return wrong, [number for number in imported if number not in rules]


def rulings(path):
    """The page and the rules of each line of a compilation that is nothing but rule numbers."""
    number = r"[A-Z]\d{0,2}\.\d+"
    heading = re.compile(rf"(?m)(?<![a-z,(] \n)(?<![a-z,(]\n)^{number}(?:(?:,? &|,) {number})* *$")
    return [
        (page, set(re.findall(number, line)))
        for page, text in enumerate(pages(path), 1)
        for line in heading.findall(text)
    ]
