"""The library: the one object through which a program reads, searches and imports.

Each method loads the modules that do its work, so that a command pays only for what it uses.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, get_args

from asl_ref.api.workspace import Workspace
from asl_ref.citations.ids import DEFAULT_BOOK
from asl_ref.errors import AslRefError, either
from asl_ref.library import lookup, trees, vocabulary
from asl_ref.library.cache import Progress, no_progress
from asl_ref.library.entries import BUNDLED
from asl_ref.library.folders import find_home, shipped
from asl_ref.library.snapshot import Snapshot

if TYPE_CHECKING:
    from asl_ref.api.importing import PendingImport
    from asl_ref.importers.incoming import Importable
    from asl_ref.importers.reports import ImportReport
    from asl_ref.library.backups import ExportReport
    from asl_ref.library.books import Definition
    from asl_ref.library.entries import Figure
    from asl_ref.library.linked import LinkedEntry
    from asl_ref.library.manifest import SourceKind
    from asl_ref.library.pdf_pages import PdfPage
    from asl_ref.library.sources import SourceInfo
    from asl_ref.linking.citations import Citation
    from asl_ref.linking.formats import Format, LinkFormat
    from asl_ref.linking.linting import Finding
    from asl_ref.search.results import SearchResult
    from asl_ref.tables.model import (
        Calculation,
        Calculator,
        Comparison,
        EntryTable,
        InputValue,
        ModifierValues,
    )


class Library:
    """The bundled books with the user's imports over them. Threads may share one.

    `home` is the folder for the user's data and the caches: by default ASL_REF_HOME, or the
    platform's own. `corpus` is a folder to read in place of the bundled one. With
    `bundled_only` it shows nothing that the user imported or noted. `progress` is told
    a task's name, its steps done and its steps in all, while a cache is being built.

    The library is read on first use. It sees its own imports at once, and what other processes
    changed after `close`, which may be called at any time.
    """

    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        *,
        corpus: str | os.PathLike[str] | None = None,
        bundled_only: bool = False,
        progress: Progress = no_progress,
    ) -> None:
        folder = Path(corpus) if corpus else shipped("corpus")
        self._workspace = Workspace(folder, find_home(home), progress, bundled_only=bundled_only)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of all open files."""
        self._workspace.close()

    @property
    def warnings(self) -> tuple[str, ...]:
        """What had to be left out of the library, such as a damaged source."""
        return self._workspace.read(lambda snapshot: snapshot.warnings)

    # Reading and searching.

    def get(self, id: str) -> LinkedEntry:
        """The entry with an id, in any letter case. `NotFoundError` suggests the nearest.

        >>> library.get("a11.19").title
        'Concealment'
        """
        return self._workspace.read(lambda snapshot: lookup.find(snapshot, id))

    def read(self, id: str) -> list[LinkedEntry]:
        """One entry; or, for a section or a range such as `A7.35-.353`, all that it holds.

        >>> [entry.id for entry in library.read("A7.35-.352")]
        ['A7.35', 'A7.351', 'A7.352']
        """
        return self._workspace.read(lambda snapshot: lookup.passage(snapshot, id))

    def figure_path(self, figure: Figure) -> Path:
        """The file that holds the picture of one of an entry's `figures`."""
        return self._workspace.read(lambda snapshot: snapshot.store.picture_path(figure.picture))

    def entries(self, *, book: str | None = None, source: str | None = None) -> list[LinkedEntry]:
        """All entries in the books' order, or those of one book, or those that a source holds."""

        def select(snapshot: Snapshot) -> list[LinkedEntry]:
            name = None if book is None else snapshot.book(book).name
            found = [entry for entry in snapshot if name in (None, entry.book)]
            if source is None or source == BUNDLED:
                return [entry for entry in found if source in (None, entry.origin)]
            from asl_ref.library.sources import held_ids

            held = held_ids(snapshot, source)
            return [entry for entry in found if entry.id in held]

        return self._workspace.read(select)

    def tree(
        self,
        id: str,
        *,
        relation: trees.Relation | None = None,
        depth: int | None = None,
        fit: bool = False,
    ) -> trees.Tree:
        """The tree of what an entry `cites`, is `cited_by` or `changed_by`, or has as `sub_rules`.

        `used_in` lists the rules that use the terms it defines. Each node says `why` it is there.
        With no relation it is the first of cites, sub_rules and cited_by that is not empty. The
        depth is 2 by default. With `fit` the tree is for a person to read: a flood is cut to one
        level unless a depth is given, an empty tree gives way to another, and `notes` says so.

        >>> tree = library.tree("A7.9", relation="changed_by", depth=1)
        >>> "A25.7" in [node.id for node in tree.root.children]
        True
        """
        known = get_args(trees.Relation)
        if relation is not None and relation not in known:
            raise AslRefError(f"There is no relation {relation!r}. Use {either(known)}.")

        def build(snapshot: Snapshot) -> trees.Tree:
            entry = lookup.find(snapshot, id)
            if fit:
                return trees.readable_tree(snapshot, entry, relation, depth)
            levels = trees.DEFAULT_DEPTH if depth is None else depth
            return trees.build_tree(snapshot, entry, relation, levels)

        return self._workspace.read(build)

    def search(
        self,
        query: str,
        *,
        exact: bool = False,
        book: str | None = None,
        chapter: str | None = None,
        kind: str | None = None,
        limit: int | None = None,
    ) -> SearchResult:
        """Answer a question in prose, or key words: for those, entries with the phrase come first.

        `exact` gives the phrase alone. A `limit` of 0 gives all hits; none gives the best ten, or
        all that hold the phrase if those are up to forty.

        >>> library.search("infiltration").hits[0].entry.id
        'A11.22'
        """
        from asl_ref.search.pipeline import search

        if limit and limit < 0:
            raise AslRefError("The limit cannot be negative. Use 0 for all hits.")
        options = {"book": book, "chapter": chapter, "kind": kind}
        return self._workspace.read(
            lambda snapshot: search(
                snapshot,
                self._workspace.index(snapshot),
                query,
                exact=exact,
                options=options,
                limit=limit,
            )
        )

    def define(self, term: str) -> list[Definition]:
        """What an abbreviation or slang word stands for. `NotFoundError` suggests others.

        >>> library.define("CX")[0].expansion
        'Counter Exhaustion'
        """
        return self._workspace.read(lambda snapshot: vocabulary.define(snapshot, term))

    # Calculators.

    def calculators(self, id: str | None = None) -> list[Calculator]:
        """Every table that can be worked out, or those that go with an entry or a section."""
        from asl_ref.api import calculating

        return calculating.calculators(self._workspace, id)

    def calculator(self, table: str) -> Calculator:
        """The inputs and modifiers that a table takes."""
        from asl_ref.api import calculating

        return calculating.compiled_calculator(self._workspace, table)[1]

    def tables(self, id: str) -> list[EntryTable]:
        """An entry's own tables, and then those that it gathers from other entries."""
        return self._workspace.read(
            lambda snapshot: self._workspace.catalog(snapshot).tables(lookup.find(snapshot, id).id)
        )

    def calculate(
        self,
        table: str,
        /,
        *,
        modifiers: ModifierValues = (),
        dice: bool = False,
        seed: int | None = None,
        **inputs: InputValue | None,
    ) -> Calculation:
        """Work out a table, step by step: `calculate("cc", attack=7, defense=4)`.

        With `roll` or `rolls` among the inputs it gives the outcome, with `dice` it rolls, and
        otherwise it gives the exact odds. `modifiers` are names such as "vs-cx", "leadership=-1".

        >>> library.calculate("cc", attack=7, defense=4).column
        '3-2'
        """
        from asl_ref.api.calculating import compiled_calculator
        from asl_ref.tables.interpreter.calculation import calculate

        program, _ = compiled_calculator(self._workspace, table)
        return calculate(program, inputs, modifiers, throw=dice, seed=seed)

    def compare(
        self,
        table: str,
        vary: str,
        /,
        *,
        modifiers: ModifierValues = (),
        **inputs: InputValue | None,
    ) -> Comparison:
        """Answer a question for several values of one input: `compare("ift", "drm=0..3", fp=8)`.

        `vary` lists the values, as in "ammo=ap,apcr", or is a name alone for its usual ones.
        """
        from asl_ref.api.calculating import compiled_calculator
        from asl_ref.tables.interpreter.comparison import compare

        program, _ = compiled_calculator(self._workspace, table)
        return compare(program, vary, inputs, modifiers)

    def run(
        self,
        id: str,
        /,
        *,
        modifiers: ModifierValues = (),
        dice: bool = False,
        seed: int | None = None,
        **inputs: InputValue | None,
    ) -> list[Calculation]:
        """Work out the snippets of an entry or a section. Arguments override their inputs."""
        from asl_ref.api import calculating

        return calculating.run_snippets(
            self._workspace, id, inputs, modifiers, dice=dice, seed=seed
        )

    # The user's sources and notes.

    def import_files(
        self,
        paths: Sequence[Importable],
        *,
        book: str = DEFAULT_BOOK,
        name: str | None = None,
        chapter: str | None = None,
        kind: SourceKind | None = None,
        override: bool = False,
        force: bool = False,
        figures: bool = True,
        dry_run: bool = False,
    ) -> list[ImportReport]:
        """Import rules, rulings or an export: all of the files, or none.

        A file is a path, "-" for standard input, or `NamedBytes`. With a `name` the files are one
        source. `chapter` is that of the first bare numbers. `kind` is "rules", "qa", "errata" or
        "notes"; by default the content tells. An excerpt imported with `override` shows even over
        a whole printing. Only `force` imports rules whose titles are mostly not the book's, or
        drops what the source of that `name` held. Without `figures` a PDF's pictures are left out.
        """
        pending = self.prepare_import(
            paths,
            book=book,
            name=name,
            chapter=chapter,
            kind=kind,
            override=override,
            force=force,
            figures=figures,
        )
        return pending.preview() if dry_run else pending.commit()

    def prepare_import(self, files: Sequence[Importable], **how: Any) -> PendingImport:
        """Read files as `import_files` does, with its options, and leave the commit for later."""
        from asl_ref.api.importing import prepare_import
        from asl_ref.importers.incoming import NamedBytes, Options

        if isinstance(files, str | os.PathLike | NamedBytes):
            files = [files]
        return prepare_import(self._workspace, files, Options(**how).checked())

    def sources(self) -> list[SourceInfo]:
        """The user's sources, oldest first."""
        from asl_ref.library.sources import list_sources

        return list_sources(self._workspace.store, self._workspace.read(Snapshot.bundle))

    def recover_sources(self) -> list[str]:
        """Make the list of sources again if it is lost, and say what had to be guessed."""
        from asl_ref.library.recovery import recover

        self.close()
        return recover(self._workspace.store)

    def data_left_behind(self) -> Sequence[str]:
        """Notices of data that an earlier release left in a folder of the Store's Python."""
        from asl_ref.library.sources import data_left_behind

        return data_left_behind(self._workspace.home)

    def remove(self, name: str, *, force: bool = False) -> None:
        """Remove a source, which brings back what it hid. Only `force` removes typed notes."""
        from asl_ref.library.sources import remove_source

        remove_source(self._workspace.store, name, force=force)
        self.close()

    def export(self, path: str | os.PathLike[str], *, force: bool = False) -> ExportReport:
        """Write every source, note and picture to one file, which `import_files` restores.

        Only `force` replaces an earlier export that holds something which the library lacks.
        """
        from asl_ref.library.backups import export

        return export(self._workspace.store, path, force=force)

    def add_note(self, id: str, text: str) -> LinkedEntry:
        """Attach a note to an entry, and to the rules that its text cites."""
        from asl_ref.api import notes

        return notes.add_note(self._workspace, id, text)

    def notes(self, id: str | None = None) -> list[LinkedEntry]:
        """The user's notes: all, or those on an entry and on what stands under it."""
        from asl_ref.library.notes import notes_on

        return self._workspace.read(lambda snapshot: notes_on(snapshot, id))

    def change_note(self, id: str, text: str) -> LinkedEntry:
        """Give the note with an id such as `notes/3` another text."""
        from asl_ref.api import notes

        return notes.change_note(self._workspace, id, text)

    def delete_note(self, id: str) -> LinkedEntry:
        """Delete the note with an id such as `notes/3`, and give what it was."""
        from asl_ref.api import notes

        return notes.delete_note(self._workspace, id)

    def picture(self, name: str) -> bytes | None:
        """The picture that a `Figure` names, or None if it is missing or damaged."""
        return None if self._workspace.bundled_only else self._workspace.store.picture(name)

    def pdf_page(self, id: str) -> PdfPage:
        """The page of the user's own PDF that an entry, a section or a range starts on."""
        from asl_ref.library.pdf_pages import pdf_page

        return self._workspace.read(
            lambda snapshot: pdf_page(snapshot, lookup.passage(snapshot, id)[0])
        )

    # A writer's own text. `markup` is the format that it is written in. Its citations are those of
    # `book`, and bare numbers count if the text stands in a `chapter`.

    def citations(
        self,
        text: str,
        *,
        markup: Format = "text",
        book: str = DEFAULT_BOOK,
        chapter: str | None = None,
        base_url: str = "",
    ) -> list[Citation]:
        """The citations in a text, in order, but for those in code, tags and links.

        >>> [(each.id, each.until) for each in library.citations("See A7.35-.353.")]
        [('A7.35', 'A7.353')]
        """
        from asl_ref.api import linking

        return linking.citations(self._workspace, text, markup, book, chapter, base_url)

    def link(
        self,
        text: str,
        format: LinkFormat = "markdown",
        *,
        markup: Format | None = None,
        book: str = DEFAULT_BOOK,
        chapter: str | None = None,
        base_url: str | None = None,
    ) -> str:
        """The text with each citation of a known id made a link, and nothing else changed.

        `markup` is by default the same as `format`. Without a `base_url`, that of ASL_REF_BASE_URL
        or of an asl-ref.toml is taken.

        >>> library.link("See A11.19.", "bbcode", base_url="https://example.org/")
        'See [url=https://example.org/A11.html#A11.19]A11.19[/url].'
        """
        from asl_ref.api import linking

        return linking.link(
            self._workspace, text, markup or format, format, book, chapter, base_url
        )

    def annotate(
        self,
        text: str,
        *,
        markup: Format = "text",
        book: str = DEFAULT_BOOK,
        chapter: str | None = None,
    ) -> str:
        """The text with each cited rule's title and page added. It needs no site.

        >>> library.annotate("See A11.19.")
        'See A11.19 (Concealment, p. A31).'
        """
        from asl_ref.api import linking

        return linking.annotate(self._workspace, text, markup, book, chapter)

    def lint(
        self,
        text: str,
        *,
        markup: Format = "text",
        book: str = DEFAULT_BOOK,
        chapter: str | None = None,
    ) -> list[Finding]:
        """The ids that a text cites and the library lacks, those in links too.

        >>> library.lint("See A52.43.")[0].message
        'there is no rule A52.43; did you mean A25.43?'
        """
        from asl_ref.api import linking

        return linking.lint(self._workspace, text, markup, book, chapter)

    def cite(
        self,
        id: str,
        format: Format | Literal["bgg"] = "text",
        *,
        quote: bool = False,
        base_url: str | None = None,
    ) -> str:
        """A citation of an entry or a range, ready to paste. It is a link if a base URL is set.

        `quote` adds the text: as a quotation if it was imported, else marked as a summary. The
        format "bgg" is the BBCode of BoardGameGeek, which quotes with `[q]`.
        """
        from asl_ref.api import linking

        return linking.cite(self._workspace, id, format, base_url, quote=quote)


def workspace_of(library: Library) -> Workspace:
    """What stands behind a library, for the rest of this package. It is no public API."""
    return library._workspace


def sibling_library(
    library: Library, *, bundled_only: bool = False, progress: Progress | None = None
) -> Library:
    """Another library on the same corpus and home, which opens and closes by itself."""
    shared = workspace_of(library)
    sibling = Library(
        corpus=shared.corpus, bundled_only=bundled_only, progress=progress or shared.progress
    )
    workspace_of(sibling).home = shared.home
    return sibling
