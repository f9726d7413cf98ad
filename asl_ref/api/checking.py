"""Check a corpus."""

import os
from pathlib import Path

from asl_ref.library.folders import shipped
from asl_ref.library.problems import Problem


def check(corpus: str | os.PathLike[str] | None = None) -> list[Problem]:
    """The duplicate ids, malformed entries and dead citations in a corpus, by file and line.

    `corpus` is a folder with a folder per book; the bundled one by default.
    """
    from asl_ref.library.corpus import dead_citations, read_corpus

    books, problems = read_corpus(Path(corpus) if corpus else shipped("corpus"))
    return sorted({*problems, *(each for book in books for each in dead_citations(book))})
