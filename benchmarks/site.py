"""The site of a full-size library: its build, its sizes, its links, and search in slow Chromium.

python -m benchmarks.site [--keep FOLDER]
"""

import argparse
import gzip
import os
import posixpath
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import full_size, ranking

LONG_QUESTION = (
    "My concealed squad with a leader and an LMG uses Assault Movement to enter a woods hex next "
    "to an enemy tank, which fires its machine guns and pins the leader. Does the squad lose its "
    "concealment, and may it still advance?"
)
# For each key: the time until the frame with its hits is painted, and until those have passages.
TYPING = """async (queries) => {
  const [box, panel] = ["#search_box", ".results"].map((each) => document.querySelector(each));
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const until = async (test) => { do await painted(); while (!test()); return performance.now(); };
  const times = [];
  let due = 0;
  for (const query of queries) {
    for (let length = 1; length <= query.length; length++) {
      // Five keys a second. If the page is busy when one is due, the wait counts.
      const start = Math.max(performance.now(), due);
      await new Promise((done) => setTimeout(done, Math.ceil(start - performance.now())));
      due = start + 200;
      box.value = query.slice(0, length);
      box.dispatchEvent(new Event("input"));
      const hits = await until(() => panel.dataset.query === box.value);
      const passages = await until(() => !panel.querySelector("[aria-busy]"));
      times.push([hits - start, passages - start]);
    }
  }
  return times;
}"""


def broken_links(folder):
    """Each link, script or style of a site that leads to no file, or to no place in it."""
    paths = {each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file()}
    pages = {path: (folder / path).read_text("utf-8") for path in paths if path.endswith(".html")}
    ids = {path: set(re.findall(r' id="([^"]*)"', html)) for path, html in pages.items()}
    broken = []
    for path, html in pages.items():
        for url in set(re.findall(r'<\w[^<>]* (?:href|src)="(?!file:)([^"]*)"', html)):
            file, _, anchor = url.partition("#")
            target = posixpath.join(posixpath.dirname(path), file.partition("?")[0])
            target = posixpath.normpath(target) if file else path
            if target not in paths or (anchor and anchor not in ids[target]):
                broken.append((path, url))
    return broken


def typing(out):
    from playwright.sync_api import sync_playwright

    short = [each["query"] for each in ranking.read_questions(ranking.STUDY)][:150:20]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 740})
        page.goto((out / "index.html").as_uri())
        session = page.context.new_cdp_session(page)
        for rate, queries in ((4, short), (4, [LONG_QUESTION])):
            session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
            page.reload()
            start = time.perf_counter()
            page.evaluate("aslSite.searcher().then(() => 0)")
            print(f"CPU slowed {rate}×: index loaded in {time.perf_counter() - start:.2f} s")
            print(f" typing {len(queries)} of up to {max(len(x.split()) for x in queries)} words")
            times = page.evaluate(TYPING, queries)
            for name, each in zip(("hits", "passages"), zip(*times, strict=True), strict=True):
                median, slow = statistics.median(each), statistics.quantiles(each, n=20)[-1]
                print(f"  {name:9}{median:4.0f} ms median, {slow:.0f} ms at 95%, {len(each)} keys")


def measure(home, out):
    if not (home / "data").exists():
        full_size.build(home)
    environment = {**os.environ, "ASL_REF_HOME": str(home)}
    for command in (["search", "fire"], ["site", out]):
        start = time.perf_counter()
        words = [sys.executable, "-m", "asl_ref", *command]
        subprocess.run(words, env=environment, check=True, capture_output=True)
    built, start = time.perf_counter() - start, time.perf_counter()
    shutil.copytree(out, out.with_name("copy"))
    print(f"Built in {built:.1f} s; copying its files takes {time.perf_counter() - start:.1f} s")
    sizes = {each: len(gzip.compress(each.read_bytes())) / 1e3 for each in out.glob("*.*")}
    largest = max((each for each in sizes if each.suffix == ".html"), key=sizes.get)
    index = len(gzip.compress((out / "data" / "search.js").read_bytes())) / 1e3
    print(f"Gzipped: {largest.name} {sizes[largest]:.0f} KB, the index {index:.0f} KB, ", end="")
    print(f"embed.js {sizes[out / 'embed.js']:.1f} KB. Broken links: {len(broken_links(out))}")
    typing(out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="keep the library here, for another run")
    with tempfile.TemporaryDirectory() as scratch:
        measure((parser.parse_args().keep or Path(scratch)) / "1", Path(scratch, "site"))
