"""A PDF with the layout of the official rulebook, and the list of what it holds.

It has contents, an index, lists of sections, optional and untitled rules, headings without spaces,
counters, diagrams with bold numbers, pictures with small print that the text runs round, examples
and tables inside rules, footnotes and their marks, notes on vehicles, the sequence of play, blank
and landscape pages, and a watermark. Seeded random numbers decide which rule gets what.
"""

import re
from collections import defaultdict
from functools import partial
from itertools import groupby
from typing import NamedTuple

from benchmarks import artwork, full_size
from benchmarks.full_size import GeneratedRule
from benchmarks.typesetting import (
    BOLD,
    FOOTNOTE_MARK,
    LANDSCAPE,
    NO_PICTURE,
    TOP,
    Fragment,
    SidePicture,
    Typesetter,
    words,
)

_TABLE_ROWS = [("dr", "Result"), ("1-2", "Broken"), ("3-5", "Pinned"), ("6", "No effect")]
_SMALL_PRINT = ("Is the hex held by your own side?", "Then move one squad across it.")


class PrintedEntry(NamedTuple):
    """An entry as the book prints it."""

    text: str
    pdf_page: int
    page: str
    # For each of its figures, a label that is on no other.
    figures: tuple = ()


def _printable(text):
    """The standard fonts lack some signs."""
    return text.encode("cp1252", "ignore").decode("cp1252")


class _BookWriter:
    def __init__(self, path, rules):
        self.pages = Typesetter(path)
        self.random = self.pages.random
        self.rules = rules
        self.bundled = {entry.id: entry for entry in full_size.bundled_entries()}
        self.printed = {}
        # The number of the rule of each footnote in this chapter.
        self.footnotes = []
        self.figure_labels = []

    def title_of(self, entry_id):
        entry = self.bundled.get(entry_id)
        return _printable(entry.title) if entry and not entry.untitled else "Further Rules"

    def any_text(self):
        return self.random.choice(self.rules).text

    def new_figure_label(self):
        self.figure_labels.append(f"Z{len(self.figure_labels)}")
        return self.figure_labels[-1]

    def start_part(self, letter, title, running_head=""):
        pages = self.pages
        pages.postponed = None
        pages.finish_page()
        pages.folio_letter = letter
        pages.folio_number = 1
        pages.running_head = running_head
        pages.heading(title, 14)

    def list_sections(self, letter, numbers):
        for number in numbers:
            self.pages.paragraph(words(f"{number}. {self.title_of(letter + number)}", BOLD))

    def front_matter(self, sections):
        pages = self.pages
        pages.heading("A GENERATED RULEBOOK", 20)
        pages.heading("Version 9.01", 12)
        self.start_part("", "TABLE OF CONTENTS")
        for letter, numbers in sections.items():
            pages.heading(f"{letter}. {self.title_of(letter).upper()}", 10)
            self.list_sections(letter, numbers)
        self.start_part("", "INDEX", "Index")
        terms = {
            one.title: one.id for one in self.rules[::3] if re.match(r"[A-Z][^:]*$", one.title)
        }
        for term, rule_id in sorted(terms.items()):
            references = f"{rule_id} [see also: {self.rules[0].id}]"
            pages.paragraph(words(f"{term}:", BOLD) + words(references))

    def side_picture(self):
        """Now and then a counter, or a picture with small print, for a rule to run round."""
        roll = self.random.random()
        if roll < 0.05:
            return SidePicture(artwork.counter, 28, 3, ("4-6-7", self.new_figure_label()))
        if roll > 0.17:
            return NO_PICTURE
        draw = self.random.choice([artwork.hex_map, artwork.scanned_map])
        lines = self.random.randrange(6, 12)
        labels = (*_SMALL_PRINT, self.new_figure_label())
        return SidePicture(draw, 110, lines, labels, on_right=roll < 0.11)

    def heading_and_body(self, rule, number):
        """A rule's words. Some headings lose their spaces, and some words get a footnote mark."""
        is_optional = rule.id in self.bundled and self.bundled[rule.id].optional
        written = f"{number} {rule.title.upper()}:" if rule.title else number
        if is_optional:
            written = f"*{written}"
        if re.fullmatch(r"[A-Za-z ]{3,28}", rule.title) and self.random.random() < 0.05:
            written = written.replace(" ", "")
        heading, body = words(written, BOLD), words(rule.text)
        if self.random.random() < 0.04 and len(self.footnotes) < 60:
            self.footnotes.append(number)
            word = heading[-1] if self.random.random() < 0.3 else self.random.choice(body)
            if not word[-1].text[-1].isdigit() and len(word[-1].text) > 2:
                word.append(Fragment(str(len(self.footnotes)), FOOTNOTE_MARK))
        return heading + body

    def rule(self, rule):
        """Set a rule, perhaps with a diagram, an example or a table in it or after it."""
        pages = self.pages
        # Only a chapter's introductory rules, such as A.1, are printed with their letter.
        number = rule.id if rule.id[1] == "." else rule.id[1:]
        paragraph = self.heading_and_body(rule, number)
        example = f"The squad in hex K4 goes first. {self.any_text()[:500]}"
        example = example.rsplit(" ", 1)[0].rstrip(".,;:(") + " at last."
        set_example = partial(pages.paragraph, words(f"EX: {example}"), 8)
        labels = ["K4", "10 MP", self.random.choice(["12.5", "3.5", number]), "B5", "2 MF"]
        figures_before = len(self.figure_labels)
        roll = self.random.random()
        inset = None
        if roll < 0.11:
            inset = partial(self.diagram, labels, height=self.random.randrange(70, 260))
        elif roll < 0.12:
            inset = set_example
        elif roll < 0.13:
            pages.postponed = partial(set_example, wide=True)
        pages.running_head = number
        start = pages.paragraph(paragraph, picture=self.side_picture(), inset=inset)
        figures = tuple(self.figure_labels[figures_before:])
        self.printed[rule.id] = PrintedEntry(rule.text, *start, figures)
        if 0.13 < roll < 0.17:
            self.printed[f"{rule.id} EX"] = PrintedEntry(example, *set_example())
        elif 0.17 < roll < 0.18 and rule.title:
            pages.table(f"{rule.id} {rule.title.upper()[:24]} TABLE", _TABLE_ROWS)

    def diagram(self, labels, height):
        self.pages.figure([*labels, self.new_figure_label()], height)

    def chapter(self, letter, section_numbers, rules):
        pages = self.pages
        self.footnotes = []
        self.start_part(letter, f"{letter}. {self.title_of(letter).upper()[:26]}")
        pages.heading("ORDER OF PRESENTATION:", 9)
        self.list_sections(letter, section_numbers)
        for section, section_rules in groupby(rules, lambda rule: rule.section):
            if section != letter:
                space = " " if self.random.random() > 0.1 else ""
                pages.heading(f"{section[1:]}.{space}{self.title_of(section).upper()[:30]}", 12)
            for rule in section_rules:
                self.rule(rule)
        pages.postponed = None
        if letter == "H":
            self.vehicle_notes("german")
            self.vehicle_notes("russian")
        if self.footnotes:
            pages.heading(f"CHAPTER {letter} FOOTNOTES", 12)
        for count, number in enumerate(self.footnotes, 1):
            pages.paragraph(words(f"{count}. {number}", BOLD) + words(self.any_text()), 8)
        if letter in "BD":
            # This leaves a blank page before the next part.
            pages.finish_page()

    def vehicle_notes(self, nation):
        self.pages.heading(f"{nation.upper()} VEHICLE NOTES", 12)
        for number in range(1, 30):
            text = self.any_text()
            start = self.pages.paragraph(words(f"{number}. Mark {number}A:", BOLD) + words(text))
            self.printed[f"{nation}-vehicle-notes-{number}"] = PrintedEntry(text, *start)

    def sequence_of_play(self):
        self.start_part("", "ADVANCED SEQUENCE OF PLAY", "ASOP")
        for phase in range(1, 9):
            self.pages.heading(f"{phase}. A PHASE", 11)
            for step in ("11A", "12B", "21D", "41A"):
                text = self.any_text()[:300].rsplit(". ", 1)[0].rstrip(". ") + "."
                start = self.pages.paragraph(words(f"{phase}.{step}", BOLD) + words(text))
                self.printed[f"ASOP {phase}.{step}"] = PrintedEntry(" ".join(text.split()), *start)
        self.pages.finish_page()

    def charts(self, last_page):
        """Fill the book up with landscape pages, each with one table of some rule."""
        pages = self.pages
        pages.running_head = "Charts"
        titled = [rule for rule in self.rules if re.fullmatch("[A-Za-z ]{4,24}", rule.title)]
        while pages.page_number <= last_page:
            rule = self.random.choice(titled)
            pages.y = 500
            pages.table(f"{rule.id} {rule.title.upper()} TABLE", _TABLE_ROWS * 3)
            pages.finish_page(LANDSCAPE)
            pages.y = TOP


