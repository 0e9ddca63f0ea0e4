"""A relay on loopback in front of the tests' PostgreSQL server, to be cut and mended."""

import socket
import threading
from contextlib import suppress
from urllib.parse import quote

import psycopg

from rules.tests.site.processes import free_port


class Relay:
    def __init__(self, database_url):
        self.port, self._sockets = free_port(), []
        with psycopg.connect(database_url) as database:
            found = database.info
            self._host, self._port = found.host, found.port
            login = f"{quote(found.user)}:{quote(found.password or '', safe='')}"
            self.url = f"postgres://{login}@127.0.0.1:{self.port}/{found.dbname}"

    def mend(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self._sockets.append(listener)
        threading.Thread(target=self._accept, args=[listener], daemon=True).start()

    def cut(self):
        cut, self._sockets = self._sockets, []
        for each in cut:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self, listener):
        with suppress(OSError):
            while True:
                ends = [listener.accept()[0], self._dial()]
                self._sockets += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=_pump, args=pair, daemon=True).start()

    def _dial(self):
        if not self._host.startswith("/"):
            return socket.create_connection((self._host, self._port))
        server = socket.socket(socket.AF_UNIX)
        server.connect(f"{self._host}/.s.PGSQL.{self._port}")
        return server


def _pump(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
