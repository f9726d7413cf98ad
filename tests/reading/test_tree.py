"""`tree`, in each of its formats."""

import re
from collections import Counter

import pytest


def nodes(node, depth=0):
    yield node, depth
    for child in node["children"]:
        yield from nodes(child, depth + 1)


def arrows(tree):
    return Counter(
        (node["id"], child["id"]) for node, _ in nodes(tree) for child in node["children"]
    )


@pytest.mark.parametrize(
    ("options", "relation"),
    [([], "cites"), (["--cited-by"], "cited_by"), (["--sub-rules"], "sub_rules")],
)
def test_each_rule_is_expanded_once_at_its_shallowest_place(cli_json, library, options, relation):
    tree = cli_json("tree", "D7.2", "--depth", 3, *options)
    places = list(nodes(tree))
    assert len(places) > 5
    assert {"id", "title", "repeat", "children"} <= set(tree)
    firsts = [(node, depth) for node, depth in places if not node["repeat"]]
    assert sorted(node["id"] for node, _ in firsts) == sorted({node["id"] for node, _ in places})
    for node, depth in firsts:
        assert depth == min(level for each, level in places if each["id"] == node["id"])
        relatives = (
            getattr(library.get(node["id"]), relation) if depth < 3 and node["known"] else ()
        )
        assert tuple(child["id"] for child in node["children"]) == relatives
    assert not any(node["children"] for node, _ in places if node["repeat"])


@pytest.mark.parametrize(("options", "depth"), [([], 2), (["--depth", 0], 0), (["--depth", 1], 1)])
def test_depth(cli_json, options, depth):
    assert max(level for _, level in nodes(cli_json("tree", "D7.21", *options))) == depth


def test_any_depth_ends(cli_json):
    assert 200 < len(list(nodes(cli_json("tree", "A11.19", "--depth", 10**30)))) < 10_000


def test_text_draws_the_same_tree_as_json(cli, cli_json):
    places = list(nodes(cli_json("tree", "A11.19")))
    lines = cli("tree", "A11.19").stdout.splitlines()
    assert any(node["repeat"] for node, _ in places)
    for line, (node, depth) in zip(lines, places, strict=True):
        assert line[3 * depth :].startswith(f"{node['id']}  {node['label']}")
        assert line.endswith("(repeat)") == node["repeat"]


@pytest.mark.parametrize("options", [[], ["--cited-by"]])
def test_dot_and_mermaid_have_an_arrow_from_each_rule_that_cites(cli, cli_json, options):
    expected = arrows(cli_json("tree", "A11.19", *options))
    expected = Counter({pair[:: -1 if options else 1]: n for pair, n in expected.items()})
    dot = cli("tree", "A11.19", "--format", "dot", *options).stdout
    assert dot.startswith("digraph")
    assert Counter(re.findall(r'"(.+)" -> "([^"]+)"(?: \[.*\])?;', dot)) == expected
    mermaid = cli("tree", "A11.19", "--format", "mermaid", *options).stdout
    assert mermaid.startswith("flowchart")
    ids = dict(re.findall(r'(n\d+)\["(ASOP \S+|\S+(?: EX\d*)?) ', mermaid))
    assert (
        Counter((ids[a], ids[b]) for a, b in re.findall(r"(n\d+) -->\S*.* (n\d+)\n", mermaid))
        == expected
    )


def test_a_title_cannot_break_out_of_dot_or_mermaid(cli, library):
    quoted = next(entry for entry in library.entries() if '"' in entry.label)
    dot = cli("tree", quoted.id, "--depth", 0, "--format", "dot").stdout
    assert re.search(r'\[label="(?:[^"\\]|\\.)*"\];\n', dot)
    assert '\\"' in dot
    mermaid = cli("tree", quoted.id, "--depth", 0, "--format", "mermaid").stdout
    assert mermaid.count('"') == 2
    assert "#34;" in mermaid


def test_a_flood_is_cut_to_one_level_and_says_so(cli, library):
    result = cli("tree", "A", "--sub-rules")
    assert len(result.stdout.splitlines()) == 1 + len(library.get("A").sub_rules)
    assert "--depth 2" in result.stderr
    assert len(cli("tree", "A", "--sub-rules", "--depth", 2).stdout.splitlines()) > 100


def test_no_rule_has_an_empty_tree_or_a_flood(library):
    def size(node):
        return sum(1 + size(child) for child in node.children)

    rules = [entry for entry in library.entries(book="asl") if entry.kind == "rule"]
    sizes = [size(library.tree(entry.id, fit=True).root) for entry in rules]
    assert min(sizes) > 0
    assert max(sizes) <= 100


def test_a_rule_that_cites_nothing_says_what_is_shown_instead(cli, library):
    entry = next(e for e in library.entries() if e.cited_by and not e.cites and not e.sub_rules)
    result = cli("tree", entry.id)
    assert f"{entry.id} cites nothing" in result.stderr
    assert "is cited by" in result.stdout.splitlines()[0]
    assert entry.cited_by[0] in result.stdout


def test_an_unknown_id_is_not_found_and_still_gives_json(cli, cli_json):
    assert cli("tree", "A7.30").exit_code == 1
    assert "A7.3" in cli_json("tree", "A7.30")["suggestions"]


@pytest.mark.parametrize(
    "options", [["--cited-by", "--sub-rules"], ["--depth", "-1"], ["--format", "png"]]
)
def test_bad_usage(cli, options):
    result = cli("tree", "A11.19", *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert options[0] in result.stderr
