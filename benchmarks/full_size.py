"""A library as large as the whole rulebook: 4,000 rules and 4 MB of text, or a multiple of that.

The official text cannot be shipped, so each rule's text is its summary followed by sentences of
other summaries, mostly of its own section. Coined words give it a real book's long tail.
"""

import random
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import count, product
from pathlib import Path
from typing import NamedTuple

import asl_ref
from asl_ref.citations.ids import RuleId
from asl_ref.library.entries import Paragraph

RULES = 4_000
BYTES = 4_000_000
_SYLLABLES = [start + end for start in "bdfgklmnprstvz" for end in ("a", "e", "i", "o", "un", "er")]


class GeneratedRule(NamedTuple):
    """A rule of the generated book. Its title may be empty."""

    id: str
    title: str
    text: str

    @property
    def section(self):
        """A7 for A7.2, and A for A.1."""
        return self.id.partition(".")[0]


@cache
def bundled_entries():
    """The entries of the bundled book, whatever the user has imported."""
    with asl_ref.Library(bundled_only=True) as library:
        return library.entries(book="asl")


def bundled_rules():
    """The numbered rules of the bundled book."""
    return [entry for entry in bundled_entries() if entry.kind == "rule" and RuleId.parse(entry.id)]


def prose(entry):
    """An entry's paragraphs, without its tables."""
    return " ".join(block.text for block in entry.blocks if isinstance(block, Paragraph))


def rules(scale=1, seed=0):
    """Each rule, in the book's order."""
    chance = random.Random(seed)
    outline = _outline(RULES * scale, chance)
    sentences_by_section = defaultdict(list)
    for rule in outline:
        sentences = re.split(r"(?<=\.) (?=[A-Z][a-z])", rule.text)
        sentences_by_section[rule.section] += filter(None, sentences)
    all_sentences = [one for sentences in sentences_by_section.values() for one in sentences]
    for rule in sorted(outline, key=lambda rule: RuleId.parse(rule.id).sort_key()):
        nearby = sentences_by_section[rule.section] or all_sentences
        wanted_length = chance.gammavariate(2, (BYTES / RULES - 110) / 2)
        text = rule.text
        while len(text) < max(wanted_length, 1):
            sentence = chance.choice(nearby if chance.random() < 0.7 else all_sentences)
            if chance.random() < 0.2:
                coined = "".join(chance.choices(_SYLLABLES, k=3))
                sentence = f"{sentence[:-1]} {coined}."
            text = f"{text} {sentence}".strip()
        yield rule._replace(text=text)


def _outline(size, chance):
    """The bundled rules with their summaries, and made-up ones without text to reach a size."""
    outline = {}
    for entry in bundled_rules():
        title = "" if entry.untitled else entry.title
        outline[entry.id] = GeneratedRule(entry.id, title, prose(entry))
    # Later chapters repeat the common titles, such as "Movement", but not the others.
    uses = Counter(entry.title for entry in bundled_rules() if not entry.untitled)
    common_titles = [title for title, times in uses.items() if times > 1]
    new_ids = _made_up_ids()
    while len(outline) < size:
        rule_id = next(new_ids)
        outline.setdefault(rule_id, GeneratedRule(rule_id, chance.choice(common_titles), ""))
    return list(outline.values())


def _made_up_ids():
    for section in count(20):
        for chapter, rule, subrule in product("FGH", "123456789", ["", *"12345678"]):
            yield f"{chapter}{section}.{rule}{subrule}"


def rulebook_text(scale=1, chapters=None):
    """The book, or some chapters of it, as a text that `import` reads."""
    paragraphs = []
    for rule in rules(scale):
        if not chapters or rule.id[0] in chapters:
            heading = f"{rule.id} {rule.title.upper()}:" if rule.title else rule.id
            paragraphs.append(f"{heading} {rule.text}\n\n")
    return "".join(paragraphs)


def rulings_text(number, seed=0):
    """A compilation of questions and answers, in the words of the rules that they are on."""
    chance = random.Random(seed)
    summarised = [rule for rule in bundled_rules() if prose(rule)]
    items = []
    for _ in range(number):
        index = chance.randrange(len(summarised) - 2)
        rule, *next_two = summarised[index : index + 3]
        asked = " ".join(prose(entry)[:300] for entry in (rule, chance.choice(summarised)))
        answered = " ".join(prose(entry)[:300] for entry in next_two)
        question = f"Under {rule.title}, can my unit do this? {asked} Is that so?"
        items.append(f"{rule.id}\n{question}\nA. Yes. {answered}\n")
    return "\n".join(items)


def build(home, scale=1):
    """Import the book into a home, and index it."""
    path = Path(home) / "rulebook.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(rulebook_text(scale), "utf-8")
    with asl_ref.Library(home) as library:
        return library.import_files([path], name="rulebook")[0]
