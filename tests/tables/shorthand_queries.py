"""Queries for the search box: what each must be read as, and random ones made of their words."""

# The query, and the `calc` command that it stands for.
SHORTHAND = {
    "8+2": "ift --fp 8 --drm 2",
    "16 -1 ift": "ift --fp 16 --drm -1",
    "16−1?": "ift --fp 16 --drm -1",
    "8-1 ift": "ift --fp 8 --drm -1",
    "4 down 2": "ift --fp 4 --drm -2",
    "2½ IIFT roll 1,2": "ift --fp 2½ --iift --roll 1,2",
    "8 FP in stone building, 9-1, morale 7": (
        "ift --fp 8 --terrain stone-building --morale 7 --with leadership=-1"
    ),
    "6fp ffnam hindrance 2 shellhole": (
        "ift --fp 6 --terrain shellholes --with ffnam --with hindrance=2"
    ),
    "8 fp vs truck": "ift-vehicle --fp 8",
    "4-6-7 + mg:3-8 9-1 range 3 woods": (
        "fire-group --firers 4-6-7,mg:3-8,9-1 --range 3 --terrain woods"
    ),
    "4-6-7 8-1 vs 4-4-7 cc": "cc-round --attacker 4-6-7,8-1 --defender 4-4-7",
    "cc 6-2-8 vs hs:2-4-7 ambush": "cc-round --attacker 6-2-8 --defender hs:2-4-7 --ambush roll",
    "7 vs 4 cc vs cx": "cc --attack 7 --defense 4 --with vs-cx",
    "75L range 8 vs armor 6": "shot --gun 75L --range 8 --hull 6",
    "88LL to hit range 10": "to-hit --gun 88LL --range 10",
    "2MC morale 7": "morale --morale 7 --with mc=2",
    "rally 7 dm": "rally --morale 7 --with desperation-morale",
    "bog +3 mud": "bog --drm 3 --with mud",
    "squad leader 5 pp open wall+woods": "move --who squad,leader --pp 5 --path open,wall+woods",
}
# Counters, odds, ids, years and key words; and what could be read in two ways.
SEARCHES = [
    *"4-6-7 467 8-1 9-2 10-3 6+1 8-0 3-8 5-12 2-1 3-2 1-4 2+3+5 75L 11.99 A7.7 1944-45 8".split(),
    *["4-6-7 vs 4-4-7", "8-1 leader", "-1 DRM", "8+2 8+2", "8+2 banana", "8 fp woods +1", "ift"],
    *["8 fp hindrance +2", "8 fp smoke +3", "is 8+2 legal", "can a broken unit fire", "", "?"],
    *["Does a 2 in CC create a leader?", "can my broken unit fire", "how many times may a MG fire"],
]
OFFERS = {
    "what do I need to roll to kill a T-34 with a 75L": "shot",
    "my squad fires at a squad in the woods, what happens": "fire-group",
    "what are my odds with two squads firing at a squad in a stone building": "fire-group",
    "what are my chances with 8 fp against a squad in woods": "ift",
    "my 4-6-7 advances into close combat with a 4-4-7, who wins?": "cc-round",
    "what are the odds in close combat against a tank": "cc-vehicle",
    "what do I need to roll to rally a DM squad": "rally",
    "how much residual does 12 FP leave": "residual",
    "what are the odds of bogging in woods": "bog",
    "can my squad with 4 PP move through woods and a building": "move",
    "how to calculate OVR firepower": "overrun",
}


def random_query(chance):
    """A known query with some words added, dropped, or changed."""
    known = [*SHORTHAND, *SHORTHAND, *SEARCHES, *OFFERS]
    words = chance.choice(known).split()
    for _ in range(chance.choice([0, 1, 1, 2])):
        other = chance.choice(chance.choice(known).split() or ["٣", "İ", "😀", "\ufeff", "(", "\\"])
        place = chance.randint(0, len(words))
        words[place : place + chance.randint(0, 1)] = [other][: chance.randint(0, 3)]
    text = chance.choice([" ", " ", " ", ", ", "  "]).join(words)
    digit = str(chance.randint(0, 9))
    return text.replace(chance.choice("12478"), digit, 1) if chance.random() < 0.4 else text