def write(path, chapters=None, least_pages=700):
    """Write the book, or some chapters of it, and give its rules, examples and steps by id."""
    rules = [
        GeneratedRule(rule.id, _printable(rule.title), " ".join(_printable(rule.text).split()))
        for rule in full_size.rules()
        if not chapters or rule.id[0] in chapters
    ]
    section_numbers = defaultdict(list)
    for section in dict.fromkeys(rule.section for rule in rules):
        letter, number = section[0], section[1:]
        section_numbers[letter] += [number] if number else []
    book = _BookWriter(path, rules)
    book.front_matter(section_numbers)
    for letter, chapter_rules in groupby(rules, lambda rule: rule.id[0]):
        book.chapter(letter, section_numbers[letter], chapter_rules)
    book.sequence_of_play()
    book.charts(least_pages)
    book.pages.canvas.save()
    return book.printed


def score(printed, library, source):
    """The ids whose text is wrong or missing, and the numbered rules that are not in the book."""
    imported = {entry.id: entry for entry in library.entries(source=source)}
    wrong = [
        entry_id
        for entry_id, expected in printed.items()
        if entry_id not in imported or full_size.prose(imported[entry_id]) != expected.text
    ]
    rules = [entry.id for entry in imported.values() if entry.kind == "rule" and entry.rule]
    return wrong, [rule for rule in rules if rule not in printed]


def score_figures(printed, library, source):
    """How many figures were printed, stand in their rule with their label, and were found."""
    imported = {entry.id: entry.figures for entry in library.entries(source=source)}
    total = right = 0
    for entry_id, expected in printed.items():
        labels = " ".join(figure.words for figure in imported.get(entry_id, ())).split()
        total += len(expected.figures)
        right += sum(label in labels for label in expected.figures)
    return total, right, sum(map(len, imported.values()))
