"""Reads documents.txt, and shows the links of a text as that file does."""

import re
from pathlib import Path
from typing import NamedTuple

BASE = "https://rules.example/"
# What generated documents are made of, beside the fragments of citations.
MARKUP = [
    *"` `` ``` * ** _ [ ] ( ) ]( ![ \\ ! < > <b> </b> <code> </code> </a> <p> <!-- -->".split(),
    *"&amp; &#46; [b] [/b] [url=x] [/url] [code] [/code] [x](y) | # {{ }}".split(),
    *['<a href="x">', '"', "    ", "\n> ", "\n- ", "\n\n[x]: y\n\n"],
    *[" A7.21", "A11.19 ", "A7.35-.353"] * 8,
]
_LINKS = {
    "markdown": rf"\[([^\[\]]*)\]\({BASE}[^\s)]*(?: \"[^\"]*\")?\)",
    "html": rf'<a href="{BASE}[^>]*>([^<]*)</a>',
    "bbcode": rf"\[url={BASE}[^\]]*\]([^\[]*)\[/url\]",
}


class Document(NamedTuple):
    title: str
    markup: str
    form: str
    source: str
    expected: str


def marked(linked, form):
    """A text with ⟦…⟧ for each of our links in a format, and ⟪…⟫ for the others of HTML."""
    return re.sub(_LINKS["html"], r"⟪\1⟫", re.sub(_LINKS[form], r"⟦\1⟧", linked))


def _read():
    text = Path(__file__).with_name("documents.txt").read_text("utf-8")
    for title, formats, body in re.findall(r"(?ms)^=== (.*?) \| (.*?)\n(.*?)(?=^===|\Z)", text):
        source = re.sub("→[^⟧]*|[⟦⟧⟪⟫]", "", body)
        markup, form = formats.split()[0], formats.split()[-1]
        yield Document(f"{formats}: {title}", markup, form, source, re.sub("⟦[^⟧]*→", "⟦", body))


DOCUMENTS = list(_read())
