"""The report of an import, as rows of text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from asl_ref.cli.common import counted
from asl_ref.cli.rows import Row
from asl_ref.errors import listed
from asl_ref.library.entries import BUNDLED

if TYPE_CHECKING:
    from asl_ref.importers.reports import Changes, ImportReport

_MOST_IDS = 40
_MOST_DOUBTS = 20
# What is said of each check of the audit when it finds nothing.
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
    """What was imported, what was checked, what it hides, and how to undo it.

    A paste of one rule gives "Imported 1 entry as paste.", its id, and so on down to "To undo it".
    """
    name = (report.source, "imported")
    kinds = [counted(number, _NOUNS.get(kind, kind)) for kind, number in report.counts.items()]
    contents = counted(len(report.ids), "entry") if report.kind == "rules" else kinds[0]
    if report.status == "unchanged":
        yield Row([name, (f" already holds {contents}. Nothing changed.", "")])
        if not report.restored:
            yield from _finding_rows(report)
            yield from _hidden_by_rows(report)
        return
    if report.restored:
        yield Row(
            [("Would restore " if dry_run else "Restored ", ""), name, (f": {contents}.", "")]
        )
        return
    verb = "Would import" if dry_run else "Imported"
    in_place = ", in place of the earlier source of that name" if report.status == "updated" else ""
    yield Row([(f"{verb} {contents} as ", ""), name, (f"{in_place}.", "")])
    if report.kind == "rules" and len(report.ids) <= _MOST_IDS:
        yield Row([(", ".join(report.ids), "cite")], lead="  ")
    elif report.kind == "rules":
        yield Row([(", ".join(kinds), "")], lead="  ")
    yield from _finding_rows(report)
    if report.changes:
        yield from _change_rows(report.changes)
    if report.kind == "rules":
        yield _replaced_row(report, dry_run=dry_run)
    yield from _hidden_by_rows(report)
    if dry_run:
        yield Row([("Nothing was changed. To import it, leave out --dry-run.", "dim")])
    else:
        undo = "To undo it" if report.status == "new" else "To remove it"
        yield Row([(f"{undo}, run: asl-ref remove {report.source}", "dim")])


def _fact_row(label: str, *values: str, label_style: str = "dim", style: str = "") -> Row:
    return Row([(f"{label}: ", label_style), (", ".join(values), style)], lead="  ", hang="    ")


def _finding_rows(report: ImportReport) -> Iterator[Row]:
    """What the files hold, and each check, so that a quiet import is seen to have been checked."""
    if report.edition:
        yield _fact_row("Edition", report.edition)
    chapters = [f"{letter} {count:,}" for letter, count in report.chapters.items() if letter]
    if chapters:
        noun = "Rules" if report.kind == "rules" else "Items"
        yield _fact_row(f"{noun} by chapter", *chapters)
    if report.obsolete:
        yield _fact_row("Marked obsolete", f"{report.obsolete:,}")
    if report.figures:
        yield _fact_row("Figures", f"{report.figures:,}")
    if report.words:
        fates = [f"{count:,} {fate}" for fate, count in report.words.items() if count]
        yield _fact_row("Words", *fates)
    if report.skipped_lines:
        where = f" ({report.skipped_at})" if report.skipped_at else ""
        yield _fact_row(
            "Left out", f"{counted(report.skipped_lines, 'line')} outside any entry{where}"
        )
    yield from _fault_rows(report)
    yield from _doubt_rows(report)
    yield from _check_rows(report)


def _fault_rows(report: ImportReport) -> Iterator[Row]:
    dead_ids = dict.fromkeys(cited for _, cited in report.dead_citations)
    faults = {
        "Missing rules": report.missing,
        "Duplicates": report.duplicates,
        "Pages that gave nothing": tuple(map(str, report.empty_pages)),
        "Citations that lead nowhere": tuple(dead_ids),
    }
    for label, items in faults.items():
        if items:
            yield _fact_row(f"{label} ({len(items):,})", listed(items), label_style="warning")


def _doubt_rows(report: ImportReport) -> Iterator[Row]:
    if report.doubts:
        title = f"Check these against your book ({len(report.doubts):,}):"
        yield Row([(title, "warning")], lead="  ")
    for doubt in report.doubts[:_MOST_DOUBTS]:
        subject = (doubt.id, "cite") if doubt.id else ("The file", "")
        where = f", {doubt.where}" if doubt.where else ""
        yield Row([subject, (f"{where}: {doubt.reason}", "")], lead="    ", hang="      ")
    if len(report.doubts) > _MOST_DOUBTS:
        yield Row([("--json lists them all.", "dim")], lead="    ")


def _check_rows(report: ImportReport) -> Iterator[Row]:
    """The checks that passed, and those that could not be made, which never count as passed."""
    passed = (
        _passed_checks_of_rules(report)
        if report.kind == "rules"
        else _passed_checks_of_rulings(report)
    )
    if passed:
        yield _fact_row("Checked", *passed)
    checks_by_reason = defaultdict(list)
    for check, reason in report.checks_not_made.items():
        checks_by_reason[reason].append(check)
    for reason, checks in checks_by_reason.items():
        yield _fact_row("Not checked", *checks, f"as {reason}")


def _passed_checks_of_rules(report: ImportReport) -> list[str]:
    failed = {doubt.check for doubt in report.doubts}
    if report.missing or report.duplicates:
        failed.add("numbering")
    if report.dead_citations:
        failed.add("citations")
    return [_PASSED[check] for check in report.checks_made if check not in failed]


def _passed_checks_of_rulings(report: ImportReport) -> list[str]:
    passed = []
    if not report.empty_pages:
        passed.append("no pages that gave nothing")
    if not report.dead_citations:
        passed.append("no citations that lead nowhere")
    return passed


def _change_rows(changes: Changes) -> Iterator[Row]:
    groups = {"Added": changes.added, "Changed": changes.changed, "Removed": changes.removed}
    counts = ", ".join(f"{len(ids):,} {label.lower()}" for label, ids in groups.items())
    yield Row([("Since ", ""), (changes.since, "imported"), (f": {counts}.", "")])
    for label, ids in groups.items():
        if ids:
            yield _fact_row(label, listed(ids, _MOST_IDS), style="cite")
    if any(len(ids) > _MOST_IDS for ids in groups.values()):
        yield Row([("--json lists them all.", "dim")], lead="  ")


def _replaced_row(report: ImportReport, *, dry_run: bool) -> Row:
    replaced = []
    for origin, number in report.hides.items():
        name = "the bundled summaries" if origin == BUNDLED else origin
        replaced.append(f"{counted(number, 'rule')} of {name}")
    verb = "would replace" if dry_run else "replaces"
    return Row([(f"It {verb} the text of {' and '.join(replaced) or '0 rules'}.", "")])


def _hidden_by_rows(report: ImportReport) -> Iterator[Row]:
    for origin, number in report.hidden_by.items():
        text = f"{origin} hides {number:,} of its entries. To show them, "
        # Only the latest printing shows, whatever its options.
        advice = "" if report.printing else "import it with --override, or "
        yield Row([(f"{text}{advice}run: asl-ref remove {origin}", "warning")])
