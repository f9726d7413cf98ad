"""Whole books: the generated PDF, the real samples, and the same small book in each format."""

import io
import re

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

import asl_ref
from asl_ref.errors import AslRefError
from asl_ref.library.entries import plain_text, read_entries, write_entries
from benchmarks import full_size, generated_book, real_books


@pytest.mark.full_size
def test_the_generated_book(home, tmp_path, cli, monkeypatch):
    path = tmp_path / "rulebook.pdf"
    printed = generated_book.write(path)
    with pypdfium2.PdfDocument(path) as document:
        assert len(document) >= 700
    with asl_ref.Library() as library:
        (report,) = library.import_files([path])
        wrong, false = generated_book.score(printed, library, "rulebook")
        assert len(wrong) <= 0.01 * len(printed)
        assert len(false) <= 0.005 * len(printed)
        figures, right, found = generated_book.score_figures(printed, library, "rulebook")
        assert figures > 1000
        assert right >= 0.99 * figures
        assert found <= 1.01 * figures
        assert len(report.doubts) <= 0.005 * len(printed)
        assert report.printing is True
        assert (report.edition, len(report.empty_pages)) == ("Version 9.01", 2)
        assert (report.chapters["A"], report.duplicates) == (553, ())
        assert set(report.missing) <= set(wrong)
        rule = library.get("A11.19")
        assert (rule.text, rule.pdf_page, rule.page) == printed["A11.19"][:3]
        assert library.get("A11.2").title == "Withdrawal from Melee"
        assert library.get("rulebook/footnote-b2").parent.startswith("B")
        terms = [entry for entry in library.entries(source="rulebook") if entry.kind == "index"]
        assert len(terms) > 500
        assert all(term.cites for term in terms)
        assert library.search(terms[50].title, kind="index").hits[0].entry.id == terms[50].id
        assert not library.search("belongs to its buyer OR order 100234", exact=True).hits
    opened = []
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr("webbrowser.open", opened.append)
    cli("show", "A11.19", "--open")
    assert opened == [f"{path.as_uri()}#page={rule.pdf_page}"]


@pytest.mark.full_size
@pytest.mark.parametrize("name", real_books.BOOKS)
def test_a_real_book(shared, read, name):
    path = shared / "samples" / "rulebooks" / name
    expected = real_books.expected(path)
    parsed = read(path.read_bytes(), "other")
    wrong, false = real_books.score(expected, parsed.entries)
    # One sample is itself a faulty conversion, with headings and sentences that it has broken.
    assert len(parsed.doubts) <= (8 if name.startswith("pursuit") else 0)
    assert len(expected) >= real_books.BOOKS[name]
    assert len(wrong) <= 0.01 * len(expected)
    assert len(false) <= 0.01 * len(expected)


def test_another_game_gets_search_trees_and_links(shared, small_home, cli_json):
    cli_json("import", shared / "samples" / "rulebooks" / "nevsky.html", "--book", "nevsky")
    assert cli_json("search", "usable transport")["hits"][0]["id"] == "nevsky:1.7.4"
    assert cli_json("tree", "nevsky:1.7.4")["children"][0]["id"] == "nevsky:4.3.2"
    (link,) = cli_json("link", "--book", "nevsky", input="See 4.3.2 for that.")
    assert link["url"] == "books/nevsky/4.html#4.3.2"


SAME_BOOK = {
    "text": "My Game\n\n1. SETUP\n\n1.1 Cards: Deal five (1.2).\n\n1.2 Dice: Roll & move.\n",
    "headings": "# My Game\n## 1. SETUP\n### 1.1 Cards\nDeal *five* ([1.2](#x)).\n### 1.2 Dice\n"
    "Roll &amp; move.",
    "bold": "**1. SETUP**\n\n**1.1 Cards:** Deal five (1.2).\n**1.2 Dice**: Roll & move.",
    "brackets": "# 1. SETUP\n\n(1.1) Cards: Deal five (1.2).\n\n[1.2] Dice: Roll & move.",
    "html": "<html><title>9.9 NO: No.</title><script>'<p>9.8 NO: No.</p>'</script><h2>1. SETUP</h2>"
    "<p><b>1.1 Cards:</b> Deal\nfive<sup>3</sup> (<a>1.2</a>).<style>b{}</style><!-- 9.7 NO: -->"
    '<p><span style="font-weight: 700">1.2 Dice</span> Roll &amp; move.',
    "converted": "<p>1. SETUP</p><p>1.1 Cards: Deal</p><p>five (1.2).</p>"
    "<p>1.2 Dice: Roll &amp;</p><p>mo-</p><p>ve.</p>",
}


@pytest.mark.parametrize("form", SAME_BOOK)
def test_every_form_gives_the_same_book(read, form):
    assert [
        (entry.id, entry.title, plain_text(entry.blocks))
        for entry in read(SAME_BOOK[form], "mine").entries
    ] == [
        ("1", "SETUP", ""),
        ("1.1", "Cards", "Deal five (1.2)."),
        ("1.2", "Dice", "Roll & move."),
    ]


