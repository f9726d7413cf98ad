"""The bundled corpus holds all of the outline that it was made from."""

import pytest

from tests.facts import sheet_rows


@pytest.fixture(scope="module")
def outline():
    names = [*"ABCDE", "later-chapters"]
    return [row for name in names for row in sheet_rows(f"outline/{name}.tsv")]


@pytest.fixture(scope="module")
def entries(library):
    return {entry.id: entry for entry in library.entries(book="asl")}


def test_every_id_is_there_in_the_outlines_order(outline, entries):
    ids = [row["id"] for row in outline]
    assert sum(each[0] in "ABCDE" for each in ids) == 2126
    assert [each for each in ids if each not in entries] == []
    complete = [each for each in ids if each[0] in "ABCDE"]
    numbered = [e.id for e in entries.values() if e.kind in ("section", "rule")]
    assert [each for each in numbered if each[0] in "ABCDE"] == complete


def test_chapters_have_their_titles(entries):
    titles = {row["id"]: row["title"] for row in sheet_rows("outline/chapters.tsv")}
    assert {e.id: e.title for e in entries.values() if e.kind == "chapter"} == titles


def test_titles_pages_and_optional_marks(outline, entries):
    def facts(entry):
        return "*" * entry.optional + ("" if entry.untitled else entry.title), entry.page or ""

    expected = {row["id"]: (row["title"], row["page"]) for row in outline}
    assert {each: facts(entries[each]) for each in expected} == expected


def test_every_citation_is_there_both_ways(outline, entries):
    pairs = [
        (row["id"], end)
        for row in outline
        for cited in row["cites"].split()
        for end in cited.split("-")
        if end != row["id"]
    ]
    assert len(pairs) > 2000
    assert [(a, b) for a, b in pairs if b not in entries[a].cites] == []
    assert [(a, b) for a, b in pairs if b in entries and a not in entries[b].cited_by] == []


def test_a_cited_range_gives_every_rule_that_it_covers(outline, entries):
    order = [row["id"] for row in outline if row["id"][0] in "ABCDE"]
    ranges = [
        (row["id"], c.split("-")) for row in outline for c in row["cites"].split() if "-" in c
    ]
    ranges = [
        (citing, ends) for citing, ends in ranges if set(ends) <= set(order) and "." in ends[0]
    ]
    assert len(ranges) > 20
    for citing, (first, last) in ranges:
        covered = order[order.index(first) : order.index(last) + 1]
        assert set(covered) - {citing} <= set(entries[citing].cites)


def test_every_gist_became_a_summary(outline, entries):
    assert [r["id"] for r in outline if r["gist"] and not entries[r["id"]].is_summary] == []


def test_every_abbreviation_is_defined(library):
    rows = sheet_rows("abbreviations.tsv")
    assert len(rows) > 200
    for term, expansion, *_ in (row.values() for row in rows):
        assert expansion in [each.expansion for each in library.define(term)]
