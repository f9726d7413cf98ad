"""Make the service worker, which lets a hosted site be installed and read with no network."""

import hashlib
from collections.abc import Mapping

from asl_ref.publish.data import compact_json

WORKER_PATH = "worker.js"
# In the empty page, this stands for the way to the site's top folder. The worker fills it in.
ROOT_PLACEHOLDER = "%ROOT%"
# Only other tools read these, so a phone need not save them.
_NOT_SAVED = ("api/", "objects.inv")


def service_worker(files: Mapping[str, bytes], shell: str, *, private: bool) -> bytes:
    """The worker of a site. It changes whenever any file does, which is how browsers learn of it.

    `shell` is an empty page, for the pages that only a player's own book has.
    """
    # `WorkerSite` in site/static/offline/worker.js.
    site = {
        "version": _version(files),
        "files": sorted(path for path in files if not path.startswith(_NOT_SAVED)),
        "shell": shell,
        "private": private,
    }
    return b"\n".join(
        [
            files["static/offline/store.js"],
            files["static/offline/worker.js"],
            b"aslWorker.start(" + compact_json(site) + b");\n",
        ]
    )


def _version(files: Mapping[str, bytes]) -> str:
    digest = hashlib.blake2b(digest_size=8)
    for path in sorted(files):
        digest.update(f"{path} {len(files[path])}\n".encode())
        digest.update(files[path])
    return digest.hexdigest()
