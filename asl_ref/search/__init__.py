"""The whoosh index, and queries over it."""
