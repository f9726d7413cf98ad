"""Serve a site from memory: its own files and its sources' PDF files, and nothing else."""

import ipaddress
import os
import shutil
import socket
import socketserver
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from asl_ref.api.library import Library
from asl_ref.errors import AslRefError, Retry
from asl_ref.publish.site import Site, render

# The same port each time keeps a browser's bookmarks and its offline copy.
USUAL_PORT = 8467
_LOOPBACK = "127.0.0.1"
# Not from `mimetypes`, which on Windows may call a script plain text.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
    ".pdf": "application/pdf",
}


def content_type(path: str) -> str:
    """The type that a file is served as.

    >>> content_type("static/icon-192.png")
    'image/png'
    """
    return _CONTENT_TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")


class LocalServer(socketserver.ThreadingTCPServer):
    """A server that listens as soon as it is made.

    If no port is given it takes the usual one, or any free one if that is busy.
    """

    daemon_threads = True
    # On Windows this would let two servers take the same port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(
        self, host: str, port: int | None, usual_port: int, handler: type[BaseHTTPRequestHandler]
    ) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            try:
                super().__init__((host, usual_port if port is None else port), handler)
            except OSError:
                if port is not None:
                    raise
                super().__init__((host, 0), handler)
        except (OSError, TypeError, UnicodeError) as error:
            raise _cannot_listen(host, port, error) from error

    @property
    def is_loopback(self) -> bool:
        """Whether only this computer can reach it."""
        return ipaddress.ip_address(self.socket.getsockname()[0]).is_loopback

    @property
    def url(self) -> str:
        """Where a browser on this computer finds it."""
        host, port = self.socket.getsockname()[:2]
        if ipaddress.ip_address(host).is_unspecified:
            host = "localhost"
        return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that leaves in mid-answer is no error."""
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):
            super().handle_error(request, client_address)


def _cannot_listen(host: str, port: int | None, error: Exception) -> AslRefError:
    place = host if port is None else f"{host}, port {port}"
    reason = getattr(error, "strerror", None) or error
    remedies = [Retry("choose another port", "port", ask="NUMBER")]
    if host != _LOOPBACK:
        remedies.append(Retry("listen elsewhere", "host", ask="HOST"))
    return AslRefError(f"Cannot listen on {place}: {reason}.", remedies=remedies)


class SiteServer(LocalServer):
    """Serves a library's site. It is built once, at the start, and shows no later change."""

    def __init__(
        self, library: Library, *, host: str = _LOOPBACK, port: int | None = None, public: bool
    ) -> None:
        if not host.strip():
            raise AslRefError(
                "The host is empty.",
                remedies=[Retry("serve this computer alone", "host", _LOOPBACK)],
            )
        super().__init__(host, port, USUAL_PORT, _SiteRequestHandler)
        try:
            self.site: Site = render(library, public=public, pdf_url=lambda name, _: _pdf_url(name))
        except BaseException:
            self.server_close()
            raise
        self.pdfs = {_pdf_url(name): path for name, path in self.site.contents.pdfs.items()}


class _SiteRequestHandler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0])
        if path.endswith("/"):
            path += "index.html"
        content = self.server.site.files.get(path[1:])
        pdf = self.server.pdfs.get(path)
        if self.server.is_loopback and not _names_this_computer(self.headers.get("Host", "")):
            # Another site could point its own name at this computer, and so read the book.
            self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open {self.server.url}")
        elif content is not None:
            if self._send_headers(path, len(content)):
                self.wfile.write(content)
        elif pdf and pdf.is_file():
            with pdf.open("rb") as file:
                if self._send_headers(path, pdf.stat().st_size):
                    shutil.copyfileobj(file, self.wfile)
        else:
            self.send_error(HTTPStatus.NOT_FOUND, explain="The site has no such page")

    def do_HEAD(self) -> None:
        self.do_GET()

    def _send_headers(self, path: str, size: int) -> bool:
        """Send the headers, and say whether the body is wanted."""
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type(path))
        self.send_header("Content-Length", str(size))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        if self.server.site.contents.sources:
            # The data files are scripts, which any page that the user visits could load.
            self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        return self.command == "GET"

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal quiet."""


def _pdf_url(source: str) -> str:
    return f"/pdf/{source}.pdf"


def _names_this_computer(host_header: str) -> bool:
    """Whether a request's Host header is one of this computer's own names.

    >>> _names_this_computer("[::1]:8467"), _names_this_computer("rules.example")
    (True, False)
    """
    if host_header.startswith("["):
        name = host_header[1:].partition("]")[0]
    else:
        name = host_header.partition(":")[0]
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name.lower() in ("localhost", "", socket.gethostname().lower())
