"""`check` reports each fault of a corpus with its file and line."""

from pathlib import Path

import pytest

# What a case adds starts on line 7.
START = "# A Chapter\n\n# A1 Section\n\n## A1.1 Rule\n\n"


@pytest.fixture
def book(tmp_path):
    folder = tmp_path / "corpus" / "asl"
    folder.mkdir(parents=True)
    (folder / "book.toml").write_text('title = "Test"\ncomplete = ["A"]\n', "utf-8")
    return folder


@pytest.fixture
def problems(book, cli_json):
    def check(files):
        for name, data in files.items():
            (book / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        found = cli_json("check", book.parent)
        return [(Path(each["file"]).name, each["line"], each["message"]) for each in found]

    return check


def test_the_bundled_corpus_is_sound(cli):
    result = cli("check")
    assert (result.exit_code, result.stdout) == (0, "")


@pytest.mark.parametrize(
    ("added", "line", "message"),
    [
        ("## A1.1 Again\n", 7, "duplicate id A1.1, first at A1.md:5"),
        ("## a1.1 Again\n", 7, "duplicate id A1.1"),
        ("## Al.2 A letter for a digit\n", 7, "malformed heading"),
        ("Text.\n##A1.1 No space\n", 8, "needs a space"),
        ("- page: A1\n- pgae: A1\n", 8, "unknown field"),
        ("- page: thirty\n", 7, "malformed field `page`"),
        ("- page: A1\n- page: A2\n", 8, "given twice"),
        ("- cites: the next rule\n", 7, "malformed field `cites`"),
        ("```toml\nx = 1\n", 7, "never closed"),
        ("> A quotation.\n", 7, "cannot hold"),
        ("- page: A1\n- cites: A1, A1.9\n", 8, "A1.9 leads nowhere"),
        ("- links:\n  - see A1: why\n  - breaks A: why\n", 9, "unknown relation 'breaks'"),
        ("- links:\n  - see A1: why\n  - uses A1.9: why\n", 9, "A1.9 leads nowhere"),
        ("- links:\n  - see A1: why\n  - uses A\n", 9, "the link to A has no reason"),
        ("- links:\n  - uses A1:\n", 8, "has no reason"),
        ("- links:\n  - A1: why\n", 8, "is no link"),
        ("- links:\n  - see A1: why\n  - uses A1: again\n", 9, "given twice"),
        ("- points:\n  - One.\n  - But see A1.9.\n", 9, "A1.9 leads nowhere"),
        ("- cites: A1.1-A1.9\n", 7, "A1.9 leads nowhere"),
        ("- cites: A1.2-A1.1\n\n## A1.2 Next\n", 7, "runs backward"),
        ("One,\ntwo,\nand see A1.11.\n", 9, "A1.11 leads nowhere: did you mean A1.1"),
        ("Steps:\n\n1. One.\n2. See A1.7.\n", 10, "A1.7 leads nowhere"),
        ("| a | b |\n|---|---|\n| 1 | A1.8 |\n", 9, "A1.8 leads nowhere"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_fault_is_reported_at_its_line(problems, added, line, message, line_end):
    [(file, at, said)] = problems({"A1.md": (START + added).replace("\n", line_end)})
    assert (file, at) == ("A1.md", line)
    assert message in said


def test_a_duplicate_in_another_file_names_both(problems):
    found = problems({"A1.md": START, "A2.md": "\n\n## A1.1 Again\n"})
    assert found == [("A2.md", 3, "duplicate id A1.1, first at A1.md:5")]


def test_a_file_in_another_encoding_is_named(problems):
    [(file, line, message)] = problems({"A1.md": f"{START}café\n".encode("cp1252")})
    assert (file, line) == ("A1.md", 7)
    assert "UTF-8" in message


def test_the_vocabulary_is_checked(problems):
    table = "| abbreviation | expansion | rule |\n|---|---|---|\n| FP | Firepower | A1.5 |\n"
    [(file, line, message)] = problems({"A1.md": START, "vocabulary.md": table})
    assert (file, line) == ("vocabulary.md", 3)
    assert "A1.5 leads nowhere" in message


def test_an_id_of_a_chapter_known_in_part_is_a_fault_only_if_it_looks_swapped(problems):
    later = "# G Later\n\n## G1.423 Rule\n\n- cites: G7.7, G4.123\n"
    [(_, _, message)] = problems({"A1.md": START, "G.md": later})
    assert "G4.123 leads nowhere: did you mean G1.423" in message


def test_faults_are_printed_as_editors_read_them(cli, book):
    (book / "A1.md").write_text(f"{START}See A1.7.\n\n## A1.1 Again\n", "utf-8")
    result = cli("check", book.parent)
    assert result.exit_code == 1
    places = [line.partition(": ")[0] for line in result.stdout.splitlines()]
    assert places == [f"{book / 'A1.md'}:7", f"{book / 'A1.md'}:9"]
    assert "2 problems" in result.stderr


def test_a_folder_that_is_no_corpus_is_bad_input(cli, tmp_path):
    result = cli("check", tmp_path)
    assert result.exit_code == 2
    assert "book.toml" in result.stderr
