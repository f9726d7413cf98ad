"""The worked cases, through the command line, and the odds against an independent dice library."""

import random
from contextlib import nullcontext, suppress
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asl_ref.cli import calculating
from asl_ref.tables.interpreter import dice
from asl_ref.tables.interpreter.refusals import Refusal
from tests.tables.questions import random_question, worked_cases

D6 = icepool.d6


def test_every_case(cli_json, library, monkeypatch):
    # One library serves every command, so that each calculator is compiled once.
    monkeypatch.setattr(calculating, "open_library", lambda **_: nullcontext(library))
    cases, wrong, cited = worked_cases(), [], set()
    for case in cases:
        options = []
        for key, value in case["input"].items():
            if value is not False:
                options += [f"--{key}", *([] if value is True else [value])]
        answer = cli_json("calc", case["table"], *options)
        cited |= {step["rule"] for step in answer["steps"]}
        if {key: answer.get(key) for key in case["expect"]} != case["expect"]:
            wrong.append((case, answer))
    assert len(cases) > 260
    assert wrong == []
    assert {library.get(rule).id for rule in cited} == cited


def odds(die):
    return {each: Fraction(count, die.denominator()) for each, count in die.items() if count}


@pytest.mark.parametrize("drm", range(-4, 6))
def test_close_combat(library, drm):
    def result(roll):
        final = roll + drm
        return "eliminated" if final < 6 else "casualty-reduction" if final == 6 else "no-effect"

    answer = library.calculate("cc", attack=7, defense=4, drm=drm)
    assert answer.probabilities == odds((2 @ D6).map(result))


@pytest.mark.parametrize("ccv", range(1, 8))
@pytest.mark.parametrize("drm", [-3, 0, 2, 5])
def test_against_a_vehicle(library, ccv, drm):
    names = ["burning-wreck", "eliminated", "immobilized", "no-effect"]

    def result(roll, extra):
        final = roll + drm
        normal = 0 if 2 * final <= ccv else 1 if final < ccv else 2 if final == ccv else 3
        return names[min(normal, extra - 1) if roll == 2 else normal]

    answer = library.calculate("cc-vehicle", ccv=ccv, drm=drm)
    assert answer.probabilities == odds(icepool.map(result, 2 @ D6, D6))


@pytest.mark.parametrize("night", [False, True])
@pytest.mark.parametrize("drm", range(-3, 4))
def test_ambush(library, night, drm):
    def result(gap):
        if gap <= night - 3:
            return "attacker-ambushes"
        return "defender-ambushes" if gap >= 3 else "no-ambush"

    answer = library.calculate("ambush", attacker_drm=drm, night=night)
    assert answer.probabilities == odds((D6 + drm - D6).map(result))


@pytest.mark.parametrize("morale", [5, 7, 8])
def test_what_fire_does_to_a_squad(library, morale):
    # Columns 8 and 6, from a Final DR of 2 on.
    columns = {False: "1KIA K/2 2MC 2MC 1MC 1MC 0MC PTC", True: "1KIA K/2 2MC 1MC 1MC 0MC PTC"}

    def fate(red, white, check):
        cell = [*columns[red == white].split(), *"-----"][red + white - 2]
        if cell in ("-", "PTC"):
            return "pinned" if cell == "PTC" and check > morale else "unharmed"
        if not cell.endswith("MC"):
            return "eliminated" if cell.endswith("KIA") or check == 12 else "reduced"
        final = check + int(cell[0])
        if check == 12:
            return "reduced"
        return "broken" if final > morale else "pinned" if final == morale else "unharmed"

    effects = library.calculate("ift", fp=8, morale=morale).effects
    assert {x.outcome: x.probability for x in effects} == odds(icepool.map(fate, D6, D6, 2 @ D6))


def sums_of_chances(library):
    """For random questions to every calculator, the sum of each set of odds in the answer."""
    chance = random.Random(3)
    for calculator in library.calculators() * 12:
        inputs, modifiers = random_question(calculator, chance)
        with suppress(Refusal):
            answer = library.calculate(calculator.name, modifiers=modifiers, **inputs)
            for each in filter(None, [answer.odds, *(each.odds for each in answer.chances)]):
                yield sum(odds.probability for odds in each)


def test_chances_sum_to_one(library):
    sums = list(sums_of_chances(library))
    assert len(sums) > 100
    assert set(sums) == {1}


def test_a_path_that_is_lost_shows_in_that_sum(library, monkeypatch):
    possible = dice.possible_rolls
    monkeypatch.setattr(
        dice, "possible_rolls", lambda *given: possible(*given)[1:] or possible(*given)
    )
    assert min(sums_of_chances(library)) < 1


STRENGTH = st.fractions(Fraction(1, 4), 50, max_denominator=4)


@settings(max_examples=40)
@given(fp=STRENGTH, more=STRENGTH, drm=st.integers(-5, 9), lower=st.integers(0, 3))
def test_more_firepower_or_a_lower_drm_never_hurts(library, fp, more, drm, lower):
    def chances(fp, drm):
        combat = library.calculate("cc", attack=fp, defense=4, drm=drm).probabilities
        fire = library.calculate("ift", fp=fp, drm=drm, morale=7)
        fates = {each.outcome: each.probability for each in fire.effects}
        return [
            combat.get("eliminated", 0),
            -combat.get("no-effect", 0),
            -fire.probabilities.get("no-effect", 0),
            fates.get("eliminated", 0),
            fates.get("eliminated", 0) + fates.get("reduced", 0) + fates.get("broken", 0),
        ]

    for better in (chances(fp + more, drm), chances(fp, drm - lower)):
        assert all(new >= old for new, old in zip(better, chances(fp, drm), strict=True))
