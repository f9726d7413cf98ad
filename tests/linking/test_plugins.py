"""Each plug-in, in the real tool."""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from markdown_it import MarkdownIt

import asl_ref
from asl_ref.cli import terminal
from asl_ref.cli.console import Row
from asl_ref.integrations.markdown_it import asl_ref_plugin
from tests.linking.documents import BASE, marked

TEXT = 'See *A11.19*, [[B7|runways]], `A7.2`, [A7.2](x.html) and <a href="y">A7.2</a>, not A7.99.'
LINKED = (
    '<p>See <em>⟦A11.19⟧</em>, ⟦runways⟧, <code>A7.2</code>, <a href="x.html">A7.2</a> and '
    '<a href="y">A7.2</a>, not A7.99.</p>'
)


def test_markdown_it():
    html = MarkdownIt().use(asl_ref_plugin, base_url=BASE).render(TEXT)
    assert marked(html, "html").strip() == LINKED
    assert f'href="{BASE}A11.html#A11.19" title="' in html


@pytest.mark.parametrize(
    "expected",
    [
        '<div title="A7.2">\n⟦A7.21⟧ <code>A7.2</code> <a href="x">A7.2</a> ⟦A7.22⟧\n</div>',
        "<table><tr><td>⟦A7.2⟧</td></tr></table>\n\n<pre>\n\nA7.2\n</pre>\n\n⟦A7.21⟧",
        '<div class="no-asl-ref">\n\nA7.2\n\n<p>A7.2</p>\n\n</div>\n\n⟦A7.21⟧',
        '<span class="no-asl-ref">A7.2</span> ⟦A7.21⟧\n\n<!-- A7.2 -->\n\n<script>A7.2</script>',
    ],
)
def test_markdown_it_links_html_as_the_command_does(library, expected):
    source, render = expected.replace("⟦", "").replace("⟧", ""), MarkdownIt().render
    html = MarkdownIt().use(asl_ref_plugin, base_url=BASE).render(source)
    assert marked(html, "html") == render(expected)
    assert html == render(library.link(source, base_url=BASE))


def test_mkdocs(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "index.md").write_text(f"# About A7.2\n\n{TEXT}\n", "utf-8")
    (tmp_path / "mkdocs.yml").write_text(
        f"site_name: Notes\nmarkdown_extensions:\n  - asl_ref:\n      base_url: {BASE}\n"
    )
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=tmp_path, check=True)
    html = marked((tmp_path / "site" / "index.html").read_text("utf-8"), "html")
    assert LINKED in html
    assert "About ⟦A7.2⟧</h1>" in html
    assert html.count("⟦") == 3


@pytest.mark.parametrize("public", [False, True])
def test_an_assistant(home, cli, public):
    # Debian 12's Wine cannot load pydantic, which mcp needs.
    mcp = pytest.importorskip("mcp", exc_type=ImportError)
    from asl_ref.integrations.assistant_answers import MAX_ANSWER

    cli("import", "-", input="A11.19 CONCEALMENT: " + "A kumquat. " * 9000)
    arguments = ["-m", "asl_ref", "mcp", *["--public"] * public]
    server = mcp.StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    calls = [
        ("search", {"query": "kumquat"}),
        ("show", {"id": "A11"}),
        ("tree", {"id": "A7", "relation": "sub_rules", "depth": 99}),
        ("calc", {"table": "cc", "inputs": {"attack": 7, "defense": 4}, "modifiers": ["vs-cx"]}),
        ("calc", {"table": "cc"}),
        ("show", {"id": "A11.19"}),
        ("show", {"id": "A7.30"}),
    ]

    async def ask():
        async with mcp.Client(server) as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            return names, [await client.call_tool(*call) for call in calls]

    names, (*results, missing) = asyncio.run(ask())
    texts = [result.content[0].text for result in results]
    found, _, tree, odds, table, (rule,) = map(json.loads, texts)
    assert names == ["search", "show", "tree", "calc"]
    assert max(map(len, texts)) <= MAX_ANSWER
    assert found["total"] == (not public)
    assert ("kumquat" in "".join(texts)) != public
    assert rule["source"] == ("model-written summary" if public else "imported from paste")
    assert tree["children"][0]["id"] == "A7.1"
    assert odds["probabilities"]["eliminated"] == "5/12"
    assert any(each.startswith("vs-cx") for each in table["modifiers"])
    assert missing.is_error and "Did you mean A7.3" in missing.content[0].text


def test_citations_are_clickable_once_a_site_is_built(built_site, monkeypatch, capsys):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}.items():
        monkeypatch.setenv(name, value)
    # On Windows rich takes captured output for the old console, which has no links.
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)
    terminal.show([Row([("A11.19  ", "id"), ("B13.1", "cite")])])
    printed = capsys.readouterr().out
    assert f";{built_site.as_uri()}/A11.html#A11.19\x1b" in printed
    assert "B13.html" not in printed


def test_threads_may_share_a_library(home):
    def work(number):
        if number % 7 == 0:
            library.close()
        return (
            library.search("cc counter").hits[0].entry.id,
            library.link("A11.19", base_url=BASE),
            library.calculate("cc", attack=7, defense=4).probabilities,
            library.run("D7.22")[0].differences,
        )

    with asl_ref.Library() as library, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(40))) == [work(1)] * 40


def test_the_public_names_load_lazily():
    script = "import sys, asl_ref; print([x for x in sys.modules if x.startswith('asl_ref.')])"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"[]"
    assert all(getattr(asl_ref, name).__doc__ for name in asl_ref.__all__)
