"""From a PDF to pages of placed text and drawings, and from its figures to pictures.

`reader.read_pdf` is the way in. It opens the file (`document.py`), reads the text (`spans.py`) and
the drawings (`drawings.py`) of each page, and has `layout/` make lines of them. `pictures.py` later
draws the figures. A *turn* is the number of quarter turns that make a page's text upright.
"""