def test_the_text_of_a_whole_book(read):
    rules = [rule for rule in full_size.rules() if rule.id[0] in "AB" and rule.id != "B13.3"]
    lines = ["Contents", "11.19 Concealment ........ 30", "Index", "Ambush: A11.4 [Night: E1.77]"]
    lines += [f"Term {n}: A1.1" for n in range(12)]
    for number, (rule_id, title, text) in enumerate(rules):
        chapter = rule_id[0]
        if rule_id in ("A.1", "B.1"):
            lines.append(f"CHAPTER {chapter}")
        printed_number = rule_id if rule_id[1] == "." else rule_id[1:]
        printed_title = f"{title.upper()}:" if title else ""
        lines.append(f"{printed_number} {printed_title} {text}")
        if number % 9 == 8:
            # A page ends with its folio.
            lines.append(f"{chapter}{number // 9}")
    parsed = read("\n".join(lines))
    right = sum(
        plain_text(parsed.by_id[rule_id].blocks) == text
        for rule_id, _, text in rules
        if rule_id in parsed.by_id
    )
    assert right > 0.98 * len(rules)
    assert "B13.3" in parsed.missing
    assert parsed.by_id["index-ambush"].cites == ("A11.4", "E1.77")


def test_several_files_with_one_name_are_one_source(small_home, cli_json, saved):
    files = [saved(f"{n}.1 RULE: Its text.", f"{n}.txt") for n in (1, 2)]
    (report,) = cli_json("import", *files, "--book", "mine", "--name", "both")
    assert (report["source"], report["ids"]) == ("both", ["mine:1.1", "mine:2.1"])


def pdf(text, **options):
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    canvas.drawString(50, 600, text)
    canvas.rect(50, 50, 400, 400, fill=1)
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (pdf(""), "OCR"),
        (pdf("A1.1 RULE: Text.", encrypt=StandardEncryption("secret")), "save a copy without"),
        (pdf("A1.1 RULE: Text.")[:300], "Download it again"),
    ],
    ids=["scanned", "password", "damaged"],
)
def test_a_pdf_that_cannot_be_read_says_the_way_out(read, data, said):
    with pytest.raises(AslRefError, match=said):
        read(data)


PIECES = (
    st.sampled_from(
        """A|D|7.2|A11.19|1.|12.CONCEALMENT|(1.1)|EX:|TITLE:|Text.|word-|Index|Footnotes|ASOP|3.41A|*|**|#|##|
    |- |---|\\|<p>|</p>|<b>|</b>|<h2>|<td>|<tr>|<li>|<sup>|<pre>|<br>|<!--|<![|&#27;|&#x9b;|\x1b[2J|
    A.1|Chapter B|TABLE|+1|....|[|]|```toml|Table: X|- kind: rule|1.1.1|.|:""".split("|")
    )
    | st.sampled_from(["|", " ", " ", "\n", "\n", "\n\n"])
    | st.text(max_size=3)
)


@pytest.mark.parametrize("opening", ["", "# Title\n", "<html>"])
@given(pieces=st.lists(PIECES, max_size=60), book=st.sampled_from(["asl", "mine", "mine", "mine"]))
def test_any_input_gives_sound_entries_or_a_message(read, opening, pieces, book):
    try:
        entries = read(opening + "".join(pieces), book, "A" if book == "asl" else None).entries
    except AslRefError as error:
        assert str(error).startswith("file")
        return
    assert read_entries(write_entries(entries)) == entries
    assert len({entry.id for entry in entries}) == len(entries)
    assert not re.search(
        "[\0-\x08\x0b-\x1f\x7f-\x9f]",
        "".join(entry.title + plain_text(entry.blocks) for entry in entries),
    )


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("<p><b>1.1</b> It has 2<sup>1</sup>/<sub>2</sub> FP.", "It has 2½ FP."),
        ("<p><b>1.1</b> Use Case C<sup>1</sup> to fire<sup>2</sup>.", "Use Case C¹ to fire."),
        ("<p><b>1.1</b> Roll <del>two</del> three.<footer>Legal</footer>", "Roll three."),
        (
            "## 1.1 One\nA text of some length.\n```toml\n# Two\n1.2 NO: x\n```",
            "A text of some length.\n\n# Two\n1.2 NO: x",
        ),
        ("1.1 ONE: Roll on this:\nDR\tResult\n2\tHit", "Roll on this:\n\nDR | Result\n2 | Hit"),
        ("1.1 ONE: Do so:\n1. Roll.\n2. Move.", "Do so:\n\n1. Roll.\n\n2. Move."),
        (
            "1.1 ONE: Use this.\nOdds Kill\n1-2 4\nThen go on.",
            "Use this.\n\nOdds Kill\n\n1-2 4\n\nThen go on.",
        ),
    ],
)
def test_what_is_a_rules_wording(read, written, text):
    assert [plain_text(entry.blocks) for entry in read(written, "mine").entries] == [text]


def test_a_converted_page_names_its_chapter_without_type(read):
    page = "<p>CHAPTER B</p><p>13. WOODS</p><p><b>13.1</b> They are green.</p>"
    assert [*read(page).by_id] == ["B13", "B13.1"]


def test_the_report_says_what_is_doubtful_and_what_was_left_out(read):
    parsed = read("Hello.\nA11.19 CONCEALMENT: One.\n\nEX: Two.\n\nThree.")
    assert parsed.skipped_at == "line 1"
    assert parsed.warnings[0].endswith("may belong to the rule: A11.19 EX.")
