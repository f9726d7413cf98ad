"""Import one file under a cap on memory, and print the cost as JSON. `importing.py` runs this.

python -m benchmarks.import_once HOME FILE
"""

import gc
import json
import re
import resource
import sys
import time
from pathlib import Path

import asl_ref

MOST_BYTES = 2_000_000_000


def main(home, file):
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    # As the command does.
    gc.set_threshold(100_000)
    task_starts = {}

    def progress(task, done, total):
        task_starts.setdefault(task, time.perf_counter())

    start = time.perf_counter()
    try:
        (report,) = asl_ref.Library(home, progress=progress).import_files([file], name="book")
        outcome = f"{len(report.ids):,} entries"
    except asl_ref.AslRefError as error:
        outcome = "refused: " + str(error).replace(file, "it")[:50]
    end = time.perf_counter()
    indexing_start = task_starts.get("Indexing", end)
    peak_kilobytes = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    cost = {
        "reading": indexing_start - start,
        "indexing": end - indexing_start,
        "cpu": time.process_time(),
        "megabytes": int(peak_kilobytes) / 1e3,
        "outcome": outcome,
    }
    print(json.dumps(cost))


if __name__ == "__main__":
    main(*sys.argv[1:])
