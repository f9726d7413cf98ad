"""The report of an import, as rows of text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from asl_ref.cli.common import counted
from asl_ref.cli.console import Row
from asl_ref.errors import listed
from asl_ref.library.entries import BUNDLED

if TYPE_CHECKING:
    from asl_ref.importers.reports import Changes, ImportReport

_MOST_IDS, _MOST_DOUBTS = 40, 20
_PASSED = {
    "words": "no passage lost",
    "numbering": "no gap in the numbering",
    "headings": "no heading inside a text",
    "lengths": "no rule far too long",
    "sentences": "no broken sentence",
    "citations": "citations lead to rules",
}
_NOUNS = {"qa": "Q&A item", "errata": "errata item", "index": "index entry"}


def report_rows(report: ImportReport, *, dry_run: bool) -> Iterator[Row]:
    """What was imported, what was checked, what it hides, and how to undo it."""
    name = (report.source, "imported")
    kinds = [counted(number, _NOUNS.get(kind, kind)) for kind, number in report.counts.items()]
    held = counted(len(report.ids), "entry") if report.kind == "rules" else kinds[0]
    if report.status == "unchanged":
        yield Row([name, (f" already holds {held}. Nothing changed.", "")])
        yield from [] if report.restored else [*_findings(report), *_outranked(report)]
        return
    if report.restored:
        yield Row([("Would restore " if dry_run else "Restored ", ""), name, (f": {held}.", "")])
        return
    verb = "Would import" if dry_run else "Imported"
    again = ", in place of the earlier source of that name" if report.status == "updated" else ""
    yield Row([(f"{verb} {held} as ", ""), name, (f"{again}.", "")])
    if report.kind == "rules":
        few = len(report.ids) <= _MOST_IDS
        yield Row([(", ".join(report.ids), "cite") if few else (", ".join(kinds), "")], "  ")
    yield from _findings(report)
    if report.changes:
        yield from _changes(report.changes)
    if report.kind == "rules":
        yield _hiding(report, dry_run=dry_run)
    yield from _outranked(report)
    if dry_run:
        yield Row([("Nothing was changed. To import it, leave out --dry-run.", "dim")])
    else:
        undo = "To undo it" if report.status == "new" else "To remove it"
        yield Row([(f"{undo}, run: asl-ref remove {report.source}", "dim")])


def _findings(report: ImportReport) -> Iterator[Row]:
    """Each check with its count, so that a quiet import is seen to have been checked."""
    if report.edition:
        yield _fact("Edition", report.edition)
    if chapters := [f"{letter} {n:,}" for letter, n in report.chapters.items() if letter]:
        yield _fact(f"{'Rules' if report.kind == 'rules' else 'Items'} by chapter", *chapters)
    if report.obsolete:
        yield _fact("Marked obsolete", f"{report.obsolete:,}")
    if report.figures:
        yield _fact("Figures", f"{report.figures:,}")
    if report.words:
        yield _fact("Words", *(f"{n:,} {kind}" for kind, n in report.words.items() if n))
    if report.skipped_lines:
        at = f" ({report.skipped_at})" if report.skipped_at else ""
        yield _fact("Left out", f"{counted(report.skipped_lines, 'line')} outside any entry{at}")
    yield from _checks(report)


def _checks(report: ImportReport) -> Iterator[Row]:
    """What each check found. A check that could not be made is never counted as passed."""
    checks = {
        "Missing rules": report.missing,
        "Duplicates": report.duplicates,
        "Pages that gave nothing": tuple(map(str, report.empty_pages)),
        "Citations that lead nowhere": tuple(dict.fromkeys(to for _, to in report.dead_citations)),
    }
    for check, found in checks.items():
        if found:
            yield Row(
                [(f"{check} ({len(found):,}): ", "warning"), (listed(found), "")], "  ", "    "
            )
    yield from _doubts(report)
    failed = {doubt.check for doubt in report.doubts}
    failed |= {"numbering"} if report.missing or report.duplicates else set()
    failed |= {"citations"} if report.dead_citations else set()
    if report.kind != "rules":
        passed = [f"no {check.lower()}" for check, found in [*checks.items()][2:] if not found]
    else:
        passed = [_PASSED[check] for check in report.checks_made if check not in failed]
    if passed:
        yield _fact("Checked", *passed)
    reasons = dict.fromkeys(report.checks_not_made.values())
    for reason in reasons:
        names = (check for check, why in report.checks_not_made.items() if why == reason)
        yield _fact("Not checked", f"{', '.join(names)}, as {reason}")


def _doubts(report: ImportReport) -> Iterator[Row]:
    if report.doubts:
        yield Row([(f"Check these against your book ({len(report.doubts):,}):", "warning")], "  ")
    for doubt in report.doubts[:_MOST_DOUBTS]:
        place = f", {doubt.where}" if doubt.where else ""
        named = [(doubt.id, "cite")] if doubt.id else [("The file", "")]
        yield Row([*named, (f"{place}: {doubt.reason}", "")], "    ", "      ")
    if report.doubts[_MOST_DOUBTS:]:
        yield Row([("--json lists them all.", "dim")], "    ")


def _fact(name: str, *values: str) -> Row:
    return Row([(f"{name}: ", "dim"), (", ".join(values), "")], "  ", "    ")


def _changes(changes: Changes) -> Iterator[Row]:
    groups = {"Added": changes.added, "Changed": changes.changed, "Removed": changes.removed}
    counts = ", ".join(f"{len(ids):,} {what.lower()}" for what, ids in groups.items())
    yield Row([("Since ", ""), (changes.since, "imported"), (f": {counts}.", "")])
    for what, ids in groups.items():
        if ids:
            yield Row([(f"{what}: ", "dim"), (listed(ids, _MOST_IDS), "cite")], "  ", "    ")
    if any(ids[_MOST_IDS:] for ids in groups.values()):
        yield Row([("--json lists them all.", "dim")], "  ")


def _hiding(report: ImportReport, *, dry_run: bool) -> Row:
    replaced = [
        f"{counted(number, 'rule')} of {'the bundled summaries' if origin == BUNDLED else origin}"
        for origin, number in report.hides.items()
    ]
    verb = "would replace" if dry_run else "replaces"
    return Row([(f"It {verb} the text of {' and '.join(replaced) or '0 rules'}.", "")])


def _outranked(report: ImportReport) -> Iterator[Row]:
    for origin, number in report.hidden_by.items():
        text = f"{origin} hides {number:,} of its entries. To show them, "
        # Only the latest printing shows, whatever its options.
        advice = "" if report.printing else "import it with --override, or "
        yield Row([(f"{text}{advice}run: asl-ref remove {origin}", "warning")])
