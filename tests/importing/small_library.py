"""A library of a few rules, which is quick to compile and to link again after an import."""

import shutil

import asl_ref
from asl_ref.library.folders import shipped

TWO_RULES = {"A.md": "# A Rules\n## A7.2 Firepower\nOne.\n## A11.19 Concealment\nTwo.\n"}
# The rules that the tests of the commands name.
SEVERAL_RULES = {
    "A.md": "# A Rules\n## A1.1 Counters\nOne.\n## A7.2 Firepower\nTwo.\n## A7.21 Point Blank\n"
    "Three.\n## A7.7 Encirclement\nFour.\n## A7.72 Upper Levels\nFive.\n## A11 Close Combat\n"
    "## A11.19 Concealment\nSix.\n",
    "E.md": "# E Miscellaneous\n## E3.6 Mud\nSeven.\n",
    "H.md": "# H Design Your Own\n",
}


def write_corpus(corpus, files, *, real_settings=False):
    """Writes a corpus of the one book `asl`, with the bundled `book.toml` or an empty one."""
    book = corpus / "asl"
    book.mkdir(parents=True)
    if real_settings:
        shutil.copy(shipped("corpus") / "asl" / "book.toml", book)
    else:
        (book / "book.toml").write_text("")
    for name, text in files.items():
        (book / name).write_text(text)


def small_library(folder):
    """Writes a corpus of two rules in a folder, and gives a function that opens it with a home."""
    write_corpus(folder / "corpus", TWO_RULES)
    return lambda home: asl_ref.Library(home, corpus=folder / "corpus")
