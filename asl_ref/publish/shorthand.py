"""The data with which the site's search box reads shorthand, and offers a calculator."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from asl_ref.publish.data import data_file
from asl_ref.tables.catalog import Catalog
from asl_ref.tables.program import Program
from asl_ref.tables.shorthand import queries
from asl_ref.tables.shorthand.grammar import BETWEEN_ITEMS, ShorthandGrammar, compile_grammar
from asl_ref.tables.shorthand.parser import AFTER_PHRASE, MAX_PARTIAL
from asl_ref.tables.shorthand.phrases import Shorthand, ShorthandError, declared_shorthands
from asl_ref.tables.shorthand.prefilter import cue_pattern, rough_pattern

# The typedefs in site/static/shorthand/ describe these files. Packs hold them, so the keys stay.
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
    """One small file that is enough to rule out most queries, and one with each grammar."""
    blocks = [catalog.declarations[name].block for name in programs]
    prefilters = []
    for shorthand in declared_shorthands(blocks):
        with suppress(ShorthandError):
            grammar = compile_grammar(shorthand, programs[shorthand.calculator])
            yield data_file(f"shorthand/{shorthand.calculator}", _grammar_json(grammar))
            prefilters.append(_prefilter_json(shorthand))
    yield data_file("shorthand", {**_SETTINGS, "calculators": prefilters})


def _prefilter_json(shorthand: Shorthand) -> dict[str, Any]:
    return {
        "name": shorthand.calculator,
        "title": shorthand.title,
        "screens": [rough_pattern(group) for group in shorthand.needs],
        "cues": [cue_pattern(group) for group in shorthand.cues],
        "unless": cue_pattern(shorthand.unless),
    }


def _grammar_json(grammar: ShorthandGrammar) -> dict[str, Any]:
    phrases = []
    for phrase in grammar.phrases:
        slots = [slot._asdict() for slot in phrase.slots]
        phrases.append({"pattern": phrase.pattern, "group": phrase.group, "slots": slots})
    return {"phrases": phrases, "groups": grammar.groups, "never": grammar.never}
