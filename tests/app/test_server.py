"""The app's guards and actions, each against a server that the test starts."""

import os
import queue
import signal
import threading

import pytest

from asl_ref.app import live_site
from asl_ref.app.site_version import SiteVersion
from scripts.check_download import fetch, wait_for_import
from tests.app.running import running, start_app

NOTE = {"entry": "A7.2", "text": "Kumquat."}
RULES = b"A7.2 FIREPOWER: Apricot."


def notes(app):
    return [note["text"] for note in app.ask("notes")["notes"]]


def test_it_listens_on_the_loopback_address_with_a_new_secret_each_run(app, small_library):
    assert app.server.socket.getsockname()[0] == "127.0.0.1"
    with running(small_library) as second:
        assert second.secret != app.secret and len(app.secret) >= 24
        assert second.send(f"/{app.secret}/").status == 403


def test_reading_needs_the_secret_and_the_right_host_and_origin(app):
    app.ask("notes/add", NOTE)
    for path in ("A7.html", "app/notes", "data/texts/A7.js"):
        answer = app.send(path)
        assert b"Kumquat" in answer.body
        assert answer.headers["Cross-Origin-Resource-Policy"] == "same-origin"
        assert answer.headers["Content-Security-Policy"] == "frame-ancestors 'none'"
        refused = [
            app.send(f"/{path}"),
            app.send(f"/{app.secret[:-1]}/{path}"),
            app.send(path, Host=app.host.replace("127.0.0.1", "rules.example")),
            app.send(path, Host="127.0.0.1:1"),
            app.send(path, Origin="http://rules.example"),
        ]
        assert [refusal.status for refusal in refused] == [403] * 5
        assert not any(app.secret.encode() in refusal.body for refusal in refused)


def test_a_change_needs_the_secret_and_the_right_host_and_origin(app):
    other = app.host.replace("127.0.0.1", "rules.example")
    wrong = [{"X_App_Secret": secret} for secret in (None, "", app.secret[:-1], "é")]
    origins = (None, "null", f"http://{other}", "http://127.0.0.1:1")
    wrong += [{"Origin": origin} for origin in origins]
    wrong += [{"Host": other, "Origin": f"http://{other}"}]
    for action in [*app.server.actions.changes, "import/start", "backup", "pack", "quit"]:
        assert {app.send(f"app/{action}", NOTE, **headers).status for headers in wrong} == {403}
        assert app.send(f"/app/{action}", NOTE).status == 403
        assert app.send(f"app/{action}").status == 404
    assert notes(app) == []
    assert app.send("app/notes/add", NOTE).status == 200


def test_the_browsers_ticket_serves_once(app):
    ticket = f"/{app.server.guard.ticket}?library.html"
    assert app.send(ticket).headers["Location"] == f"/{app.secret}/library.html"
    assert app.send(ticket).status == 403


def test_only_the_site_is_served(app):
    app.ask("notes/add", NOTE)
    paths = ["figures/../manifest.json", "figures/..%2Fmanifest.json", "pdf/../manifest.json"]
    paths += ["../data/manifest.json", "app/../../start.py", "worker.js", "app/library.html"]
    assert {app.send(path).status for path in paths} == {404}


def test_an_upload_has_the_imports_limits_and_its_name_is_no_path(app, tmp_path, monkeypatch):
    too_long = app.send("app/import/start?name=a&size=400000001", b"", Content_Length="400000001")
    assert b"over the limit of 400 MB" in too_long.body
    assert "whole" in app.ask("import/start?name=a&size=9", b"short")["error"]["text"]
    assert "50 MB" in app.upload("big.txt", b"a" * 50_000_001)["error"]["text"]
    on_disk = tmp_path / "mine.txt"
    on_disk.write_text("A7.2 FIREPOWER: On the disk.")
    app.ask("import/confirm", {"job": app.upload(str(on_disk), RULES)["id"]})
    assert app.wait_for_import()["state"] == "done"
    assert app.ask("library")["sources"][0]["paths"] == ["mine.txt"]
    assert b"Apricot" in app.send("A7.html").body
    assert on_disk.read_text().endswith("On the disk.")


def test_bad_requests_get_a_message(app):
    for body in (b"", b"[1]", b"[" * 100_000, {"entry": 7}, {**NOTE, "entry": "Z99"}):
        answer = app.send("app/notes/add", body)
        assert (answer.status, b'"error"' in answer.body) == (400, True)
    assert "option" in app.ask('import/start?name=a&size=1&options={"x":1}', b"a")["error"]["text"]


