"""Files as people really have them, and the same awkward books written in every format."""

import io
import zipfile
from pathlib import Path

import pytest

from asl_ref.errors import AslRefError
from asl_ref.library.entries import plain_text
from tests.importing.drawing import Sheets

FILES = Path(__file__).parent / "files"
PASTE = {
    "A11.1": "CLOSE COMBAT|Units fight in the CCPh when they share a Location. The player’s “best” "
    "unit attacks first at ½ FP if the odds are ≤ 1-2 (see 11.19).",
    "A11.11": "RESOLUTION|Compare the FP of both sides and round the odds down. A leader may "
    "direct the attack with his DRM [EXC: if pinned; 7.831].",
    "A11.12": "MECHANICS|The ATTACKER names all of his attacks first, and then the DEFENDER does.",
    "A11.12 EX": "|A 4-6-7 attacks a 4-4-7 at 1-1.",
    "A11.19": "CONCEALMENT|An attack on a concealed unit is halved (12.14).",
    "A11.2": "WITHDRAWAL FROM MELEE|A unit may try to leave with a +2 DRM.",
}
WORD = {
    "A11.1": "CLOSE COMBAT|The player’s CCPh at ½ FP.",
    "A11.11": "RESOLUTION|Odds ≤ 1-2 fail.\n\n- First bullet",
    "A11.12": "MECHANICS|He names all attacks.",
}
# All the ids of each file, and "title|text" for some. An ellipsis stands for the middle.
EXPECTED = {
    "pdf-picture-wrap.pdf": {
        "1.1": "FERRIES|A ferry carries…on the near bank.",
        "1.2": "",
        "1.3": "",
        "1.4": "",
    },
    "letter-step.html": dict.fromkeys(["1.0", "2.0", "2.1", "3.0", "3.1"], ""),
    "html-page-heads.html": {
        "1.1": "Caravans|A caravan…cross up to five desert spaces before it must drink.",
        "1.2": "Raiders|Raiders who catch a caravan take half of its load.",
        "1.3": "Wells|A well runs dry on a roll of six.",
    },
    "marked-heading.html": {
        "1.1": "Taxes|Each town pays one coin.",
        "1.2": "Tolls|Each…",
        "1.3": "",
    },
    "struck-text.pdf": {
        "1.1": "MARCH|A company on a road moves four hexes in a turn.",
        "1.2": "",
        "1.3": "NIGHT|Guns may fire at night.",
    },
    "range-heading.md": {"A.13": "", "A.14": "COLLATERAL ATTACKS|These are…", "A.15": ""},
    "echoed-heading.md": {
        "A7": "",
        "A7.21": "POINT BLANK FIRE (PBF)|Shooting at a neighbour counts double.",
        "A7.211": "TPBF vs PRC|Riders in the same hex as an enemy take triple fire.",
        "A7.22": "LONG RANGE FIRE|Distant shots count half.",
    },
    "title-footnote.md": {
        "A7.23": "AREA FIRE|Shots…half. Nothing else changes.",
        "A7.24": "AFPh FIRE|Squads that…",
    },
    "stray-number.pdf": dict.fromkeys(["about-this-book", "moving", "shooting", "morale"], ""),
    "section-as-quantity.pdf": {"1": "", "2": "Movement|Each piece…", "3": "", "3.1": ""},
    "renumbered-list.html": {
        **dict.fromkeys(["moving", "the-short-game", "special-rules"], ""),
        "1-mud": "1. Mud|Guns move one hex only.",
        **dict.fromkeys(["2-late-dawn", "the-long-game", "special-rules-2", "1-surprise"], ""),
        **dict.fromkeys(["2-crowded-roads", "3-stragglers"], ""),
    },
    "glued-title.html": {"2.1": "", "2.2": "Short Names|GD: Guards\n\nHU: Hussars"},
    **dict.fromkeys(["bullets.txt", "bbcode.txt", "one-line.txt"], PASTE),
    **dict.fromkeys(["word.htm", "word.mht"], WORD),
    "gdocs.html": {"A11.1": "CLOSE COMBAT|Units fight.\n\n11.19 applies…", "A11.11": ""},
    "cp1251.html": {
        "A11": "",
        "A11.1": "CLOSE COMBAT|Отряды бьются in…",
        "A11.11": "",
        "A11.12": "",
        "A11.19": "",
    },
    "cp1250.txt": {"A11.1": "CLOSE COMBAT|Jednostki walczą wręcz, śmierć i ťah."},
}


