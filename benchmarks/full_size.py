"""A library as large as the whole rulebook: 4,000 rules and 4 MB of text, or a multiple of that.

The official text cannot be shipped, so each rule's text is its summary followed by sentences of
other summaries, mostly of its own section. Coined words give it a real book's long tail.
"""

import random
import re
import tempfile
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path

import asl_ref
from asl_ref.citations.ids import RuleId
from asl_ref.library.entries import Paragraph

RULES, BYTES = 4_000, 4_000_000
_SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in ("a", "e", "i", "o", "un", "er")]


def bundled_rules():
    """The numbered rules of the bundled book."""
    with tempfile.TemporaryDirectory() as home, asl_ref.Library(home) as library:
        entries = library.entries(book="asl")
    return [each for each in entries if each.kind == "rule" and RuleId.parse(each.id)]


def prose(entry):
    """An entry's paragraphs, without its tables."""
    return " ".join(block.text for block in entry.blocks if isinstance(block, Paragraph))


def rules(scale=1, seed=0):
    """(id, title, text) of each rule, in the book's order."""
    chance, known = random.Random(seed), bundled_rules()
    by_section = defaultdict(list)
    for entry in known:
        sentences = re.split(r"(?<=\.) (?=[A-Z][a-z])", prose(entry))
        by_section[entry.id.partition(".")[0]] += filter(None, sentences)
    everything = [sentence for sentences in by_section.values() for sentence in sentences]
    # Later chapters have namesakes of the common titles, such as "Movement", but not of the others.
    used = Counter(entry.title for entry in known if not entry.untitled)
    titles = [title for title, times in used.items() if times > 1]
    made = {each.id: ("" if each.untitled else each.title, prose(each)) for each in known}
    later = (
        f"{chapter}{section}.{rule}{sub}"
        for section in count(20)
        for chapter in "FGH"
        for rule in range(1, 10)
        for sub in ("", *range(1, 9))
    )
    while len(made) < RULES * scale:
        made.setdefault(next(later), (chance.choice(titles), ""))
    for rule_id in sorted(made, key=lambda each: RuleId.parse(each).sort_key()):
        title, text = made[rule_id]
        near = by_section.get(rule_id.partition(".")[0]) or everything
        wanted = chance.gammavariate(2, (BYTES / RULES - 110) / 2)
        while len(text) < max(wanted, 1):
            sentence = chance.choice(near if chance.random() < 0.7 else everything)
            if chance.random() < 0.2:
                coined = "".join(chance.choices(_SYLLABLES, k=3))
                sentence = f"{sentence[:-1]} {coined}."
            text = f"{text} {sentence}".strip()
        yield rule_id, title, text


def rulebook_text(scale=1, chapters=None):
    """The book, or some chapters of it, as a text that `import` reads."""
    return "".join(
        f"{rule_id} {title.upper()}: {text}\n\n" if title else f"{rule_id} {text}\n\n"
        for rule_id, title, text in rules(scale)
        if not chapters or rule_id[0] in chapters
    )


def rulings_text(number, seed=0):
    """A compilation of questions and answers, in the words of the rules that they are on."""
    chance, known = random.Random(seed), [each for each in bundled_rules() if prose(each)]
    items = []
    for _ in range(number):
        at = chance.randrange(len(known) - 2)
        rule, *near = known[at : at + 3]
        said = [prose(each)[:300] for each in (rule, *near, chance.choice(known))]
        question = f"Under {rule.title}, can my unit do this? {said[0]} {said[3]} Is that so?"
        items.append(f"{rule.id}\n{question}\nA. Yes. {said[1]} {said[2]}\n")
    return "\n".join(items)


def build(home, scale=1):
    """Import the book into a home, and index it."""
    path = Path(home) / "rulebook.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(rulebook_text(scale), "utf-8")
    with asl_ref.Library(home) as library:
        return library.import_files([path], name="rulebook")[0]
