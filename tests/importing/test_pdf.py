"""The reader of PDF and the cleaning of pages, with no rules cut yet; and the figures."""

import io
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader

from asl_ref.errors import AslRefError
from asl_ref.importers.house_style import NO_STYLE
from asl_ref.importers.readers.pdf.reader import read_pdf
from asl_ref.library.entries import Figure, Table, plain_text
from tests.importing.drawing import FILLER, Sheets


def document(sheets):
    return read_pdf(sheets.data(), "file", NO_STYLE, lambda done, total: None)


def texts(sheets):
    return [line.text for line in document(sheets).lines]


def figures(parsed):
    found = ((entry.id, block) for entry in parsed.entries for block in entry.blocks)
    return [(entry_id, block) for entry_id, block in found if isinstance(block, Figure)]


def colors(parsed, figure):
    image = Image.open(io.BytesIO(parsed.pictures[figure.picture]))
    assert image.size == (figure.width, figure.height)
    return [color for _, color in image.getcolors(1 << 24)]


def test_a_line_keeps_its_box_size_and_weight():
    sheets = Sheets()
    sheets.text(72, 100, f"1.1 MARCH:|{FILLER}")
    (line,) = document(sheets).lines
    assert (line.bold, line.size, line.page) == (len("1.1 MARCH:"), 10, 1)
    assert [round(side) for side in line.box[:2]] == [72, 92]


@pytest.mark.parametrize("drawn", [True, False])
@pytest.mark.parametrize("column", [0, 1])
@pytest.mark.parametrize("on_right", [True, False])
def test_text_runs_round_a_picture_with_small_print(drawn, column, on_right):
    sheets, wanted = Sheets(), []
    for number in (1, 0):
        left = 50 + 266 * number
        # So many of the column's lines run along the picture.
        narrow = 6 if number == column else 0
        rows = [f"column {number} goes on in line {n:02}" for n in range(narrow)]
        rows += [
            f"column {number} is as wide as it can be made, in line {n:02} of all" for n in range(8)
        ]
        y = sheets.text(left if on_right else left + 120, 100, *rows[:narrow])
        sheets.text(left, y, *rows[narrow:])
        wanted[:0] = rows
        if narrow:
            x = left + 135 if on_right else left
            sheets.text(x + 4, 106, *["Is the landing held by your own side?"] * 5, size=6)
            if drawn:
                sheets.canvas.rect(x, 792 - 160, 110, 68)
    assert texts(sheets) == wanted


def test_a_sidebar_does_not_break_a_sentence(read):
    sheets = Sheets()
    wide = f"{FILLER[:-1]} and the day,"
    sheets.text(50, 100, f"1.1 MARCH:|{FILLER[:50]}", wide, wide, f"{wide[:-8]} up to")
    sheets.text(450, 100, *["Carts were very slow then."] * 3)
    sheets.turn()
    sheets.text(50, 100, "five hexes.", f"1.2 FORDS:|{FILLER}")
    assert "up to five hexes." in plain_text(read(sheets.data(), "mine").by_id["1.1"].blocks)


def test_only_what_can_be_seen_is_read():
    sheets = Sheets(cropBox=(100, 100, 500, 700))
    for x, y in ((10, 200), (520, 300), (120, 40), (120, 760)):
        sheets.text(x, y, "Slug line")
    sheets.text(120, 200, FILLER)
    result = document(sheets)
    assert [line.text for line in result.lines] == [FILLER]
    assert result.set_aside["furniture"] == ["Slug line"] * 4


def test_a_negative_size_mirrors_nothing():
    sheets = Sheets()
    sheets.canvas.transform(-1, 0, 0, -1, 612, 792)
    for y, text in ((692, "The first line of the page."), (680, "The second line of it.")):
        sheets.text(540, y, text, size=-10)
    assert texts(sheets) == ["The first line of the page.", "The second line of it."]


def test_drm_is_not_called_a_password():
    sheets = Sheets(encrypt=StandardEncryption("secret"))
    sheets.text(72, 100, FILLER)
    with pytest.raises(AslRefError, match="DRM") as refusal:
        read_pdf(sheets.data().replace(b"/Standard", b"/EBX_HAND"), "file", NO_STYLE, print)
    assert "password" not in str(refusal.value)


