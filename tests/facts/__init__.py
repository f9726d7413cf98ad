"""Reads the fact sheets in this folder."""

import csv
from pathlib import Path

FACTS = Path(__file__).parent


def sheet_rows(pattern):
    """The rows of the sheets that match a pattern such as `points/*.tsv`, each as a dict."""
    rows = []
    for path in sorted(FACTS.glob(pattern)):
        lines = path.read_text("utf-8").splitlines()
        rows += csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return rows
