"""What the site offers to other tools: `embed.js`, Sphinx's inventory, and the rules as JSON."""

import json
import re
import zlib

from asl_ref.citations.ids import DEFAULT_BOOK, STEP_PREFIX
from asl_ref.citations.patterns import PATTERNS, WORDS, portable
from asl_ref.library.folders import shipped
from asl_ref.linking.writing import tooltip
from asl_ref.publish.data import Files, compact_json, data_file
from asl_ref.publish.post_linker import linker_data
from asl_ref.publish.sitemap import Sitemap

# Raised only when a key of the JSON goes, or changes its meaning.
VERSION = 1
# The fields of an entry in rules.json, besides its "url".
_ENTRY_FIELDS = "id book kind rule title label parent page origin is_summary text".split()
# The files of site/embed/ that make up embed.js, in the order in which they run.
_SCRIPT_PARTS = "grammar context cursor bare sections scanner data card page".split()
# A comment at the start of a line, or else the line's indent.
_NOT_CODE = re.compile(r"^ *(?://.*\n|/\*\*(?s:.*?)\*/\n?)?", re.MULTILINE)
_INVENTORY_HEADER = (
    b"# Sphinx inventory version 2\n# Project: asl-ref\n# Version: 1\n"
    b"# The remainder of this file is compressed using zlib.\n"
)


def files(sitemap: Sitemap) -> Files:
    """Each of those files, by its path."""
    yield "embed.js", _embed_script()
    yield data_file("embed", _scanner_data(sitemap))
    yield data_file("linker", linker_data())
    yield "objects.inv", _sphinx_inventory(sitemap)
    yield f"api/v{VERSION}/rules.json", _rules_json(sitemap)
    yield f"api/v{VERSION}/graph.json", _graph_json(sitemap)


def _embed_script() -> bytes:
    """One small script, without comments. It is ASCII, since its page may be in any encoding."""
    folder = shipped("site") / "embed"
    source = "".join((folder / f"{name}.js").read_text("utf-8") for name in _SCRIPT_PARTS)
    game_facts = {
        "stepPrefix": STEP_PREFIX,
        "boardRows": len(WORDS["board_rows"]),
        "breakdownNumbers": sorted(WORDS["breakdown_numbers"]),
    }
    code = _NOT_CODE.sub("", source).replace('JSON.parse("%GAME_FACTS%")', json.dumps(game_facts))
    escaped = re.sub(r"[^\0-\x7f]", lambda sign: f"\\u{ord(sign[0]):04x}", code)
    return f'(() => {{\n"use strict";\n{escaped}}})();\n'.encode("ascii")


def _scanner_data(sitemap: Sitemap) -> dict[str, object]:
    """A `ScannerFile`, as site/embed/grammar.js documents it."""
    outline = sitemap.contents.outlines[DEFAULT_BOOK]
    entries = [sitemap.contents.entries[entry_id] for entry_id in outline.ids]
    return {
        "patterns": portable(PATTERNS),
        "words": {name: sorted(words) for name, words in WORDS.items()},
        "chapters": sorted(outline.chapters),
        "sectionNames": outline.section_names,
        "campaigns": outline.campaigns,
        "entries": [
            [entry.id, sitemap.addresses[entry.id], tooltip(entry.label)] for entry in entries
        ],
    }


def _sphinx_inventory(sitemap: Sitemap) -> bytes:
    """Each id is a label, in lower case, as Sphinx's `:ref:` looks it up."""
    lines = []
    for entry in sitemap.contents.entries.values():
        if not entry.is_attached:
            address = sitemap.addresses[entry.id]
            title = f"{entry.id} {tooltip(entry.label)}"
            lines.append(f"{entry.id.lower()} std:label -1 {address} {title}\n")
    return _INVENTORY_HEADER + zlib.compress("".join(lines).encode(errors="replace"))


def _rules_json(sitemap: Sitemap) -> bytes:
    records = []
    for entry in sitemap.contents.entries.values():
        record = {name: getattr(entry, name) for name in _ENTRY_FIELDS}
        record["url"] = sitemap.addresses[entry.id]
        records.append(record)
    return compact_json({"version": VERSION, "entries": records})


def _graph_json(sitemap: Sitemap) -> bytes:
    cites = {entry.id: entry.cites for entry in sitemap.contents.entries.values() if entry.cites}
    return compact_json({"version": VERSION, "cites": cites})
