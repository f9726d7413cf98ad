"""What an answer refuses, what its steps say, what it offers next, and comparisons."""

import json
import re
from fractions import Fraction

import pytest

from asl_ref import AslRefError

CC = "cc --attack 7 --defense 4"


@pytest.fixture
def calc(cli):
    return lambda command: cli("calc", *command.split())


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        (f"{CC} --with leadership=9", "A11.141"),
        ("morale --morale 7 --with mc=-2", "A7.304"),
        ("cc-vehicle --ccv 99", "A11.5"),
        ("ift --fp 8 --terrain -9", "terrain-chart"),
        ("ift --fp 8 --with hindrance=6", "B.10"),
        ("ift-vehicle --fp 8 --with smoke --with hindrance=3", "B.10"),
        ("ift --fp 8 --with advancing-fire,ffmo", "A4.6"),
        ("ift --fp 8 --with advancing-fire,assault-fire=20", "A7.36"),
        ("ift --fp 8 --morale-drm -1", "A10.21"),
        ("ambush --with defender-stealthy,defender-lax", "A11.17"),
        ("heat-of-battle --with elite,inexperienced", "A15.1"),
        (f"{CC} --hth --with gurkha-hth,japanese-hth", "A25.43"),
        ("cc-vehicle --ccv leader --with leadership=-2", "A11.51"),
        ("cc-vehicle --ccv 2 --with leadership=-2", "A11.51"),
        ("cc --attack 1 --defense 4 --with leadership=-2", "A11.141"),
    ],
)
def test_an_impossible_input_is_refused_with_its_rule(calc, command, rule):
    result = calc(command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"({rule})" in result.stderr


@pytest.mark.parametrize(
    ("command", "said", "unsaid"),
    [
        ("ift --fp 8 --with dispersed-smoke --with dispersed-smoke", "DRM +4", ""),
        ("ift --fp 8 --with cx --with cx", "given 2 times", ""),
        ("cc-vehicle --ccv 6 --with leadership=-1", "Nothing is added for him", "adds one"),
        (f"{CC} --with leadership=-1", "counts 1 FP", ""),
        ("ift --fp 8 --roll 3,4", "Result: 1MC", "ower"),
        ("ift --fp 8 --roll 3,3", "the firers cower, to column 6", ""),
        ("ift --fp 8 --terrain woods", "TEM +1", "Bog"),
        ("ift --fp 8 --terrain woods+-1", "As typed: TEM -1", ""),
        ("sniper --target smc --roll 2", "asl-ref calc wound", ""),
        ("sniper --target sniper --roll 1", "SAN lowered", ""),
        ("ambush --rolls 1,5", "DRM of -1, and attacks on it take +1", ""),
        ("heat-of-battle --no-surrender --roll 12", "must charge", "Disrupted"),
        ("ambush --attacker-roll 1", "add --defender-roll N", "Result"),
    ],
)
def test_the_steps_say_what_happened(calc, command, said, unsaid):
    printed = calc(command).stdout
    assert said in printed
    assert not unsaid or unsaid not in printed


@pytest.mark.parametrize(
    ("table", "question", "remedy"),
    [
        ("cc", {"attack": 7}, {"--defense", "N"}),
        ("cc", {"attack": 7, "defense": 4, "modifiers": ["hth"]}, {"cc", "--help"}),
        ("cc", {"attack": 7, "defense": 4, "modifiers": ["leadership"]}, {"with", "leadership=-1"}),
        ("snipre", {}, {"calc"}),
    ],
)
def test_a_cause_names_no_flag_and_its_remedy_is_data(library, table, question, remedy):
    with pytest.raises(AslRefError) as caught:
        library.calculate(table, **question)
    assert "--" not in caught.value.cause
    assert "asl-ref" not in caught.value.cause
    (given,) = caught.value.remedies
    assert remedy <= set(getattr(given, "command", given))


def test_a_result_offers_its_next_roll(library):
    (offer,) = library.calculate("ift", fp=8, morale=7, roll="2,3").next_rolls
    assert offer.command == "asl-ref calc morale --morale 7 --with mc=2"
    answer = library.calculate(offer.table, modifiers=offer.modifiers, **dict(offer.inputs))
    assert answer.probabilities["passed"] == Fraction(1, 6)


def test_a_comparison_holds_each_answer(calc, library):
    found = json.loads(calc("shot --gun 50L --range 8 --hull 11 --vary ammo --json").stdout)
    rows = {row["value"]: row for row in found["rows"]}
    assert (found["vary"], found["success"]) == ("ammo", "A kill")
    assert "lists no 50L" in rows["apds"]["refused"]
    alone = library.calculate("shot", gun="50L", range=8, hull=11, ammo="apcr").probabilities
    assert Fraction(rows["apcr"]["success"]) == alone["burning-wreck"] + alone["eliminated"]


def test_a_comparison_is_a_table_with_bars(calc):
    printed = calc(f"{CC} --vary drm=-1..1").stdout
    assert re.findall(r"(?m)^ +(-?\d) +([\d.]+%) █+", printed) == [
        ("-1", "58.3%"),
        ("0", "41.7%"),
        ("1", "27.8%"),
    ]
    for wrong in ("--vary drm=1..99", "--vary luck", "--vary drm --dice", "--vary attack=0,x"):
        assert calc(f"{CC} {wrong}").exit_code == 2
