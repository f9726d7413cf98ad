"""To Hit, To Kill and the whole shot: against icepool, and Case by Case."""

from fractions import Fraction
from functools import cache

import icepool
import pytest

from asl_ref import AslRefError

D6 = icepool.d6
BEST_FIRST = "burning-wreck eliminated shock immobilized possible-shock no-effect dud".split()


def killed(number, place, roll):
    """C7.7, for AP."""
    if roll == 12:
        return "dud"
    if roll < number:
        return "burning-wreck" if 2 * roll <= number else "eliminated"
    equal = "shock" if place == "turret" else "immobilized"
    return {0: equal, 1: "possible-shock"}.get(roll - number, "no-effect")


def shot_at_a_vehicle(to_hit, drm, basic, armor, *, hull_down, motion, small):
    """The same rules, written apart from the corpus. `armor` is by place, less Case D."""

    @cache
    def kill(place, doubled=False):
        number = basic * (1 + doubled) - armor[place]
        return (2 @ D6).map(lambda roll: killed(number, place, roll))

    def better(colored, white, other):
        first = killed(basic - armor["hull"], "hull", colored + white)
        place = "turret" if colored < white else "hull"
        return min(first, killed(basic - armor[place], place, other), key=BEST_FIRST.index)

    twice = icepool.map(better, D6, D6, 2 @ D6) if small and not hull_down else None

    def fire(colored, white, die):
        final = colored + white + drm + motion * min(colored, white)
        place, exposed = "turret" if colored < white else "hull", ["hull", "turret"][hull_down]
        if colored + white == 2:
            if final < to_hit or die == 1:
                return kill(exposed, True)
            place = exposed if final == to_hit else {2: "turret", 3: "hull"}.get(die)
        elif final > to_hit:
            return "miss"
        if not place or (hull_down and place == "hull"):
            return "miss"
        return twice if twice is not None and colored == white and final <= to_hit else kill(place)

    return icepool.map(fire, D6, D6, D6)


@pytest.mark.parametrize(
    ("gun", "hexes", "to_hit", "basic", "by_range"),
    [("75L", 8, 9, 17, 0), ("37L", 2, 10, 9, 1), ("50L", 25, 5, 13, -2)],
)
@pytest.mark.parametrize(("hull_down", "motion"), [(False, False), (True, False), (False, True)])
def test_a_shot_agrees_with_icepool(
    library, gun, hexes, to_hit, basic, by_range, hull_down, motion
):
    armor, how = (
        {"hull": 6 - by_range, "turret": 4 - by_range},
        {"hull_down": hull_down, "motion": motion},
    )
    for drm in (-2, 1, to_hit - 3, to_hit - 2, to_hit - 1):
        die = shot_at_a_vehicle(to_hit, drm, basic, armor, small=gun == "37L", **how)
        expected = {x: Fraction(count, die.denominator()) for x, count in die.items() if count}
        answer = library.calculate(
            "shot", gun=gun, range=hexes, hull=6, turret="inferior", drm=drm, **how
        )
        assert answer.probabilities == expected, drm


def ask(library, command):
    """`to-hit range=3 mortar + case-a`: by default a 75L at 5 hexes."""
    asked, _, modifiers = command.partition(" + ")
    table, *words = asked.split()
    inputs = {key: value or True for key, _, value in (each.partition("=") for each in words)}
    inputs = {"gun": "75L", "range": 5} | inputs
    return library.calculate(table, modifiers=modifiers.split(), **inputs).to_json()


