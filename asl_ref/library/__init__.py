"""Entries as data, the Markdown corpus, the user's sources, and the graph that links them."""
