"""Makes an article for each rule on standard input, and prints their paths by slug."""

import json
import sys
from typing import Any

import django
from django.core.management import call_command
from django.db import transaction


def load(rules: list[dict[str, Any]]) -> dict[str, str]:
    # This needs Django to be set up.
    from wiki.models import URLPath

    nodes, paths = {"": URLPath.create_root(title="Rules")}, {"": "/"}
    for number, rule in enumerate(rules):
        slug, parent = rule["slug"], rule["parent"]
        name = slug if len(slug) <= URLPath.SLUG_MAX_LENGTH else f"rule-{number}"
        nodes[slug] = URLPath.create_urlpath(
            nodes[parent], name, title=rule["title"], content=rule["text"]
        )
        paths[slug] = f"{paths[parent]}{name}/"
    return paths


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    with transaction.atomic():
        json.dump(load(json.load(sys.stdin)), sys.stdout)
