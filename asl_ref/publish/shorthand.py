"""The data with which the site's search box reads shorthand, and offers a calculator."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from asl_ref.publish.data import data_file
from asl_ref.tables.catalog import Catalog
from asl_ref.tables.program import Program
from asl_ref.tables.shorthand import queries, screening
from asl_ref.tables.shorthand.parsing import AFTER_PHRASE, MAX_PARTIAL
from asl_ref.tables.shorthand.phrases import BETWEEN_ITEMS, Grammar, grammar_of

_SETTINGS = {
    "ruleId": queries.RULE_ID,
    "punctuation": queries.PUNCTUATION,
    "proseWords": queries.PROSE_WORDS,
    "askingWords": queries.ASKING_WORDS,
    "rulesWords": queries.RULES_WORDS,
    "ownWords": queries.OWN_WORDS,
    "sentenceWords": queries.SENTENCE_WORDS,
    "longestShorthand": queries.MAX_SHORTHAND,
    "longestProse": queries.MAX_PROSE,
    "betweenItems": BETWEEN_ITEMS,
    "afterPhrase": AFTER_PHRASE,
    "mostPartial": MAX_PARTIAL,
}


def shorthand_files(
    catalog: Catalog, programs: Mapping[str, Program]
) -> Iterator[tuple[str, bytes]]:
    """One small file that screens every query, and one with each calculator's grammar."""
    screens = []
    for each in screening.declared_shorthands(catalog.declarations[x].block for x in programs):
        with suppress(screening.ShorthandError):
            grammar = grammar_of(each, programs[each.calculator])
            yield data_file(f"shorthand/{each.calculator}", _grammar_json(grammar))
            screens.append(_screen_json(each))
    yield data_file("shorthand", {**_SETTINGS, "calculators": screens})


def _screen_json(shorthand: screening.Shorthand) -> dict[str, Any]:
    return {
        "name": shorthand.calculator,
        "title": shorthand.title,
        "screens": list(map(screening.screen_of, shorthand.needs)),
        "cues": list(map(screening.cue_of, shorthand.cues)),
        "unless": screening.cue_of(shorthand.unless),
    }


def _grammar_json(grammar: Grammar) -> dict[str, Any]:
    phrases = [
        {"pattern": pattern, "group": group, "slots": [each._asdict() for each in slots]}
        for pattern, slots, group, _ in grammar.phrases
    ]
    return {"phrases": phrases, "groups": grammar.groups, "never": grammar.never}
