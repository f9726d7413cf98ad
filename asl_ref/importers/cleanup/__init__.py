"""Prepare the lines of a file, whatever its format, for the search for headings."""
