"""Each process mails notices from one thread of its own, so no request waits for a mail server."""

import logging
import threading

from django.db import connections

from rules.actions.following.mailing import RETRY_AFTER, mail_notices, notices_waiting

logger = logging.getLogger(__name__)


class Postman:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._is_wanted = False
        self._thread: threading.Thread | None = None
        self._retry: threading.Timer | None = None

    def wake(self) -> None:
        """Returns at once. The thread is no daemon, so a command sends its mail before it ends."""
        with self._lock:
            self._is_wanted = True
            if self._thread is None:
                thread = threading.Thread(target=self._work, name="postman", daemon=False)
                thread.start()
                self._thread = thread

    def rest(self) -> None:
        """Wait for the round in hand, and call off the next."""
        if thread := self._thread:
            thread.join()
        if self._retry:
            self._retry.cancel()

    def _work(self) -> None:
        while self._take_turn():
            try:
                mail_notices()
                if notices_waiting():
                    self._come_back()
            except Exception:
                logger.exception("Can't e-mail notices. They will be tried again.")
                self._come_back()
            finally:
                connections.close_all()

    def _take_turn(self) -> bool:
        with self._lock:
            is_wanted, self._is_wanted = self._is_wanted, False
            if not is_wanted:
                self._thread = None
            return is_wanted

    def _come_back(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = threading.Timer(RETRY_AFTER.total_seconds(), self.wake)
        self._retry.daemon = True
        self._retry.start()


_postman = Postman()
wake, rest = _postman.wake, _postman.rest
