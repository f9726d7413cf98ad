"""The app's server. It listens on the loopback address, and answers only past its guard.

Under the secret, GET gives the site's files and `app/QUERY`, and POST takes `app/CHANGE`.
"""

import json
import os
import shutil
import threading
import traceback
from collections.abc import Callable, Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, quote, unquote

from asl_ref.api.library import Library
from asl_ref.app.actions import Actions
from asl_ref.app.guards import Guard
from asl_ref.app.live_site import LiveSite
from asl_ref.app.messages import Json, message_json
from asl_ref.errors import AslRefError
from asl_ref.importers.decoding import MAX_PDF_BYTES
from asl_ref.importers.incoming import NamedBytes
from asl_ref.publish.server import LocalServer, content_type

# The same port each time keeps what the browser remembers, such as a note that is half written.
# It is not that of `serve`, whose offline copy would stand in the way.
USUAL_PORT = 8468
_MAX_JSON, _MAX_FILES = 1_000_000, 200
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_REFUSED = (
    "This address is not that of the running app, which has a new one each time it starts. "
    "Use the tab that it opened, or the address in its window."
)
_UNEXPECTED = "That failed on a fault in asl-ref itself. Its details are in the app's window."


class _Answer(NamedTuple):
    body: bytes | Path
    type: str
    status: HTTPStatus = HTTPStatus.OK
    headers: Mapping[str, str] = {}


class AppServer(LocalServer):
    """Listens as soon as it is made. With no port it takes the usual one, or else any."""

    def __init__(self, library: Library, *, port: int | None = None) -> None:
        self.actions = Actions(library)
        self.site: LiveSite | None = None
        super().__init__("127.0.0.1", port, USUAL_PORT, _Handler)
        self.guard = Guard(self.socket.getsockname()[1])
        self.site = LiveSite(library, f"/{self.guard.secret}/")

    @property
    def url(self) -> str:
        """The top of the site. It holds the secret of this run."""
        return f"{super().url}{self.guard.secret}/"

    @property
    def ticket_url(self) -> str:
        """An address that leads to `url` once, to start a browser with."""
        return f"{super().url}{self.guard.ticket}"

    def server_close(self) -> None:
        """Stop listening, and finish an import that is being saved."""
        super().server_close()
        self.actions.close()
        if self.site:
            self.site.close()


