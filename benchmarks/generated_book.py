"""A PDF with the layout of the official rulebook, and the list of what it holds.

It has contents, an index, lists of sections, optional and untitled rules, headings without spaces,
counters, diagrams with bold numbers, pictures with small print that the text runs round, examples
and tables inside rules, footnotes and their marks,
notes on vehicles, the sequence of play, blank and landscape pages, and a watermark.
"""

import re
import tempfile
from collections import defaultdict
from functools import partial
from itertools import groupby
from typing import NamedTuple

import asl_ref
from benchmarks import artwork, full_size
from benchmarks.typesetting import BOLD, MARK, NOTHING, TOP, Beside, Pages, words

_ROWS = [("dr", "Result"), ("1-2", "Broken"), ("3-5", "Pinned"), ("6", "No effect")]


class Printed(NamedTuple):
    """An entry as the book prints it."""

    text: str
    pdf_page: int
    page: str
    # A label that is on each of its figures, and on no other.
    figures: tuple = ()


def _printable(text):
    """The standard fonts lack some signs."""
    return text.encode("cp1252", "ignore").decode("cp1252")


class _Book:
    def __init__(self, path, rules):
        self.pages, self.rules, self.printed = Pages(path), rules, {}
        self.chance, self.footnotes = self.pages.chance, []
        self.labels = []
        with tempfile.TemporaryDirectory() as home, asl_ref.Library(home) as library:
            self.known = {entry.id: entry for entry in library.entries(book="asl")}

    def title(self, key):
        entry = self.known.get(key)
        return _printable(entry.title) if entry and not entry.untitled else "Further Rules"

    def part(self, letter, heading, head=""):
        self.pages.floating = None
        self.pages.turn()
        self.pages.letter, self.pages.folio, self.pages.head = letter, 1, head
        self.pages.line(heading, 14)

    def front(self, sections):
        pages = self.pages
        pages.line("A GENERATED RULEBOOK", 20)
        pages.line("Version 9.01", 12)
        self.part("", "TABLE OF CONTENTS")
        for letter, numbers in sections.items():
            pages.line(f"{letter}. {self.title(letter).upper()}", 10)
            for number in numbers:
                pages.flow(words(f"{number}. {self.title(f'{letter}{number}')}", BOLD))
        self.part("", "INDEX", "Index")
        titled = {
            title: key for key, title, _ in self.rules[::3] if re.match(r"[A-Z][^:]*$", title)
        }
        for title, key in sorted(titled.items()):
            pages.flow(words(f"{title}:", BOLD) + words(f"{key} [see also: {self.rules[0][0]}]"))

    def label(self):
        """A label of its own for the next figure."""
        self.labels.append(f"Z{len(self.labels)}")
        return self.labels[-1]

    def picture(self):
        """A counter, or a picture with small print, for a rule's first lines to run round."""
        draw = self.chance.random()
        if draw < 0.05:
            return Beside(artwork.counter, 28, 3, ["4-6-7", self.label()])
        if draw > 0.17:
            return NOTHING
        small_print = ["Is the hex held by your own side?", "Then move one squad across it."]
        art = self.chance.choice([artwork.hex_map, artwork.scanned_map])
        lines = self.chance.randrange(6, 12)
        return Beside(art, 110, lines, [*small_print, self.label()], on_right=draw < 0.11)

    def rule(self, key, title, text):
        pages, chance = self.pages, self.chance.random
        number = key if key[1] == "." else key[1:]
        star = "*" * (key in self.known and self.known[key].optional)
        heading = words(f"{star}{number} {title.upper()}{':' * bool(title)}", BOLD)
        if re.fullmatch(r"[A-Za-z ]{3,28}", title) and chance() < 0.05:
            heading = [[("".join(word[0][0] for word in heading), BOLD)]]
        body = words(text)
        if chance() < 0.04 and len(self.footnotes) < 60:
            self.footnotes.append(number)
            marked = heading[-1] if chance() < 0.3 else self.chance.choice(body)
            if not marked[-1][0][-1].isdigit() and len(marked[-1][0]) > 2:
                marked.append((str(len(self.footnotes)), MARK))
        example = f"EX: The squad in hex K4 goes first. {self.chance.choice(self.rules)[2][:500]}"
        example = example.rsplit(" ", 1)[0].rstrip(".,;:(") + " at last."
        labels = ["K4", "10 MP", self.chance.choice(["12.5", "3.5", number]), "B5", "2 MF"]
        draw, inset, before = chance(), None, len(self.labels)
        if draw < 0.11:
            height = self.chance.randrange(70, 260)

            def inset():
                pages.figure([*labels, self.label()], height)

        elif draw < 0.12:
            inset = partial(pages.flow, words(example), 8)
        elif draw < 0.13:
            pages.floating = partial(pages.flow, words(example), 8, wide=True)
        pages.head = number
        start = pages.flow(heading + body, beside=self.picture(), inset=inset)
        self.printed[key] = Printed(text, *start, tuple(self.labels[before:]))
        if 0.13 < draw < 0.17:
            self.printed[f"{key} EX"] = Printed(example[4:], *pages.flow(words(example), 8))
        elif 0.17 < draw < 0.18 and title:
            pages.table(f"{key} {title.upper()[:24]} TABLE", _ROWS)

    def chapter(self, letter, numbers, rules):
        pages, self.footnotes = self.pages, []
        self.part(letter, f"{letter}. {self.title(letter).upper()[:26]}")
        pages.line("ORDER OF PRESENTATION:", 9)
        for number in numbers:
            pages.flow(words(f"{number}. {self.title(f'{letter}{number}')}", BOLD))
        for section, held in groupby(rules, lambda rule: rule[0].partition(".")[0]):
            if section[1:]:
                space = " " * (self.chance.random() > 0.1)
                pages.line(f"{section[1:]}.{space}{self.title(section).upper()[:30]}", 12)
            for rule in held:
                self.rule(*rule)
        pages.floating = None
        for nation in ["GERMAN", "RUSSIAN"] * (letter == "H"):
            pages.line(f"{nation} VEHICLE NOTES", 12)
            for number in range(1, 30):
                text = self.chance.choice(self.rules)[2]
                start = pages.flow(words(f"{number}. Mark {number}A:", BOLD) + words(text))
                key = f"{nation.lower()}-vehicle-notes-{number}"
                self.printed[key] = Printed(text, *start)
        if self.footnotes:
            pages.line(f"CHAPTER {letter} FOOTNOTES", 12)
        for count, number in enumerate(self.footnotes, 1):
            text = self.chance.choice(self.rules)[2]
            pages.flow(words(f"{count}. {number}", BOLD) + words(text), 8)
        if letter in "BD":
            pages.turn()

    def back(self, least):
        pages = self.pages
        self.part("", "ADVANCED SEQUENCE OF PLAY", "ASOP")
        for phase in range(1, 9):
            pages.line(f"{phase}. A PHASE", 11)
            for step in ("11A", "12B", "21D", "41A"):
                text = self.chance.choice(self.rules)[2][:300].rsplit(". ", 1)[0].rstrip(". ") + "."
                start = pages.flow(words(f"{phase}.{step}", BOLD) + words(text))
                self.printed[f"ASOP {phase}.{step}"] = Printed(" ".join(text.split()), *start)
        pages.turn()
        pages.head = "Charts"
        titled = [rule for rule in self.rules if re.fullmatch("[A-Za-z ]{4,24}", rule[1])]
        while pages.count <= least:
            key, title, _ = self.chance.choice(titled)
            pages.y = 500
            pages.table(f"{key} {title.upper()} TABLE", _ROWS * 3)
            pages.turn((792, 612))
            pages.y = TOP


