"""Run one import again and again, each time killing it outright one step later.

    python killed_imports.py FOLDER FILE...

FOLDER holds a corpus in `corpus` and a home in `start`. Attempt n imports the files into a copy of
that home, `FOLDER/n`, and dies before its n-th change to a file. The last attempt survives.
"""

import os
import shutil
import subprocess
import sys
import traceback
from pathlib import Path

import asl_ref

MOST_ATTEMPTS = 200
KILLED = 9
CHANGES = ("os.rename", "os.remove", "os.mkdir", "sqlite3.connect")


def import_files(home, files):
    with asl_ref.Library(home, corpus=home.parent / "corpus") as library:
        library.import_files(files)


def import_until_killed(home, files):
    steps_left = int(home.name)

    def count_change(event, details):
        nonlocal steps_left
        if event in CHANGES or (event == "open" and "w" in str(details[1])):
            # Each write to the data is a place to die, and each fourth of the many to a cache.
            steps_left -= 0.25 if str(home / "cache") in str(details[0]) else 1
            if steps_left < 0:
                os.kill(os.getpid(), KILLED)

    sys.addaudithook(count_change)
    import_files(home, files)


def attempt(home, files):
    """The exit status of a process that imports. A fork need not load Python and the code again."""
    if not hasattr(os, "fork"):
        return subprocess.run([sys.executable, "-B", __file__, "--once", home, *files]).returncode
    child = os.fork()
    if child:
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        import_until_killed(home, files)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def main(folder, files):
    # This loads every module that an import needs.
    import_files(shutil.copytree(folder / "start", folder / "rehearsal"), files)
    for number in range(MOST_ATTEMPTS):
        status = attempt(shutil.copytree(folder / "start", folder / str(number)), files)
        if abs(status) != KILLED:
            return status
    return "No attempt came to its end."


if __name__ == "__main__":
    if sys.argv[1] == "--once":
        import_until_killed(Path(sys.argv[2]), sys.argv[3:])
    else:
        sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