def test_an_import_changes_nothing_until_it_is_confirmed(app):
    first = app.upload("rules.txt", RULES)
    assert (first["state"], first["reports"][0]["ids"]) == ("ready", ["A7.2"])
    second = app.upload("other.txt", RULES)
    assert "error" in app.ask("import/confirm", {"job": first["id"]})
    assert app.ask("import/cancel", {"job": second["id"]}) == {"job": None}
    assert app.ask("library")["sources"] == []


def test_an_errors_remedy_can_be_taken_with_no_second_upload(app):
    job = app.upload("ours.txt", b"A7.2 We play it so.\nA11.19 We ignore this.")
    assert job["state"] == "failed" and "--" not in job["error"]["text"]
    remedy = job["error"]["retries"][0]
    app.ask("import/retry", {"job": job["id"], "options": {remedy["option"]: remedy["value"]}})
    assert app.wait_for_import()["reports"][0]["kind"] == "notes"


def test_a_second_copy_loses_nothing(app, small_library):
    with running(small_library) as second:
        assert b"Kumquat" not in second.send("A7.html").body
        note = app.ask("notes/add", NOTE)
        assert b"Kumquat" in second.send("A7.html").body
        second.ask("notes/add", {**NOTE, "text": "Second."})
        change = {"id": note["id"], "was": note["text"]}
        second.ask("notes/change", {**change, "text": "Changed."})
        for action in ("notes/change", "notes/delete"):
            assert "another window" in app.ask(action, {**change, "text": "Mine."})["error"]["text"]
    assert notes(app) == ["Changed.", "Second."]


def test_a_confirmed_import_is_finished_when_the_app_stops(small_library):
    with running(small_library) as app:
        app.ask("import/confirm", {"job": app.upload("rules.txt", RULES)["id"]})
    assert [source.name for source in small_library.sources()] == ["rules"]


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a closed window's program at once")
def test_a_confirmed_import_is_finished_when_the_window_closes(
    small_build, small_library, tmp_path
):
    (tmp_path / "rules.txt").write_bytes(RULES)
    # The tests themselves may run under `nohup`, which the app would inherit.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    process = start_app(small_build / "corpus", tmp_path / "rules.txt")
    signal.signal(signal.SIGHUP, inherited)
    with process:
        try:
            address = process.stdout.readline().strip().removesuffix("library.html")
            fetch(address + "app/import/confirm", {"job": wait_for_import(address)["id"]})
        finally:
            process.send_signal(signal.SIGHUP)
    assert process.returncode == 0
    assert [source.name for source in small_library.sources()] == ["rules"]


def test_the_rules_show_while_the_list_of_sources_is_lost(app, small_home):
    app.ask("notes/add", NOTE)
    (small_home / "data" / "manifest.json").write_text("damaged")
    assert app.send("library.html").status == app.send("A7.html").status == 200
    assert app.ask("library")["notices"][0]["commands"][0]["command"] == ["sources", "--recover"]
    app.ask("sources/recover", {})
    assert b"Kumquat" in app.send("A7.html").body


def test_a_mistyped_remedy_is_offered_again_and_a_title_may_name_a_book(app):
    def retry(job, **options):
        app.ask("import/retry", {"job": job["id"], "options": options})
        return app.wait_for_import()

    first = app.upload("other.txt", b"1.1 MOVING: A unit moves.\n1.2 FIRING: A unit fires.")
    assert [remedy["option"] for remedy in first["error"]["retries"]] == ["chapter", "book"]
    job = first
    for slip in ({"book": "?"}, {"chapter": "7"}):
        job = retry(job, **slip)
        assert job["error"]["text"] != first["error"]["text"]
        assert job["error"]["retries"] == first["error"]["retries"]
    assert retry(job, book="Air Superiority!")["reports"][0]["book"] == "air-superiority"


def test_notes_in_a_row_prepare_the_search_for_the_last_one_only(app, monkeypatch):
    started = queue.Queue()
    may_finish = threading.Event()

    def slow_data_file(version, path):
        started.put(version.key)
        may_finish.wait(60)

    monkeypatch.setattr(live_site, "_SEARCH_DELAY_SECONDS", 0)
    monkeypatch.setattr(SiteVersion, "data_file", slow_data_file)
    app.send("A7.html")
    assert started.get(timeout=60) == "empty"
    for text in ("One.", "Two.", "Three."):
        app.ask("notes/add", {**NOTE, "text": text})
        app.send("A7.html")
    may_finish.set()
    assert [started.get(timeout=60), started.get(timeout=60)] == [app.ask("key")["key"]] * 2
