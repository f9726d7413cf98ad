"""The data of `link.html`: the patterns and the names of tags that Python's own linker uses."""

import re

from markdown_it.common.html_blocks import block_names

from asl_ref.citations.patterns import Lazy
from asl_ref.linking import syntax
from asl_ref.linking.formats import LINK_FORMATS
from asl_ref.linking.tags import markup_pattern
from asl_ref.publish.javascript_patterns import javascript_pattern


def linker_data() -> dict[str, object]:
    """A `LinkerFile`, as site/static/linker/syntax.js documents it."""
    patterns = {}
    for name, declared in vars(type(syntax.SYNTAX)).items():
        if isinstance(declared, Lazy):
            patterns[name] = _source_and_flags(getattr(syntax.SYNTAX, name))
    for link_format in LINK_FORMATS:
        patterns[link_format] = _source_and_flags(markup_pattern(link_format, link_format))
    tag_lists = {}
    for name, constant in vars(syntax).items():
        if isinstance(constant, frozenset):
            tag_lists[name.lower()] = sorted(constant)
    return {
        "patterns": patterns,
        "tags": tag_lists,
        "signsOfBlocks": syntax.SIGNS_OF_BLOCKS,
        "blockElements": block_names,
    }


def _source_and_flags(pattern: re.Pattern[str]) -> tuple[str, str]:
    flags = "iu" if pattern.flags & re.IGNORECASE else "u"
    return javascript_pattern(pattern.pattern), flags
