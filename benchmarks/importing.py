"""The time and memory of imports: a 700-page PDF, ten times the text, and hostile files.

    python -m benchmarks.importing [--pdf]

Each runs in a process of its own, under a cap on memory and time. It needs Linux.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import asl_ref
from benchmarks import full_size, generated_book, real_books

MEMORY, SECONDS = 2_000_000_000, 400
IMPORT = f"""
import gc, json, resource, sys, time
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY}))
gc.set_threshold(100_000)
import asl_ref
marks = [time.perf_counter()]
def progress(task, done, total):
    if task == "Indexing" and not marks[1:]:
        marks.append(time.perf_counter())
try:
    library = asl_ref.Library(sys.argv[1], progress=progress)
    said = f"{{len(library.import_files([sys.argv[2]], name='book')[0].ids):,}} entries"
except asl_ref.AslRefError as error:
    said = "refused: " + str(error).replace(sys.argv[2], "it")[:50]
end, used = time.perf_counter(), time.process_time()
said += f" ({{used:.1f}} s of CPU)"
peak = [line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line]
print(json.dumps([[*marks, end][1] - marks[0], end - [*marks, end][1], int(peak[0]) / 1e3, said]))
"""
HOSTILE = {
    "one word": "A1.1 X: " + "a" * 1_000_000,
    "digits and dots": "A1.1 X: " + "1.2." * 250_000,
    "one heading, again and again": "A1.1 X: Y.\n" * 100_000,
    "split words": "A1.1 X: " + "ab-\n" * 250_000,
    "brackets in Markdown": "# A1.1 X\n" + "[*(" * 330_000,
    "nested HTML": "<html><p>A1.1 X: Y." + "<div><b>" * 125_000,
    "unclosed tags": "<html><p>A1.1 X: Y." + '<a b="' * 160_000,
    "a million empty paragraphs": "<html>" + "<p></p>" * 1_000_000,
    "51 MB": "x" * 51_000_000,
    "a million and one lines": "x\n" * 1_000_001,
}


def measure(name, path):
    home = path.with_name(f"home-{time.monotonic_ns()}")
    with asl_ref.Library(home) as library:
        library.search("fire")
    command = [sys.executable, "-c", IMPORT, home, path]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=SECONDS)
    reading, indexing, peak, said = json.loads(done.stdout)
    print(f"{name:30}{reading:6.1f} s + {indexing:5.1f} s indexing {peak:5.0f} MB  {said}")
    return home


def main():
    with tempfile.TemporaryDirectory() as scratch:
        printed = generated_book.write(path := Path(scratch, "book.pdf"))
        start = time.perf_counter()
        real_books.pages(path)
        print(f"{'pypdfium2, bare text only':30}{time.perf_counter() - start:6.1f} s")
        with asl_ref.Library(home := measure("700-page PDF", path)) as library:
            wrong, false = generated_book.score(printed, library, "book")
            figures, right, found = generated_book.score_figures(printed, library, "book")
            doubted = {each.id for each in library.entries(source="book") if each.doubts}
        print(f"  of {len(printed):,} entries, {len(wrong)} wrong; {len(false)} false")
        print(
            f"  the audit marks {len(doubted)}, of which {len(doubted & {*wrong, *false})} are so"
        )
        size = sum(each.stat().st_size for each in home.rglob("*.webp")) / 1e6
        print(
            f"  of {figures:,} figures, {right:,} in their rule; {found:,} found, in {size:.1f} MB"
        )
        if "--pdf" in sys.argv:
            return
        texts = {f"text, {scale}×": full_size.rulebook_text(scale) for scale in (1, 3, 10)}
        for name, text in (texts | HOSTILE).items():
            (path := Path(scratch, "book.txt")).write_text(text, "utf-8")
            measure(name, path)


if __name__ == "__main__":
    main()
