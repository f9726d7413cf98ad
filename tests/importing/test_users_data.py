"""No import, export or accident drops what the user has stored without a word."""

import errno
import gzip
import io
import json
import shutil
import tempfile
import zipfile
from pathlib import Path

import pytest

from asl_ref import AslRefError, build_site, write_pack
from asl_ref.api.library import workspace_of
from asl_ref.errors import Retry
from asl_ref.importers.incoming import NamedBytes
from asl_ref.library.store_python import earlier_folders, windows_data_folder
from tests.importing.small_library import small_library

HERE = Path(__file__).parent
RULES = "A7.2 FIREPOWER: Apricot.\nA11.19 CONCEALMENT: Banana.\n"
SQUAD, CREW = (f"A7.2 May a {unit} fire twice in one phase? A. No.\n" for unit in ("squad", "crew"))


@pytest.fixture
def open_home(tmp_path):
    opener = small_library(tmp_path)
    return lambda name="home": opener(tmp_path / name)


@pytest.fixture
def my_library(open_home):
    with open_home() as library:
        yield library


def entry_counts(library):
    """How many entries each source has."""
    return {source.name: source.entries for source in library.sources()}


def pictures(home):
    return sorted((home / "data").glob("pictures/*"))


@pytest.mark.parametrize(
    ("first", "second", "sources"),
    [
        (SQUAD, CREW, {"q": 1, "q-2": 1}),
        (SQUAD, SQUAD.replace("squad", "broken squad"), {"q": 1, "q-2": 1}),
        (SQUAD + CREW, SQUAD, {"q": 2, "q-2": 1}),
        (RULES, "A7.2 FIREPOWER: Apricot.", {"q": 2, "q-2": 1}),
        (RULES, SQUAD, {"q": 2, "q-2": 1}),
        (SQUAD, SQUAD + CREW, {"q": 2}),
        (SQUAD.replace("twice", "twicce"), SQUAD, {"q": 1}),
        (RULES, RULES.replace("Banana", "Cherry"), {"q": 2}),
    ],
)
def test_a_reused_file_replaces_only_what_it_still_holds(my_library, saved, first, second, sources):
    my_library.import_files([saved(first, "q.txt")])
    (report,) = my_library.import_files([saved(second, "q.txt")])
    assert entry_counts(my_library) == sources
    assert any("q, is kept too" in warning for warning in report.warnings) == (len(sources) == 2)
    assert my_library.import_files([saved(second, "q.txt")])[0].status == "unchanged"


@pytest.mark.parametrize(
    ("text", "options", "lost"),
    [
        (SQUAD, {}, "A7.2, A11.19"),
        ("A7.2 FIREPOWER: Cherry.", {}, "(A11.19)"),
        ("1.1 STOCK: Boil it.", {"book": "soup"}, "A7.2, A11.19"),
    ],
)
def test_a_name_that_is_taken_stops_and_says_what_would_go(my_library, saved, text, options, lost):
    my_library.import_files([saved(RULES)], name="book")
    with pytest.raises(AslRefError) as stop:
        my_library.import_files([saved(text, "new.txt")], name="book", **options)
    assert lost in stop.value.cause and "--" not in stop.value.cause
    assert Retry("keep both", "name", "book-2") in stop.value.remedies
    assert "add --force." in str(stop.value)
    assert entry_counts(my_library) == {"book": 2}
    (report,) = my_library.import_files(
        [saved(text, "new.txt")], name="book", force=True, **options
    )
    assert entry_counts(my_library) == {"book": 1} and lost in report.warnings[0]


def test_bytes_are_named_but_never_placed_by_their_name(my_library, tmp_path):
    names = ["../../out.txt", "C:\\Users\\me\\out.txt", "/tmp/out.txt", "-", "\x1b[2J"]
    for number, name in enumerate(names):
        my_library.import_files([NamedBytes(name, f"A7.2 FIREPOWER: Text {number}.".encode())])
    assert [source.paths[0] for source in my_library.sources()] == [
        *["out.txt"] * 3,
        "paste",
        "[2J",
    ]
    assert list(tmp_path.rglob("out.txt")) == []


