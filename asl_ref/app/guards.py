"""Who may read and change the library through the app: only the pages that this run served.

The secret of the run is the first part of every address, so every relative link carries it. A
cookie would not do: browsers send one to every port of a host, and so to other users' servers.
"""

import secrets
from email.message import Message

SECRET_HEADER = "X-App-Secret"
_HOSTS = ("127.0.0.1", "localhost")


class Guard:
    """The checks of one run of the app, on one port."""

    def __init__(self, port: int) -> None:
        self.secret = secrets.token_urlsafe(18)
        # Other users of some systems can see the address that a browser is started with.
        self.ticket: str | None = secrets.token_urlsafe(18)
        # A browser leaves out the usual port.
        self._hosts = [host if port == 80 else f"{host}:{port}" for host in _HOSTS]

    def names_this_computer(self, headers: Message) -> bool:
        """Another site could point a name of its own at this computer."""
        return [host.lower() for host in headers.get_all("Host", [])] in [[x] for x in self._hosts]

    def path_within(self, path: str) -> str | None:
        """`/SECRET/A11.html` gives `A11.html`. A path without the secret gives None."""
        first, _, rest = path.removeprefix("/").partition("/")
        return rest if _is_same(first, self.secret) else None

    def redeem_ticket(self, path: str) -> bool:
        """Whether a path is the ticket, which leads to the secret once."""
        if not (self.ticket and _is_same(path, f"/{self.ticket}")):
            return False
        self.ticket = None
        return True

    def allows_reading(self, headers: Message) -> bool:
        """Another site's script may read nothing, even if it has learned the address."""
        return headers.get("Origin") in (None, self._origin(headers))

    def allows_change(self, headers: Message) -> bool:
        """Only a script of the app's own pages can send both of these."""
        has_secret = _is_same(headers.get(SECRET_HEADER, ""), self.secret)
        return has_secret and headers.get("Origin") == self._origin(headers)

    def _origin(self, headers: Message) -> str:
        return f"http://{headers.get('Host', '').lower()}"


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
