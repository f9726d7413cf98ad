"""What the site offers to other tools: `embed.js`, Sphinx's inventory, and the rules as JSON."""

import re
import zlib
from collections.abc import Iterator

from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.citations.patterns import PATTERNS, WORDS, portable
from asl_ref.library.folders import shipped
from asl_ref.linking.writing import tooltip
from asl_ref.publish.data import compact_json, data_file
from asl_ref.publish.plan import Plan
from asl_ref.publish.post_linker import linker_data

# Raised only when a key of the JSON goes, or changes its meaning.
VERSION = 1
_FIELDS = "id book kind rule title label parent page origin is_summary text"


def files(plan: Plan) -> Iterator[tuple[str, bytes]]:
    """Each file, by its path."""
    yield "embed.js", _script()
    yield data_file("embed", _scanner_data(plan))
    yield data_file("linker", linker_data())
    yield "objects.inv", _inventory(plan)
    entries = plan.contents.entries.values()
    records = [
        {name: getattr(each, name) for name in _FIELDS.split()} | {"url": plan.addresses[each.id]}
        for each in entries
    ]
    cites = {each.id: each.cites for each in entries if each.cites}
    yield f"api/v{VERSION}/rules.json", compact_json({"version": VERSION, "entries": records})
    yield f"api/v{VERSION}/graph.json", compact_json({"version": VERSION, "cites": cites})


def _script() -> bytes:
    """One script in ASCII, since the page that loads it may be in any encoding."""
    parts = [
        (shipped("site") / "embed" / f"{x}.js").read_text("utf-8") for x in ("scanner", "page")
    ]
    source = "".join(['(() => {\n"use strict";\n', *parts, "})();\n"])
    return re.sub(r"[^\0-\x7f]", lambda sign: f"\\u{ord(sign[0]):04x}", source).encode("ascii")


def _scanner_data(plan: Plan) -> dict[str, object]:
    outline, entries = plan.contents.outlines[DEFAULT_BOOK], plan.contents.entries
    return {
        "patterns": portable(PATTERNS),
        "words": {name: sorted(words) for name, words in WORDS.items()},
        "chapters": sorted(outline.chapters),
        "sectionNames": outline.section_names,
        "campaigns": outline.campaigns,
        "entries": [
            [each, plan.addresses[each], tooltip(entries[each].label)] for each in outline.ids
        ],
    }


def _inventory(plan: Plan) -> bytes:
    """Each id is a label, in lower case, as Sphinx's `:ref:` looks it up."""
    lines = [
        f"{each.id.lower()} std:label -1 {plan.addresses[each.id]} {each.id} {tooltip(each.label)}"
        for each in plan.contents.entries.values()
        if not each.is_attached
    ]
    header = (
        b"# Sphinx inventory version 2\n# Project: asl-ref\n# Version: 1\n"
        b"# The remainder of this file is compressed using zlib.\n"
    )
    return header + zlib.compress("\n".join([*lines, ""]).encode(errors="replace"))
