"""`link`, `cite` and `lint`, as a writer runs them."""

import json
import os
import re
import shlex

import pytest

from tests.conftest import ROOT
from tests.linking.documents import BASE, marked

PASTE = "A11.19 CONCEALMENT: Made-up <b>words</b> on [b]hidden[/b] *units*.\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, library):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_json_needs_no_base_url(cli):
    result = cli("link", "--format", "json", input="é😀\r\nA7.35-.353, A11.77".encode())
    keys = "text start end id until known url".split()
    assert [[each[key] for key in keys] for each in json.loads(result.stdout)] == [
        ["A7.35-.353", 4, 14, "A7.35", "A7.353", True, "A7.html#A7.35"],
        ["A11.77", 16, 22, "A11.77", None, False, "A11.html#A11.77"],
    ]
    nothing = cli("link", "--json", input="a 4-6-7")
    assert (nothing.exit_code, json.loads(nothing.stdout)) == (1, [])


@pytest.mark.parametrize(
    ("name", "form"), [("a.MD", "markdown"), ("a.htm", "html"), ("a.bbcode", "bbcode")]
)
def test_the_extension_tells_the_format(cli, folder, name, form):
    (folder / name).write_text("see A7.2")
    assert marked(cli("link", name, "--base-url", BASE).stdout, form) == "see ⟦A7.2⟧"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_other_byte_stays(cli, folder, codec, line_end):
    text = "“Café”\t \n\n```\nA7.2\n```\nsee {}  \nend".replace("\n", line_end)
    file = folder / "post.md"
    file.write_bytes(text.format("A7.2").encode(codec))
    expected = text.format(f"[url={BASE}A7.html#A7.2]A7.2[/url]").encode(codec)
    command = "link", file, "--format", "bbcode", "--base-url", BASE
    assert cli(*command).stdout_bytes == expected
    assert "1 new link." in cli(*command, "--in-place").stderr
    assert file.read_bytes() == expected
    assert "0 new links" in cli(*command, "--in-place").stderr
    assert [each.name for each in folder.iterdir()] == ["post.md"]


