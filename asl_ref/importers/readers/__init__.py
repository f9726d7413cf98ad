"""One reader for each format. Each makes a `Document` of lines, and fetches and runs nothing.

`formats.read_document` tells the format and calls its reader. Word, RTF, EPUB and web archives are
first turned into HTML, so `html_text.py` does most of their work.
"""
