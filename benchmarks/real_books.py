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
_HEADINGS = {
    "btb": r"(?m)^(\d+\.\d{1,2}(?= [A-Z])|\d+(?=\. [A-Z ]{4,30}$))",
    "air": r"(?m)^(?:Rule (\d+):)",
    "nev": r"<h\d>\s*(?:<[^>]*>\s*)*(\d+(?:\.\d+)+)",
    "pur": r"(?m)^#+ (\d+(?:\.\d+)+)|\((\d+\.\d+\.\d+)\)(?=\**:? +[A-Z“]|\*\*| [^\n:]{1,40}:)",
    "mag": r"(?m)^(\d{3}(?:\.\d+[a-z]?)?|\d(?=\. [A-Z][\w ,-]+\n\n\d00))(?:\.?\s|\.(?=[A-Z]))",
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
    found = list(re.finditer(_HEADINGS[path.name[:3]], text))
    ends = [each.start() for each in found[1:]] + [None]
    rules = {}
    for match, end in zip(found, ends, strict=True):
        own = re.split(r"(?i)\bexample:", text[match.end() : end])[0]
        # A number may stand again in a citation or a list; the contents come before the book.
        heads = (
            match[0][0] == "#" or path.suffix == ".txt" or text.startswith("**", match.start() - 2)
        )
        if match[match.lastindex] in rules and not heads:
            continue
        rules[match[match.lastindex]] = _letters(html.unescape(re.sub(r"<[^<>]*>|<h.*", "", own)))[
            :60
        ]
    return rules


def score(rules, entries):
    """The rules that are missing or open with other words, and the numbers that head no rule."""
    held = {x.id: _letters(x.title + plain_text(x.blocks)) for x in entries if RuleId.parse(x.id)}
    wrong = [key for key, start in rules.items() if not held.get(key, "-").startswith(start)]
    return wrong, [key for key in held if key not in rules]


def rulings(path):
    """The page and the rules of each line of a compilation that is nothing but rule numbers."""
    number = r"[A-Z]\d{0,2}\.\d+"
    heading = re.compile(rf"(?m)(?<![a-z,(] \n)(?<![a-z,(]\n)^{number}(?:(?:,? &|,) {number})* *$")
    return [
        (page, set(re.findall(number, line)))
        for page, text in enumerate(pages(path), 1)
        for line in heading.findall(text)
    ]
