"""Check entries against their file, by other means than those that made them.

- `run.py` runs `words.py`, which looks for lost text, and the checks in `checks.py`.
- `known_ids.py` compares the ids with those of the bundled book.
- `titles.py` stops a file whose titles show that it is another book or chapter.
"""
