"""From an id or a range as a person types it to the entries that it names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from asl_ref.citations.ids import (
    DEFAULT_BOOK,
    STEP_PREFIX,
    RuleId,
    full_id,
    numbered_id,
    slug,
    split_book,
)
from asl_ref.errors import NotFoundError, Run, either, listed
from asl_ref.library.addresses import is_item_id, item_id
from asl_ref.library.entries import BUNDLED
from asl_ref.library.linked import LinkedEntry, breadcrumb_under
from asl_ref.library.snapshot import Snapshot

_LONGEST_ID = 200
_ITEM = re.compile(r"(?P<source>[A-Za-z0-9-]+)/(?P<local>[\w.-]+)")


def normalized(typed: str, book: str = DEFAULT_BOOK) -> str:
    """The full id that a text spells, whether or not the library has it.

    >>> normalized("a 11.19"), normalized("OVR Flowchart")
    ('A11.19', 'ovr-flowchart')
    """
    text = " ".join(typed[:_LONGEST_ID].split()).strip("()[],;?!").removesuffix(".")
    if item := _ITEM.fullmatch(text):
        return item_id(item["source"], item["local"]).lower()
    prefix, colon, rest = text.partition(":")
    if colon:
        book, text = prefix.strip().lower(), rest.strip()
    tidied = re.sub(r"^([A-Za-z])(?: (?=[0-9])|\.(?=[0-9]+\.[0-9]))", r"\1", text)
    tidied = re.sub(r"(?i)^chapter (?=[a-z]$)", "", tidied)
    return full_id(book, numbered_id(tidied) or slug(text))


def typed_range(snapshot: Snapshot, typed: str, book: str = DEFAULT_BOOK) -> list[str]:
    """The known ids that a range such as `A7.35-.353` covers; none for any other text."""
    prefix, colon, rest = typed.strip().partition(":")
    book, local = (prefix.lower(), rest) if colon else (book, prefix)
    if book not in snapshot.books or not re.search(r"[0-9].*[-‐-—].*[0-9]", local[:_LONGEST_ID]):
        return []
    from asl_ref.citations.scanner import scan

    outline = snapshot.outline(book)
    text = f"rule {local}"
    references = scan(text, outline)
    if len(references) != 1:
        return []
    start, end, first, last = references[0]
    if not last or text[start:end] != local:
        return []
    return [full_id(book, covered) for covered in outline.between(first, last)]


def same_number(snapshot: Snapshot, number: str) -> list[str]:
    """Every rule that a bare number could mean: `11.19` in each chapter, and in each book."""
    candidates = []
    for book in snapshot.books:
        letters = ["", *sorted(snapshot.outline(book).chapters), STEP_PREFIX]
        candidates += [normalized(letter + number, book) for letter in letters]
    return [entry_id for entry_id in dict.fromkeys(candidates) if snapshot.get(entry_id)]


def suggestions(snapshot: Snapshot, entry_id: str) -> list[str]:
    """The ids nearest to one that the library lacks."""
    book, local = split_book(entry_id)
    if book not in snapshot.books or is_item_id(entry_id):
        return []
    outline, rule = snapshot.outline(book), RuleId.parse(local)
    if rule and not rule.chapter and (elsewhere := same_number(snapshot, local)):
        return elsewhere
    nearest = outline.nearest(local)
    if not rule and not nearest:
        from rapidfuzz import fuzz, process

        close = process.extract(local, outline.ids, scorer=fuzz.ratio, score_cutoff=70, limit=3)
        named = [known for known in outline.ids if len(local) > 2 and local in known.lower()]
        nearest = list(dict.fromkeys(named[:3] + [known for known, _, _ in close]))[:3]
    return [full_id(book, known) for known in nearest]


def find(snapshot: Snapshot, typed: str) -> LinkedEntry:
    """The entry that an id names. If there is none, the error suggests the nearest."""
    entry_id = normalized(typed)
    if entry := snapshot.get(entry_id) or _known_by_rulings(snapshot, entry_id):
        return entry
    if is_item_id(entry_id):
        # The title of a named entry may have a slash too.
        if entry := snapshot.get(slug(entry_id)):
            return entry
        raise _no_item(snapshot, entry_id)
    raise _no_entry(snapshot, entry_id, typed)


def _no_entry(snapshot: Snapshot, entry_id: str, typed: str) -> NotFoundError:
    book, local = split_book(entry_id)
    shown = entry_id if numbered_id(local) else repr(typed.strip()[:_LONGEST_ID])
    message = [f"There is no {shown} in the library."]
    rule = RuleId.parse(local)
    if book not in snapshot.books:
        message.append(f"Its books are: {', '.join(snapshot.books)}.")
    elif rule and rule.chapter and not snapshot.outline(book).is_mistake(local):
        message.append(f"Chapter {rule.chapter} is known only in part, so the rule may exist.")
    if citing := snapshot.cited_by(entry_id) + snapshot.attached(entry_id):
        message.append(f"It is cited by {listed(citing)}.")
    if nearest := suggestions(snapshot, entry_id):
        return NotFoundError(" ".join([*message, f"Did you mean {either(nearest)}?"]), nearest)
    return NotFoundError(" ".join(message), remedies=[Run("search by words", ("search", "WORDS"))])


def _known_by_rulings(snapshot: Snapshot, entry_id: str) -> LinkedEntry | None:
    """A rule that the library lacks, but that may well exist, and that the user has items on."""
    attached = snapshot.attached(entry_id)
    book, local = split_book(entry_id)
    if not attached or snapshot.outline(book).is_mistake(local):
        return None
    rule, parent = RuleId.parse(local), snapshot.outline(book).parent(local)
    above = snapshot[full_id(book, parent)] if parent else None
    return replace(
        snapshot[attached[0]],
        id=entry_id,
        kind=rule.kind if rule else "rule",
        rule=entry_id,
        chapter=above.chapter if above else None,
        title=above.title if above else "",
        untitled=True,
        label=above.label if above else "",
        breadcrumb=breadcrumb_under(above),
        blocks=(),
        origin=BUNDLED,
        edition=None,
        page=None,
        pdf_page=None,
        parent=above.id if above else None,
        cites=(),
        cited_by=snapshot.cited_by(entry_id),
        attached=attached,
        obsolete=False,
    )


def _no_item(snapshot: Snapshot, entry_id: str) -> NotFoundError:
    name = entry_id.partition("/")[0]
    known = any(source.name == name for source in snapshot.sources)
    remedy = Run("see what there is", ("list", "--source", name) if known else ("sources",))
    return NotFoundError(f"There is no {entry_id} in the library.", remedies=[remedy])


def descendants(snapshot: Snapshot, entry: LinkedEntry) -> Iterator[LinkedEntry]:
    """All that stands under an entry, in the book's order."""
    for child in map(snapshot.__getitem__, entry.sub_rules):
        yield child
        yield from descendants(snapshot, child)


def passage(snapshot: Snapshot, typed: str) -> list[LinkedEntry]:
    """What there is to read under an id: one entry, a whole section, or all of a range."""
    covered = [snapshot[entry_id] for entry_id in typed_range(snapshot, typed)]
    if not covered:
        first = find(snapshot, typed)
        return [first, *descendants(snapshot, first)] if first.kind == "section" else [first]
    whole_sections = all(entry.kind == "section" for entry in covered)
    entries = []
    for entry in covered:
        entries.append(entry)
        if whole_sections:
            entries += descendants(snapshot, entry)
        else:
            children = map(snapshot.__getitem__, entry.sub_rules)
            entries += [child for child in children if child.kind == "example"]
    return entries
