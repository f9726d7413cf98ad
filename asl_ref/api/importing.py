"""Import files: read them all, and then make them sources in one commit."""

from collections.abc import Sequence
from dataclasses import replace

from asl_ref.api.checking import check_tables
from asl_ref.api.workspace import Workspace
from asl_ref.citations.outline import Outline
from asl_ref.importers import reports
from asl_ref.importers.incoming import Importable, Incoming, Options, read_files, rules_read
from asl_ref.importers.report_effects import with_effects
from asl_ref.importers.reports import ImportReport
from asl_ref.importers.restore import restore
from asl_ref.library.archive import Export
from asl_ref.library.compiler import Bundle
from asl_ref.library.entries import plain_text
from asl_ref.library.folders import Home
from asl_ref.library.layers import Layer
from asl_ref.library.replacing import place_source
from asl_ref.library.snapshot import Snapshot
from asl_ref.library.store_python import earlier_folders, mark_taken
from asl_ref.library.transaction import Transaction


class PendingImport:
    """Files that have been read. The library is as it was until `commit`."""

    def __init__(
        self, workspace: Workspace, bundle: Bundle, files: Sequence[Incoming | Export]
    ) -> None:
        self._workspace, self._bundle, self._files = workspace, bundle, files
        self._rules = rules_read(files)

    def text(self, id: str) -> str:
        """The text of a rule as it was read, or "" if the files hold no such rule."""
        return plain_text(self._rules[id].blocks) if id in self._rules else ""

    def preview(self) -> list[ImportReport]:
        """What a commit would do now."""
        return self._add_all(dry_run=True)

    def commit(self) -> list[ImportReport]:
        """Make the files sources: all of them, or none."""
        done = self._add_all(dry_run=False)
        _mark_restored_folders(self._files, self._workspace.home)
        return done

    def _add_all(self, *, dry_run: bool) -> list[ImportReport]:
        found = []
        with self._workspace.transaction(index=True, dry_run=dry_run) as transaction:
            for file in self._files:
                if isinstance(file, Export):
                    found += restore(transaction, file)
                else:
                    found.append(_add_source(transaction, self._bundle, file))
        return found


def prepare_import(
    workspace: Workspace, files: Sequence[Importable], options: Options
) -> PendingImport:
    """Read the files, and change nothing."""

    def corpus_and_outline(snapshot: Snapshot) -> tuple[Bundle, Outline | None]:
        has_book = options.book in snapshot.books
        return snapshot.bundle(), snapshot.outline(options.book) if has_book else None

    bundle, outline = workspace.read(corpus_and_outline)
    # Standard input can be read only once, so this is not left to `read`, which may try again.
    read = read_files(files, options, bundle, outline, workspace.progress)
    return PendingImport(workspace, bundle, read)


def _add_source(transaction: Transaction, bundle: Bundle, incoming: Incoming) -> ImportReport:
    """Put a source into the transaction, check its tables, and report on it."""
    source, parsed = incoming.source, incoming.parsed
    before = transaction.layers(source.book, source.kind)
    source, status, notices = place_source(
        transaction, source, parsed.entries, parsed.pictures, force=incoming.force
    )
    for origin, pdf in incoming.originals.items():
        transaction.keep_original(origin, pdf)
    if parsed.places:
        check_tables(source, parsed.places, bundle.entries, transaction)
    new = Layer(source, parsed.entries)
    report = reports.with_findings(reports.plain_report(new, status), new, parsed)
    report = replace(report, warnings=(*notices, *parsed.warnings))
    return with_effects(transaction, new, before, bundle.entries.get(source.book, ()), report)


def _mark_restored_folders(read: Sequence[Incoming | Export], home: Home) -> None:
    """A folder that a Store Python left behind needs no more notice once it is restored."""
    restored = {file.name for file in read if isinstance(file, Export)}
    for folder in earlier_folders(home.app_data) if home.app_data else ():
        if str(folder) in restored:
            mark_taken(folder, home.data)
