"""The patterns of Markdown, HTML and BBCode. None can backtrack over more than its own match.

The page that links a post is given these, by `publish/javascript_patterns.py`.
"""

from asl_ref.citations.patterns import Lazy

# An element of this class is left alone, with all that it holds.
OPT_OUT = "no-asl-ref"


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Elements whose content is no markup, elements that must not get a link, and empty ones.
RAW_ELEMENTS = _names("script style textarea title xmp iframe noembed noframes")
SHUT_ELEMENTS = _names("code pre kbd samp tt var button select svg math template")
VOID_ELEMENTS = _names("area base br col embed hr img input link meta source track wbr")
# A sentence runs on through these tags of HTML.
INLINE_ELEMENTS = _names(
    "a abbr b big cite color del em font i ins mark q s size small span strike strong u url wbr"
)
# These stand in a sentence as one object.
OBJECT_TAGS = _names("code img kbd samp sub sup tt var")
# Links in BBCode: those of all forums, of XenForo and vBulletin, and of BoardGameGeek.
LINK_BBCODE = _names(
    "url iurl post thread user forum mention "
    "geekurl article blog blogpost boardgame company designer family filepage gameid geeklist "
    "guild listitem person publisher thing username version wiki"
)
# BoardGameGeek's [q] is a block of quotation, unlike HTML's <q>.
INLINE_BBCODE = (INLINE_ELEMENTS - {"q"}) | LINK_BBCODE
SHUT_BBCODE = _names(
    "attach c code email html icode img media nobbc noparse php plain pre tt video youtube"
)

FORCED = r"\[\[(?P<id>[A-Za-z0-9][-–\w.:/ ]{0,79})(?:\|(?P<label>[^\[\]<>`\\\r\n]{1,200}))?\]\]"
_FORCED = rf"(?P<forced>{FORCED}(?!\())"
_ENTITY = r"(?P<entity>&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});)"
_COMMENT = r"(?P<hidden><!--(?s:.*?)(?:-->|\Z)|<!\[CDATA\[(?s:.*?)(?:\]\]>|\Z)|<[!?][^<>]*+>)"
_NAME = r"[A-Za-z][A-Za-z0-9:-]*+"
# As a browser reads a tag, and as Markdown does, where "a <b" is just text.
_LOOSE_TAG = rf"""(?P<tag></?{_NAME}(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+>?)"""
_VALUE = r"""(?:[^\s"'=<>`]++|"[^"]*+"|'[^']*+')"""
_TAG = rf"(?P<tag></?{_NAME}(?:\s++[A-Za-z_:@][\w.:-]*+(?:\s*+=\s*+{_VALUE})?)*+\s*+/?>)"
_TEMPLATE = r"(?P<template>\{\{[^{}]*+\}\}|\{%[^{}]*+\})"
BBCODE_TAG = r"""\[/?(?:[hH][1-6]|[A-Za-z]++|\*)(?:(?:=| [\w-]++=)(?:"[^"\n]*+"|[^\[\]\n])*+)?\]"""
_BBCODE = rf"(?P<bbcode>{BBCODE_TAG})"
_TARGET = (
    r"""\((?:\s*+(?:<[^<>\n]*+>|[^\s()]*+)(?:\s++(?:"(?:[^"\\]|\\.)*+"|'[^']*+'))?\s*+\)"""
    r"|(?:[^()\\]|\\.|\((?:[^()]|\([^()]*+\))*+\))*+\))"
)
_MARKDOWN = (
    r"(?P<escape>\\[!-/:-@\[-`{-~])|(?P<ticks>`++)|(?P<emphasis>\*++|_++|~~)"
    r"|(?P<opaque><[A-Za-z][A-Za-z0-9+.-]{1,31}:[^\s<>]*+>|\[\^[^\s\[\]]++\]|\{[#:][^{}\n]*+\})"
    r"|(?P<opener>!?\[)|(?P<closer>\])"
)
_MARKDOWN_LINK = rf"(?P<link_text>\[(?P<text>[^\[\]]{{1,200}})\]{_TARGET})"

# For each format: the characters that its markup can start with, and the markup.
MARKUP = {
    "text": (r"\[", [_FORCED]),
    "html": (r"\[<&{", [_FORCED, _COMMENT, _LOOSE_TAG, _ENTITY, _TEMPLATE]),
    "bbcode": (r"\[", [_FORCED, _BBCODE]),
    "markdown": (r"\[\]<&{\\`*_~!", [_FORCED, _MARKDOWN, _COMMENT, _TAG, _ENTITY, _TEMPLATE]),
}
# What finds the links of a format again in a text of another.
LINKS = {"html": ("<", _TAG), "bbcode": (r"\[", _BBCODE), "markdown": (r"\[", _MARKDOWN_LINK)}
# Without one of these, Markdown has no code, HTML or link definition, and needs no parser.
SIGNS_OF_BLOCKS = ("`", "~~~", "<", "]:", "\t", "    ")


class _MarkupPatterns:
    target = Lazy(_TARGET)
    label = Lazy(r"\[([^\[\]]{0,999})\]")
    ticks = Lazy("`+")
    name = Lazy(r"[<\[](/?)([^\s/>\]=]+)")
    href = Lazy(r"\shref\s*=", any_case=True)
    opt_out = Lazy(rf"""\sclass\s*=\s*(?:["'](?:[^"']*\s)?)?{OPT_OUT}(?![\w-])""", any_case=True)
    line_end = Lazy(r"\r\n?|\n")
    front_matter = Lazy(
        r"(?P<fence>---|\+\+\+)[ \t]*(?:\r\n?|\n)(?=[\w#\"'-]+ ?[:= ])(?s:.*?)"
        r"[\r\n](?:(?P=fence)|\.\.\.)[ \t]*(?:\r\n?|\n|\Z)"
    )
    # Where a block ends, in Markdown that has neither code nor HTML.
    block_end = Lazy(r"(?>\r\n?|\n)[ >]*+(?:(?>\r\n?|\n)|(?:[-*+]|#{1,6}|1[.)]) )")
    binds_next = Lazy(r"(?:\]|[^\W_][*_]+)\Z")
    binds_last = Lazy(r"[*_]{1,3}[^\W_]")
    # What belongs to a citation though its link stops short of it: "A7.2ff", "A7.2's".
    id_ending = Lazy(r"(?:ff| ?EX|['’]s)\b")
    first_id = Lazy(r"[A-Za-z]?[. ]?[0-9.]*[0-9][A-Za-z]?")


SYNTAX = _MarkupPatterns()
