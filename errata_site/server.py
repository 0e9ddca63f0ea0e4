"""Runs the site under granian."""

import errno
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from importlib import import_module
from multiprocessing.util import Finalize
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.db import connections
from django.utils.translation import gettext as _
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from errata_site.logs.outlet import STDERR, STDOUT
from errata_site.logs.requests import logging_requests
from errata_site.memory import prepare_to_fork
from rules.actions.following import postman
from rules.errors import InputError

THREADS_PER_WORKER = 4
# The slowest request is a PDF: three minutes, after two waits of ten seconds for its turn.
SECONDS_TO_FINISH_REQUESTS = 210
LOOPBACK_FOR_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def free_address(host: str, port: int) -> str:
    """The IP address that `host` stands for, once it is known that nobody has the port there.

    Granian binds with SO_REUSEPORT, so left to itself it would share a port with another site.
    """
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        # IPv4 first: more programs look for "localhost" there.
        family, *_others, address = min(found, key=lambda info: info[0] != socket.AF_INET)
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        raise InputError(_refusal(error) % {"host": host, "port": port}) from error
    return str(address[0])


def _refusal(error: Exception) -> str:
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            return _("Port %(port)s is in use. Stop what is using it, or give another --port.")
        case errno.EACCES:
            return _("You may not open port %(port)s. Give a --port above 1023.")
        case _:
            return _(
                "%(host)r isn't an address of this computer. Give --host 127.0.0.1 for this "
                "computer alone, or --host 0.0.0.0 for its whole network."
            )


def serve(address: str, port: int, workers: int, on_ready: Callable[[], None]) -> None:
    """Serve until SIGINT or SIGTERM, calling `on_ready` once the port answers."""
    # Forked workers then share this memory, and their first request is as quick as the rest.
    import_module(settings.ROOT_URLCONF)
    # A database connection doesn't survive a fork.
    connections.close_all()
    prepare_to_fork()
    server = _Server(
        "errata_site.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS_PER_WORKER,
        # Each thread holds a database connection: keep them for as long as granian allows.
        blocking_threads_idle_timeout=600,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH_REQUESTS,
        log_level=LogLevels.error,
        log_dictconfig={key: settings.LOGGING[key] for key in ("formatters", "handlers", "root")}
        | {"loggers": {}},
    )
    server.on_ready = on_ready
    server.main_loop_interrupt = _Flag()  # type: ignore[assignment]
    server.serve(target_loader=_start_worker, wrap_loader=False)


class _Flag:
    """Stands in for the `threading.Event` that granian sets from its signal handler.

    That one deadlocks if the signal comes while the same thread holds its lock to start waiting.
    """

    is_raised = False

    def set(self) -> None:
        self.is_raised = True

    def clear(self) -> None:
        self.is_raised = False

    def is_set(self) -> bool:
        return self.is_raised

    def wait(self) -> None:
        while not self.is_raised:
            time.sleep(0.1)


class _Server(MPServer):
    on_ready: Callable[[], None]

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        under_nohup = (
            hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        )
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        if hasattr(signal, "SIGHUP"):
            # Granian takes a hang-up as "reload", and so would outlive its terminal window.
            stop = signal.SIG_IGN if under_nohup else self.signal_handler_interrupt
            signal.signal(signal.SIGHUP, stop)
        while not self.main_loop_interrupt.is_set():
            if self._is_listening():
                self._announce()
                return
            time.sleep(0.02)

    def signal_handler_interrupt(self, number: int = 0, *args: Any, **kwargs: Any) -> None:
        # Ctrl+C reaches the workers too, and their leaving first isn't a crash to report.
        for worker in self.wrks:
            worker.interrupt_by_parent = True
            if self.interrupt_signal and number == signal.SIGINT:
                # Pressed again: whoever is at the terminal won't wait for a long request.
                worker.kill()  # type: ignore[no-untyped-call]
        super().signal_handler_interrupt()  # type: ignore[no-untyped-call]

    def _announce(self) -> None:
        try:
            self.on_ready()
        except OSError:
            # Nobody is reading, which is no reason to stop. Python flushes once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def _is_listening(self) -> bool:
        address = LOOPBACK_FOR_WILDCARD.get(self.bind_addr, self.bind_addr)
        try:
            socket.create_connection((address, self.bind_port), timeout=1).close()
        except OSError:
            return False
        return True


def _start_worker() -> WSGIApplication:
    # Until granian sets its own handler, the one inherited from the parent would swallow this.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    from errata_site.wsgi import application

    if settings.EMAIL_HOST:
        # For whatever was waiting when the site last stopped.
        postman.wake()
    # A forked worker skips `atexit`.
    Finalize(None, _finish_worker, exitpriority=0)
    is_logged = getattr(settings, "ERRATA_REQUEST_LOG", False)
    return logging_requests(application, STDOUT.put) if is_logged else application


def _finish_worker() -> None:
    postman.rest()
    STDOUT.drain()
    STDERR.drain()


def _stop_with_parent() -> None:
    """A server that is killed outright must not leave workers holding its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
