import json

import pytest


@pytest.fixture
def built_site(home, tmp_path):
    """What `asl-ref site` leaves behind, with only a few of the pages."""
    folder = tmp_path / "my site"
    folder.mkdir()
    for page in ("index", "A7", "A11", "A12", "D7"):
        (folder / f"{page}.html").touch()
    (home / "cache" / "site.json").write_text(json.dumps({"folder": str(folder)}))
    return folder
