"""Shorthand in the search box, and the calculator that a question in prose is offered."""

import random
import shlex
import subprocess
import sys

import pytest

from asl_ref import AslRefError, Library
from asl_ref.api.library import workspace_of
from asl_ref.api.quick_answers import quick_answer
from asl_ref.tables.shorthand.grammar import compile_grammar
from asl_ref.tables.shorthand.phrases import read_shorthand
from tests.tables.shorthand_queries import OFFERS, SEARCHES, SHORTHAND, random_query

SOUP = """# Field Kitchen

Table: Soup

| Final DR | Summer | Winter |
| --- | --- | --- |
| ≤ 7 | Hot | Warm |
| ≥ 8 | Warm | Cold |

```toml
calculator = "soup"
dice = "2d6"
choice = "season"

[shorthand]
%s
```
"""


@pytest.mark.parametrize("query", SHORTHAND)
def test_shorthand_is_answered(library, query):
    answer = quick_answer(library, query)
    assert answer.command == f"asl-ref calc {SHORTHAND[query]}"
    told = answer.to_json()
    assert library.calculate(answer.table, **told["inputs"]).to_json().items() <= told.items()


def test_its_command_gives_the_same_answer(library, cli_json):
    told = quick_answer(library, "8 fp woods 9-1 ffnam").to_json()
    assert told["inputs"] == {"fp": 8, "terrain": "woods", "with": "leadership=-1,ffnam"}
    assert cli_json(*shlex.split(told["command"])[1:]).items() <= told.items()


def test_a_search_shows_it_above_the_hits(home, cli, cli_json, monkeypatch):
    assert cli("search", "16", "-1", "ift").stdout.startswith("Read as: Total FP 16; Other DRM -1")
    assert cli_json("search", "8+2")["calculation"]["inputs"] == {"fp": 8, "drm": 2}
    offered = cli_json("search", "what are my odds to rally")
    assert (offered["calculator"], offered["calculation"]) == ("rally", None)
    monkeypatch.setenv("ASL_REF_IIFT", "1")
    assert cli_json("search", "5+1")["calculation"]["column"] == "5"


def test_it_says_how_it_was_read(library):
    reading = quick_answer(library, "8+2 woods 9-1 roll 3,4").reading
    assert reading == "Total FP 8; Other DRM +2; Woods; rolled 3,4; Leadership -1"


def test_it_never_guesses(library):
    assert [each for each in SEARCHES if quick_answer(library, each)] == []


@pytest.mark.parametrize("question", OFFERS)
def test_prose_is_offered_a_calculator_unfilled(library, question):
    offer = quick_answer(library, question)
    assert (offer.table, dict(offer.inputs), offer.to_json()) == (OFFERS[question], {}, None)


def test_an_impossible_attack_is_refused_with_its_cause(library):
    answer = quick_answer(library, "8 fp ffmo woods")
    assert answer.to_json() is None
    assert "FFMO is for Open Ground" in answer.refusal


def test_a_remembered_option_counts(library):
    assert quick_answer(library, "5+1").calculation.column == "4"
    assert quick_answer(library, "5+1", {"iift": "1", "fp": "9"}).calculation.column == "5"


def test_no_query_is_an_error(library):
    chance = random.Random(3)
    queries = [random_query(chance) for _ in range(60)] + [
        "4-6-7 " * 19 + "range 3",
        "8 fp" + " vs" * 38,
    ]
    answers = [quick_answer(library, each) for each in queries]
    assert 10 < sum(bool(each and each.calculation) for each in answers) < 50


@pytest.mark.parametrize(
    ("query", "module"),
    [("can a broken unit fire", "tomllib"), ("4-6-7", "asl_ref.tables.catalog")],
)
def test_an_ordinary_search_loads_no_calculator(home, query, module):
    program = (
        "import sys, asl_ref.api.quick_answers as answers; from asl_ref import Library;"
        f"print(answers.quick_answer(Library(), {query!r}), {module!r} in sys.modules)"
    )
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert ran.stdout.split() == ["None", "False"]


def test_a_users_calculator_has_shorthand_too(home, cli, tmp_path):
    declared = 'needs = [["{season} soup"], ["{+drm}"]]\ncues = [["soup*"]]'
    (tmp_path / "soup.md").write_text(SOUP % declared, "utf-8")
    assert cli("import", tmp_path / "soup.md").exit_code == 0
    with Library() as library:
        assert quick_answer(library, "winter soup +1").inputs == {"season": "winter", "drm": 1}
        assert quick_answer(library, "what are the odds of hot soup").table == "soup"


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        ('needs = [["{salt} soup"]]', "no input"),
        ('needs = ["soup"]', "list of lists"),
        ('needs = [["(soup"]]', "brackets"),
        ('needs = [["(a|{drm})"]]', "brackets"),
        ('needs = [["Soup"]]', "lower case"),
        ('need = [["soup"]]', "only the keys"),
    ],
)
def test_a_faulty_shorthand_names_its_cause(library, declared, cause):
    rally = workspace_of(library).read(
        lambda now: workspace_of(library).catalog(now).program("rally")
    )
    with pytest.raises(AslRefError, match=cause):
        compile_grammar(read_shorthand(f'calculator = "rally"\n[shorthand]\n{declared}'), rally)


def test_an_import_reports_a_faulty_shorthand(home, cli, tmp_path):
    (tmp_path / "soup.md").write_text(SOUP % 'needs = [["{salt} soup"]]', "utf-8")
    assert "'salt', which is no input" in cli("import", tmp_path / "soup.md").output
