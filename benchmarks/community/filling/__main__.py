"""`python -m benchmarks.community.filling PART` prints, as JSON, what that part made."""

import json
import os
import sys
from importlib import import_module

import django
from django.db import transaction


def main(part: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "errata_site.settings"
    django.setup()
    with transaction.atomic():
        print(json.dumps(import_module(f"{__package__}.{part}").fill()))


if __name__ == "__main__":
    main(sys.argv[1])
