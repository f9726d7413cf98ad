"""The time and memory of whole commands and of warm queries, beside stock whoosh and SQLite FTS5.

    python -m benchmarks.speed ../shared [--scale 0 1 10] [--keep FOLDER]

Scale 0 is the bundled corpus, 1 a full-size library and 10 ten times that. The commands take turns,
so that a busy moment slows all alike, and each figure is a median. It needs Linux or macOS.
"""

import argparse
import compileall
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import asl_ref
from benchmarks import full_size, peers, ranking
from benchmarks.real_questions import SAMPLE, real_questions

QUERY = "can a concealed unit attack in close combat"
WHOOSH_SCRIPT = """
import sys
from whoosh import index, qparser
opened = index.open_dir(sys.argv[1])
parser = qparser.MultifieldParser(["title", "text"], opened.schema, group=qparser.OrGroup)
for hit in opened.searcher().search(parser.parse(sys.argv[2]), limit=10):
    print(hit["rule"])
"""
FTS5_SCRIPT = """
import sqlite3, sys
select = "SELECT rule FROM t WHERE t MATCH ? ORDER BY rank LIMIT 10"
print(sqlite3.connect(sys.argv[1]).execute(select, [" OR ".join(sys.argv[2].split())]).fetchall())
"""
# A child starts with its parent's peak memory, so a small process starts the commands.
TIMER_SCRIPT = """
import json, os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
for command in json.load(sys.stdin):
    start = time.perf_counter()
    child = os.posix_spawn(command[0], command, os.environ, file_actions=quiet)
    _, status, usage = os.wait4(child, 0)
    assert status == 0, command
    print(time.perf_counter() - start, usage.ru_maxrss)
"""


def commands(home):
    """The commands to time, by their labels. The others are compared with the first."""
    ours = [sys.executable, "-m", "asl_ref"]
    script = [sys.executable, "-W", "ignore", "-c"]
    return {
        "minimal whoosh script": [*script, WHOOSH_SCRIPT, str(home / "whoosh"), QUERY],
        "minimal FTS5 script": [*script, FTS5_SCRIPT, str(home / "fts5.sqlite"), QUERY],
        "python -c pass": [*script, "pass"],
        "asl-ref search (the same words)": [*ours, "search", QUERY],
        "asl-ref search CC counter": [*ours, "search", "CC counter"],
        "asl-ref show A11.19": [*ours, "show", "A11.19"],
        "asl-ref define FFMO": [*ours, "define", "FFMO"],
        "asl-ref calc cc": [*ours, "calc", "cc", "--attack", "7", "--defense", "4"],
    }


def time_commands(home, rounds):
    """Print the median time and peak memory of each command, as a process of its own."""
    labelled = commands(home)
    timer = subprocess.run(
        [sys.executable, "-S", "-c", TIMER_SCRIPT],
        input=json.dumps(list(labelled.values()) * rounds),
        env={**os.environ, "ASL_REF_HOME": str(home)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    times = {label: [] for label in labelled}
    peaks = {label: [] for label in labelled}
    # macOS gives the peak in bytes, and Linux in kilobytes.
    megabyte = 1e6 if sys.platform == "darwin" else 1e3
    for label, line in zip(cycle(labelled), timer.stdout.splitlines()):
        seconds, peak = line.split()
        times[label].append(float(seconds) * 1000)
        peaks[label].append(float(peak) / megabyte)
    baseline = statistics.median(next(iter(times.values())))
    for label in labelled:
        median = statistics.median(times[label])
        memory = statistics.median(peaks[label])
        print(f"  {label:34}{median:6.0f} ms  {median / baseline:4.2f}×  {memory:4.0f} MB")


def query_sets(shared):
    """Our own questions, and the real ones of about 40 words."""
    short = [question["query"] for question in ranking.read_questions(ranking.STUDY)]
    real = [question["query"] for question in real_questions(Path(shared, SAMPLE))]
    long = [query for query in real if 35 <= len(query.split()) <= 45]
    return {"short questions": short, "questions of 35 to 45 words": long}


def time_warm_queries(searches, queries):
    """Print how long each engine takes for a query once its index is open."""
    for name, search in searches.items():
        search("fire")
        times = []
        for query in queries:
            start = time.perf_counter()
            search(query)
            times.append((time.perf_counter() - start) * 1000)
        median = statistics.median(times)
        slow = statistics.quantiles(times, n=20)[-1]
        print(f"  warm, {name:28}{median:6.1f} ms median, {slow:.1f} ms at the 95th percentile")


def measure(home, scale, rounds, sets):
    """Build the library of one scale in `home`, unless it is there, and print its timings."""
    if scale and not (home / "data").exists():
        full_size.build(home, scale)
    with asl_ref.Library(home) as library:
        entries = library.entries()
        size = sum(len(entry.text) for entry in entries)
        print(f"Scale {scale}: {len(entries):,} entries, {size / 1e6:.1f} MB of text")
        searches = {
            "asl-ref, with passages": library.search,
            "stock whoosh, no passages": peers.stock_whoosh(library, home / "whoosh"),
            "FTS5, no passages": peers.fts5(library, sqlite3.connect(home / "fts5.sqlite")),
        }
        del entries
        for name, queries in sets.items():
            print(f" {len(queries)} {name}")
            time_warm_queries(searches, queries)
    time_commands(home, rounds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", help="the folder that holds the samples")
    parser.add_argument("--scale", type=int, nargs="+", default=[0, 1])
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--keep", type=Path, help="keep the libraries here, for another run")
    options = parser.parse_args()
    # An installed package has its bytecode.
    compileall.compile_dir(Path(asl_ref.__file__).parent, quiet=1)
    sets = query_sets(options.shared)
    with tempfile.TemporaryDirectory() as scratch:
        for scale in options.scale:
            measure((options.keep or Path(scratch)) / str(scale), scale, options.rounds, sets)


if __name__ == "__main__":
    main()
