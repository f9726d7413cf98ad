"""`browse`, through Textual's pilot at 80×24, and shell completion."""

import asyncio
from itertools import takewhile

import pytest
from click.shell_completion import ShellComplete

import asl_ref
from asl_ref.cli.app import app
from asl_ref.cli.browsing.app import Browser
from asl_ref.cli.browsing.listing import listing_rows
from asl_ref.cli.browsing.session import Session


@pytest.fixture
def browse(library):
    """Presses groups of keys, and gives the open entry and the screen's text after each."""

    async def run(groups):
        browser, seen = Browser(Session(library)), []
        async with browser.run_test(size=(80, 24)) as pilot:
            for keys in groups:
                await pilot.press(*keys)
                await pilot.pause()
                strips = browser.screen._compositor.render_strips()
                seen.append((browser.session.target, "\n".join(each.text for each in strips)))
        return seen

    return lambda *groups: asyncio.run(run(groups))


def test_results_come_as_you_type_with_the_rule_and_the_keys(browse):
    (_, start), (target, screen) = browse([], "infiltr")
    assert "Ctrl+Q quit" in start
    assert target == "A11.22"
    assert "summary" in screen


def test_shorthand_is_worked_out_and_its_steps_are_links(browse):
    (_, screen), (followed, _) = browse("8+2", ["tab", "enter"])
    assert "Read as: Total FP 8" in screen and "No effect" in screen
    assert followed == "A7.3"


def test_what_changes_a_rule_and_where_its_term_is_used(browse):
    _, (_, changes), (_, uses), (_, figure) = browse("A4.51", ["ctrl+g"], ["ctrl+l"], ["ctrl+o"])
    assert "what changes it" in changes and "A10.532" in changes
    assert "where its terms are used" in uses and "A4.134" in uses
    assert "has no figure" in figure


def test_a_hit_shows_its_erratum_and_the_ruling_that_matches(home, cli):
    cli("import", "-", "--kind", "qa", input="A7.9 Does a kumquat Cower? A. Only at night.\n")
    cli("import", "-", "--kind", "errata", "--name", "fixes", input='A7.9: Delete "Doubles".\n')
    with asl_ref.Library() as library:
        session = Session(library, "Do Finns Cower when they roll doubles, as a kumquat does?")
        session.choose([item.id for item in session.place.results.items].index("A7.9"))
        page, listed = (
            session.page(80).rows,
            [row for row, _ in listing_rows(session.place.results, 30)],
        )
    top = " ".join(
        "".join(text for text, _ in row.body) for row in takewhile(lambda x: x.body, page)
    )
    assert top.startswith("What matches") and "Only at night" in top and "Erratum: " in top
    assert any((" Erratum", "warning") in row.body for row in listed)


def test_following_a_citation_and_going_back_and_forward(browse):
    seen = browse("A11.19", ["tab", "enter"], ["left"], ["right"])
    first, followed, back, forward = (target for target, _ in seen)
    assert first == back == "A11.19" != followed == forward


def test_the_trees_and_copying(browse, monkeypatch):
    copied = []
    monkeypatch.setattr("pyperclip.copy", copied.append)
    _, (_, tree), (_, citing), _ = browse("D7.21", ["ctrl+t"], ["ctrl+r"], ["ctrl+y"])
    assert "what it cites" in tree and "├─" in tree
    assert "what cites it" in citing
    assert copied == ["D7.21 (CC Reaction Fire)"]


def test_a_terrain_row_comes_first(browse):
    ((_, screen),) = browse("bocage")
    assert "TEM vs direct fire" in screen


def test_a_bad_query_is_a_message(browse):
    ((_, screen),) = browse("kind:x [/b]")
    assert "There is no kind" in screen


def test_it_needs_a_terminal(cli):
    assert "needs a terminal" in cli("browse").stderr


@pytest.mark.parametrize(
    ("words", "typed", "offered"),
    [
        ("", "sh", "show"),
        ("show", "a11.1", "A11.19"),
        ("run", "D7.2", "D7.22"),
        ("cite", "A11.1", "A11.19"),
        ("calc", "cc-", "cc-vehicle"),
        ("calc cc", "--def", "--defense"),
        ("calc cc --with", "vs-br", "vs-broken"),
        ("calc ift --terrain", "sto", "stone-building"),
    ],
)
def test_completion(words, typed, offered):
    found = ShellComplete(app, {}, "asl-ref", "_").get_completions(words.split(), typed)
    assert offered in [each.value for each in found]
