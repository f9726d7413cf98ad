"""Name each entry so that it can be told from its namesakes."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from asl_ref.library.entries import Entry

_STEP_TITLE = "Advanced Sequence of Play"
# An opening is as short as tells it from the others, from the first length to the second.
_SHORTEST_OPENING, _LONGEST_OPENING = 40, 100


def trail_of(
    local: str, entries: Mapping[str, Entry], parents: Mapping[str, str | None]
) -> tuple[str, ...]:
    """The titles from the chapter down to the entry's own."""
    titles = [_STEP_TITLE] if entries[local].kind == "step" else []
    above: str | None = local
    while above:
        titles.insert(entries[local].kind == "step", entries[above].title)
        above = parents[above]
    return tuple(filter(None, titles))


def labels_of(
    trails: Mapping[str, tuple[str, ...]],
    entries: Mapping[str, Entry],
    parents: Mapping[str, str | None],
) -> dict[str, str]:
    """For each entry, the shortest end of its trail that no other titled entry shares."""
    ends = Counter(
        trail[start:]
        for local, trail in trails.items()
        if entries[local].title
        for start in range(len(trail))
    )
    labels: dict[str, str] = {}
    # Parents come before their children.
    for local, trail in trails.items():
        entry, parent = entries[local], parents[local]
        if not entry.title:
            above = labels.get(parent, "") if parent else " › ".join(trail)
            own = "Example" if entry.kind == "example" else ""
            labels[local] = " › ".join(filter(None, [above, own]))
            continue
        # A chapter's title says little, so only a section or an introductory rule takes it.
        longest = len(trail) - (len(trail) > 2 and bool(entry.chapter))
        length = next((n for n in range(1, longest) if ends[trail[-n:]] == 1), longest)
        labels[local] = " › ".join(trail[-length:])
    return labels


def openings_of(texts: Mapping[str, str], labels: Mapping[str, str]) -> dict[str, str]:
    """The first words of each untitled rule's text, enough to tell it from those of its label.

    >>> openings_of({"B30.1": "A pillbox is a Fortification."}, {"B30.1": "Pillboxes"})
    {'B30.1': 'A pillbox is a Fortification'}
    """
    namesakes: dict[str, list[str]] = defaultdict(list)
    for local in texts:
        namesakes[labels[local]].append(local)
    openings = {}
    for waiting in namesakes.values():
        for length in range(_SHORTEST_OPENING, _LONGEST_OPENING + 1, 10):
            tried = {local: _opening(texts[local], length) for local in waiting}
            openings.update(tried)
            counts = Counter(tried.values())
            waiting = [local for local in waiting if counts[tried[local]] > 1]
    return openings


def _opening(text: str, length: int) -> str:
    words = " ".join(text[: 2 * length].split())
    if len(words) <= length:
        return words.rstrip(".")
    return words[: length + 1].rsplit(" ", 1)[0].rstrip(".,;:(") + "…"