@pytest.mark.parametrize(
    ("command", "drm"),
    [
        ("+ a", 1),
        ("mount=st + case-a=3", 4),
        ("mount=nt close_terrain + outside-ca=2", 8),
        ("close_terrain + b", 3),
        ("stabilized + c", 3),
        ("+ c1", 5),
        ("mount=nt + c2", 7),
        ("stabilized + c4", 4),
        ("gun=PSK range=2 + c3 backblast", 4),
        ("+ d=2 i", 5),
        ("range=0 close_terrain + e", 4),
        ("+ f h=2", 6),
        ("+ g", 5),
        ("range=1 + j l", 0),
        ("range=2 + j1 l", 2),
        ("+ j2 k m", 4),
        ("target=infantry + j3 j4 n=2", -4),
        ("target=infantry + o p=1 q=1 r=2", 2),
    ],
)
def test_the_cases(library, command, drm):
    assert ask(library, f"to-hit {command}")["values"]["drm"] == str(drm)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("to-hit range=8 + captured", {"number": 8}),
        ("to-hit gun=57L range=61", {"number": -2}),
        ("to-hit rof=2 roll=2,6", {"rof_kept": True}),
        ("to-hit rof=2 roll=3,1", {"rof_kept": False}),
        ("to-hit rof=2 roll=2,3 mount=nt-gun + a", {"rof_kept": False}),
        ("to-hit rof=2 roll=1,3 target=area", {"rof_kept": False}),
        ("to-hit rof=2 roll=1,3 target=area mortar", {"rof_kept": True}),
        ("to-hit rof=2 roll=1,3 + pinned", {"rof_kept": False}),
        ("to-hit breakdown=11 roll=5,5", {"weapon": "working"}),
        ("to-hit breakdown=11 roll=6,5 drm=-1", {"weapon": "malfunction", "outcome": "hull-hit"}),
        ("to-hit roll=5,5 + f", {"weapon": "malfunction"}),
        ("to-hit roll=6,6 + f", {"weapon": "lost"}),
        ("to-hit breakdown=11 breakdown_kind=circled roll=6,5", {"weapon": "low-ammo"}),
        ("to-hit breakdown=11 breakdown_kind=circled roll=6,6", {"weapon": "malfunction"}),
        ("to-hit breakdown=11 breakdown_kind=low-ammo roll=5,5", {"weapon": "malfunction"}),
        ("to-hit breakdown=11 breakdown_kind=low-ammo roll=6,5", {"weapon": "lost"}),
        ("to-hit gun=BAZ43 range=1 roll=5,5", {"weapon": "lost"}),
        ("to-hit gun=PF range=0 drm=-2 roll=6,6", {"outcome": "miss"}),
        ("to-hit gun=37L roll=1,1 drm=8 die=4", {"outcome": "multiple-hits"}),
        ("to-hit ammo=apcr depletion=5 elite roll=3,3", {"outcome": "hull-hit"}),
        ("to-hit roll=1,1 drm=9", {"needs": "die"}),
        (
            "to-kill gun=PSK range=2 hull=18 facing=side schuerzen roll=3,4",
            {"outcome": "no-effect"},
        ),
        ("to-kill gun=20L aerial open_topped worst_armor=3", {"number": 7}),
        ("to-kill gun=37L range=61 hull=1", {"outcome": "no-effect"}),
        ("to-kill gun=75 nationality=grant hull=0", {"number": 13}),
        ("to-kill hull=8 red_cs roll=5", {"outcome": "burning-wreck"}),
        ("to-kill gun=12.7 hull=1 roll=5", {"outcome": "stun"}),
        ("shot hull=11 deliberate roll=1,1", {"outcome": "immobilized"}),
        ("shot hull=11 deliberate roll=1,2", {"outcome": "no-effect"}),
        ("shot hull=11 roll=6,6 effect_roll=2", {"outcome": "miss"}),
        ("shot hull=11 roll=3,2", {"needs": "effect_roll"}),
        (
            "shot hull=26 underbelly worst_armor=3 roll=1,2 effect_roll=7",
            {"outcome": "burning-wreck"},
        ),
        ("shot target=infantry ammo=heat roll=3,4", {"column": "8"}),
        ("shot target=infantry gun=PF range=1 roll=3,4", {"column": "16"}),
        ("shot target=infantry iift roll=3,4", {"column": "14"}),
        ("shot target=infantry ammo=heat iift roll=3,4", {"column": "8"}),
        ("shot target=area marsh roll=3,4", {"column": "2"}),
        ("shot target=infantry roll=1,1 die=1 effect_roll=7 + q=3", {"outcome": "1kia"}),
        ("shot target=infantry gun=37L roll=2,2 effect_roll=9 second_roll=2", {"outcome": "k-2"}),
    ],
)
def test_what_the_dice_decide(library, command, expected):
    assert expected.items() <= ask(library, command).items()


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("to-hit + b c", "C5.3"),
        ("to-hit + c1 c2", "C5.32"),
        ("to-hit + f d", "C5.63"),
        ("to-hit + g n", "C5.71"),
        ("to-hit range=7 + g", "C5.7"),
        ("to-hit + j j1", "C6.16"),
        ("to-hit + m n", "C6.4"),
        ("to-hit + l", "C6.3"),
        ("to-hit range=1 + l c4", "C6.3"),
        ("to-hit hull_down + q=1", "D4.2"),
        ("to-hit target=area + q=1", "C3.331"),
        ("to-hit target=area ammo=ap", "C3.33"),
        ("to-hit gun=PF range=4", "C13.33"),
        ("to-hit gun=PIAT range=1 + backblast", "C5.34"),
        ("to-hit gun=PSK range=1 + n", "C6.5"),
        ("to-hit roll=7", "C3.3"),
        ("to-kill hull=5", "D1.6"),
        ("to-kill gun=77 hull=4", "C7.3"),
        ("to-kill gun=MG unarmored", "A9.6"),
        ("shot roll=6,6", "C7.11"),
    ],
)
def test_an_impossible_shot_is_refused_with_its_rule(library, command, rule):
    with pytest.raises(AslRefError, match=rf"\({rule}\)"):
        ask(library, command)


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("to-hit gun=57L range=61", "Disputed"),
        ("to-kill gun=37L range=61 hull=1", "inferred"),
        ("to-kill location=underbelly worst_armor=6", "Unconfirmed"),
        ("shot hull=8 roll=3,2 effect_roll=9", "takes a TC"),
        ("to-hit roll=6,5 + n", "Case N at -2"),
    ],
)
def test_the_steps_say_what_is_in_doubt_and_what_follows(library, command, said):
    assert said in " ".join(step["text"] for step in ask(library, command)["steps"])
