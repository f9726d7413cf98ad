"""Run a compiled calculator on a player's question.

`calculation.calculate` takes these steps:

1. `question` reads the inputs and modifiers as they were typed.
2. `modifiers` applies the modifiers to the inputs.
3. `stages` runs the program along every path that the dice leave open. It uses `actions` for what
   a stage does, and `evaluator` and `functions` for its formulas.
4. `odds` adds up the paths.

`site/static/calculator/engine/` has a file of the same name for each module, and must give the
same answers. Change both together.
"""
