"""The data of `link.html`: the patterns and the names of tags that Python's own linker uses."""

import re

from markdown_it.common.html_blocks import block_names

from asl_ref.citations.patterns import Lazy
from asl_ref.linking import syntax
from asl_ref.linking.markup import LINK_FORMATS
from asl_ref.linking.tags import markup_pattern
from asl_ref.publish.javascript_patterns import javascript_pattern


def linker_data() -> dict[str, object]:
    """What `aslLinker.Syntax` is made from. A pattern is its source and its flags."""
    names = [name for name, each in vars(type(syntax.SYNTAX)).items() if isinstance(each, Lazy)]
    patterns = {name: getattr(syntax.SYNTAX, name) for name in names}
    patterns |= {form: markup_pattern(form, form) for form in LINK_FORMATS}
    return {
        "patterns": {name: _portable(pattern) for name, pattern in patterns.items()},
        "tags": {
            name.lower(): sorted(tags)
            for name, tags in vars(syntax).items()
            if isinstance(tags, frozenset)
        },
        "signsOfBlocks": syntax.SIGNS_OF_BLOCKS,
        "blockElements": block_names,
    }


def _portable(pattern: re.Pattern[str]) -> tuple[str, str]:
    return javascript_pattern(pattern.pattern), "iu" if pattern.flags & re.IGNORECASE else "u"
