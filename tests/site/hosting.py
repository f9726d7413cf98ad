"""A plain static host on loopback, which serves a folder under a sub-path."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/club/rules/"


class Host(ThreadingHTTPServer):
    """Set `folder` to publish another build, or to None to take the site down."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

    def handle_error(self, request, client_address):
        """A browser may leave in mid-answer."""


class Handler(SimpleHTTPRequestHandler):
    def parse_request(self):
        parsed = super().parse_request()
        self.server.requests.append((self.command, self.path))
        return parsed and self.server.folder is not None

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH[:-1]) if inside else "/nowhere")

    def log_message(self, *arguments):
        pass


@contextmanager
def hosted(folder):
    with Host(folder) as host:
        thread = threading.Thread(target=host.serve_forever, args=[0.05])
        thread.start()
        try:
            yield host
        finally:
            host.shutdown()
            thread.join()
