"""Cut a file's lines into segments. `walk.segment` is the way in.

It asks `classifier.py` what each line opens. `false_headings.py` then finds the headings that break
the book's order, and a second walk leaves those out.
"""
