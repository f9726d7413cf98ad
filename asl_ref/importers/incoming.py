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
from asl_ref.importers.decoding import is_pdf
from asl_ref.importers.inputs import STANDARD_INPUT, InputFile, read_input
from asl_ref.importers.results import ParsedSource
from asl_ref.importers.rulebook import read_source
from asl_ref.importers.rulings_source import read_rulings, recognized_kind
from asl_ref.importers.titles import check_titles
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
    # The PDF files that came as bytes.
    originals: dict[Origin, bytes]


def read_files(
    files: Sequence[Importable],
    options: Options,
    bundle: Bundle,
    outline: Outline | None,
    progress: Progress,
) -> list[Incoming | Export]:
    """Read every file, and change nothing. With a name the files are one source, else one each."""
    if not files:
        raise AslRefError("Name a file to import.")
    read: list[Incoming | Export] = []
    together = []
    for opened in _opened(files):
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
            read.append(_read([opened], options, bundle, outline, progress))
    return [_read(together, options, bundle, outline, progress)] if together else read


def _opened(files: Sequence[Importable]) -> Iterator[InputFile | ExportFiles]:
    """Each file, one at a time. Several parts of one unzipped export give it once."""
    folders = set()
    for each in files:
        if isinstance(each, NamedBytes):
            label = _label(each.name)
            file = InputFile(label, label, each.data)
        elif each != STANDARD_INPUT and (folder := export_folder(Path(each))):
            if folder not in folders:
                folders.add(folder)
                yield files_in_folder(folder)
            continue
        else:
            file = read_input(each)
        yield files_in_zip(file.data, file.name) or file


def _label(name: str) -> str:
    """The last part of a name, with nothing in it that a path or a terminal would heed."""
    last = re.split(r"[/\\:]", name)[-1]
    return "".join(filter(str.isprintable, last)).strip(" .-")[-_MAX_LABEL:] or "paste"


def _read(
    inputs: Sequence[InputFile],
    options: Options,
    bundle: Bundle,
    known: Outline | None,
    progress: Progress,
) -> Incoming:
    book, bundled = book_of(options.book, bundle, ()), bundle.entries.get(options.book, ())
    outline = known or book.outline(())
    chapter = outline.checked_chapter(options.chapter)
    kind = options.kind or recognized_kind(inputs, outline, chapter, progress)
    if kind == "rules":
        parsed = read_source(inputs, book, bundled, chapter, progress, figures=options.figures)
        if not options.force:
            check_titles(inputs, parsed.entries, bundled, book.name)
    elif known:
        parsed = read_rulings(inputs, kind, outline, chapter, progress, book.note_chapters)
    else:
        raise AslRefError(
            f"{inputs[0].name} holds rulings, and there is no book {book.name} to attach them to. "
            "Import its rules first.",
            remedies=[Retry("import this file as its rules", "kind", "rules")],
        )
    origins = [Origin(each.path, sha256(each.data)) for each in inputs]
    source = replace(
        new_source(options.name or "", book.name, kind, origins),
        scheme=parsed.scheme,
        edition=parsed.edition or None,
        chapter=chapter,
        override=options.override and kind == "rules",
    )
    originals = {
        origin: each.data
        for origin, each in zip(origins, inputs, strict=True)
        if is_pdf(each.data) and each.path != STANDARD_INPUT and not Path(each.path).is_absolute()
    }
    return Incoming(source, parsed, options.force, originals)


def rules_read(read: Sequence[Incoming | Export]) -> dict[str, Entry]:
    """The entries of the files that hold rules, by the ids that they will have."""
    books = [each for each in read if isinstance(each, Incoming) and each.source.kind == "rules"]
    return {full_id(x.source.book, entry.id): entry for x in books for entry in x.parsed.entries}
