"""Start the app, in this process or in one of its own, and ask it what its pages would."""

import json
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode

from asl_ref.app.server import AppServer

# The `asl-ref` command, with the folder in its first argument in place of the bundled corpus.
_COMMAND_WITH_CORPUS = """
import pathlib, sys
from asl_ref.library import folders

corpus, shipped = pathlib.Path(sys.argv.pop(1)), folders.shipped
folders.shipped = lambda name: corpus if name == "corpus" else shipped(name)

from asl_ref import cli
cli.main()
"""


class AppClient:
    """Sends a server the requests that its pages would send."""

    def __init__(self, server):
        self.server = server
        self.secret = server.guard.secret
        self.host = f"127.0.0.1:{server.server_address[1]}"

    def send(self, path, body=None, **changed_headers):
        """GET a path, or POST a body to it. The response has its `body`.

        A path that starts with no slash is below the secret. A header of None is left out.
        """
        headers = {}
        if body is not None:
            headers = {"Origin": f"http://{self.host}", "X-App-Secret": self.secret}
        for name, value in changed_headers.items():
            headers[name.replace("_", "-")] = value
        connection = HTTPConnection(self.host, timeout=300)
        try:
            connection.request(
                "GET" if body is None else "POST",
                path if path.startswith("/") else f"/{self.secret}/{path}",
                json.dumps(body) if isinstance(body, dict) else body,
                {name: value for name, value in headers.items() if value is not None},
            )
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def ask(self, action, fields=None):
        """The JSON that a query gives, or with `fields` a change."""
        return json.loads(self.send(f"app/{action}", fields).body)

    def upload(self, name, data, **options):
        """Send a file, and give its import once it has been read."""
        query = urlencode({"name": name, "size": len(data), "options": json.dumps(options)})
        self.ask(f"import/start?{query}", data)
        return self.wait_for_import()

    def wait_for_import(self):
        """The import, once it waits for the user."""
        while True:
            job = self.ask("import")["job"]
            if job["state"] not in ("reading", "saving"):
                return job
            time.sleep(0.02)


@contextmanager
def running(library, port=0):
    """Serve a library from this process, and give a client of that server."""
    with AppServer(library, port=port) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.02])
        thread.start()
        try:
            yield AppClient(server)
        finally:
            server.shutdown()
            thread.join()


def start_app(corpus, *files):
    """Start `asl-ref app` as a process, which prints its address first."""
    command = [sys.executable, "-c", _COMMAND_WITH_CORPUS, str(corpus)]
    command += ["app", "--no-open", "--port", "0", *map(str, files)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


@contextmanager
def app_process(corpus, *files):
    """Run `asl-ref app`, and give its address. It ends by being killed."""
    with start_app(corpus, *files) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()
