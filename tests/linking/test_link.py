"""Linking, on written documents and on generated ones."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from asl_ref import AslRefError
from asl_ref.linking.writing import link_ends
from tests.citations.lines import FRAGMENTS
from tests.linking.documents import BASE, DOCUMENTS, MARKUP, marked

texts = st.lists(st.sampled_from(FRAGMENTS) | st.sampled_from(MARKUP), max_size=25).map("".join)
forms = st.sampled_from(["markdown", "html", "bbcode"])


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda each: each.title)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_documents(library, document, line_end):
    _, markup, form, source, expected = document
    linked = library.link(source.replace("\n", line_end), form, markup=markup, base_url=BASE)
    assert marked(linked, form) == expected.replace("\n", line_end)
    assert library.link(linked, form, markup=markup, base_url=BASE) == linked


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("markdown", '[a11.19](/asl/A11.html#A11.19 "{}")'),
        ("html", '<a href="/asl/A11.html#A11.19" title="{}">a11.19</a>'),
        ("bbcode", "[url=/asl/A11.html#A11.19]a11.19[/url]"),
    ],
)
def test_a_link_has_the_address_and_the_title(library, form, expected):
    title = library.get("A11.19").label.replace(" › ", ": ")
    assert "Concealment" in title
    assert library.link("a11.19", form, base_url="/asl") == expected.format(title)


def test_bare_numbers_need_a_chapter(library):
    text = "as per 12.15"
    assert library.link(text, base_url=BASE) == text
    assert "A12.html#A12.15" in library.link(text, chapter="a", base_url=BASE)


def test_a_title_stays_text():
    title = 'a "b" <i> \\ | ) & *é* `x`'
    opening, closing = link_ends("markdown", "x.html", title)
    tokens = MarkdownIt().parseInline(f"{opening}A7.2{closing}")[0].children
    assert [token.attrs for token in tokens] == [{"href": "x.html", "title": title}, {}, {}]

    seen = []
    parser = HTMLParser()
    parser.handle_starttag = lambda _, attributes: seen.append(dict(attributes))
    parser.feed("A7.2".join(link_ends("html", "x.html", title)))
    assert seen == [{"href": "x.html", "title": title}]


@pytest.mark.parametrize(
    "options", [{"format": "rst"}, {"markup": "rst"}, {"book": "chess"}, {"chapter": "7"}]
)
def test_a_bad_option_names_the_good_ones(library, options):
    with pytest.raises(AslRefError, match="Use "):
        library.link("A7.2", base_url=BASE, **options)


@settings(max_examples=600)
@given(texts.filter(lambda text: "[[" not in text), forms)
def test_only_links_are_added_and_only_once(library, text, form):
    linked = library.link(text, form, base_url=BASE)
    assert re.sub("[⟦⟧⟪⟫]", "", marked(linked, form)) == text
    assert library.link(linked, form, base_url=BASE) == linked


@settings(max_examples=600)
@given(texts.filter(lambda text: "[[" not in text))
def test_markdown_shows_the_same_but_for_the_links(library, text):
    render = MarkdownIt().render
    linked = render(library.link(text, base_url=BASE))
    assert re.sub("[⟦⟧]", "", marked(linked, "html")) == render(text)
