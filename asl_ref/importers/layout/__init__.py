"""Turn pages of placed text, from a PDF or from positioned HTML, into lines in reading order.

All is measured from the pages: nothing is known of any one printing. Lengths are in points, or in
*ems*, which are multiples of the size of the type. `pages.lay_out` is the way in:

1. `margins.py` takes out watermarks, running heads, folios and ornaments.
2. `body_type.py` finds the type of the book's text, and its usual columns.
3. `runs.py` joins a page's spans of text (`model.py`) into runs of words.
4. `figures.py` and `ruled_tables.py` find the figures and tables, with the runs that label them.
5. `columns.py` cuts the rest into regions, and `column_text.py` finds the lines of each, of which
   `tables.py` makes cells where they line up.
6. `anchors.py` says which line each figure follows.
7. `insets.py` moves examples and tables out of the sentences that they break into.
"""
