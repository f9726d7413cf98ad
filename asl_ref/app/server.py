"""The app's server. It listens on the loopback address, and answers only what its guard allows.

Every address starts with the secret of the run. Below that:

    GET  A11.html           a file of the site
    GET  app/notes          a query, from `Actions.queries`
    GET  app/key            the key of the library's present state
    POST app/notes/add      a change, from `Actions.changes`
    POST app/import/start   an upload
    POST app/backup, app/pack, app/quit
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
from urllib.parse import quote, unquote

from asl_ref.api.library import Library
from asl_ref.app.actions import Actions
from asl_ref.app.guards import Guard
from asl_ref.app.live_site import LiveSite
from asl_ref.app.messages import Json, message_json, messages_json
from asl_ref.app.request_body import read_json, read_upload
from asl_ref.errors import AslRefError
from asl_ref.publish.server import LocalServer, content_type

# The same port each time keeps what the browser remembers, such as a note that is half written.
# It is not that of `serve`, whose offline copy would stand in the way.
USUAL_PORT = 8468
_ACTION_PREFIX = "app/"
# A backup's warnings travel in a header, which must stay short.
_MAX_BACKUP_WARNINGS = 10
_SECURITY_HEADERS = {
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


class _Response(NamedTuple):
    # A path is sent piece by piece, since a PDF may be very large.
    body: bytes | Path
    content_type: str
    status: HTTPStatus = HTTPStatus.OK
    headers: Mapping[str, str] = {}


class AppServer(LocalServer):
    """Listens as soon as it is made. With no port it takes the usual one, or else any."""

    def __init__(self, library: Library, *, port: int | None = None) -> None:
        # These come first, because a failure to listen calls `server_close`.
        self.actions = Actions(library)
        self.site = LiveSite(library)
        super().__init__("127.0.0.1", port, USUAL_PORT, _AppRequestHandler)
        self.guard = Guard(self.socket.getsockname()[1])
        self.site.base_path = f"/{self.guard.secret}/"

    @property
    def url(self) -> str:
        """The top of the site. It holds the secret of this run."""
        return f"{super().url}{self.guard.secret}/"

    @property
    def ticket_url(self) -> str:
        """An address that leads to `url` once, to start a browser with. `?PAGE` may be added."""
        return f"{super().url}{self.guard.ticket}"

    def server_close(self) -> None:
        """Stop listening, and finish an import that is being saved."""
        super().server_close()
        self.actions.close()
        self.site.close()


class _AppRequestHandler(BaseHTTPRequestHandler):
    server: AppServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60
    _is_quitting = False

    def do_GET(self) -> None:
        is_allowed = self.server.guard.allows_reading(self.headers)
        self._send(self._guarded(self._get, is_allowed))

    def do_HEAD(self) -> None:
        self.do_GET()

    def do_POST(self) -> None:
        # What is left of a body that was refused must not be read as the next request.
        self.close_connection = True
        is_allowed = self.server.guard.allows_change(self.headers)
        self._send(self._guarded(self._post, is_allowed))
        if self._is_quitting:
            threading.Thread(target=self.server.shutdown).start()

    def _guarded(self, route: Callable[[str, str], _Response], is_allowed: bool) -> _Response:
        """Refuse the request, or else give its path below the secret, and its query, to a route."""
        guard = self.server.guard
        if not is_allowed or not guard.names_this_computer(self.headers):
            return _text_response(HTTPStatus.FORBIDDEN, _REFUSED)
        path, _, query = self.path.partition("?")
        site_path = guard.path_below_secret(path)
        lacks_last_slash = site_path == "" and not path.endswith("/")
        if guard.redeem_ticket(path) or lacks_last_slash:
            return _redirect(f"/{guard.secret}/{quote(query)}")
        if site_path is None:
            return _text_response(HTTPStatus.FORBIDDEN, _REFUSED)
        try:
            return route(unquote(site_path), query)
        except AslRefError as error:
            return _error_response(HTTPStatus.BAD_REQUEST, error.advice)
        except (ConnectionError, TimeoutError):
            raise
        except Exception:
            traceback.print_exc()
            return _error_response(HTTPStatus.INTERNAL_SERVER_ERROR, _UNEXPECTED)

    def _get(self, path: str, query: str) -> _Response:
        action = _action_name(path)
        if action in self.server.actions.queries:
            return _json_response(self.server.actions.queries[action]())
        if action == "key":
            return _json_response({"key": self.server.site.key()})
        if not path or path.endswith("/"):
            path += "index.html"
        file = self.server.site.file(path)
        if file is None or (isinstance(file, Path) and not file.is_file()):
            return _text_response(HTTPStatus.NOT_FOUND, "The site has no such page.")
        return _Response(file, content_type(path))

    def _post(self, path: str, query: str) -> _Response:
        actions = self.server.actions
        action = _action_name(path)
        if action == "import/start":
            upload = read_upload(self.headers, self.rfile, query)
            return _json_response(actions.start_import(upload.files, upload.options))
        request = read_json(self.headers, self.rfile)
        if action in actions.changes:
            return _json_response(actions.changes[action](request))
        if action == "backup":
            backup = actions.backup()
            warnings = json.dumps(messages_json(backup.warnings[:_MAX_BACKUP_WARNINGS]))
            headers = {"X-Warnings": quote(warnings)}
            return _Response(backup.zipped(), "application/zip", headers=headers)
        if action == "pack":
            pack = actions.pack(figures=request.get("figures") is not False)
            return _Response(pack, "application/octet-stream")
        if action == "quit":
            self._is_quitting = True
            return _json_response({})
        return _text_response(HTTPStatus.NOT_FOUND, "No such action.")

    def _send(self, response: _Response) -> None:
        wants_body = self.command != "HEAD"
        if isinstance(response.body, bytes):
            self._send_headers(response, len(response.body))
            if wants_body:
                self.wfile.write(response.body)
            return
        with response.body.open("rb") as file:
            self._send_headers(response, os.fstat(file.fileno()).st_size)
            if wants_body:
                shutil.copyfileobj(file, self.wfile)

    def _send_headers(self, response: _Response, size: int) -> None:
        headers = {
            **_SECURITY_HEADERS,
            "Content-Type": response.content_type,
            "Content-Length": str(size),
            **response.headers,
        }
        if self.close_connection:
            headers["Connection"] = "close"
        self.send_response(response.status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal quiet."""


def _action_name(path: str) -> str:
    """`app/notes/add` gives `notes/add`, and a path such as `A11.html` an empty string."""
    return path.removeprefix(_ACTION_PREFIX) if path.startswith(_ACTION_PREFIX) else ""


def _json_response(value: Json, status: HTTPStatus = HTTPStatus.OK) -> _Response:
    return _Response(json.dumps(value).encode(), "application/json", status)


def _error_response(status: HTTPStatus, message: str) -> _Response:
    return _json_response({"error": message_json(message)}, status)


def _text_response(status: HTTPStatus, text: str) -> _Response:
    return _Response(text.encode(), "text/plain; charset=utf-8", status)


def _redirect(location: str) -> _Response:
    return _Response(b"", "text/plain; charset=utf-8", HTTPStatus.SEE_OTHER, {"Location": location})
