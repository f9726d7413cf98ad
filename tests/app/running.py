"""Start the app in this process, and ask it what its pages would."""

import json
import threading
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode

from asl_ref.app.server import AppServer


class Client:
    def __init__(self, server):
        self.server, self.secret = server, server.guard.secret
        self.host = f"127.0.0.1:{server.server_address[1]}"

    def send(self, path, body=None, **headers):
        """A path with no slash first is below the secret. A header of None is left out."""
        own = {} if body is None else {"Origin": f"http://{self.host}", "X-App-Secret": self.secret}
        own |= {name.replace("_", "-"): value for name, value in headers.items()}
        connection = HTTPConnection(self.host, timeout=60)
        try:
            connection.request(
                "GET" if body is None else "POST",
                path if path.startswith("/") else f"/{self.secret}/{path}",
                json.dumps(body) if isinstance(body, dict) else body,
                {name: value for name, value in own.items() if value is not None},
            )
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def ask(self, action, fields=None):
        return json.loads(self.send(f"app/{action}", fields).body)

    def upload(self, name, data, **options):
        query = urlencode({"name": name, "size": len(data), "options": json.dumps(options)})
        self.ask(f"import/start?{query}", data)
        return self.settled()

    def settled(self):
        """The import, once it waits for the user."""
        while (job := self.ask("import")["job"])["state"] in ("reading", "saving"):
            time.sleep(0.02)
        return job


@contextmanager
def running(library, port=0):
    with AppServer(library, port=port) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.02])
        thread.start()
        try:
            yield Client(server)
        finally:
            server.shutdown()
            thread.join()
