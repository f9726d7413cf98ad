"""Precision and recall of the citation scanner, beside a plain pattern.

python benchmarks/citations.py tests/citations/cases.jsonl
"""

import json
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import asl_ref


def scanned(library, case):
    found = library.citations(case["text"], chapter=case["chapter"])
    ids = ["-".join(filter(None, [each.id, each.until])) for each in found]
    # The cases list numbered rules only.
    return [each for each in ids if not each.startswith("ASOP")]


def plain_pattern(library, case):
    return re.findall(r"\b[A-Z][0-9]*\.[0-9]+", case["text"])


def score(finder, library, cases):
    """Precision, recall, and the cases that went wrong."""
    right = given = wanted = 0
    misses = []
    for case in cases:
        found, expected = Counter(finder(library, case)), Counter(case["expect"])
        right += (found & expected).total()
        given, wanted = given + found.total(), wanted + expected.total()
        if found != expected:
            misses.append((case["text"], list(found), case["expect"]))
    return right / given, right / wanted, misses


def main(path):
    cases = [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as home, asl_ref.Library(home) as library:
        print(f"{len(cases)} model-labelled lines")
        for name, finder in (("plain pattern", plain_pattern), ("asl-ref", scanned)):
            precision, recall, misses = score(finder, library, cases)
            print(f"{name:14} precision {precision:.3f}  recall {recall:.3f}")
    for text, found, expected in misses:
        print(f"  {text!r}: found {found}, expected {expected}")


if __name__ == "__main__":
    main(sys.argv[1])
