"""Sphinx links to the rules by the inventory that the site holds."""

import shutil
import subprocess
import sys

from tests.linking.documents import BASE


def test_sphinx(site_folder, tmp_path):
    shutil.copy(site_folder / "objects.inv", tmp_path)
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "conf.py").write_text(
        "extensions = ['sphinx.ext.intersphinx']\n"
        f"intersphinx_mapping = {{'asl': ('{BASE}', '../objects.inv')}}\n"
    )
    (tmp_path / "docs" / "index.rst").write_text("Notes\n=====\n:ref:`A11.19`, :ref:`D7.22 EX`\n")
    command = [sys.executable, "-m", "sphinx", "-W", "-q", "docs", "out"]
    subprocess.run(command, cwd=tmp_path, check=True)
    html = (tmp_path / "out" / "index.html").read_text("utf-8")
    assert f'href="{BASE}A11.html#A11.19"' in html
    assert f'href="{BASE}D7.html#D7.22-EX"' in html
