"""A library of two rules, which is quick to compile."""

import asl_ref


def small_library(folder):
    """Writes its corpus in a folder, and gives what opens it with a home."""
    (corpus := folder / "corpus" / "asl").mkdir(parents=True)
    (corpus / "book.toml").write_text("")
    (corpus / "A.md").write_text(
        "# A Rules\n## A7.2 Firepower\nOne.\n## A11.19 Concealment\nTwo.\n"
    )
    return lambda home: asl_ref.Library(home, corpus=corpus.parent)
