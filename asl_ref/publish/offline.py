"""What lets a hosted site be installed and read with no network."""

import hashlib
from collections.abc import Mapping

from asl_ref.publish.data import compact_json

WORKER = "worker.js"
# Stands in the empty page for the way to the top of the site, which only the worker knows.
ROOT = "%ROOT%"


def worker(files: Mapping[str, bytes], shell: str, *, private: bool) -> bytes:
    """The service worker. It changes whenever any file does, which is how browsers learn of it."""
    digest = hashlib.blake2b(digest_size=8)
    for path in sorted(files):
        digest.update(f"{path} {len(files[path])}\n".encode() + files[path])
    site = {
        "version": digest.hexdigest(),
        # Only other tools read the JSON and the inventory.
        "files": sorted(x for x in files if not x.startswith(("api/", "objects.inv"))),
        "shell": shell,
        "private": private,
    }
    scripts = [files[f"static/offline/{name}.js"] for name in ("store", "worker")]
    return b"\n".join([b"const SITE = " + compact_json(site) + b";", *scripts])