def write(path, chapters=None, least=700):
    """Write the book, or some chapters of it, and give its rules, examples and steps by id."""
    rules = [
        (key, _printable(title), " ".join(_printable(text).split()))
        for key, title, text in full_size.rules()
        if not chapters or key[0] in chapters
    ]
    sections = defaultdict(dict)
    for key, _, _ in rules:
        sections[key[0]].update(dict.fromkeys(filter(None, [key.partition(".")[0][1:]])))
    book = _Book(path, rules)
    book.front(sections)
    for letter, held in groupby(rules, lambda rule: rule[0][0]):
        book.chapter(letter, sections[letter], held)
    book.back(least)
    book.pages.canvas.save()
    return book.printed


def score(printed, library, source):
    """The ids whose text is wrong or missing, and the numbered rules that are not in the book."""
    held = {entry.id: entry for entry in library.entries(source=source)}
    wrong = [
        key
        for key, each in printed.items()
        if key not in held or full_size.prose(held[key]) != each.text
    ]
    false = [
        key
        for key, each in held.items()
        if each.kind == "rule" and each.rule and key not in printed
    ]
    return wrong, false


def score_figures(printed, library, source):
    """How many figures were printed, stand in their rule with their label, and were found."""
    held = {entry.id: entry.figures for entry in library.entries(source=source)}
    right = sum(
        any(label in figure.words.split() for figure in held.get(key, ()))
        for key, each in printed.items()
        for label in each.figures
    )
    return sum(len(each.figures) for each in printed.values()), right, sum(map(len, held.values()))
