"""Inputs that change each other's effect, in every calculator where they can meet."""

import pytest

from asl_ref import AslRefError

USUAL_INPUTS = {
    "ift": {"fp": 8},
    "fire-group": {"firers": "4-6-7", "range": 2},
    "fire-lane": {"fp": 7},
    "overrun": {"vehicle": "gun", "mg": 6},
    "area-hit": {"caliber": 150},
}


def ask(library, command):
    """`ift terrain=woods + snap-shot`; ordnance is by default a 75 at 5 hexes."""
    asked, _, modifiers = command.partition(" + ")
    table, *words = asked.split()
    inputs = {key: value or True for key, _, value in (each.partition("=") for each in words)}
    inputs = USUAL_INPUTS.get(table, {"gun": "75", "range": 5}) | inputs
    return library.calculate(table, modifiers=modifiers.split(), **inputs).to_json()


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("fire-group + concealed-target", {"fp": 2}),
        ("fire-group + concealed-target pillbox=3", {"fp": 4, "column": "4"}),
        ("fire-group area=1 + concealed-target pinned pillbox=3", {"fp": 1}),
        ("fire-group firers=mg:8-20,8-0 range=17 + concealed-target pillbox=3", {"fp": 4}),
        ("ift + vs-concealed", {"column": "4"}),
        ("ift + concealed-target=2", {"column": "2"}),
        ("ift + concealed-target pillbox=3", {"column": "8"}),
        ("ift + area-fire pillbox=3", {"column": "4"}),
        ("ift fp=5 + concealed-target pillbox=3 advancing-fire assault-fire", {"column": "4"}),
        ("fire-group terrain=woods + snap-shot", {"fp": 2, "drm": 0}),
        ("overrun terrain=woods", {"drm": 1}),
        ("overrun terrain=shellholes + ffmo", {"drm": 0}),
        ("area-hit critical roll=4,5", {"outcome": "eliminated"}),
        ("to-hit rof=3 roll=2,3 + captured", {"rof_kept": True}),
        ("to-hit rof=3 roll=2,3 + captured=2", {"rof_kept": False}),
        ("to-hit breakdown=12 roll=4,4 + captured", {"weapon": "working"}),
        ("to-hit breakdown=12 roll=4,4 + captured=2", {"weapon": "malfunction"}),
        ("to-hit target=infantry + motion-firer ffnam", {"number": 8}),
        ("shot gun=37L hull=11 worst_armor=8 roll=2,1 + case-g", {"outcome": "immobilized"}),
        ("to-kill gun=PF range=3 hull=8", {"number": 23}),
    ],
)
def test_the_result(library, command, expected):
    assert expected.items() <= ask(library, command).items()


@pytest.mark.parametrize(
    ("command", "drm"),
    [
        ("ift terrain=stone-building + snap-shot", 0),
        ("ift terrain=stone-building + snap-shot fortified", 0),
        ("ift terrain=wall + snap-shot", 2),
        ("ift terrain=stone-rubble + snap-shot", 3),
        ("ift + snap-shot height-advantage", 1),
        ("area-hit critical", -3),
        ("area-hit critical caliber=120", -1),
        ("area-hit critical caliber=100", 0),
        ("area-hit", 0),
    ],
)
def test_the_drm(library, command, drm):
    assert ask(library, command)["values"]["drm"] == str(drm)


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("to-hit target=infantry hull_down", "D4.2"),
        ("ift + snap-shot oba", "A8.15"),
        ("overrun terrain=woods + ffmo", "D7.15"),
        ("overrun terrain=grain + ffmo", "D7.15"),
        ("shot target=area tem=1 + ffmo", "A4.6"),
        ("to-hit target=infantry + advancing-fire ffmo", "C6.1"),
        ("to-hit target=infantry + bounding-fire ffnam", "C6.1"),
        ("shot hull=6 + advancing-fire moving-limited-aim", "C6.1"),
        ("to-hit gun=PSK range=2 + latw-advancing-fire moving-restricted-aim", "C6.1"),
        ("shot gun=37L range=3 hull=11 worst_armor=11 + case-g", "C5.7"),
        ("shot gun=37L range=3 worst_armor=11 deliberate", "C5.7"),
        ("to-kill gun=PF range=9 hull=8", "C13.33"),
        ("to-kill gun=PIAT range=4 hull=8", "C13.6"),
        ("to-kill gun=ATR range=13 hull=1", "C13.22"),
    ],
)
def test_what_cannot_be_is_refused_with_its_rule(library, command, rule):
    with pytest.raises(AslRefError, match=rf"\({rule}\)"):
        ask(library, command)


@pytest.mark.parametrize(
    ("command", "said", "unsaid"),
    [
        ("ift terrain=woods drm=-1", "As typed: DRM -1", "As typed: TEM"),
        ("ift terrain=2 drm=-1", "As typed: TEM +2", ""),
        ("fire-group firers=4-6-7,8-1 drm=1", "As typed: DRM +1", ""),
        ("fire-lane terrain=woods drm=-1", "As typed: DRM -1", ""),
        ("overrun terrain=1 drm=-1", "As typed: TEM +1", ""),
        ("to-hit drm=1 range=2 + point-blank", "As typed: DRM +1", ""),
        ("to-hit gun=50L ammo=apcr depletion=5 roll=6,6", "counts as having fired", "resolved"),
        ("shot gun=50L hull=6 ammo=apcr depletion=5 roll=6,6", "having fired", "may fire"),
        ("to-hit gun=50L ammo=apcr depletion=5 roll=3,3", "may fire another kind", ""),
        ("to-hit roll=6,6", "still resolved", ""),
        ("shot range=0 hull=6", "Case E, for a target in the same hex", ""),
        ("to-hit gun=PF range=0", "TH# 10", "Case E"),
        ("to-kill gun=76L nationality=russian hull=6", "AP from the 76L (Russian)", ""),
        ("fire-group + pinned", "Pinned: FP ×½", "halvings"),
        ("overrun + disabled concealed-target", "Concealed target: FP ×½", "share"),
    ],
)
def test_the_steps(library, command, said, unsaid):
    steps = " ".join(step["text"] for step in ask(library, command)["steps"])
    assert said in steps
    assert not unsaid or unsaid not in steps
