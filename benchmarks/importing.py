"""The time and memory of imports: a 700-page PDF, up to ten times the text, and hostile files.

    python -m benchmarks.importing [--pdf]

`--pdf` stops after the PDF. Each import runs in a process of its own (`import_once.py`), under a
cap on memory and time. It needs Linux.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import asl_ref
from benchmarks import full_size, generated_book, real_books

MOST_SECONDS = 400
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
    """Import a file into a new home whose caches are built, print the cost, and give the home."""
    home = path.with_name(f"home-{time.monotonic_ns()}")
    with asl_ref.Library(home) as library:
        library.search("fire")
    command = [sys.executable, "-m", "benchmarks.import_once", home, path]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=MOST_SECONDS)
    cost = json.loads(done.stdout)
    print(
        f"{name:30}{cost['reading']:6.1f} s + {cost['indexing']:5.1f} s indexing "
        f"{cost['megabytes']:5.0f} MB  {cost['outcome']} ({cost['cpu']:.1f} s of CPU)"
    )
    return home


def measure_pdf(path):
    printed = generated_book.write(path)
    start = time.perf_counter()
    real_books.pages(path)
    print(f"{'pypdfium2, bare text only':30}{time.perf_counter() - start:6.1f} s")
    home = measure("700-page PDF", path)
    with asl_ref.Library(home) as library:
        wrong, false = generated_book.score(printed, library, "book")
        figures, right, found = generated_book.score_figures(printed, library, "book")
        doubted = {entry.id for entry in library.entries(source="book") if entry.doubts}
    megabytes = sum(picture.stat().st_size for picture in home.rglob("*.webp")) / 1e6
    print(f"  of {len(printed):,} entries, {len(wrong)} wrong; {len(false)} false")
    print(f"  the audit marks {len(doubted)}, of which {len(doubted & {*wrong, *false})} are so")
    print(
        f"  of {figures:,} figures, {right:,} in their rule; {found:,} found, in {megabytes:.1f} MB"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        measure_pdf(Path(folder, "book.pdf"))
        if "--pdf" in sys.argv:
            return
        texts = {f"text, {scale}×": full_size.rulebook_text(scale) for scale in (1, 3, 10)}
        path = Path(folder, "book.txt")
        for name, text in (texts | HOSTILE).items():
            path.write_text(text, "utf-8")
            measure(name, path)


if __name__ == "__main__":
    main()
