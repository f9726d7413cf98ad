"""Time `show` beside another checkout, and weigh the site's largest page.

python benchmarks/reading.py [--baseline FOLDER] [--rounds N]
"""

import argparse
import gzip
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RULES = ("A7.3", "A4.51", "A10.5", "D7.21")


def processor_time(checkout, home, *arguments):
    """The milliseconds of processor time that one command takes. Other work barely sways it."""
    environment = {**os.environ, "PYTHONPATH": str(checkout), "ASL_REF_HOME": str(home)}
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "asl_ref", *map(str, arguments)]
    subprocess.run(command, cwd=home, env=environment, check=True, capture_output=True)
    return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="a checkout of the release to compare with")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    checkouts = {"this": ROOT} | ({"baseline": options.baseline} if options.baseline else {})
    with tempfile.TemporaryDirectory() as folder:
        homes = {name: Path(folder, name) for name in checkouts}
        for name, home in homes.items():
            home.mkdir()
            first = processor_time(checkouts[name].resolve(), home, "show", "A1")
            print(f"first show, which builds the cache: {name} {first:.0f} ms")
        for rule in RULES:
            rounds = [
                [processor_time(checkouts[x].resolve(), homes[x], "show", rule) for x in checkouts]
                for _ in range(options.rounds)
            ]
            medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
            times = ", ".join(f"{x} {ms:.0f} ms" for x, ms in zip(checkouts, medians, strict=True))
            ratio = f", ratio {medians[0] / medians[1]:.2f}" if options.baseline else ""
            print(f"show {rule}: {times}{ratio}")
        site = Path(folder, "site")
        processor_time(ROOT, homes["this"], "site", site, "--public")
        size, name = max((len(gzip.compress(x.read_bytes())), x.name) for x in site.rglob("*.html"))
        print(f"largest page: {name}, {size / 1000:.0f} KB gzipped")


if __name__ == "__main__":
    main()
