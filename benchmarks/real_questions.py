"""Players' real questions, made at run time from the Perry Sez compilation. None is committed.

A question counts if its item is filed under rules of chapters A to E, and if it has 5 to 90 words
and names no rule itself. A hit is right if it is a rule of the item's heading.
"""

import re
import tempfile

import asl_ref

SAMPLE = "samples/rulebooks/asl-perry-sez.pdf"


def real_questions(path, home=None):
    """The questions in the compilation's order, each with its `relevant` rules and its `ruling`."""
    with tempfile.TemporaryDirectory() as scratch, asl_ref.Library(home or scratch) as library:
        library.import_files([path], name="rulings")
        items = library.entries(source="rulings")
    found = []
    for item in items:
        question, *answers = re.split(r"(?m)^A[0-9]?[.:] ", item.text)
        if item.obsolete or item.kind != "qa" or not answers or re.search(r"\w\.[0-9]", question):
            continue
        filed = item.cites and all(rule[0] in "ABCDE" for rule in item.cites)
        if filed and 5 <= len(question.split()) <= 90:
            query = " ".join(question.split())
            found.append({"query": query, "relevant": list(item.cites), "ruling": item.text})
    return found


def halves(questions):
    """The half to fit and study on, and the half that is only measured."""
    return questions[::2], questions[1::2]


def rulings_text(questions):
    """The rulings of some questions, as a text that `import` reads."""
    return "\n\n".join(f"{', '.join(each['relevant'])}\n{each['ruling']}" for each in questions)
