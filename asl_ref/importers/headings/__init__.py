"""Find the lines that could open an entry.

- `forms.py` reads one line as a heading, and lists the ways in which one may be written.
- `candidates.py` collects all such lines of a file, and `numbering.py` keeps those that fit it.
- `running_text.py` judges a line by its neighbours, where no bold or larger type tells.
- `back_matter.py` reads the headings of footnotes and of the index.
"""
