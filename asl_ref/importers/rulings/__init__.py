"""Read a compilation of rulings: Q&A, errata or a player's notes. `source.py` is the way in.

1. `kinds.py` tells from a file's wording whether it holds rulings or rules.
2. `answers.py` finds where each answer of a Q&A starts.
3. `splitter.py` cuts the lines into items (`items.py`), at the numbers that `headings.py` reads.
4. `source.py` makes an entry of each item.
"""
