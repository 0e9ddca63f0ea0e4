"""Doing several things at once, each on a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.core.exceptions import PermissionDenied
from django.db import connection

from rules.errors import InputError


def successes(*attempts):
    start = Barrier(len(attempts))

    def succeeds(attempt):
        start.wait()
        try:
            attempt()
        except (InputError, PermissionDenied):
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(attempts)) as pool:
        return sum(pool.map(succeeds, attempts))
