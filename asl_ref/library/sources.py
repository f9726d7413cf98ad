"""List and remove the user's sources."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from asl_ref.errors import Advice, AslRefError, NotFoundError, Retry, Run
from asl_ref.library.compiler import Bundle
from asl_ref.library.entries import ATTACHED_KINDS
from asl_ref.library.folders import Home
from asl_ref.library.layers import additions, in_force, printings, showing
from asl_ref.library.manifest import Source, SourceKind, library_id
from asl_ref.library.snapshot import Snapshot
from asl_ref.library.storage import Store
from asl_ref.library.store_python import earlier_folders
from asl_ref.library.transaction import Transaction, open_transaction


@dataclass(frozen=True)
class SourceInfo:
    """A source, and how much of it shows."""

    name: str
    book: str
    kind: SourceKind
    # "printing" or "excerpt" for rules, "attached" for the other kinds, or "damaged".
    role: str
    entries: int
    showing: int
    override: bool
    edition: str | None
    # The time, in ISO 8601 and UTC.
    imported: str
    # The files that it was read from: none for the notes that the user typed.
    paths: tuple[str, ...]
    figures: int = 0


def list_sources(store: Store, bundle: Bundle) -> list[SourceInfo]:
    """The sources, oldest first."""
    return store.read_consistently(lambda sources: _describe(Transaction(store, sources), bundle))


def _describe(transaction: Transaction, bundle: Bundle) -> list[SourceInfo]:
    printing_names: list[str] = []
    shown = Counter(
        {source.name: source.entries for source in transaction.sources if source.kind != "rules"}
    )
    for book in {source.book for source in transaction.sources}:
        bundled, layers = bundle.entries.get(book, ()), transaction.layers(book, "rules")
        printing_names += printings(bundled, layers)
        placed = [*showing(bundled, layers).values(), *additions(bundled, layers)]
        shown.update(name for name, _ in {(name, entry.id) for name, entry in placed})
        for source, entries in in_force(bundled, layers):
            shown[source.name] += sum(entry.kind in ATTACHED_KINDS for entry in entries)

    def info(source: Source) -> SourceInfo:
        damaged = transaction.entries(source) is None
        if damaged:
            role = "damaged"
        elif source.kind != "rules":
            role = "attached"
        else:
            role = "printing" if source.name in printing_names else "excerpt"
        return SourceInfo(
            name=source.name,
            book=source.book,
            kind=source.kind,
            role=role,
            entries=source.entries,
            showing=0 if damaged else shown[source.name],
            override=source.override,
            edition=source.edition,
            imported=source.imported,
            paths=tuple(origin.path for origin in source.origins),
            figures=len(source.pictures),
        )

    return list(map(info, transaction.sources))


def find_source(sources: Sequence[Source], name: str) -> Source:
    """The source of a name, in any letter case."""
    named = {source.name: source for source in sources}
    if name.lower() not in named:
        known = f"Your sources are: {', '.join(named)}." if named else "You have imported none."
        raise NotFoundError(f"There is no source {name[:80]!r}. {known}", list(named))
    return named[name.lower()]


def held_ids(snapshot: Snapshot, name: str) -> set[str]:
    """The ids of all that a source holds, whether or not it shows."""
    source = find_source(snapshot.sources, name)
    return {library_id(source, entry) for entry in snapshot.store.entries(source)}


def remove_source(store: Store, name: str, *, force: bool) -> None:
    """Forget a source, which brings back what it hid."""
    find_source(store.sources(), name)
    with open_transaction(store) as transaction:
        source = find_source(transaction.sources, name)
        if source.is_notebook and not force and transaction.entries(source):
            raise AslRefError(
                f"{source.name} holds the notes that you typed, and there is no other copy.",
                remedies=[
                    Retry("delete them all", "force"),
                    Run("delete one", ("note", "--delete", "ID")),
                ],
            )
        transaction.drop(source.name)


def data_left_behind(home: Home) -> list[Advice]:
    """A notice of each folder of a Store Python whose data the library does not hold."""
    return [
        Advice(
            f"An earlier asl-ref kept other data in {folder}.",
            [Run("add it to your library", ("import", str(folder)))],
        )
        for folder in (earlier_folders(home.app_data) if home.app_data else ())
        if folder != home.data
    ]
