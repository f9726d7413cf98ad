"""Name each entry so that it can be told from its namesakes."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from asl_ref.library.entries import Entry

# An opening is as short as tells it from the others, from the first length to the second.
_SHORTEST_OPENING, _LONGEST_OPENING = 40, 100


def trail_of(
    local: str, entries: Mapping[str, Entry], parents: Mapping[str, str | None], steps_title: str
) -> tuple[str, ...]:
    """The titles from the chapter down to the entry's own. A step's start with `steps_title`."""
    titles = []
    above: str | None = local
    while above:
        titles.append(entries[above].title)
        above = parents[above]
    if entries[local].kind == "step":
        titles.append(steps_title)
    return tuple(title for title in reversed(titles) if title)


def labels_of(
    trails: Mapping[str, tuple[str, ...]],
    entries: Mapping[str, Entry],
    parents: Mapping[str, str | None],
) -> dict[str, str]:
    """For each entry, the shortest end of its trail that no other titled entry shares.

    Many rules are titled "TEM", so one gets the label "Buildings › TEM".
    """
    trail_ends = Counter(
        trail[start:]
        for local, trail in trails.items()
        if entries[local].title
        for start in range(len(trail))
    )
    labels: dict[str, str] = {}
    # Parents come before their children.
    for local, trail in trails.items():
        entry, parent = entries[local], parents[local]
        if entry.title:
            labels[local] = " › ".join(_shortest_unique_end(trail, entry, trail_ends))
        else:
            above = labels.get(parent, "") if parent else " › ".join(trail)
            name = "Example" if entry.kind == "example" else ""
            labels[local] = " › ".join(filter(None, [above, name]))
    return labels


def _shortest_unique_end(
    trail: tuple[str, ...], entry: Entry, trail_ends: Counter[tuple[str, ...]]
) -> tuple[str, ...]:
    # A chapter's title says little, so only a section or an introductory rule takes it.
    longest = trail[1:] if len(trail) > 2 and entry.chapter else trail
    for length in range(1, len(longest)):
        if trail_ends[trail[-length:]] == 1:
            return trail[-length:]
    return longest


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
