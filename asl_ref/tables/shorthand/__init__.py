"""Read a search such as `8+2` as a question to a calculator.

Every search passes the first step, so each step is dearer than the one before, and is loaded only
if the query gets that far:

1. `queries` tells from its shape whether a query can be shorthand, or asks about a situation.
2. `prefilter` picks the calculators whose `phrases` it seems to have.
3. `grammar` compiles the phrases of those, and `parser` finds each way to read the query.
4. `answers` works out the only reading, as a `QuickAnswer`.

`site/static/shorthand/` has `queries.js`, `prefilter.js` and `parser.js`, which do the same.
"""