def test_an_export_never_replaces_a_fuller_one_by_accident(open_home, my_library, saved, tmp_path):
    my_library.import_files([saved(RULES, "rules.txt"), saved(SQUAD, "answers.txt")])
    my_library.add_note("A7.2", "First.")
    my_library.export(backup := tmp_path / "e.zip")
    my_library.add_note("A7.2", "Second.")
    my_library.export(backup)
    full = backup.read_bytes()
    my_library.delete_note("notes/1")
    with open_home("other") as other:
        other.add_note("A7.2", "Another.")
        for library, lost in ((other, "rules, answers, notes"), (my_library, '"A7.2 First."')):
            with pytest.raises(AslRefError, match=lost):
                library.export(backup)
        assert backup.read_bytes() == full
        assert other.export(backup, force=True).sources == ("notes",)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def test_an_export_is_restored_in_whatever_shape_it_comes_back(open_home, saved, tmp_path):
    export = (HERE / "format-2.zip").read_bytes()
    with zipfile.ZipFile(io.BytesIO(export)) as archive:
        archive.extractall(folder := tmp_path / "outer" / "my rules")
        members = {name: archive.read(name) for name in reversed(archive.namelist())}
    from_a_mac = {f"my rules/{name}": data for name, data in members.items()}
    from_a_mac |= {"__MACOSX/my rules/._manifest.json": b"\0", "my rules/.DS_Store": b"\0"}
    from_windows = {f"e\\{name}".replace("/", "\\"): data for name, data in members.items()}
    zips = [members, from_a_mac, from_windows, {"e.zip": export}]
    shapes = [[folder], [folder.parent], [folder / "manifest.json"], sorted(folder.iterdir())]
    shapes += [[saved(zipped(parts), f"{number}.zip")] for number, parts in enumerate(zips)]
    for number, files in enumerate(shapes):
        with open_home(f"home{number}") as library:
            reports = library.import_files(files, dry_run=number > 0)
            assert [(report.source, report.warnings) for report in reports] == [
                ("pictured", ()),
                ("notes", ()),
            ]
    with open_home("lacking") as library:
        for path in (folder / "pictures").iterdir():
            path.write_bytes(b"damaged")
        assert "lost 1 of its pictures" in library.import_files([folder])[0].warnings[0]
        shutil.rmtree(folder / "sources")
        with pytest.raises(AslRefError, match="damaged or cut short"):
            library.import_files([folder])


@pytest.mark.parametrize("lost", [["manifest.json"], ["manifest.json", "manifest.spare"]])
def test_a_lost_manifest_is_named_and_made_again(my_library, saved, tmp_path, lost):
    my_library.import_files(
        [saved(RULES, "rules.txt"), saved(SQUAD, "q.txt"), HERE / "format-2.zip"]
    )
    my_library.import_files([saved("1.1 STOCK: Boil it.", "soup.txt")], book="soup")
    my_library.add_note("soup:1.1", "Salt it.")
    before = (
        entry_counts(my_library),
        [(entry.id, entry.text, entry.attached) for entry in my_library.entries()],
    )
    for name in lost:
        (tmp_path / "home" / "data" / name).unlink()
    my_library.close()
    for action in (my_library.sources, lambda: my_library.add_note("A7.2", "More.")):
        with pytest.raises(AslRefError, match=r"files of 6 of them.*sources --recover"):
            action()
    my_library.recover_sources()
    assert entry_counts(my_library) == before[0]
    assert sorted(
        (entry.id, entry.text, entry.attached) for entry in my_library.entries()
    ) == sorted(before[1])
    my_library.remove("q")
    assert len(pictures(tmp_path / "home")) == 1


def test_a_picture_is_stored_once_and_goes_with_its_last_source(my_library, tmp_path):
    copy = shutil.copytree(HERE / "format-2", tmp_path / "copy")
    manifest = (copy / "manifest.json").read_text()
    (copy / "manifest.json").write_text(manifest.replace('"pictured"', '"again"'))
    (file,) = copy.glob("sources/pictured_*")
    file.rename(file.with_name(file.name.replace("pictured", "again")))
    my_library.import_files([HERE / "format-2.zip", copy])
    (picture,) = pictures(tmp_path / "home")
    picture.write_bytes(b"damaged")
    assert "lost 1 of its pictures" in my_library.export(tmp_path / "e.zip").warnings[0]
    my_library.import_files([copy])
    my_library.remove("pictured")
    assert my_library.picture(picture.name)
    my_library.remove("again")
    assert pictures(tmp_path / "home") == []