def check_entries(parsed, expected):
    """The entries are those of `expected`, which is written as in EXPECTED, and none is doubted."""
    found = {entry.id: f"{entry.title}|{plain_text(entry.blocks)}" for entry in parsed.entries}
    assert [*found] == [*expected]
    for entry_id, wanted in expected.items():
        start, gap, end = wanted.partition("…")
        if gap:
            assert (found[entry_id][: len(start)], found[entry_id].endswith(end)) == (start, True)
        elif wanted:
            assert found[entry_id] == wanted
    assert parsed.doubts == ()


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_as_it_was_found(read, name):
    is_asl = next(iter(EXPECTED[name])).startswith("A")
    data = (FILES / name).read_bytes()
    parsed = read(data, "asl", "A") if is_asl else read(data, "mine")
    check_entries(parsed, EXPECTED[name])


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


_W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def docx(body, **parts):
    parts = {"document": f"<w:body>{body}</w:body>", **parts}
    return zipped(
        {f"word/{name}.xml": f"<w:{name} {_W}>{xml}</w:{name}>" for name, xml in parts.items()}
    )


def word_run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def epub(chapters, **more):
    items = "".join(f'<item id="c{n}" href="c%20{n}.xhtml"/>' for n in range(len(chapters)))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    pages = {
        f"book/c {n}.xhtml": f"<html><head><title/></head>{body}</html>"
        for n, body in enumerate(chapters)
    }
    return zipped(
        {
            **dict(reversed(pages.items())),
            "META-INF/container.xml": '<c><rootfile full-path="book/a.opf"/></c>',
            "book/a.opf": f"<package>{items}{spine}</package>",
            **more,
        }
    )


def _as_pdf(rows):
    sheets = Sheets()
    for number, (bold, text) in enumerate(rows):
        sheets.text(72, 100 + 20 * number, f"{bold}|{text}" if bold else text)
    return sheets.data()


def _as_html(rows):
    return "".join(f"<p><b>{bold}</b> {text}</p>" for bold, text in rows)


# Each writes paragraphs that are given as their bold opening and the rest.
FORMATS = {
    "text": lambda rows: "\n\n".join(f"{bold} {text}" for bold, text in rows),
    "markdown": lambda rows: "\n\n".join(
        f"**{bold}** {text}" if bold else text for bold, text in rows
    ),
    "html": _as_html,
    "positioned": lambda rows: "".join(
        f'<p style="position:absolute;left:70px;top:{200 + 30 * n}px"><b>{bold}</b> {text}</p>'
        for n, (bold, text) in enumerate(rows)
    ),
    "pdf": _as_pdf,
    "docx": lambda rows: docx(
        "".join(
            f"<w:p>{word_run(bold, '<w:b/>')}{word_run(' ' + text)}</w:p>" for bold, text in rows
        )
    ),
    "rtf": lambda rows: (
        ("{\\rtf1 " + "".join(f"{{\\b {bold}}} {text}\\par\n" for bold, text in rows) + "}")
        .encode("cp1252")
        .replace(b"\x95", b"\\'95")
    ),
    "epub": lambda rows: epub([_as_html(rows[:1]), _as_html(rows[1:])]),
}
TAX, TOLL, DEBT = ("1.1 Taxes:", "Pay one."), ("1.2 Tolls:", "Pay two."), ("1.3 Debts:", "Lose it.")
THREE = {"1.1": "Taxes|Pay one.", "1.2": "Tolls|Pay two.", "1.3": "Debts|Lose it."}
# The paragraphs of each book, and the entries that it must give in every format.
AWKWARD_BOOKS = {
    "clean": ([TAX, TOLL, DEBT], THREE),
    "marked": ([TAX, ("• 1.2 Tolls:", "Pay two."), DEBT], THREE),
    "all marked": ([(f"• {bold}", text) for bold, text in (TAX, TOLL, DEBT)], THREE),
    "echoed": ([TAX, ("1.2 Tolls", ""), TOLL, DEBT], THREE),
    "range": (
        [TAX, ("1.2-1.4 Tolls:", "Pay two."), ("1.5 Debts:", "Lose it.")],
        {"1.1": "Taxes|Pay one.", "1.2": "Tolls|Pay two.", "1.5": ""},
    ),
    "lettered step": (
        [TAX, ("B.1 North:", "Feed them."), TOLL, DEBT],
        {**THREE, "1.1": "Taxes|Pay one.\n\nB.1 North: Feed them."},
    ),
    "section as a quantity": (
        [
            ("1 Setup", ""),
            ("", "Lay it out."),
            ("2 Movement", ""),
            ("", "Go three."),
            ("2.1 Roads:", "Go four."),
        ],
        {"1": "Setup|Lay it out.", "2": "Movement|Go three.", "2.1": "Roads|Go four."},
    ),
    "term under a title": (
        [TAX, ("1.2 Names", ""), ("GD:", "Guards."), DEBT],
        {**THREE, "1.2": "Names|GD: Guards."},
    ),
    "stray number": (
        [
            ("About", ""),
            ("", "It is under the licence, version"),
            ("", "2.0 International, for all."),
            ("Moving", ""),
            ("", "Walk six."),
        ],
        {"about": "About|It is…for all.", "moving": "Moving|Walk six."},
    ),
}


