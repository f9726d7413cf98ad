"""Link a writer's files."""

import os
from pathlib import Path
from typing import NamedTuple

from asl_ref.api.library import Library, workspace_of
from asl_ref.api.linking import with_mentions
from asl_ref.errors import AslRefError, Remedy, Retry, Run
from asl_ref.importers.inputs import STANDARD_INPUT, read_input
from asl_ref.linking.annotating import annotation_edits, unbracketed
from asl_ref.linking.base_url import NO_ADDRESS, WAYS_TO_AN_ADDRESS, built_site, find_base
from asl_ref.linking.citations import CitationFinder, Mention
from asl_ref.linking.linting import Finding, findings
from asl_ref.linking.text_files import TextFile, text_file
from asl_ref.linking.writing import apply_edits, link_edits


class LinkedText(NamedTuple):
    """A new text, how many links and titles it gained, and the ids in it that surely are wrong."""

    text: str
    links: int
    annotations: int
    mistakes: list[Finding]


def read_text_file(file: str) -> TextFile:
    """Read a file, or standard input for "-"."""
    if ("*" in file or "?" in file) and not os.path.lexists(file):
        raise AslRefError(
            f"No file matches {file}. Check the name, and the folder that you are in."
        )
    read = read_input(file)
    path = None if file == STANDARD_INPUT else Path(read.path)
    return text_file(read.name if path else "<stdin>", path, read.data, read.text())


def site_address(library: Library, given: str | None, file: TextFile | None = None) -> str | None:
    """The base URL that an option, the environment or a config file near a file gives."""
    folder = file.path.parent if file and file.path else None
    return find_base(given, workspace_of(library).home, folder)


def local_address(library: Library) -> str:
    """The base URL of the site on this disk."""
    if folder := built_site(workspace_of(library).home):
        return folder.as_uri()
    raise AslRefError(
        "No site has been built here.", remedies=[Run("build one", ("site", "my-site"))]
    )


def link_file(
    library: Library,
    file: TextFile,
    *,
    form: str | None,
    markup: str | None,
    book: str,
    chapter: str | None,
    base_url: str | None,
    annotate: bool = False,
) -> LinkedText:
    """Link a file. Where only one of its format and the links' is told, both are that one.

    `annotate` adds titles and pages, and then only a `base_url` that is given makes links.
    """
    base = None if annotate and not base_url else _needed_address(library, base_url, file)
    told = markup or file.markup or form
    own, text = told or "markdown", file.text
    output = form or ("markdown" if own == "text" else own)

    def write(mentions: list[Mention], finder: CitationFinder) -> LinkedText:
        links = list(link_edits(text, mentions, finder, output, base)) if base else []
        title_format = output if base else form or told or "text"
        titles = list(annotation_edits(text, mentions, finder, title_format)) if annotate else []
        edits = [*(links if base else unbracketed(mentions, finder)), *titles]
        mistakes = [finding for finding in findings(text, mentions, finder) if finding.mistake]
        return LinkedText(apply_edits(text, edits), len(links), len(titles), mistakes)

    return with_mentions(
        workspace_of(library), write, text, own, output if base else form, book, chapter
    )


def _needed_address(library: Library, given: str | None, file: TextFile) -> str:
    if base := site_address(library, given, file):
        return base
    remedies: list[Remedy] = [
        *WAYS_TO_AN_ADDRESS,
        Retry("link to the site on your own disk", "local"),
        Retry("write each rule's title and page instead, which needs no site", "annotate"),
    ]
    raise AslRefError(NO_ADDRESS, remedies=remedies)
