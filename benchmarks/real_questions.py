"""Players' real questions, made at run time from the Perry Sez compilation. None is committed.

A question counts if its item is filed under rules of chapters A to E, and if it has 5 to 90 words
and names no rule itself. A hit is right if it is a rule of the item's heading.
"""

import re
import tempfile

import asl_ref

SAMPLE = "samples/rulebooks/asl-perry-sez.pdf"
CHAPTERS = "ABCDE"
MIN_WORDS = 5
MAX_WORDS = 90


def real_questions(path, home=None):
    """The questions in the compilation's order, each with its `relevant` rules and its `ruling`."""
    with tempfile.TemporaryDirectory() as scratch, asl_ref.Library(home or scratch) as library:
        library.import_files([path], name="rulings")
        items = library.entries(source="rulings")
    questions = []
    for item in items:
        question, *answers = re.split(r"(?m)^A[0-9]?[.:] ", item.text)
        is_answered = item.kind == "qa" and answers and not item.obsolete
        is_filed = item.cites and all(rule[0] in CHAPTERS for rule in item.cites)
        names_a_rule = re.search(r"\w\.[0-9]", question)
        words = question.split()
        if is_answered and is_filed and not names_a_rule and MIN_WORDS <= len(words) <= MAX_WORDS:
            questions.append(
                {"query": " ".join(words), "relevant": list(item.cites), "ruling": item.text}
            )
    return questions


def halves(questions):
    """The half to fit and study on, and the half that is held out, to be measured only."""
    return questions[::2], questions[1::2]


def rulings_text(questions):
    """The rulings of some questions, as a text that `import` reads."""
    items = [f"{', '.join(question['relevant'])}\n{question['ruling']}" for question in questions]
    return "\n\n".join(items)
