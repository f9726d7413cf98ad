"""The time of a whole shot in Python and in a throttled page, and of a `calc` process.

    python -m benchmarks.calculators [--baseline CHECKOUT]

The shot stands beside icepool on the same question, and the process beside that of another
checkout, such as the last release. The processes take turns, and each figure is a median. Python's
are CPU time. It needs Linux or macOS, and Chromium.
"""

import argparse
import compileall
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import asl_ref
from tests.tables.test_ordnance import shot_at_a_vehicle

ROOT = Path(__file__).resolve().parent.parent
SHOTS = {
    "75L at armor 6": {"gun": "75L", "range": 8, "hull": 6},
    "37L, with Multiple Hits": {"gun": "37L", "range": 4, "hull": 4, "turret": "inferior"},
    "75 at Infantry": {"gun": "75", "range": 5, "target": "infantry", "drm": 3, "tem": 3},
}
CC = "calc cc --attack 7 --defense 4"
SHOT = "calc shot --gun 75L --range 8 --hull 6"
IN_PAGE = """async (inputs) => {
  const program = await aslCalcEngine.loadProgram("shot");
  return Array.from({ length: 21 }, () => {
    const start = performance.now();
    aslCalculation.calculate(program, inputs);
    return performance.now() - start;
  });
}"""


def milliseconds(action):
    times = []
    for _ in range(21):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def in_python(library):
    for name, inputs in SHOTS.items():
        took = milliseconds(lambda inputs=inputs: library.calculate("shot", **inputs))
        print(f"Python, {name:26}{took:6.1f} ms")
    armor = {"hull": 6, "turret": 6}
    flags = {"hull_down": False, "motion": False, "small": False}
    took = milliseconds(lambda: shot_at_a_vehicle(9, 0, 17, armor, **flags))
    print(f"icepool, {'75L at armor 6, odds only':25}{took:6.1f} ms")


def in_page(library, folder):
    asl_ref.build_site(library, folder, public=True)
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto((folder / "index.html").as_uri())
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for name, inputs in SHOTS.items():
            first, *later = page.evaluate(IN_PAGE, inputs)
            took = statistics.median(later)
            print(f"Page slowed 4×, {name:26}{took:6.1f} ms ({first:.0f} ms the first time)")


def process_time(checkout, command, home):
    env = {**os.environ, "PYTHONPATH": str(checkout), "ASL_REF_HOME": str(home)}
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    words = [sys.executable, "-m", "asl_ref", *command.split()]
    subprocess.run(words, cwd=home.parent, env=env, check=True, capture_output=True)
    return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def in_processes(folder, baseline):
    runs = {CC: (ROOT, CC, folder / "home"), SHOT: (ROOT, SHOT, folder / "home")}
    if baseline:
        copy = shutil.copytree(baseline, folder / "baseline", ignore=shutil.ignore_patterns(".*"))
        runs[f"{CC}, baseline"] = (copy, CC, folder / "baseline-home")
    for checkout, _, _ in runs.values():
        compileall.compile_dir(checkout / "asl_ref", quiet=1)
    for run in runs.values():
        process_time(*run)  # This builds the caches.
    times = {name: [] for name in runs}
    for _ in range(15):
        for name, run in runs.items():
            times[name].append(process_time(*run))
    for name in runs:
        print(f"{name:42}{statistics.median(times[name]):6.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="another checkout")
    baseline = parser.parse_args().baseline
    with tempfile.TemporaryDirectory() as name, asl_ref.Library(Path(name) / "home") as library:
        in_python(library)
        in_page(library, Path(name) / "site")
        in_processes(Path(name), baseline)


if __name__ == "__main__":
    main()
