"""Figures and an import's doubts, wherever a rule is read."""

import io
import webbrowser
from pathlib import Path

import pytest
from PIL import Image

import asl_ref
from asl_ref.library.entries import Entry, Figure, Paragraph
from asl_ref.library.manifest import Origin
from asl_ref.library.pictures import picture_name
from asl_ref.library.storage import Store
from asl_ref.library.transaction import new_source, open_transaction

DOUBT = "It breaks off in mid-sentence."


def store_illustrated_rules(home):
    """Store a doubtful rule with a figure, a lone figure and a ruling; give the picture."""
    Image.new("RGB", (600, 300), "teal").save(file := io.BytesIO(), "PNG")
    picture = file.getvalue()
    figure = Figure(picture_name(picture), 12, 600, 300, "Hex <b>kumquat</b>")
    text = (Paragraph("Units Cower when"), figure)
    rules = [
        Entry("A7.9", "rule", "Cowering", text, "A", pdf_page=12, doubts=(DOUBT,)),
        Entry("A7.8", "rule", blocks=(figure,), chapter="A"),
    ]
    ruling = Entry("1", "qa", blocks=(Paragraph("Why?"),), pdf_page=7, cites=("A7.9",))
    with open_transaction(Store(home / "data")) as transaction:
        origins = [Origin("-", "0" * 64)]
        transaction.put(
            new_source("mine", "asl", "rules", origins), rules, {figure.picture: picture}
        )
        transaction.put(new_source("answers", "asl", "qa", origins), [ruling])
    return picture


def test_figures_and_doubts_in_the_terminal(home, cli, cli_json, monkeypatch):
    picture = store_illustrated_rules(home)
    shown = cli_json("show", "A7.9")
    [figure] = shown["figures"]
    assert (Path(figure["path"]).read_bytes(), figure["pdf_page"]) == (picture, 12)
    assert "kumquat" not in shown["text"] and shown["doubts"] == [DOUBT]
    text = cli("show", "A7.9").stdout
    assert "Figure 1 on PDF page 12: Hex <b>kumquat</b>  asl-ref show A7.9 --figure 1" in text
    warning = f"Check this against your book, page A16: {DOUBT}"
    assert warning in text and warning in cli("cite", "A7.9", "--quote").stdout
    assert "(PDF page 7)" in cli("cite", "answers/1", "--quote").stdout

    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or True)
    assert cli("show", "A7.9", "--figure", 1).exit_code == 0
    assert "only 1 figure" in cli("show", "A7.9", "--figure", 2).stderr
    assert opened == [Path(figure["path"]).as_uri()]

    with asl_ref.Library() as library:
        pin = library.get("A7.8")
    assert pin.figures and pin.is_summary and pin.title == "Pin"


@pytest.mark.parametrize("form", ["dot", "mermaid", "svg"])
def test_a_rule_that_nothing_changes_still_draws(cli, form):
    assert cli("tree", "A", "--changed-by", "--format", form).exit_code == 0
