"""The process that runs one `BookJob`: `python -m rules.management.book_job DATABASE JOB`."""

import signal
import sys

import django
from django.conf import settings

from rules.outages import exiting_on_outage


def main(database: str, job: str) -> None:
    # Ctrl+C on the server reaches this process too, and needs no traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    settings.DATABASES["default"]["NAME"] = database
    django.setup()
    from rules.management.book_tasks import run_job

    with exiting_on_outage():
        run_job(int(job))


if __name__ == "__main__":
    main(*sys.argv[1:])
