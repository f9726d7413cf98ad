"""A terminal for commands to run in."""

import os
import struct
import subprocess
import sys

import pytest


class Terminal:
    """A command under way in a pseudo-terminal."""

    def __init__(self, arguments, columns, lines, env):
        import fcntl
        import termios

        self._keyboard, screen = os.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
        unset = ("COLUMNS", "LINES", "NO_COLOR", "FORCE_COLOR", "PAGER", "LESS", "TTY_COMPATIBLE")
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        environment |= {"TERM": "xterm", "PYTHONIOENCODING": "utf-8", **env}
        command = [sys.executable, "-W", "error", "-m", "asl_ref", *arguments]
        self.process = subprocess.Popen(
            command, stdin=screen, stdout=screen, stderr=screen, env=environment
        )
        os.close(screen)
        self._output = b""

    def read(self, until=None):
        """All that was printed when a text appears, or when the command ends."""
        import select

        while until is None or until.encode() not in self._output:
            assert select.select([self._keyboard], [], [], 60)[0], "the command hangs"
            try:
                data = os.read(self._keyboard, 65536)
            # Linux reports the end as an error.
            except OSError:
                data = b""
            if not data:
                assert until is None, self._output
                self.process.wait()
                break
            self._output += data
        return self._output.decode(errors="replace").replace("\r\n", "\n")

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)


@pytest.fixture
def terminal(library):
    """Starts a command in a terminal of a size, with more variables in its environment."""
    if os.name == "nt":
        pytest.skip("needs a POSIX pseudo-terminal")
    started = []

    def start(*arguments, columns=80, lines=500, **env):
        started.append(Terminal(arguments, columns, lines, env))
        return started[-1]

    yield start
    for each in started:
        each.close()
