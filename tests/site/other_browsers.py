"""Walk the site's main paths in WebKit, which is Safari's engine, and in Firefox.

    xvfb-run -a python -m tests.site.other_browsers [--browser NAME] [FILE ...]

It needs selenium, and on PATH `WebKitWebDriver`, Firefox and `geckodriver`: see
docs/site-development.md.

Each FILE, such as your own rulebook, is imported into the pack that is loaded. It exits 1 if a
path fails. pytest does not run it.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.site.hosting import hosted

PATIENCE = 60
OWN_TEXTS = {
    "rules.txt": ("A11.19 CONCEALMENT: A kumquat hides here (A12.14).\n", []),
    "soup.md": ("# 1.1 Stock\n\nBoil bones.\n\n# Pudding\n\nBurn sugar.\n", ["--book", "soup"]),
}


def program(*names):
    """The path of the first of these that is installed. Selenium would otherwise download one."""
    for name in names:
        if path := shutil.which(name):
            return path
    sys.exit(f"Install {names[0]}.")


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


class Visitor:
    """One browser at one copy of the site. Each method waits for what it needs."""

    def __init__(self, driver, root):
        self.driver = driver
        self.root = root

    def until(self, condition, what):
        ignored = [StaleElementReferenceException]
        wait = WebDriverWait(self.driver, PATIENCE, 0.1, ignored)
        return wait.until(lambda _: condition(), f"waited in vain for {what}")

    def open(self, path):
        self.driver.get(self.root + path)

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def find(self, selector, text=""):
        """The first visible element that matches, and holds a text."""
        source = """return [...document.querySelectorAll(arguments[0])].find(
          (node) => node.getClientRects().length && node.textContent.includes(arguments[1]))"""
        return self.until(lambda: self.script(source, selector, text), f"{text!r} in {selector}")

    def reach(self, selector, text=""):
        """The same, in the middle of the window, where no bar covers it."""
        element = self.find(selector, text)
        self.script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def top(self, selector):
        return self.script("return arguments[0].getBoundingClientRect().top", self.find(selector))


def search(visitor):
    visitor.open("index.html")
    visitor.find("#search_box").send_keys("who must rout")
    visitor.reach("a.hit", "A10.5").click()
    visitor.find("article:target", "A10.5")
    visitor.driver.back()
    visitor.find("a.hit", "A10.5")


def preview(visitor):
    visitor.open("A11.html")
    citation = visitor.reach('.text p a[data-rule="A11.11"]')
    # The pointer may lie there already, and must move for the page to learn of it.
    pointer = webdriver.ActionChains(visitor.driver)
    pointer.move_to_element(visitor.find("#search_box")).move_to_element(citation).perform()
    visitor.find(".preview .card-text", "Kill Number")
    visitor.find(".preview abbr", "FP").click()
    visitor.find(".preview .card-term", "Firepower")


def back(visitor):
    """After a citation on the same page, and after one on another with a tree unfolded."""
    visitor.open("D7.html")
    visitor.reach('[data-tree="D7.21"] > summary').click()
    visitor.find('[data-tree="D7.21"] .unfold')
    for kind in ('[href^="#"]', ':not([href^="#"])'):
        selector = f'[id="D7.22"] .text p a[data-rule]{kind}'
        citation = visitor.reach(selector)
        address = visitor.driver.current_url
        top = visitor.top(selector)
        citation.click()
        visitor.until(lambda old=address: visitor.driver.current_url != old, "the link")
        visitor.driver.back()
        visitor.find('[data-tree="D7.21"][open] .unfold')
        visitor.until(lambda at=selector, was=top: abs(visitor.top(at) - was) < 3, "the old place")


def calculator(visitor):
    visitor.open("A11.html#A11.11")
    form = '.calculator[data-calculator="cc"]'
    visitor.reach(f'{form} [name="attack"]').send_keys("7")
    visitor.reach(f'{form} [name="defense"]').send_keys("4")
    visitor.find(form, "41.7%")
    visitor.open("calculators.html?calc=cc&attack=7")
    visitor.reach('[name="defense"]').send_keys("4")
    visitor.find("main", "41.7%")


def link_a_post(visitor):
    visitor.open("link.html")
    visitor.find('[name="base"]').clear()
    visitor.find('[name="base"]').send_keys("https://example.org/")
    visitor.find('[name="post"]').send_keys("A7.2 and A7.21 !A7.3")
    visitor.find("output", "2 linked")
    visitor.script("document.querySelector('[name=form]').value = 'markdown'")
    visitor.find('[name="post"]').send_keys(" `A7.22` A7.23 and A7.24")
    visitor.find("output", "4 linked")


def load_a_pack(visitor, pack):
    visitor.open("index.html")
    visitor.find("#offline_state", "ready offline")
    chooser = visitor.driver.find_element(By.ID, "book_file")
    visitor.script("arguments[0].hidden = false", chooser)
    chooser.send_keys(str(pack))
    visitor.find("#book_state", "Your book is loaded")


def read_offline(visitor, host):
    host.folder = None
    visitor.open("A11.html")
    visitor.find("main", "My own kumquat")
    visitor.open("books/soup/entries/pudding.html")
    visitor.find("main", "Burn sugar")
    visitor.open("index.html?q=kumquat")
    visitor.find("a.hit", "A11.19")
    preview(visitor)
    calculator(visitor)


def build(folder, files):
    """The public site and a pack, made by the real commands in a library of their own."""

    def run(*arguments):
        command = [sys.executable, "-m", "asl_ref", *map(str, arguments)]
        environment = {**os.environ, "ASL_REF_HOME": str(folder / "home")}
        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)

    for file in files:
        run("import", file)
    for name, (text, options) in OWN_TEXTS.items():
        (folder / name).write_text(text, "utf-8")
        run("import", folder / name, *options)
    run("note", "A11.19", "My own kumquat.")
    run("site", folder / "site", "--public")
    run("pack", folder / "book.aslpack")
    return folder / "site", folder / "book.aslpack"


def walk(driver, site, pack):
    """Take each path, and give how many failed."""
    with hosted(site) as host:
        online = Visitor(driver, host.url)
        on_disk = Visitor(driver, f"{site.as_uri()}/")
        paths = [search, preview, back, calculator, link_a_post]
        steps = [(path, visitor) for visitor in (on_disk, online) for path in paths]
        steps += [(load_a_pack, online, pack), (read_offline, online, host)]
        return sum(not passes(*step) for step in steps)


def passes(path, visitor, *arguments):
    name = f"{path.__name__.replace('_', ' ')}, at {visitor.root.partition(':')[0]}:"
    try:
        path(visitor, *arguments)
    except WebDriverException as error:
        print(f"  FAILED {name} {type(error).__name__}: {error.msg}", flush=True)
        return False
    print(f"  ok     {name[:-1]}", flush=True)
    return True


def main():
    browsers = {"webkit": webkit, "firefox": firefox}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--browser", choices=browsers, action="append")
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path)
    options = parser.parse_args()
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        site, pack = build(Path(folder), options.files)
        for name in options.browser or browsers:
            with browsers[name]() as driver:
                print(name, driver.capabilities["browserVersion"], flush=True)
                driver.set_window_size(500, 800)
                failed += walk(driver, site, pack)
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
