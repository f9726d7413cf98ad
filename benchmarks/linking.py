"""How fast citations are linked, beside one pattern for each known id, and how that scales.

python -m benchmarks.linking
"""

import random
import re
import tempfile
import time
from functools import partial

import asl_ref

BASE = "https://example.org/asl/"
MEGABYTE = 1_000_000
WORDS = "the squad may not fire at a unit in that hex unless its leader has moved first".split()
# How a paragraph is written in each format.
PARAGRAPHS = {
    "text": "{}\n\n",
    "markdown": "- **Note**: {} `code` and [a link](x.html)\n\n",
    "html": '<p class="x"><b>Note</b>: {} <code>code</code> and <a href="x.html">a link</a></p>\n',
    "bbcode": "[b]Note[/b]: {} [code]code[/code] and [url=x.html]a link[/url]\n\n",
}
PATHOLOGICAL = ["1", ".", "-", "[", "]", "(", "<", "`", "1.", "A1.", "A7.2-", "[a](", "<a ", "> "]


def dense(ids, markup, size):
    """A text with a citation every 100 characters of its prose."""
    chance, paragraphs = random.Random(1), []

    def sentence():
        return f"{' '.join(chance.choices(WORDS, k=30))[:89]} ({chance.choice(ids)}). "

    while size > 0:
        paragraphs.append(PARAGRAPHS[markup].format("".join(sentence() for _ in range(5))))
        size -= len(paragraphs[-1])
    return "".join(paragraphs)


def pattern_per_id(patterns, text):
    return [match.span() for pattern in patterns for match in pattern.finditer(text)]


def seconds(action, text, runs=3):
    """The least CPU time of a few runs."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        action(text)
        times.append(time.process_time() - start)
    return min(times)


def main(library):
    ids = [entry.id for entry in library.entries(book="asl") if entry.kind == "rule"]
    patterns = [re.compile(rf"\b{re.escape(each)}\b(?!\.\d)") for each in ids]
    baseline = seconds(partial(pattern_per_id, patterns), dense(ids, "text", MEGABYTE // 10), 1)
    print(f"One pattern for each of {len(ids):,} ids, finding only: {0.1 / baseline:.3f} MB/s")

    def linker(markup):
        form = "html" if markup == "text" else markup
        return partial(library.link, format=form, markup=markup, base_url=BASE)

    print("\nA citation every 100 characters: MB/s on 1 MB, and on 10 MB")
    for markup in PARAGRAPHS:
        small = seconds(linker(markup), dense(ids, markup, MEGABYTE), 5)
        large = seconds(linker(markup), dense(ids, markup, 10 * MEGABYTE), 1)
        print(f"  {markup:10}{1 / small:6.2f}{10 / large:6.2f}")

    print("\nOne piece repeated: seconds on 1 MB, and how many times those on 0.1 MB")
    print(" " * 10 + "".join(f"{markup:>14}" for markup in PARAGRAPHS))
    for piece in PATHOLOGICAL:
        text, cells = piece * (MEGABYTE // len(piece)), []
        for action in map(linker, PARAGRAPHS):
            small, large = seconds(action, text[: MEGABYTE // 10], 2), seconds(action, text, 1)
            cells.append(f"{large:8.2f} x{large / max(small, 1e-4):<4.0f}")
        print(f"  {piece!r:10}" + "".join(cells), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, asl_ref.Library(home) as opened:
        main(opened)