@pytest.mark.parametrize("book", AWKWARD_BOOKS)
def test_a_book_in_every_format(read, book, subtests):
    rows, expected = AWKWARD_BOOKS[book]
    for name, write in FORMATS.items():
        with subtests.test(name):
            check_entries(read(write(rows), "mine"), expected)


@pytest.mark.parametrize(
    "file",
    [
        "<p><b>1.1</b> Go <s>six</s> four.",
        "<style>p.x, .old{text-decoration: line-through}</style>"
        "<p><b>1.1</b> Go <i class=old>six</i> four.",
        '<p style="position:absolute;top:90pt;left:9pt"><b>1.1</b> Go <del>six</del> four.',
        "**1.1** Go ~~six~~ four.",
        "[b]1.1[/b] Go [s]six[/s] four.",
        "1.1 Go s̶i̶x̶ four.",
        r"{\rtf1 1.1 Go \strike six\strike0  four.}",
        docx(
            f"<w:p>{word_run('1.1 Go ')}{word_run('six', '<w:dstrike/>')}{word_run(' four.')}</w:p>"
        ),
        docx(
            f"<w:p>{word_run('1.1 Go ')}"
            f"<w:del><w:r><w:delText>six</w:delText></w:r></w:del>{word_run(' four.')}</w:p>"
        ),
    ],
    ids=range(9),
)
def test_struck_words_are_dropped_and_named(read, file):
    parsed = read(file, "mine")
    check_entries(parsed, {"1.1": "|Go four."})
    assert parsed.words["struck"] == 1
    assert parsed.warnings[0].endswith('were dropped: "six".')


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
@pytest.mark.parametrize(
    "head", [["{}", "Salt Road Rules"], ["Salt Road Rules, page {}"], ["Salt Road Rules"]]
)
def test_running_heads_go_from_text_without_pages(read, form, head):
    rows = []
    for page in range(1, 5):
        rows += [(f"1.{page} Wells:", "A caravan may cross up to")]
        rows += [*(("", line.format(page)) for line in head), ("", "five spaces.")]
    expected = {f"1.{page}": "Wells|A caravan may cross up to five spaces." for page in range(1, 5)}
    check_entries(read(FORMATS[form](rows), "mine"), expected)


def test_plain_numbers_under_bold_sections(read):
    rows = [("1. Moving", ""), *(("", f"1.{n} A company moves {n} hexes.") for n in range(1, 5))]
    assert [*read(FORMATS["pdf"](rows), "mine").by_id] == ["1", "1.1", "1.2", "1.3", "1.4"]


def test_what_follows_the_credits_is_kept(read):
    found = read("## 1.1 Moving\nGo.\n\n## Credits\nBy us.\n\nFord: A crossing.", "mine")
    check_entries(found, {"1.1": "Moving|Go.", "credits": "Credits|By us.\n\nFord: A crossing."})


def test_numbered_turns_are_no_page_numbers(read):
    turns = "".join(f"Turn {n}\nThe Red side gets two companies.\n" for n in range(1, 6))
    assert (
        plain_text(read(f"1.1 SETUP: As follows.\n{turns}", "mine").entries[0].blocks).count("Turn")
        == 5
    )


