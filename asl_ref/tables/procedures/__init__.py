"""How each kind of table is read. A procedure holds logic; its numbers are in the corpus."""
