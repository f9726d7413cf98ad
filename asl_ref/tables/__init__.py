"""Run the tables of the corpus: declarations, modifiers, dice and exact odds."""