def test_threads_take_turns_at_pdfium(read, monkeypatch):
    sheets = Sheets()
    for number in range(1, 9):
        sheets.text(72, 100, f"1.{number} RULE:|{FILLER} {'More. ' * number}")
        sheets.disc(72 + number, 120, 40 + 5 * number)
        sheets.turn()
    data, open_now, most = sheets.data(), [], []

    class Watched(pypdfium2.PdfDocument):
        def __getitem__(self, index):
            open_now.extend({id(self)} - {*open_now})
            most.append(len(open_now))
            return super().__getitem__(index)

        def close(self):
            open_now.remove(id(self))
            super().close()

    monkeypatch.setattr(pypdfium2, "PdfDocument", Watched)
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: read(data, "mine").entries, range(8))
    assert (len(first), max(most), others) == (8, 1, [first] * 7)


def test_a_bar_strikes_words_but_an_underline_or_a_long_line_does_not():
    sheets = Sheets()
    y = sheets.text(72, 100, "Gone words stay here for now.", *[FILLER] * 2)
    sheets.rule(72, 97, 122)
    sheets.rule(72, 113.5, 122)
    sheets.rule(20, y - 15, 590)
    result = document(sheets)
    assert [line.text for line in result.lines] == ["stay here for now.", FILLER, FILLER]
    assert [text.strip() for text in result.set_aside["struck"]] == ["Gone words"]


@pytest.mark.parametrize("example", [{"size": 8}, {"font": "Times-Italic"}, {"font": "Courier"}])
def test_a_rule_goes_on_after_its_example(read, example):
    sheets = Sheets()
    y = sheets.text(72, 100, "1.1 MARCH|", *[FILLER] * 40)
    y = sheets.text(72, y + 6, "EX:|A company moves.", **example)
    y = sheets.text(72, y + 6, "Then it rests.", **example)
    sheets.text(72, y + 6, "Guns never move.")
    found = read(sheets.data(), "mine").by_id
    assert plain_text(found["1.1 EX"].blocks) == "A company moves.\n\nThen it rests."
    assert plain_text(found["1.1"].blocks).endswith("night.\n\nGuns never move.")


def test_figures_stand_in_their_rules_without_ornaments_or_watermarks(read):
    sheets = Sheets()
    for page in range(1, 5):
        sheets.disc(20, 10, 30)
        sheets.canvas.setFillColorRGB(0.9, 0.9, 0.8)
        sheets.canvas.rect(66, 792 - 130, 420, 45, fill=1)
        sheets.canvas.setFillColorRGB(0, 0, 0)
        sheets.text(
            72, 100, f"{page}.1 MARCH:|{FILLER}", f"It never hurries on day {page} of the war."
        )
        sheets.disc(100 + page, 150, 100)
        sheets.text(135, 200, f"Hex K{page}", font="Helvetica", size=7)
        sheets.text(108 + page, 260, f"Ford {page}", font="Helvetica", size=7)
        sheets.disc(72, 292, 24 + page)
        sheets.text(104, 300 + page, f"{page}.2 GUNS:|{FILLER}")
        sheets.canvas.setFillColorRGB(1, 0, 0)
        sheets.canvas.rotate(45)
        sheets.canvas.drawString(450, 312, "This copy belongs to Some Buyer, order 1234")
        sheets.turn()
    data = sheets.data()
    parsed = read(data, "mine")
    assert [
        (entry_id, figure.pdf_page, figure.words) for entry_id, figure in figures(parsed)[2:4]
    ] == [
        ("2.1", 2, "Hex K2 Ford 2"),
        ("2.2", 2, ""),
    ]
    assert len(figures(parsed)) == 8
    seen = colors(parsed, figures(parsed)[0][1])
    assert any(green > red + 40 for red, green, _ in seen)
    assert not any(red > green + 60 for red, green, _ in seen)
    without = read(data, "mine", figures=False)
    assert (without.pictures, figures(without)) == ({}, [])
    assert [plain_text(entry.blocks) for entry in without.entries] == [
        plain_text(entry.blocks) for entry in parsed.entries
    ]