@pytest.mark.parametrize(
    "file",
    [
        "<p><b>1.1</b> Go.<p><i>EX: He goes.</i><p><i>He stops.</i><p>Guns stay.",
        "<p><b>1.1</b> Go.<blockquote><p>EX: He goes.<p>He stops.</blockquote><p>Guns stay.",
        "**1.1** Go.\n\n*EX: He goes.*\n\n*He stops.*\n\nGuns stay.",
        "**1.1** Go.\n\n> EX: He goes.\n>\n> He stops.\n\nGuns stay.",
    ],
    ids=range(4),
)
def test_a_rule_goes_on_after_its_example(read, file):
    check_entries(
        read(file, "mine"), {"1.1": "|Go.\n\nGuns stay.", "1.1 EX": "|He goes.\n\nHe stops."}
    )


def test_words_own_numbering_and_styles(read):
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="decimal"/>'
        f'<w:lvlText w:val="{label}"/></w:lvl>'
        for n, label in enumerate(["%1.", "%1.%2"])
    )
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="5"><w:abstractNumId w:val="0"/></w:num>'
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="L{n}"><w:name w:val="L{n}"/><w:pPr>'
        f'<w:numPr><w:ilvl w:val="{n}"/>'
        '<w:numId w:val="5"/></w:numPr></w:pPr><w:rPr><w:b/></w:rPr></w:style>'
        for n in (0, 1)
    )
    rows = [
        ("L0", "Setup"),
        ("L1", "Cards"),
        ("", "Deal five."),
        ("L1", "Dice"),
        ("L0", "Play"),
        ("L1", "Turns"),
    ]
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{word_run(text)}</w:p>'
        for style, text in rows
    )
    body += (
        "<w:p>"
        + word_run("Roll ")
        + word_run("£", '<w:rFonts w:ascii="Symbol"/>')
        + word_run(" 3.")
        + "</w:p>"
    )
    check_entries(
        read(docx(body, numbering=numbering, styles=styles), "mine"),
        {
            "1": "Setup|",
            "1.1": "Cards|Deal five.",
            "1.2": "Dice|",
            "2": "Play|",
            "2.1": "Turns|Roll ≤ 3.",
        },
    )


def test_rtf_as_word_saves_it(read):
    file = (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Times;}"
        r"{\f1\fcharset2 Symbol;}{\f2\fcharset204 Times;}}"
        r"{\*\generator Word}\pard{\listtext\b 1.1\tab}{\b Odds:} "
        r"At {\f1\'a3} 3 \u8805? 2 {\f2\'c4\'e0}.\par"
        r"\trowd\pard\intbl Roll\cell Result\cell\row\trowd\pard\intbl 2\par\cell Hit\cell\row}"
    )
    check_entries(read(file, "mine"), {"1.1": "Odds|At ≤ 3 ≥ 2 Да.\n\nRoll | Result\n2 | Hit"})


@pytest.mark.parametrize(
    ("text", "charset"),
    [
        ("Отряды бьются ночью", "cp1251"),
        ("Přesun čtyř děl", "cp1250"),
        ("Déjà vu¹, à ½ FP³", "cp1252"),
        ("Größe für Köpfe", "cp1252"),
        ("Οι μονάδες πολεμούν", "cp1253"),
    ],
)
def test_a_windows_character_set_is_told_from_its_words(read, text, charset):
    check_entries(read(f"1.1 RULE: {text}.".encode(charset), "mine"), {"1.1": f"RULE|{text}."})


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (
            epub(["<p>1.1 X: Y."], **{"META-INF/encryption.xml": '<a URI="book/c%200.xhtml"/>'}),
            "DRM",
        ),
        (docx("<w:p>")[:-30], "damaged"),
        (docx("<w:p>"), "damaged"),
        (zipped({"rules.txt": "1.1 X: Y."}), "Unzip it"),
        ("MIME-Version: 1.0\nContent-Type: image/png\n\nx", "holds no page"),
        ("<html>" + "<p></p>" * 1_000_000, "1,500,000 tags"),
    ],
    ids=range(6),
)
def test_a_document_that_cannot_be_read_says_why(read, data, said):
    with pytest.raises(AslRefError, match=said):
        read(data, "mine")
