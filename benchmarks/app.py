"""How long the app takes to start and to show a note, beside rebuilding the static site.

    python -m benchmarks.app

The library is a full-size book with 1,000 rulings. Times on the clock grow on a busy machine, so
each also comes as the process's own CPU time.
"""

import statistics
import tempfile
import time
from pathlib import Path

import asl_ref
from benchmarks import full_size
from tests.app.running import running

NOTES = 5


def timed(action, *arguments):
    """Seconds on the clock, and of CPU time."""
    clock, cpu = time.perf_counter(), time.process_time()
    action(*arguments)
    return time.perf_counter() - clock, time.process_time() - cpu


def fetch(app, path, holding=b""):
    answer = app.send(path)
    assert answer.status == 200 and holding in answer.body, path


def measure(home):
    """Each step's name, with its times."""
    with asl_ref.Library(home) as library:
        for start in ("first", "second"):
            with running(library) as app:
                yield f"{start} start: the home page", [timed(fetch, app, "")]
                yield f"{start} start: the search's data", [timed(fetch, app, "data/search.js")]
        with running(library) as app:
            fetch(app, "A11.html")
            stored, rendered = [], []
            for text in (f"Kumquat {number}" for number in range(NOTES)):
                stored.append(timed(app.ask, "notes/add", {"entry": "A11.19", "text": text}))
                rendered.append(timed(fetch, app, "A11.html", text.encode()))
            yield "a note is stored, and shows", stored
            yield "then its page is rendered, with the note's links", rendered
            yield "then the search finds it", [timed(fetch, app, "data/search.js", b"kumquat")]
        yield (
            "baseline: the static site is rebuilt",
            [timed(asl_ref.build_site, library, home / "s")],
        )


def main():
    with tempfile.TemporaryDirectory() as folder:
        full_size.build(home := Path(folder))
        rulings = asl_ref.NamedBytes("rulings.txt", full_size.rulings_text(1000).encode())
        with asl_ref.Library(home) as library:
            library.import_files([rulings], kind="qa")
        for step, times in measure(home):
            clock, cpu = map(statistics.median, zip(*times, strict=True))
            print(f"{step:<52}{clock:6.2f} s{cpu:6.2f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