def test_a_highlight_or_a_tinted_note_is_text(read):
    sheets = Sheets()
    sheets.canvas.setFillColorRGB(1, 1, 0)
    sheets.canvas.rect(72, 792 - 116, 26, 14, stroke=0, fill=1)
    sheets.canvas.rect(66, 792 - 170, 200, 40, stroke=0, fill=1)
    sheets.canvas.setFillColorRGB(0, 0, 0)
    sheets.text(72, 100, f"1.1 MARCH:|{FILLER}", "Never.")
    sheets.text(72, 145, "Carts were slow", "in those days.", font="Helvetica", size=9)
    parsed = read(sheets.data(), "mine")
    assert figures(parsed) == []
    assert plain_text(parsed.entries[0].blocks).endswith("Never.\n\nCarts were slow in those days.")


def test_a_figure_on_a_page_that_lies_on_its_side_is_upright(read):
    sheets = Sheets()
    sheets.canvas.transform(0, 1, -1, 0, 792, 0)
    sheets.text(72, 300, f"1.1 MARCH:|{FILLER}")
    sheets.disc(100, 320, 60, (1, 0, 0))
    sheets.disc(162, 320, 60, (0, 0, 1))
    parsed = read(sheets.data(), "mine")
    ((_, figure),) = figures(parsed)
    image = Image.open(io.BytesIO(parsed.pictures[figure.picture]))
    assert image.getpixel((60, 60))[0] > 200 > image.getpixel((190, 60))[0]


def test_a_scanned_page_gives_its_figures(read):
    def page(sheets):
        sheets.text(72, 100, f"1.1 MARCH:|{FILLER}")
        sheets.text(72, 300, f"1.2 GUNS:|{FILLER}")

    printed = Sheets()
    page(printed)
    printed.disc(100, 320, 120)
    with pypdfium2.PdfDocument(printed.data()) as source:
        scan = source[0].render().to_pil()
    sheets = Sheets()
    sheets.canvas.drawImage(ImageReader(scan), 0, 0, 612, 792)
    sheets.canvas.addLiteral("3 Tr")
    page(sheets)
    ((entry_id, figure),) = figures(read(sheets.data(), "mine"))
    assert (entry_id, 230 < figure.width < 270, 230 < figure.height < 270) == ("1.2", True, True)


def ruled_table(*cells):
    sheets = Sheets()
    sheets.text(72, 100, f"1.1 FIRE:|{FILLER}", FILLER)
    for y in (125, 140, 190):
        sheets.rule(72, y, 300)
    for x, row, text in cells:
        sheets.text(x, 135 + 15 * row, text)
    return sheets.data()


CELLS = [(80, 1, "1"), (150, 1, "Miss"), (230, 1, "Miss"), (80, 2, "2"), (230, 2, "Hit")]
CELLS += [(80, 3, "3"), (150, 3, "Hit"), (230, 3, "Kill"), (80, 0, "Roll")]


def test_a_table_keeps_its_empty_cells(read):
    table = (
        read(ruled_table(*CELLS, (150, 0, "Far"), (230, 0, "Near")), "mine").entries[0].blocks[1]
    )
    assert (table.header, table.rows[1]) == (("Roll", "Far", "Near"), ("2", "", "Hit"))


def test_a_table_whose_columns_are_unclear_is_a_picture(read):
    data = ruled_table(*CELLS, (152, 0, "Result at either range"))
    ((_, figure),) = figures(read(data, "mine"))
    assert figure.words == "Roll Result at either range 1 Miss Miss 2 Hit 3 Hit Kill"
    table = read(data, "mine", figures=False).entries[0].blocks[1]
    assert (type(table), table.rows[2]) == (Table, ("2 Hit",))


@pytest.mark.full_size
def test_the_sample_books_figures(shared, read):
    parsed = read((shared / "samples/rulebooks/btb-rules-2006.pdf").read_bytes(), "mine")
    found = figures(parsed)
    # A model compared these with the pages: cards, counters, a map, and no cover or logo.
    assert {"2.2", "4.3", "7.2", "7.63", "11.3 EX2", "11.54", "12.5"} <= {
        entry_id for entry_id, _ in found
    }
    assert not {1, 24} & {figure.pdf_page for _, figure in found}
