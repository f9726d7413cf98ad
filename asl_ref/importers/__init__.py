"""From a user's files to entries, in a row of stages that `rulebook.py` runs.

1. Read: `formats.py` gives each format to its reader, which makes lines.
2. Clean the page: `pages/` for placed text, `furniture.py` for the rest; then `relining.py`.
3. Find the lines that could be headings: `candidates.py`, with the forms in `headings.py`.
4. Decide the book's numbering from all of them: `numbering.py`, and `order.py`.
5. Cut: `segmenter.py`, which asks `openings.py` what each line opens.
6. Build bodies: `bodies.py` makes blocks, and `assembly.py` entries.
7. Audit the entries against the file: `audit/`.
"""
