"""Read the files of an import, whatever they hold: rules, rulings or an export."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, get_args

from asl_ref.citations.ids import DEFAULT_BOOK, full_id
from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError, Retry, either
from asl_ref.importers.audit.titles import check_titles
from asl_ref.importers.house_style import HouseStyle
from asl_ref.importers.inputs import STANDARD_INPUT, InputFile, read_input
from asl_ref.importers.results import ParsedSource
from asl_ref.importers.rule_file import ImportSettings
from asl_ref.importers.rulebook import read_rules
from asl_ref.importers.rulings.source import kind_of_files, read_rulings
from asl_ref.importers.text.decoding import is_pdf
from asl_ref.library.archive import Export, read_export
from asl_ref.library.books import checked_name
from asl_ref.library.cache import Progress
from asl_ref.library.compiler import Bundle, book_of
from asl_ref.library.entries import BUNDLED, Entry
from asl_ref.library.export_files import ExportFiles, export_folder, files_in_folder, files_in_zip
from asl_ref.library.manifest import Origin, Source, SourceKind, sha256
from asl_ref.library.transaction import NOTES, new_source

_MAX_LABEL = 120


@dataclass(frozen=True)
class Options:
    """How files are to be read. With no `kind`, their content tells."""

    book: str = DEFAULT_BOOK
    name: str | None = None
    chapter: str | None = None
    kind: SourceKind | None = None
    override: bool = False
    force: bool = False
    figures: bool = True

    def checked(self) -> "Options":
        """These options with their names in lower case."""
        name = None if self.name is None else checked_name(self.name, "source")
        if name in (BUNDLED, NOTES):
            owner = "the summaries" if name == BUNDLED else "the notes that you type"
            raise AslRefError(
                f"The name {name} is kept for {owner}.",
                remedies=[Retry("give it another", "name", ask="NAME")],
            )
        if self.kind not in (None, *get_args(SourceKind)):
            raise AslRefError(
                f"There is no kind {self.kind!r}. Use {either(get_args(SourceKind))}."
            )
        return replace(self, book=checked_name(self.book, "book"), name=name)


class NamedBytes(NamedTuple):
    """A file that is not on the disk: `NamedBytes("paste.txt", b"A7.2 FIREPOWER: …")`.

    The name is only a label, and never a path. A copy of a PDF is kept, so that its pages open.
    """

    name: str
    data: bytes


Importable = str | os.PathLike[str] | NamedBytes


class Incoming(NamedTuple):
    """A source that has been read. Its name is empty unless the user gave one."""

    source: Source
    parsed: ParsedSource
    force: bool
    # The PDF files that came as bytes, of which the library keeps a copy.
    originals: dict[Origin, bytes]


def read_files(
    files: Sequence[Importable],
    options: Options,
    bundle: Bundle,
    outline: Outline | None,
    progress: Progress,
) -> list[Incoming | Export]:
    """Read every file, and change nothing. With a name the files are one source, else one each.

    `outline` is that of the book as the library has it now, or None for a new book. The files
    "rules.pdf" and "backup.zip" give one `Incoming` and one `Export`.
    """
    if not files:
        raise AslRefError("Name a file to import.")
    read: list[Incoming | Export] = []
    together = []
    for opened in _open_files(files):
        if isinstance(opened, ExportFiles):
            if replace(options, force=False) != Options():
                raise AslRefError(
                    f"{opened.name} is an export, which names its own sources and books. Import it "
                    "without those options."
                )
            read.append(read_export(opened))
        elif options.name:
            together.append(opened)
        else:
            read.append(_read_source([opened], options, bundle, outline, progress))
    return [_read_source(together, options, bundle, outline, progress)] if together else read


def _open_files(files: Sequence[Importable]) -> Iterator[InputFile | ExportFiles]:
    """Each file, one at a time. Several parts of one unzipped export give it once."""
    folders = set()
    for given in files:
        if isinstance(given, NamedBytes):
            label = _label(given.name)
            file = InputFile(label, label, given.data)
        elif given != STANDARD_INPUT and (folder := export_folder(Path(given))):
            if folder not in folders:
                folders.add(folder)
                yield files_in_folder(folder)
            continue
        else:
            file = read_input(given)
        yield files_in_zip(file.data, file.name) or file


def _label(name: str) -> str:
    """The last part of a name, with nothing in it that a path or a terminal would heed."""
    last = re.split(r"[/\\:]", name)[-1]
    return "".join(filter(str.isprintable, last)).strip(" .-")[-_MAX_LABEL:] or "paste"


def _read_source(
    inputs: Sequence[InputFile],
    options: Options,
    bundle: Bundle,
    known: Outline | None,
    progress: Progress,
) -> Incoming:
    """Read the files of one source."""
    book = book_of(options.book, bundle, ())
    bundled = bundle.entries.get(options.book, ())
    outline = known or book.outline(())
    chapter = outline.checked_chapter(options.chapter)
    style = HouseStyle.of(book.name, bundle.books)
    settings = ImportSettings(style, chapter, options.figures, progress)
    kind = options.kind or kind_of_files(inputs, outline, settings)
    if kind == "rules":
        parsed = read_rules(inputs, book, bundled, settings)
        if not options.force:
            check_titles(inputs, parsed.entries, bundled, book.name)
    elif known:
        parsed = read_rulings(inputs, kind, outline, settings, book.note_chapters)
    else:
        raise AslRefError(
            f"{inputs[0].name} holds rulings, and there is no book {book.name} to attach them to. "
            "Import its rules first.",
            remedies=[Retry("import this file as its rules", "kind", "rules")],
        )
    origins = [Origin(file.path, sha256(file.data)) for file in inputs]
    source = replace(
        new_source(options.name or "", book.name, kind, origins),
        scheme=parsed.scheme,
        edition=parsed.edition or None,
        chapter=chapter,
        override=options.override and kind == "rules",
    )
    files = zip(origins, inputs, strict=True)
    originals = {origin: file.data for origin, file in files if _is_pdf_without_path(file)}
    return Incoming(source, parsed, options.force, originals)


def _is_pdf_without_path(file: InputFile) -> bool:
    came_as_bytes = file.path != STANDARD_INPUT and not Path(file.path).is_absolute()
    return came_as_bytes and is_pdf(file.data)


def rules_read(read: Sequence[Incoming | Export]) -> dict[str, Entry]:
    """The entries of the files that hold rules, by the ids that they will have."""
    entries = {}
    for incoming in read:
        if isinstance(incoming, Incoming) and incoming.source.kind == "rules":
            for entry in incoming.parsed.entries:
                entries[full_id(incoming.source.book, entry.id)] = entry
    return entries
