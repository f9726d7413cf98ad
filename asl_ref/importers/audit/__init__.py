"""Check entries against their file, by other means than those that made them."""
