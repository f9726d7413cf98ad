"""From a user's files to entries. `incoming.py` is the way in.

A file of rules goes through these steps, which `rule_file.py` runs in order:

1. `readers/` reads any format as a `Document`, which is a list of lines (`lines.py`).
2. `layout/` serves the readers of PDF and of positioned HTML. It finds the columns, figures and
   running heads of each page, and puts the text in reading order.
3. `cleanup/` takes page numbers out of text that has no pages, and gives each heading its own line.
4. `headings/` finds the lines that could be headings, and decides how the book is numbered. The
   ways in which a heading may be written are listed in `headings/forms.py`.
5. `segmenter/` cuts the lines into segments, each a heading with the lines under it.
6. `assembly/` makes paragraphs and tables of each segment's lines, and then entries.
7. `audit/` checks the entries against the file. `rulebook.py` runs it on all files of a source.

Other files take other ways: `rulings/` reads Q&A, errata and notes, `corpus_format.py` reads
Markdown in the corpus's own format, and `restore.py` restores an export.

What was read is a `ParsedSource` (`results.py`). `reports.py` and `report_effects.py` make the
user's report of it. All steps share `text/`, which repairs characters and words, and
`house_style.py`, which holds the game's own words as its `book.toml` lists them.

Two words recur. *Furniture* is what a printer puts on every page: running heads, page numbers and
watermarks. A *folio* is the number that is printed on a page, such as "C17".
"""
