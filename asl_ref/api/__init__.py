"""Whole operations, each made of the parts below this package. Start at `library.Library`."""
