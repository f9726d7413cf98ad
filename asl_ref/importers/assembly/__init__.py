"""Make entries of segments. `entries.assemble` is the way in, and `blocks.py` makes their text."""
