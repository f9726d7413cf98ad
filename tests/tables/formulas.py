"""Small calculators written for one test, and random formulas, sound or not."""

from hypothesis import strategies as st

from asl_ref.library.markdown import read_markdown
from asl_ref.tables.catalog import Catalog
from asl_ref.tables.compiler.declarations import EntryLookup
from asl_ref.tables.compiler.formulas import ARGUMENTS

ATOMS = [*"a b 0 1 7 -3 0.25 2.7 999999999999 true none [] [3,1.5] {k:a}".split(), "'K/1'", "''"]
SIGNS = [*"+ - * / // % < <= == != > in and or".split(), "not in"]
SHAPES = [
    *(f"(@ {sign} @)" for sign in SIGNS * 2),
    *(f"{name}({', '.join('@' * least)})" for name, (least, _) in ARGUMENTS.items()),
    *["(not @)", "(@ if @ else @)", "[@, @]", "(@)[@]", "(@).k", "min(@, @)", "join(@, @)"],
    "[[x, @] for x in @ if @]",
]


def random_formula(chance, depth=3):
    """A formula in the variables `a` and `b`."""
    if not depth or chance.random() < 0.3:
        return chance.choice(ATOMS)
    first, *rest = chance.choice(SHAPES).split("@")
    return first + "".join(random_formula(chance, depth - 1) + each for each in rest)


FORMULAS = st.randoms().map(random_formula)


def declaration(*stages, more=""):
    """A file with the calculator `mine`. Its first stage is on line 6."""
    listed = "".join(f"  {each},\n" for each in stages)
    return f'# Mine\n\n```toml\ncalculator = "mine"\nstage = [\n{listed}]\n{more}\n```\n'


def catalog_of_text(text):
    """The calculators of a file that has one entry."""
    (written,), _ = read_markdown(text, lenient=True)
    return Catalog(EntryLookup("mine".__eq__, lambda _: written.entry.blocks), ["mine"])