class _Handler(BaseHTTPRequestHandler):
    server: AppServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60
    _is_quitting = False

    def do_GET(self) -> None:
        self._respond(self.server.guard.allows_reading(self.headers), self._get)

    def do_HEAD(self) -> None:
        self.do_GET()

    def do_POST(self) -> None:
        # What is left of a body that was refused must not be read as the next request.
        self.close_connection = True
        self._respond(self.server.guard.allows_change(self.headers), self._post)
        if self._is_quitting:
            threading.Thread(target=self.server.shutdown).start()

    def _respond(self, is_allowed: bool, answer: Callable[[str, str], _Answer]) -> None:
        guard, (path, _, query) = self.server.guard, self.path.partition("?")
        inside = guard.path_within(path)
        if not (is_allowed and guard.names_this_computer(self.headers)):
            self._send(_plain(HTTPStatus.FORBIDDEN, _REFUSED))
        elif guard.redeem_ticket(path) or (inside == "" and not path.endswith("/")):
            place = f"/{guard.secret}/{quote(query)}"
            self._send(_plain(HTTPStatus.SEE_OTHER, "")._replace(headers={"Location": place}))
        elif inside is None:
            self._send(_plain(HTTPStatus.FORBIDDEN, _REFUSED))
        else:
            self._send(_or_error(lambda: answer(unquote(inside), query)))

    def _get(self, path: str, query: str) -> _Answer:
        if path.startswith("app/") and (ask := self.server.actions.queries.get(path[4:])):
            return _json(ask())
        if path == "app/key" and self.server.site:
            return _json({"key": self.server.site.key()})
        path += "index.html" if path.endswith("/") or not path else ""
        found = self.server.site.file(path) if self.server.site else None
        if found is None or (isinstance(found, Path) and not found.is_file()):
            return _plain(HTTPStatus.NOT_FOUND, "The site has no such page.")
        return _Answer(found, content_type(path))

    def _post(self, path: str, query: str) -> _Answer:
        actions = self.server.actions
        if path == "app/import/start":
            return _json(actions.start_import(*self._upload(query)))
        request = _object(self._read(self._length(_MAX_JSON)))
        if path.startswith("app/") and (change := actions.changes.get(path[4:])):
            return _json(change(request))
        if path == "app/backup":
            data, warnings = actions.backup()
            left_out = quote(json.dumps(list(map(message_json, warnings[:10]))))
            return _Answer(data, "application/zip", headers={"X-Warnings": left_out})
        if path == "app/pack":
            data = actions.pack(figures=request.get("figures") is not False)
            return _Answer(data, "application/octet-stream")
        self._is_quitting = path == "app/quit"
        return _json({}) if self._is_quitting else _plain(HTTPStatus.NOT_FOUND, "No such action.")

    def _upload(self, query: str) -> tuple[list[NamedBytes], Json]:
        """The body is the files end to end. The query has their names, sizes and options."""
        fields, total = parse_qs(query), self._length(MAX_PDF_BYTES)
        names, sizes = fields.get("name", []), fields.get("size", [])
        lengths = [int(size) for size in sizes if size.isdecimal() and len(size) < 12]
        if len(names) > _MAX_FILES:
            raise AslRefError(f"An import takes at most {_MAX_FILES} files at once.")
        if len(lengths) != len(names) or sum(lengths) != total:
            raise AslRefError("The files did not arrive whole. Try again.")
        options = _object(fields.get("options", ["{}"])[0].encode())
        files = zip(names, map(self._read, lengths), strict=True)
        return [NamedBytes(name, data) for name, data in files], options

    def _length(self, limit: int) -> int:
        stated = self.headers.get("Content-Length", "")
        if not stated.isdecimal():
            raise AslRefError("The request does not say how long it is.")
        if len(stated) > 12 or int(stated) > limit:
            raise AslRefError(f"That is over the limit of {limit // 1_000_000} MB.")
        return int(stated)

    def _read(self, size: int) -> bytes:
        data = self.rfile.read(size)
        if len(data) < size:
            raise AslRefError("The request did not arrive whole. Try again.")
        return data

    def _send(self, answer: _Answer) -> None:
        if isinstance(answer.body, bytes):
            if self._send_headers(answer, len(answer.body)):
                self.wfile.write(answer.body)
            return
        with answer.body.open("rb") as file:
            if self._send_headers(answer, os.fstat(file.fileno()).st_size):
                shutil.copyfileobj(file, self.wfile)

    def _send_headers(self, answer: _Answer, size: int) -> bool:
        """Send the headers, and say whether the body is wanted."""
        self.send_response(answer.status)
        own = {"Content-Type": answer.type, "Content-Length": str(size), **answer.headers}
        closing = {"Connection": "close"} if self.close_connection else {}
        for name, value in (_HEADERS | own | closing).items():
            self.send_header(name, value)
        self.end_headers()
        return self.command != "HEAD"

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal quiet."""


def _or_error(answer: Callable[[], _Answer]) -> _Answer:
    try:
        return answer()
    except AslRefError as error:
        return _json({"error": message_json(error.advice)}, HTTPStatus.BAD_REQUEST)
    except (ConnectionError, TimeoutError):
        raise
    except Exception:
        traceback.print_exc()
        return _json({"error": message_json(_UNEXPECTED)}, HTTPStatus.INTERNAL_SERVER_ERROR)


def _object(data: bytes) -> Json:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise AslRefError("The request is no JSON object.")
    return value


def _json(value: Json, status: HTTPStatus = HTTPStatus.OK) -> _Answer:
    return _Answer(json.dumps(value).encode(), "application/json", status)


def _plain(status: HTTPStatus, text: str) -> _Answer:
    return _Answer(text.encode(), "text/plain; charset=utf-8", status)
