"""Stop a file that would bury a book's rules under the text of other rules."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from asl_ref.citations.ids import RuleId, slug
from asl_ref.errors import AslRefError, Retry
from asl_ref.importers.inputs import InputFile
from asl_ref.library.books import MAX_NAME
from asl_ref.library.entries import Entry

# Fewer titles than this may differ by chance: a new printing renames some rules.
_FEWEST_WRONG = 10
_MINOR_WORDS = frozenset(["a", "an", "and", "for", "in", "of", "on", "or", "the", "to", "vs"])


def check_titles(
    inputs: Sequence[InputFile], entries: Sequence[Entry], bundled: Sequence[Entry], book: str
) -> None:
    """Raise, with the option that was probably meant, if most titles are not the outline's."""
    known = {entry.id: entry.title for entry in bundled if entry.title}
    titles = {entry.id: entry.title for entry in entries if entry.title and RuleId.parse(entry.id)}
    compared = [rule for rule in titles if rule in known]
    wrong = [rule for rule in compared if not _agree(titles[rule], known[rule])]
    if len(wrong) < _FEWEST_WRONG or 2 * len(wrong) <= len(compared):
        return
    if letter := _chapter_with_titles(titles, known):
        remedy = Retry(f"import it as chapter {letter}, whose titles they are", "chapter", letter)
    else:
        name = slug(Path(inputs[0].path).stem)[:MAX_NAME].strip("-")
        if name in ("", book):
            name = "my-book"
        remedy = Retry("import it as another game's book", "book", name)
    raise AslRefError(
        f"Nothing was imported: {len(wrong):,} of {len(compared):,} titles in {inputs[0].name} are "
        f'not those of the book {book} ({wrong[0]} is "{known[wrong[0]]}", not '
        f'"{titles[wrong[0]][:60]}").',
        remedies=[remedy, Retry("import it as it is", "force")],
    )


def _agree(title: str, other_title: str) -> bool:
    """Whether two titles share the stem of a word, or one holds the other's initials."""
    words, other_words = _words(title), _words(other_title)
    return (
        bool(_stems(words) & _stems(other_words))
        # A PDF may lose the spaces of a heading.
        or "".join(words) == "".join(other_words)
        or _initials(words) in other_words
        or _initials(other_words) in words
    )


def _words(title: str) -> list[str]:
    return slug(title).replace("-", " ").split()


def _stems(words: Sequence[str]) -> set[str]:
    return {word[:5].removesuffix("s") for word in words} - _MINOR_WORDS


def _initials(words: Sequence[str]) -> str:
    return "".join(word[0] for word in words)


def _chapter_with_titles(titles: Mapping[str, str], known: Mapping[str, str]) -> str | None:
    """The chapter in which most of these numbers have these titles."""
    for letter in sorted({rule[0] for rule in known if RuleId.parse(rule)}):
        moved = {letter + rule[1:]: title for rule, title in titles.items()}
        right = sum(rule in known and _agree(moved[rule], known[rule]) for rule in moved)
        if letter.isalpha() and 2 * right > len(titles):
            return letter
    return None
