"""Clean pages of placed text, from a PDF or from positioned HTML, and put them in reading order.

All is measured from the pages: nothing is known of any one printing. `layout.py` is the way in.
"""
