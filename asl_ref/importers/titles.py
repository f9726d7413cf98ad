"""Stop a file that would bury a book's rules under the text of other rules."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from asl_ref.citations.ids import RuleId, slug
from asl_ref.errors import AslRefError, Retry
from asl_ref.importers.inputs import InputFile
from asl_ref.library.books import MAX_NAME
from asl_ref.library.entries import Entry

# Fewer titles than this may differ by chance: a new printing renames some rules.
_ENOUGH = 10
_FILLERS = frozenset(["a", "an", "and", "for", "in", "of", "on", "or", "the", "to", "vs"])


def check_titles(
    inputs: Sequence[InputFile], entries: Sequence[Entry], bundled: Sequence[Entry], book: str
) -> None:
    """Raise, with the option that was probably meant, if most titles are not the outline's."""
    known = {entry.id: entry.title for entry in bundled if entry.title}
    titles = {each.id: each.title for each in entries if each.title and RuleId.parse(each.id)}
    compared = [local for local in titles if local in known]
    wrong = [local for local in compared if not _agree(titles[local], known[local])]
    if len(wrong) < _ENOUGH or 2 * len(wrong) <= len(compared):
        return
    if letter := next(_fitting_chapters(titles, known), None):
        meant = Retry(f"import it as chapter {letter}, whose titles they are", "chapter", letter)
    else:
        name = slug(Path(inputs[0].path).stem)[:MAX_NAME].strip("-")
        name = name if name not in ("", book) else "my-book"
        meant = Retry("import it as another game's book", "book", name)
    raise AslRefError(
        f"Nothing was imported: {len(wrong):,} of {len(compared):,} titles in {inputs[0].name} are "
        f'not those of the book {book} ({wrong[0]} is "{known[wrong[0]]}", not '
        f'"{titles[wrong[0]][:60]}").',
        remedies=[meant, Retry("import it as it is", "force")],
    )


def _agree(one: str, other: str) -> bool:
    """Whether two titles share the stem of a word, or one is the other's initials."""
    first, second = ([x for x in slug(each).split("-") if x] for each in (one, other))
    stems = [{word[:5].removesuffix("s") for word in each} - _FILLERS for each in (first, second)]
    return (
        bool(stems[0] & stems[1])
        # A PDF may lose the spaces of a heading.
        or "".join(first) == "".join(second)
        or "".join(word[0] for word in first) in second
        or "".join(word[0] for word in second) in first
    )


def _fitting_chapters(titles: Mapping[str, str], known: Mapping[str, str]) -> Iterator[str]:
    for letter in sorted({local[0] for local in known if RuleId.parse(local)}):
        moved = {letter + local[1:]: title for local, title in titles.items()}
        right = sum(local in known and _agree(moved[local], known[local]) for local in moved)
        if letter.isalpha() and 2 * right > len(titles):
            yield letter
