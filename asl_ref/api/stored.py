"""List and remove the user's sources, and find the page of the PDF that an entry came from."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from asl_ref.errors import Advice, AslRefError, NotFoundError, Retry, Run
from asl_ref.library.compiler import Bundle
from asl_ref.library.draft import Draft, changing
from asl_ref.library.entries import ATTACHED_KINDS
from asl_ref.library.folders import Home
from asl_ref.library.layers import additions, in_force, printings, showing
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.manifest import Origin, Source, SourceKind, library_id
from asl_ref.library.snapshot import Snapshot
from asl_ref.library.storage import Store
from asl_ref.library.store_python import earlier_folders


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


@dataclass(frozen=True)
class PdfPage:
    """A page of the user's own PDF."""

    path: Path
    page: int
    # Whether the file differs from the one that was imported, so that its pages may have moved.
    changed: bool

    @property
    def url(self) -> str:
        """What a browser opens the page by."""
        return f"{self.path.as_uri()}#page={self.page}"


def list_sources(draft: Draft, bundle: Bundle) -> list[SourceInfo]:
    """The sources, oldest first."""
    whole: list[str] = []
    shown = Counter({each.name: each.entries for each in draft.sources if each.kind != "rules"})
    for book in {source.book for source in draft.sources}:
        bundled, layers = bundle.entries.get(book, ()), draft.layers(book, "rules")
        whole += printings(bundled, layers)
        placed = [*showing(bundled, layers).values(), *additions(bundled, layers)]
        shown.update(name for name, _ in {(name, entry.id) for name, entry in placed})
        for source, entries in in_force(bundled, layers):
            shown[source.name] += sum(entry.kind in ATTACHED_KINDS for entry in entries)

    def info(source: Source) -> SourceInfo:
        damaged = draft.entries(source) is None
        role = "printing" if source.name in whole else "excerpt"
        return SourceInfo(
            name=source.name,
            book=source.book,
            kind=source.kind,
            role="damaged" if damaged else role if source.kind == "rules" else "attached",
            entries=source.entries,
            showing=0 if damaged else shown[source.name],
            override=source.override,
            edition=source.edition,
            imported=source.imported,
            paths=tuple(origin.path for origin in source.origins),
            figures=len(source.pictures),
        )

    return list(map(info, draft.sources))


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
    with changing(store) as draft:
        source = find_source(draft.sources, name)
        if source.is_notebook and not force and draft.entries(source):
            raise AslRefError(
                f"{source.name} holds the notes that you typed, and there is no other copy.",
                remedies=[
                    Retry("delete them all", "force"),
                    Run("delete one", ("note", "--delete", "ID")),
                ],
            )
        draft.drop(source.name)


def pdf_page(snapshot: Snapshot, entry: LinkedEntry) -> PdfPage:
    """Where an entry is in a PDF: that of the text that shows, or else the newest that has it."""
    draft = Draft(snapshot.store, snapshot.sources)
    own = [source for source in reversed(draft.sources) if source.book == entry.book]
    # A chapter has no heading of its own in a PDF, and an example may have none.
    for wanted in filter(None, [entry.id, entry.rule, *entry.sub_rules[:1]]):
        for source in sorted(own, key=lambda each: each.name != entry.origin):
            for held in draft.entries(source) or ():
                if held.pdf_page and library_id(source, held) == wanted:
                    return _checked(
                        snapshot.store, source, source.origins[held.file], held.pdf_page
                    )
    raise NotFoundError(
        f"{entry.id} is in no PDF that you imported.",
        remedies=[Run("import yours", ("import", "rulebook.pdf"))],
    )


def _checked(store: Store, source: Source, origin: Origin, page: int) -> PdfPage:
    if path := store.original_path(origin):
        with suppress(OSError), path.open("rb") as file:
            changed = hashlib.file_digest(file, "sha256").hexdigest() != origin.sha256
            return PdfPage(path, page, changed)
    place = "read from standard input" if origin.path == "-" else f"at {origin.path}"
    raise AslRefError(
        f"It is on page {page} of the PDF of {source.name}, which was {place} and is not there "
        "now.",
        remedies=[Run("import it from where it is", ("import", "FILE", "--name", source.name))],
    )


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