def test_pictures_are_private(my_library, tmp_path):
    my_library.import_files([HERE / "format-2.zip"])
    (picture,) = pictures(tmp_path / "home")

    def mentions(public):
        build_site(my_library, site := tmp_path / "site", public=public)
        files = [path for path in site.rglob("*") if path.is_file()]
        named = [
            path
            for path in files
            if picture.name.encode() in path.name.encode() + path.read_bytes()
        ]
        return {path.relative_to(site).as_posix() for path in named}

    assert {"A6.html", f"figures/{picture.name}"} <= mentions(public=False)
    assert mentions(public=True) == set()
    for figures in (True, False):
        write_pack(my_library, tmp_path / "pack", figures=figures)
        packed = gzip.decompress((tmp_path / "pack").read_bytes())
        assert (json.loads(packed)["format"], picture.name.encode() in packed) == (2, figures)


def test_a_site_is_rebuilt_beside_the_files_of_its_host(my_library, tmp_path):
    (site := tmp_path / "site" / ".git").mkdir(parents=True)
    theirs = [site / "HEAD", *(site.parent / name for name in ("CNAME", "._CNAME"))]
    for path in theirs:
        path.write_text("Theirs.")
    build_site(my_library, site.parent)
    theirs += [site.parent / name for name in ("README.md", "static/._core.js", "A6.html")]
    for path in theirs:
        path.write_text("Theirs.")
    build_site(my_library, site.parent)
    my_library.import_files([HERE / "format-2.zip"])
    with pytest.raises(AslRefError, match=r"holds A6\.html, which is no part"):
        build_site(my_library, site.parent)
    assert {path.read_text() for path in theirs} == {"Theirs."}


def test_a_site_waits_for_a_file_that_is_open(my_library, tmp_path, monkeypatch):
    """Windows refuses to replace a file while a browser or a virus scanner reads it."""
    replace, refusals = Path.replace, iter(range(3))

    def busy(path, target):
        if target.name == "index.html" and next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", busy)
    build_site(my_library, tmp_path / "site")
    assert (tmp_path / "site" / "index.html").exists() and next(refusals, None) is None


def test_a_read_only_home_with_no_cache_can_be_searched(open_home, tmp_path, monkeypatch):
    shutil.copytree(HERE / "format-2", tmp_path / "home" / "data")
    mkdir = Path.mkdir

    def read_only(path, *arguments, **options):
        # Modes would not stop the root user, as whom tests often run.
        if path.is_relative_to(tmp_path / "home"):
            raise OSError(errno.EROFS, "Read-only file system")
        mkdir(path, *arguments, **options)

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(Path, "mkdir", read_only)
    with open_home() as library:
        assert library.search("quince").hits[0].entry.id == "A6.1"
        with pytest.raises(AslRefError, match="Read-only file system"):
            library.add_note("A6.1", "More.")


def store_folder(profile, version):
    package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    return profile / "AppData/Local/Packages" / package / "LocalCache/Local/asl-ref"


@pytest.mark.parametrize("redirected", [True, False])
def test_data_in_the_store_pythons_folder_is_found(open_home, tmp_path, redirected):
    profile, usual = tmp_path / "user", tmp_path / "user/AppData/Local/asl-ref"
    own = profile / ".asl-ref" / "data"
    assert windows_data_folder(usual, profile, redirected=redirected) == (
        own if redirected else usual
    )
    shutil.copytree(HERE / "format-2", older := store_folder(profile, "3.11"))
    shutil.copytree(HERE / "format-1", newer := store_folder(profile, "3.12"))
    (newer / "manifest.json").touch()
    assert windows_data_folder(usual, profile, redirected=redirected) == own
    assert earlier_folders(usual) == [older]
    shutil.rmtree(newer)
    assert windows_data_folder(usual, profile, redirected=not redirected) == own
    with open_home("user/.asl-ref") as library:
        workspace_of(library).home = workspace_of(library).home._replace(app_data=usual)
        assert library.get("A11.19").text == "Apricot."
        assert str(older) in library.data_left_behind()[0]
        library.import_files([older])
        assert (library.get("A6.1").text, library.data_left_behind()) == ("Quince.", [])
