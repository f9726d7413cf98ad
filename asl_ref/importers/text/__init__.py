"""Repair text: its encoding, its signs, its superscripts and its hyphens."""
