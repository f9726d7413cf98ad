"""A user's own table, written in the corpus's format."""

import pytest

TABLE = """# Field Kitchen

Roll when the soup arrives.

Table: Soup

| Final DR | Summer | Winter |
| --- | --- | --- |
| ≤ 4 | Hot | Warm |
| 5-9 | Warm | Cold |
| ≥ 10 | Cold | Frozen |

Table: Soup DRM

| Name | DRM | Rule |
| --- | --- | --- |
| mud | +2 | E3.6 |

```toml
calculator = "soup"
dice = "2d6"
choice = "season"
modifiers = ["Soup DRM"]
```

```toml
table = "soup"
input = { season = "winter", roll = 8 }
with = ["mud"]
expect = { outcome = "frozen" }
```
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_declaration_makes_a_calculator(small_home, cli, cli_json, saved, encoding):
    cli("import", saved(TABLE.replace("\n", "\r\n").encode(encoding), "soup.md"))
    odds = cli_json("calc", "soup", "--season", "summer")["probabilities"]
    assert odds == {"hot": "1/6", "warm": "2/3", "cold": "1/6"}
    assert cli_json("run", "field-kitchen")[0]["steps"][0]["rule"] == "E3.6"
    assert cli_json("search", "soup mud")["rows"][0]["origin"] == "soup"


def test_an_own_table_survives_an_export(small_home, cli, saved, tmp_path):
    for command in (
        ("import", saved(TABLE, "soup.md")),
        ("export", tmp_path / "all.zip"),
        ("remove", "soup"),
        ("import", tmp_path / "all.zip"),
        ("run", "field-kitchen"),
    ):
        assert cli(*command).exit_code == 0


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("2d6", "99999d99999", "soup.md:21: '99999d99999' cannot be rolled"),
        ("5-9", "4-9", "soup.md:10: in the table 'Soup', the rows '≤ 4' and '4-9' overlap"),
        ("5-9", "6-9", "no row covers a roll of 5"),
        ("E3.6", "E3.69", "no known rule"),
        ('"frozen"', '"hot"', "expects outcome 'hot'"),
        ("choice =", "chose =", "Did you mean choice"),
        ('calculator = "soup"', 'calculator = "cc"', "A11.11 already has a calculator cc"),
        ('"2d6"', "__import__('os')", "not valid TOML"),
        ('"2d6"', "[" * 5000, "not valid TOML"),
    ],
    ids=range(9),
)
def test_a_mistake_is_named_and_changes_nothing(home, cli, saved, old, new, said):
    result = cli("import", saved(TABLE.replace(old, new), "soup.md"))
    assert result.exit_code == 2
    assert said in result.stderr
    assert cli("sources").exit_code == 1
