"""The site on a server that a test can stop, hang or break, as a hall's signal does."""

import threading
from wsgiref.simple_server import WSGIRequestHandler

from django.core.handlers.wsgi import WSGIHandler
from django.core.servers.basehttp import ThreadedWSGIServer


class _Quiet(WSGIRequestHandler):
    def log_message(self, *args):
        pass


class Hall:
    """`statuses` answers any path that holds one of its keys. `cut` ends such replies early."""

    def __init__(self):
        self.port, self.asked, self.statuses, self.cut = 0, [], {}, None
        self._site, self._flowing, self._server = WSGIHandler(), threading.Event(), None

    @property
    def url(self):
        return f"http://localhost:{self.port}"

    def start(self):
        self._flowing.set()
        self._server = ThreadedWSGIServer(("127.0.0.1", self.port), _Quiet)
        self._server.set_app(self._answer)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def hang(self):
        self._flowing.clear()

    def flow(self):
        self._flowing.set()

    def stop(self):
        self.statuses = {"/": "503 Stopping"} if not self._flowing.is_set() else {}
        self._flowing.set()
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def _answer(self, environ, start_response):
        path = environ["PATH_INFO"]
        self.asked.append(path)
        self._flowing.wait()
        if status := next((each for part, each in self.statuses.items() if part in path), None):
            start_response(status, [])
            return [b""]
        response = self._site(environ, start_response)
        if self.cut and self.cut in path:
            body = b"".join(response)
            response.close()
            return [body[: len(body) // 2]]
        return response
