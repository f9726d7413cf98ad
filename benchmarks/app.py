"""How long the app takes to start and to show a note, beside rebuilding the static site.

    python -m benchmarks.app

The library is a full-size book with 1,000 rulings. Times on the clock grow on a busy machine, so
each also comes as the process's own CPU time.
"""

import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import asl_ref
from benchmarks import full_size
from tests.app.running import running

NOTES = 5


class Timing(NamedTuple):
    """In seconds."""

    clock: float
    cpu: float


def timed(action, *arguments):
    clock_start = time.perf_counter()
    cpu_start = time.process_time()
    action(*arguments)
    return Timing(time.perf_counter() - clock_start, time.process_time() - cpu_start)


def report(step, *timings):
    """Print a step's median times."""
    clock = statistics.median(timing.clock for timing in timings)
    cpu = statistics.median(timing.cpu for timing in timings)
    print(f"{step:<52}{clock:6.2f} s{cpu:6.2f} s of CPU", flush=True)


def fetch(app, path, expected_text=b""):
    answer = app.send(path)
    assert answer.status == 200 and expected_text in answer.body, path


def measure_starts(library):
    """The second start finds the caches of the first."""
    for start in ("first", "second"):
        with running(library) as app:
            report(f"{start} start: the home page", timed(fetch, app, ""))
            report(f"{start} start: the search's data", timed(fetch, app, "data/search.js"))


def measure_notes(library):
    with running(library) as app:
        fetch(app, "A11.html")
        storing = []
        rendering = []
        for number in range(NOTES):
            text = f"Kumquat {number}"
            storing.append(timed(app.ask, "notes/add", {"entry": "A11.19", "text": text}))
            rendering.append(timed(fetch, app, "A11.html", text.encode()))
        report("a note is stored, and shows", *storing)
        report("then its page is rendered, with the note's links", *rendering)
        report("then the search finds it", timed(fetch, app, "data/search.js", b"kumquat"))


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        full_size.build(home)
        rulings = asl_ref.NamedBytes("rulings.txt", full_size.rulings_text(1000).encode())
        with asl_ref.Library(home) as library:
            library.import_files([rulings], kind="qa")
        with asl_ref.Library(home) as library:
            measure_starts(library)
            measure_notes(library)
            rebuilding = timed(asl_ref.build_site, library, home / "site")
            report("baseline: the static site is rebuilt", rebuilding)


if __name__ == "__main__":
    main()
