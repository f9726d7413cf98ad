"""A small library with a player's own text, for the tests that need sites of their own."""

import re
import shutil

import pytest
from click.testing import CliRunner

from asl_ref.cli.app import app
from asl_ref.library.folders import shipped
from tests.reading.test_figures import store_illustrated_rules

CORPUS_FILES = ["book.toml", "vocabulary.md", "terrain.md"]
CORPUS_FILES += "A.md A7.md A11.md A12.md B.md B13.md B14.md W.md".split()
HOSTILE = "<script>alert(1)</script> <img src=x onerror=alert(1)> [x](javascript:alert(1))"
# A rule, a ruling and an erratum. "kumquat" marks the private text.
PRIVATE_FILES = {
    "book.txt": f"A11.19 KUMQUAT: A kumquat [EXC: not 12.14] {HOSTILE}\nEX: A kumquat.\n"
    "W1.1 NEW: A kumquat in a new chapter.\nA10.6 RALLY TABLE\n+4 kumquat\n-1 Woods\n",
    "questions.txt": "A11.19 Is it a kumquat? A. Yes.\n",
    "errata.txt": 'A11.19: In line 2, delete "kumquat".\n',
}
# Enough for the page to fold them.
MANY_RULINGS = "".join(f"A11.2 Is it so on day {day} (A12.14)? A. Yes.\n\n" for day in range(9))
# Its unnumbered entry lies deepest of all in the site's folders.
SECOND_BOOK = """# 1.1 Stock

Boil the bones, and then see 1.2.

# 1.2 Salt

Add it last.

# Crème Brûlée

Burn the sugar, as in 1.1.
"""


def run(*arguments, input=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False)
    assert result.exit_code == 0, result.output


def import_private_text(folder):
    """Write PRIVATE_FILES to a folder, import them to the current home, and add a note."""
    for name, text in PRIVATE_FILES.items():
        (folder / name).write_text(text, "utf-8")
        run("import", folder / name)
    run("note", "A11.19", "My kumquat.")


def copy_small_corpus(folder):
    """A few sections of the bundled corpus without their calculators, and its second book."""
    (folder / "asl").mkdir()
    for name in CORPUS_FILES:
        text = (shipped("corpus") / "asl" / name).read_text("utf-8")
        (folder / "asl" / name).write_text(re.sub(r"(?s)```toml.*?```", "", text), "utf-8")
    shutil.copytree(shipped("corpus") / "caos", folder / "caos")


def build_small_sites(folder, corpus):
    """Make `private/`, `public/` and `mine.aslpack` in a folder, with the real commands."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASL_REF_HOME", str(folder / "home"))
        patch.setattr("asl_ref.api.library.shipped", lambda name: corpus)
        store_illustrated_rules(folder / "home")
        import_private_text(folder)
        run("import", "-", "--kind", "qa", input=MANY_RULINGS)
        (folder / "soup.md").write_text(SECOND_BOOK, "utf-8")
        run("import", folder / "soup.md", "--book", "soup")
        run("site", folder / "private")
        run("site", folder / "public", "--public")
        run("pack", folder / "mine.aslpack")
