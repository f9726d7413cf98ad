"""Compile a declaration, with the tables that it names, to a `Program`.

`calculators.compile_calculator` takes these steps:

1. `declarations` parses the TOML, and `procedures` writes out a short form as stages.
2. `signature` gathers what the calculator asks for, from `inputs` and `modifiers`.
3. `stages` compiles each stage, with `formulas`, and with `grids` and `results` for its tables.
4. `liveness` works out where the interpreter can merge paths.
"""
