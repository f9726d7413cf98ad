"""Calculators: the tables of the corpus, worked out with modifiers, dice and exact odds.

A rule declares a calculator in a block of TOML. These steps lead from there to an answer:

1. `catalog` finds the declarations of a library.
2. `compiler/` checks one and turns it into a `Program`, which is plain data (`program`).
3. `interpreter/` runs the program on a player's question, and gives a `Calculation` (`model`).

`export` writes a program as JSON for the site, `shorthand/` reads a search such as `8+2` as a
question, and `checking` finds the mistakes in declarations. See docs/writing-calculators.md.
"""
