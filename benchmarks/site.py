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

# Chromium is made this many times slower, to stand in for a phone.
SLOWDOWN = 4
LONG_QUESTION = (
    "My concealed squad with a leader and an LMG uses Assault Movement to enter a woods hex next "
    "to an enemy tank, which fires its machine guns and pins the leader. Does the squad lose its "
    "concealment, and may it still advance?"
)
# For each key: the time until the frame with its hits is painted, and until those have passages.
TYPE_QUERIES = """async (queries) => {
  const box = document.querySelector("#search_box");
  const panel = document.querySelector(".results");
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  async function timeWhen(isDone) {
    do await painted();
    while (!isDone());
    return performance.now();
  }
  const times = { hits: [], passages: [] };
  let nextKeyDue = 0;
  for (const query of queries) {
    for (let length = 1; length <= query.length; length++) {
      // Five keys a second. If the page is busy when one is due, the wait counts.
      const start = Math.max(performance.now(), nextKeyDue);
      await new Promise((done) => setTimeout(done, Math.ceil(start - performance.now())));
      nextKeyDue = start + 200;
      box.value = query.slice(0, length);
      box.dispatchEvent(new Event("input"));
      times.hits.push((await timeWhen(() => panel.dataset.query === box.value)) - start);
      times.passages.push((await timeWhen(() => !panel.querySelector("[aria-busy]"))) - start);
    }
  }
  return times;
}"""


def broken_links(folder):
    """Each link, script or style of a site that leads to no file, or to no place in it."""
    paths = {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
    pages = {path: (folder / path).read_text("utf-8") for path in paths if path.endswith(".html")}
    ids = {path: set(re.findall(r' id="([^"]*)"', html)) for path, html in pages.items()}
    broken = []
    for path, html in pages.items():
        for url in set(re.findall(r'<\w[^<>]* (?:href|src)="(?!file:)([^"]*)"', html)):
            address, _, anchor = url.partition("#")
            target = path
            if address:
                file = address.partition("?")[0]
                target = posixpath.normpath(posixpath.join(posixpath.dirname(path), file))
            if target not in paths or (anchor and anchor not in ids[target]):
                broken.append((path, url))
    return broken


def seconds_for(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def measure_build(home, site):
    """Time the build, beside a plain copy of the files that it writes."""

    def run(*arguments):
        command = [sys.executable, "-m", "asl_ref", *arguments]
        environment = {**os.environ, "ASL_REF_HOME": str(home)}
        subprocess.run(command, env=environment, check=True, capture_output=True)

    if not (home / "data").exists():
        full_size.build(home)
    # A search builds the caches, whose time is not the site's.
    run("search", "fire")
    building = seconds_for(run, "site", site)
    copying = seconds_for(shutil.copytree, site, site.with_name("copy"))
    print(f"Built in {building:.1f} s; copying its files takes {copying:.1f} s")


def gzipped_kilobytes(path):
    return len(gzip.compress(path.read_bytes())) / 1e3


def measure_sizes(site):
    largest_page = max(site.glob("*.html"), key=gzipped_kilobytes)
    print(
        f"Gzipped: {largest_page.name} {gzipped_kilobytes(largest_page):.0f} KB, "
        f"the index {gzipped_kilobytes(site / 'data' / 'search.js'):.0f} KB, "
        f"embed.js {gzipped_kilobytes(site / 'embed.js'):.1f} KB. "
        f"Broken links: {len(broken_links(site))}"
    )


def measure_typing(site):
    from playwright.sync_api import sync_playwright

    questions = ranking.read_questions(ranking.STUDY)[:150:20]
    short_queries = [question["query"] for question in questions]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 740})
        page.goto((site / "index.html").as_uri())
        session = page.context.new_cdp_session(page)
        for queries in (short_queries, [LONG_QUESTION]):
            session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            page.reload()
            loading = seconds_for(page.evaluate, "aslSearchBox.loadSearcher().then(() => 0)")
            print(f"CPU slowed {SLOWDOWN}×: index loaded in {loading:.2f} s")
            most_words = max(len(query.split()) for query in queries)
            print(f" typing {len(queries)} of up to {most_words} words")
            for name, times in page.evaluate(TYPE_QUERIES, queries).items():
                median = statistics.median(times)
                slow = statistics.quantiles(times, n=20)[-1]
                print(f"  {name:9}{median:4.0f} ms median, {slow:.0f} ms at 95%, {len(times)} keys")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="keep the library here, for another run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = (options.keep or Path(scratch)) / "1"
        site = Path(scratch, "site")
        measure_build(home, site)
        measure_sizes(site)
        measure_typing(site)


if __name__ == "__main__":
    main()
