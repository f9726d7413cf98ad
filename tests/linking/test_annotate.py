"""`link --annotate`: titles and pages in place of links."""

import re

import pytest

from tests.linking.documents import BASE, DOCUMENTS, marked

NOTE = " (Concealment, p. A31)"


def test_it_needs_no_site_and_is_offered_without_one(cli, library):
    assert "add --annotate" in cli("link", input="A11.19").stderr
    result = cli("link", "--annotate", input="See A11.19, and A11.77.")
    assert (result.exit_code, result.stdout) == (0, f"See A11.19{NOTE}, and A11.77.")
    assert "there is no rule A11.77" in result.stderr


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A11.19's wording, A11.19ff", f"A11.19's{NOTE} wording, A11.19ff{NOTE}"),
        ("A11.19-.2", f"A11.19-.2{NOTE}"),
        ("[[A11.19]]", f"A11.19{NOTE}"),
        ("[[A11.19|hidden men]]", "hidden men (A11.19: Concealment, p. A31)"),
        ("A11.19 (Concealment)", "A11.19 (Concealment)"),
        ("`A11.19` !A11.19 [A11.19](x)", "`A11.19` !A11.19 [A11.19](x)"),
    ],
)
def test_where_the_title_goes(library, text, expected):
    assert library.annotate(text, markup="markdown") == expected
    assert library.annotate(expected, markup="markdown") == expected


def test_a_second_run_changes_nothing(library):
    """No rule's title or page is taken for a citation of its own."""
    every_rule = "\n".join(
        f"See {each.id}, or" for each in library.entries(book="asl") if each.rule
    )
    cases = [(each.source, each.markup) for each in DOCUMENTS]
    for text, markup in [*cases, (every_rule, "text"), (every_rule, "html")]:
        once = library.annotate(text, markup=markup)
        assert library.annotate(once, markup=markup) == once
    assert once.count(", p. ") > 2000


def test_with_an_address_it_links_too(cli, library, tmp_path):
    (post := tmp_path / "post.md").write_text("A11.19 and A11.19")
    command = "link", post, "--annotate", "--base-url", BASE, "--in-place"
    assert "2 new links, 2 new titles" in cli(*command).stderr
    assert "0 new titles" in cli(*command).stderr
    assert marked(post.read_text(), "markdown") == f"⟦A11.19⟧{NOTE} and ⟦A11.19⟧{NOTE}"


def test_a_title_stays_text(cli, home):
    cli("import", "-", input="A11.19 R&D <B> *ODD* ≥ TITLE: Made-up words.\n")
    for form, shown in (("html", "&amp;D &lt;B&gt; *"), ("markdown", r"&D &lt;B> \*")):
        assert shown in cli("link", "--annotate", "--from", form, input="A11.19").stdout
    old = cli("link", "--annotate", input="It’s A11.19".encode("cp1252")).stdout_bytes
    assert re.fullmatch(rb"It\x92s A11.19 \(R&D <B> \*\w+\* \? Title.*\)", old, re.IGNORECASE)
