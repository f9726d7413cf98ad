import pytest

from asl_ref.api.library import workspace_of
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.rulebook import read_source
from asl_ref.library.books import Book
from asl_ref.library.snapshot import Snapshot


@pytest.fixture(scope="session")
def read(library):
    """Reads text or bytes as rules, and stores nothing. The result has `by_id` too."""
    bundle = workspace_of(library).read(Snapshot.bundle)

    def run(data, book="asl", chapter=None, **options):
        file = InputFile("file", "file", data.encode() if isinstance(data, str) else data)
        known = bundle.books.get(book, Book(book, book))
        reading = read_source([file], known, bundle.entries.get(book, ()), chapter, **options)
        object.__setattr__(reading, "by_id", {entry.id: entry for entry in reading.entries})
        return reading

    return run


@pytest.fixture
def saved(tmp_path):
    """Saves a text as a file, and gives its path."""

    def save(text, name="paste.txt"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return save
