"""The calculators of a whole turn, beyond their worked cases: tables, an oracle, and refusals."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from asl_ref import AslRefError

COLUMNS = [1, 2, 4, 6, 8, 12, 16, 20, 24, 30, 36]
TWO_DICE = {roll: Fraction(ways, 36) for roll, ways in (2 @ icepool.d6).items()}


def ask(library, table, modifiers="", **inputs):
    return library.calculate(table, modifiers=modifiers.split(), **inputs).to_json()


@pytest.mark.parametrize(
    ("hindrance", "counters"),
    [
        (0, [0, 1, 2, 2, 4, 6, 8, 8, 12, 12, 12]),
        (1, [0, 0, 1, 1, 2, 4, 6, 6, 8, 8, 12]),
        (2, [0, 0, 0, 0, 1, 2, 4, 4, 6, 6, 8]),
        (3, [0, 0, 0, 0, 0, 1, 2, 2, 4, 4, 6]),
    ],
)
def test_residual_fp_by_column(library, hindrance, counters):
    alone = [ask(library, "residual", fp=fp, hindrance=hindrance) for fp in COLUMNS]
    shots = [ask(library, "ift", f"ffnam hindrance={hindrance}", fp=fp) for fp in COLUMNS]
    assert [each["residual"] for each in alone] == counters
    assert [each["residual"] for each in shots] == counters


@pytest.mark.parametrize(
    ("modifiers", "inputs", "residual"),
    [
        ("", {}, None),
        ("advancing-fire", {}, None),
        ("ffmo", {}, 4),
        ("first-fire", {"roll": "3,3"}, 2),
        ("first-fire inexperienced", {"roll": "1,1", "fp": 4}, 0),
        ("first-fire leadership=-2", {"roll": "3,3", "terrain": "hedge"}, 2),
        ("first-fire leadership=1 cx", {}, 1),
        ("first-fire", {"terrain": "stone-building"}, 4),
        ("first-fire height-advantage night smoke-at-target=2", {}, 4),
        ("first-fire dispersed-smoke", {}, 1),
        ("first-fire air-burst", {"fp": 4}, 4),
        ("first-fire", {"fp": 9, "no_residual_fp": 5}, 2),
        ("first-fire", {"fp": 10, "iift": True}, 4),
        ("snap-shot", {}, 0),
        ("first-fire pillbox=3", {}, 0),
        ("residual-attack ffnam", {}, 0),
    ],
)
def test_what_a_shot_leaves(library, modifiers, inputs, residual):
    assert ask(library, "ift", modifiers, **{"fp": 8} | inputs).get("residual") == residual


def test_a_fire_group_leaves_residual_fp_but_for_its_atr(library):
    group = {"range": 2, "roll": "1,2"}
    assert ask(library, "fire-group", "ffnam", firers="4-6-7,4-6-7", **group)["residual"] == 4
    assert ask(library, "fire-group", "ffnam", firers="4-6-7,4-6-7,6+1", **group)["residual"] == 2
    with_atr = ask(library, "fire-group", "ffnam", firers="4-6-7,mg:3-8,atr", **group)
    assert (with_atr["column"], with_atr["residual"]) == ("8", 2)


@pytest.mark.parametrize(
    ("modifiers", "inputs", "fp"),
    [
        ("", {"firers": "6-2-8", "range": 5}, 0),
        ("", {"firers": "4-6-7", "range": 1, "higher": True}, 4),
        ("", {"firers": "mg:7-16", "range": 17}, 0),
        ("", {"firers": "mg:7-16,8-0", "range": 17}, 1.75),
        ("concealed-target", {"firers": "mg:7-16,8-0", "range": 17}, 1.75),
        ("pinned", {"firers": "af:5-4-8", "range": 2, "advancing": True}, 3),
        ("", {"firers": "af:5-4-8", "range": 5, "advancing": True}, 1.25),
        ("subsequent-fire", {"firers": "4-6-7,mg:3-8", "range": 0}, 10.5),
    ],
)
def test_a_groups_firepower(library, modifiers, inputs, fp):
    assert ask(library, "fire-group", modifiers, **inputs)["fp"] == fp


@pytest.mark.parametrize(
    ("modifiers", "terrain", "drm"),
    [
        ("height-advantage hindrance", 0, 2),
        ("fortified", "stone-building", 4),
        ("air-burst", "foxhole", 1),
        ("air-burst", "wall", 0),
        ("oba", "foxhole", 4),
        ("indirect-fire", "hedge", 0),
        ("indirect-fire gunshield", 0, 1),
        ("pillbox-rear=5 smoke", 0, 8),
        ("bore-sighted trail-break ffnam", 0, -4),
        ("wreck", 0, 1),
    ],
)
def test_everyday_modifiers(library, modifiers, terrain, drm):
    typed = {"terrain": terrain} if terrain else {}
    named = ask(library, "ift", f"{modifiers} no-cower", fp=12, **typed)
    assert (
        named["probabilities"] == ask(library, "ift", "no-cower", fp=12, drm=drm)["probabilities"]
    )


def test_the_incremental_table_has_the_standard_one_in_it(library):
    for fp, drm in product(COLUMNS, (-2, 3)):
        standard, incremental = (ask(library, "ift", fp=fp, drm=drm, iift=x) for x in (False, True))
        assert standard["probabilities"] == incremental["probabilities"]


def test_the_house_rule_spares_the_sixteen_conditional_ptc(library):
    (table,) = (each.table for each in library.tables("A7.37"))
    spared = []
    for final, row in enumerate(table.rows[:-1]):
        for column in (title for title, x in zip(table.header, row, strict=True) if x == "PTC"):
            shot = {"fp": column, "drm": final - 7, "roll": "3,4", "iift": True}
            assert ask(library, "ift", **shot)["outcome"] == "ptc"
            if ask(library, "ift", "conditional-ptc", **shot)["outcome"] == "no-effect":
                spared.append(f"{column}/{final}")
    assert " ".join(spared) == (
        "3/7 3½/7 5/8 7/9 10/10 11/10 15/11 19/12 27/14 28/14 29/14 31/15 32/15 33/15 34/15 35/15"
    )


def test_fire_lanes(library):
    lanes = [ask(library, "fire-lane", fp=fp)["lane_fp"] for fp in range(2, 12)]
    assert lanes == [1, 1, 2, 2, 4, 4, 6, 6, 6, 6]
    adjacent = ask(library, "fire-lane", "ffnam", fp=7, adjacent=True, roll="3,3")
    assert (adjacent["column"], adjacent["outcome"]) == ("8", "2mc")


def test_an_overrun(library):
    halftrack = ask(
        library, "overrun", vehicle="afv", mg=4, halftrack=4, terrain="open ground", mp=17
    )
    assert (halftrack["fp"], halftrack["drm"], halftrack["mp_cost"]) == (14, -1, 5)
    dug_in = ask(
        library, "overrun", "ffmo disabled", vehicle="gun", riders=4, ft=24, terrain="foxhole"
    )
    assert (dug_in["fp"], dug_in["drm"]) == (15.5, 3)


@pytest.mark.parametrize(
    ("who", "inputs", "available"),
    [
        ("squad", {"pp": 4}, 3),
        ("squad", {"pp": 4, "double_time": True}, 4),
        ("half-squad,leader", {"pp": 5}, 5),
        ("half-squad,leader", {"pp": 5, "double_time": "mmc"}, 6),
        ("half-squad,leader", {"pp": 5, "double_time": True}, 5),
        ("green,leader", {}, 6),
        ("conscript,leader", {"double_time": True}, 7),
        ("leader", {"leader_pp": 2, "double_time": True}, 6),
        ("squad,wounded-leader", {}, 3),
    ],
)
def test_available_mf(library, who, inputs, available):
    assert ask(library, "move", who=who, path="open", **inputs)["available"] == available


# A unit is its FP, its FP after Casualty Reduction, and a leader's modifier.
UNITS = {
    "4-6-7": (4, 2, None),
    "8-3-8": (8, 3, None),
    "hs:2-4-7": (2, 0, None),
    "9-2": (1, 0, -2),
    "6+1": (1, 0, 1),
}
ODDS = "1/8 1/6 1/4 1/2 1 3/2 2 3 4 6 8 10".split()


def leadership(units):
    return sum(modifier or 0 for _, _, modifier in units) if units[1:] else 0


def after_a_partial_kill(units):
    """Every way that a die for each unit, and one for a wound, can fall."""
    left = Counter()
    for *dice, wound in product(range(1, 7), repeat=len(units) + 1):
        survivors = []
        for die, (fp, half, modifier) in zip(dice, units, strict=True):
            if die < max(dice):
                survivors.append((fp, half, modifier))
            elif half or (modifier is not None and wound < 5):
                survivors.append((half, 0, None) if half else (1, 0, modifier + 1))
        left[tuple(survivors)] += Fraction(1, 6 ** (len(units) + 1))
    return left


def attacked(attackers, targets, drm):
    """The chance of each set of survivors."""
    if not attackers:
        return {targets: 1}
    ratio = Fraction(*(sum(unit[0] for unit in side) for side in (attackers, targets)))
    kill = (
        sum(ratio >= Fraction(each) for each in ODDS) + (ratio > 10) - drm - leadership(attackers)
    )
    left = Counter({x: p * TWO_DICE.get(kill, 0) for x, p in after_a_partial_kill(targets).items()})
    left[()] += sum(chance for roll, chance in TWO_DICE.items() if roll < kill)
    left[targets] += sum(chance for roll, chance in TWO_DICE.items() if roll > kill)
    return left


def fates(attacker, defender, ambush_drm):
    found = {"attacker": Counter(), "defender": Counter()}
    sides = {"attacker": attacker, "defender": defender}
    gaps = icepool.d6 - icepool.d6 + ambush_drm + leadership(attacker) - leadership(defender)
    for gap, ways in gaps.map(lambda x: (x >= 3) - (x <= -3)).items():
        first, second = ("defender", "attacker") if gap > 0 else ("attacker", "defender")
        for hit, p in attacked(sides[first], sides[second], -abs(gap)).items():
            replying = hit if gap else sides[second]
            for struck, q in attacked(replying, sides[first], abs(gap)).items():
                for side, left in ((second, hit), (first, struck)):
                    fate = "intact" if left == sides[side] else "reduced" if left else "eliminated"
                    found[side][fate] += Fraction(ways, 36) * p * q
    return {side: {x: str(p) for x, p in each.items() if p} for side, each in found.items()}


@pytest.mark.parametrize(
    ("attacker", "defender", "drm"),
    [
        ("4-6-7,9-2", "8-3-8,6+1", 0),
        ("9-2", "hs:2-4-7,6+1", -2),
        ("hs:2-4-7,9-2", "4-6-7,hs:2-4-7", 3),
        ("8-3-8,4-6-7", "6+1", 1),
    ],
)
def test_a_round_of_close_combat_against_brute_force(library, attacker, defender, drm):
    sides = {"attacker": attacker, "defender": defender}
    answer = ask(library, "cc-round", ambush="roll", attacker_drm=drm, **sides)
    units = (tuple(UNITS[each] for each in side.split(",")) for side in sides.values())
    assert {side: answer[side] for side in sides} == fates(*units, drm)


@pytest.mark.parametrize(
    ("table", "modifiers", "inputs", "cause"),
    [
        ("ift", "height-advantage", {"fp": 8, "terrain": "woods"}, "do not add"),
        ("ift", "gunshield emplacement", {"fp": 8}, "do not add"),
        ("ift", "height-advantage ffmo", {"fp": 8}, "Open Ground"),
        ("ift", "air-burst", {"fp": 8, "terrain": "woods"}, "takes the place"),
        ("ift", "snap-shot ffnam", {"fp": 8}, "Snap Shot"),
        ("ift", "fortified", {"fp": 8, "terrain": "woods"}, "building"),
        ("ift", "residual-attack", {"fp": 8, "terrain": "wall"}, "hexside"),
        ("fire-group", "", {"firers": "4-6-7,3-8", "range": 2}, "mg:3-8"),
        ("fire-group", "", {"firers": "4-6-7,8-1", "range": 2, "leadership": 0}, "one leader"),
        ("fire-group", "", {"firers": "8-1", "range": 2}, "no FP"),
        ("fire-group", "ffnam", {"firers": "4-6-7", "range": 2, "advancing": True}, "defensive"),
        ("fire-group", "bore-sighted", {"firers": "4-6-7,mg:5-12", "range": 2}, "MG alone"),
        ("fire-lane", "leadership=-1", {"fp": 5}, "leadership"),
        ("cc-round", "", {"attacker": "8-1,9-1", "defender": "4-4-7"}, "one leader"),
        ("bog", "low-ground-pressure high-ground-pressure", {}, "one Ground Pressure"),
        ("bog", "mired", {}, "removal"),
        ("bog", "mud", {"removal": True}, "Bog Check"),
        ("bog", "", {"removal": True, "roll": 7}, "both dice"),
        ("move", "", {"who": "squad,squad", "path": "open"}, "one unit"),
        ("move", "", {"who": "squad", "path": "road+woods"}, "no other terrain"),
        ("move", "", {"who": "wounded-leader", "path": "open", "double_time": True}, "wounded"),
        ("move", "", {"who": "squad", "path": "open,open", "advance": True}, "one hex"),
    ],
)
def test_what_is_impossible_is_refused(library, table, modifiers, inputs, cause):
    with pytest.raises(AslRefError, match=cause):
        ask(library, table, modifiers, **inputs)


def test_every_modifier_has_a_short_name_of_its_own(library):
    for calculator in library.calculators():
        titles = [each.title for each in calculator.modifiers if each.effect != "barred"]
        assert len(set(titles)) == len(titles), calculator.name
        if calculator.entry[0] in "ABDE":
            assert [each for each in titles if len(each) > 28] == [], calculator.name


def test_every_checklist_leads_to_calculators(library):
    names = {each.name for each in library.calculators()}
    for checklist in (each for each in library.entries() if each.kind == "checklist"):
        marked = re.findall(r"\[calc (.*?)\]", " ".join(x.text for x in checklist.blocks))
        assert marked, checklist.id
        assert names.issuperset(marked)