def test_bytes_of_two_encodings_stay(cli):
    data = "It’s a café. ".encode() + "It’s a café. ".encode("cp1252")
    assert cli("link", "--base-url", BASE, input=data + b"A7.2").stdout_bytes.startswith(
        data + b"["
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows has other permissions")
def test_in_place_keeps_permissions_and_symbolic_links(cli, folder):
    real, link = folder / "real.md", folder / "link.md"
    real.write_text("A7.2")
    real.chmod(0o640)
    link.symlink_to(real)
    cli("link", link, "--in-place", "--base-url", BASE)
    assert link.is_symlink() and BASE in real.read_text()
    assert real.stat().st_mode & 0o777 == 0o640


def test_a_failed_write_leaves_the_file(cli, folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left")

    (folder / "a.md").write_text("A7.2")
    monkeypatch.setattr(os, "fsync", full)
    result = cli("link", "a.md", "--in-place", "--base-url", BASE)
    assert result.exit_code == 2 and "No space left" in result.stderr
    assert {each.name: each.read_text() for each in folder.iterdir()} == {"a.md": "A7.2"}


def test_the_base_url_comes_from_the_option_the_environment_or_a_file(cli, folder, monkeypatch):
    (folder / "posts").mkdir()
    (folder / "posts" / "a.md").write_text("A7.2")
    unset = cli("link", "posts/a.md")
    assert (unset.exit_code, unset.stdout) == (2, "") and "asl-ref site" in unset.stderr
    (folder / "asl-ref.toml").write_text('base_url = "/file"', "utf-16")
    assert "(/file/A7.html" in cli("link", "posts/a.md").stdout
    monkeypatch.setenv("ASL_REF_BASE_URL", "/variable/index.html")
    assert "(/variable/A7.html" in cli("link", "posts/a.md").stdout
    assert "(/my%20%28site%29/A7" in cli("link", "posts/a.md", "--base-url", "/my (site)").stdout


@pytest.mark.parametrize("setting", ["base_url = /asl", "url = '/asl'", "base_url = 3"])
def test_a_bad_config_file_is_named(cli, folder, setting):
    (folder / "asl-ref.toml").write_text(setting)
    result = cli("link", input="A7.2")
    assert result.exit_code == 2 and "asl-ref.toml" in result.stderr


@pytest.mark.parametrize("url", ["example.org", "javascript:x", "C:\\site", "https://a.example/?q"])
def test_a_bad_base_url_is_refused(cli, url):
    result = cli("link", "--base-url", url, input="A7.2")
    assert (result.exit_code, result.stdout) == (2, "")


def test_links_lead_to_the_disk_only_when_asked(cli, built_site):
    assert cli("link", input="A7.2").exit_code == 2
    assert f"({built_site.as_uri()}/A7.html#A7.2" in cli("link", "--local", input="A7.2").stdout


@pytest.mark.parametrize(
    "arguments", [["missing.md"], ["."], ["--in-place"], ["a", "b"], ["--local"], ["binary.md"]]
)
def test_bad_input(cli, folder, arguments):
    (folder / "binary.md").write_bytes(bytes(range(256)) * 9)
    result = cli("link", "--base-url", BASE, *arguments)
    assert (result.exit_code, result.stdout) == (2, "") and result.stderr


@pytest.mark.parametrize("name", ["a.csv", "a.rst", "a.JSON", "a.tex"])
def test_a_file_of_another_format_is_not_rewritten(cli, folder, name):
    for each in ("first.md", name):
        (folder / each).write_text("A7.2")
    for arguments in (["first.md", name, "--in-place"], [name, "--output", name]):
        for way in (["--base-url", BASE], ["--annotate"]):
            result = cli("link", *arguments, *way)
            assert result.exit_code == 2 and name in result.stderr and "--from" in result.stderr
    assert {each.read_text() for each in folder.iterdir()} == {"A7.2"}
    assert "read as Markdown" in cli("link", name, "--base-url", BASE).stderr
    cli("link", name, "--in-place", "--from", "markdown", "--base-url", BASE)
    assert BASE in (folder / name).read_text()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot close a child's stream so")
def test_closed_output(process):
    result = process("link", "--base-url", BASE, input=b"A7.2", preexec_fn=lambda: os.close(1))
    assert result.returncode == 2 and result.stderr.startswith(b"Standard output is closed.")


@pytest.mark.parametrize("codec", ["utf-8", "utf-16", "cp1252"])
def test_output_keeps_the_encoding(cli, folder, codec):
    (folder / "a.md").write_text("It’s A7.2", codec)
    result = cli("link", "a.md", "--base-url", BASE, "--output", "b.md")
    assert (result.stdout, result.stderr) == ("", "b.md: 1 new link.\n")
    assert marked((folder / "b.md").read_text(codec), "markdown") == "It’s ⟦A7.2⟧"


def test_output_holds_what_would_be_printed(cli, folder):
    for command in (["cite", "A11.19", "--quote"], ["cite", "A7", "--json"], ["link", "--json"]):
        assert cli(*command, "--output", "out", input="A7.2").stdout == ""
        assert (folder / "out").read_text("utf-8") == cli(*command, input="A7.2").stdout
    for place in ("missing/out", "."):
        result = cli("cite", "A7.2", "--output", place)
        assert result.exit_code == 2 and f"Cannot write {place}" in result.stderr
    assert cli("link", "out", "--json", "--output", "out").exit_code == 2


def test_wildcards_and_the_home_folder_are_expanded(cli, cli_json, folder, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    for name in ("a.md", "b [old].md", "c.txt"):
        (folder / name).write_text("A7.2 and A11.77")
    (folder / "folder.md").mkdir()
    assert [each["file"] for each in cli_json("lint", "*.md")] == ["a.md", "b [old].md"]
    assert len(cli_json("lint", "~/c.txt", "b [old].*")) == 2
    assert cli("link", "~/*.md", "--in-place", "--base-url", BASE).stderr.count("1 new link") == 2
    cli("cite", "A7.2", "--output", "~/cited.txt")
    assert (folder / "cited.txt").read_text().startswith("A7.2 ")
    assert "No file matches *.html" in cli("lint", "*.html").stderr


def test_boardgamegeek_has_its_own_quotation(cli, home):
    cli("import", "-", input=PASTE.replace("[b]", "[quote]"))
    printed = cli("cite", "A11.19", "--quote", "--format", "bgg").stdout
    assert printed.startswith("[q]Made-up <b>words</b> on [ quote]hidden[ /b] *units*.[/q]")


def test_cite(cli, library):
    entry = library.get("A11.19")
    name, page = f"A11.19 {entry.label.replace(' › ', ': ')}", f" (page {entry.page})"
    assert cli("cite", "a11.19").stdout == f"{name}{page}\n"
    linked = cli("cite", "A11.19", "A7.35-.353", "--format", "markdown", "--base-url", BASE).stdout
    assert linked.startswith(f"[{name}]({BASE}A11.html#A11.19){page}\n[A7.35-A7.353 ")
    assert cli("cite", "A11.77").exit_code == 1


@pytest.mark.parametrize("form", ["text", "markdown", "html", "bbcode"])
def test_a_summary_is_no_quotation(cli, form):
    printed = cli("cite", "A11.19", "--quote", "--format", form).stdout
    assert "Summary (model-written" in printed
    assert not re.search(r"(?m)^>|<blockquote|\[quote", printed)


def test_imported_text_is_quoted_as_text(cli, home):
    openings = {
        "text": "> Made-up <b>words</b> on [b]hidden[/b] *units*.",
        "markdown": r"> Made-up &lt;b>words&lt;/b> on \[b\]hidden\[/b\] \*units\*.",
        "html": "<blockquote>\n<p>Made-up &lt;b&gt;words&lt;/b&gt; on [b]",
        "bbcode": "[quote]Made-up <b>words</b> on [ b]hidden[ /b] *units*.[/quote]",
    }
    cli("import", "-", "--name", "mine", input=PASTE)
    for form, expected in openings.items():
        printed = cli("cite", "A11.19", "--quote", "--format", form).stdout
        assert printed.startswith(expected) and "from mine" in printed and "Summary" not in printed


def test_lint_gives_the_place_and_a_suggestion(cli, cli_json, folder):
    (folder / "a.md").write_bytes("A7.2\r\n`A11.77`\r\né [A52.43](x), A7.35-.359".encode())
    result = cli("lint", "a.md")
    assert result.exit_code == 1
    first, second = result.stdout.splitlines()
    assert first == "a.md:3:4: there is no rule A52.43; did you mean A25.43?"
    assert second.startswith("a.md:3:16: there is no rule A7.359")
    assert cli_json("lint", "a.md")[0]["suggestion"] == "A25.43"


def test_lint_finds_the_typo_of_the_pasted_chart(cli, shared):
    printed = cli("lint", shared / "samples" / "cc-charts-paste.txt").stdout
    assert "there is no rule A52.43; did you mean A25.43?" in printed


def test_lint_cannot_tell_in_a_partial_chapter(cli):
    unsure = cli("lint", "-", input="G4.999")
    assert unsure.exit_code == 0 and "<stdin>:1:1: cannot tell" in unsure.stdout
    swapped = cli("lint", "-", input="G4.123")
    assert swapped.exit_code == 1 and "G1.423" in swapped.stdout


def test_lint_goes_on_after_a_file_that_it_cannot_read(cli):
    result = cli("lint", "missing.md", "-", input="A11.77")
    assert result.exit_code == 2 and "missing.md" in result.stderr and "A11.77" in result.stdout


def test_the_pre_commit_hook(process, folder):
    entry = re.search("entry: (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())[1]
    command, *arguments = shlex.split(entry)
    (folder / "good.md").write_text("A7.2")
    (folder / "empty.md").touch()
    (folder / "bad.md").write_text("A11.77")
    assert command == "asl-ref"
    assert process(*arguments, "good.md", "empty.md").returncode == 0
    assert process(*arguments, "good.md", "bad.md").returncode == 1
