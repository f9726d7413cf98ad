"""Who may read and change the library through the app: only the pages that this run served.

The secret of the run is the first part of every address, so every relative link carries it. A
cookie would not do: browsers send one to every port of a host, and so to other users' servers.
"""

import secrets
from email.message import Message

SECRET_HEADER = "X-App-Secret"
_LOOPBACK_NAMES = ("127.0.0.1", "localhost")
_DEFAULT_HTTP_PORT = 80


class Guard:
    """The checks of one run of the app, on one port."""

    def __init__(self, port: int) -> None:
        self.secret = secrets.token_urlsafe(18)
        # Other users of some systems can see the address that a browser is started with. So the
        # browser is given this ticket, which leads to the secret once and is then worthless.
        self.ticket: str | None = secrets.token_urlsafe(18)
        port_suffix = "" if port == _DEFAULT_HTTP_PORT else f":{port}"
        self._allowed_hosts = [name + port_suffix for name in _LOOPBACK_NAMES]

    def names_this_computer(self, headers: Message) -> bool:
        """Whether the request's one `Host` is this computer.

        Another site could point a name of its own at this computer, and then read it as its own.
        """
        hosts = headers.get_all("Host", [])
        return len(hosts) == 1 and hosts[0].lower() in self._allowed_hosts

    def path_below_secret(self, path: str) -> str | None:
        """The part of a path that follows the secret, or None if it lacks the secret.

        >>> guard = Guard(8468)
        >>> guard.path_below_secret(f"/{guard.secret}/A11.html")
        'A11.html'
        >>> guard.path_below_secret("/A11.html") is None
        True
        """
        first_part, _, rest = path.removeprefix("/").partition("/")
        return rest if _matches_secret(first_part, self.secret) else None

    def redeem_ticket(self, path: str) -> bool:
        """Whether a path is the ticket. If it is, the ticket is used up."""
        if not self.ticket or not _matches_secret(path, f"/{self.ticket}"):
            return False
        self.ticket = None
        return True

    def allows_reading(self, headers: Message) -> bool:
        """Another site's script may read nothing, even if it has learned the address."""
        return headers.get("Origin") in (None, _app_origin(headers))

    def allows_change(self, headers: Message) -> bool:
        """Only a script of the app's own pages can send both the secret and the app's `Origin`."""
        has_secret = _matches_secret(headers.get(SECRET_HEADER, ""), self.secret)
        return has_secret and headers.get("Origin") == _app_origin(headers)


def _app_origin(headers: Message) -> str:
    return f"http://{headers.get('Host', '').lower()}"


def _matches_secret(given: str, secret: str) -> bool:
    """Compare in constant time, so that the time taken tells nothing of the secret."""
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
