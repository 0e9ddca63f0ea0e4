"""Every kind of page passes axe, light and dark, and fits a narrow screen and large text.

The pages come from the route table, so a route's row is all that a new page needs here. A page
that its row doesn't reach, such as an error, goes in `rare_pages.py`.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import transaction
from django.urls import resolve

from rules.models import Book, EntryRevision, Game, Group, Packet, PrintedRule, Sheet, User
from rules.tests.browser import rare_pages
from rules.tests.browser.inspector import DESKTOP, Inspector, Stage
from rules.tests.browser.survey import Survey
from rules.tests.routes.table import MODULES, ROLES, ROWS
from rules.tests.routes.world import build

# The saved copy fills these in to make the reader's own pages, as test_offline.py shows.
STENCILS = {"offline/frame.html", "offline/rule.html"}
RULE = f"{rare_pages.SALVAGE}rules/collisions/?{rare_pages.CLASHES}&view="
FORM = "/games/kites/books/FG/write/"
# Panels and dialogs come when they are opened, or when there is room for them.
OPENED = [
    (RULE, {"taps": ["#open-switches"]}),
    (RULE, {"width": DESKTOP}),
    *(
        (FORM, {"taps": ["textarea[data-rule-text]", f"[data-tool={tool}]"]})
        for tool in ("picture", "table", "icon")
    ),
]


def requests_for_pages():
    """Each row as the last role that gets a page. A form that would be saved is sent empty."""
    for row in ROWS:
        roles = {status: role for role, status in zip(ROLES, row.statuses, strict=True)}
        if role := roles.get(200) or roles.get(451):
            yield row, role
        elif row.data and (role := roles.get(302)):
            yield replace(row, data={}), role


def survey_routes(survey, world):
    """Of rows that ask the same of a public thing and of a private one, the first will do."""
    asked = set()
    for row, role in requests_for_pages():
        url = urlsplit(row.url.format(**world.names))
        kind = resolve(url.path).route, url.query, repr(row.data), 451 in row.statuses
        if kind not in asked and not url.path.endswith((".pdf", ".json")):
            asked.add(kind)
            survey.keep(world.users[role], partial(row.send, names=world.names))


@pytest.fixture
def survey(transactional_db):
    survey = Survey()
    with transaction.atomic():
        world = build()
        for module in MODULES:
            world.names |= getattr(module, "prepare", lambda world: None)(world) or {}
    survey_routes(survey, world)
    rare_pages.survey_dead_ends(survey, world)
    rare_pages.survey_other_setups(survey)
    rare_pages.survey_demo(survey)
    rare_pages.survey_wide_text(survey, world)
    return survey


@pytest.fixture
def inspector(survey, new_page):
    stage = Stage()
    stage.start()
    yield Inspector(new_page(base_url=stage.url, service_workers="block"), stage, given_names())
    stage.stop()


def given_names():
    titled = [(model, "title") for model in (Game, Book, PrintedRule, Sheet, EntryRevision)]
    columns = [*titled, (Group, "name"), (User, "username"), (Packet, "plan__title")]
    names = {name for model, key in columns for name in model.objects.values_list(key, flat=True)}
    return sorted(filter(None, names))


def page_templates():
    folder = Path(settings.BASE_DIR, "templates")
    return {path.relative_to(folder).as_posix() for path in folder.rglob("[!_]*.html")} - STENCILS


def test_no_page_hinders_a_reader(survey, inspector):
    pages = list(survey.distinct_pages())
    unseen = page_templates().difference(*(page.traits for page in pages))
    assert not unseen, "No row shows these. Add one, or add the page to rare_pages.py."

    faults = [fault for page in pages for fault in inspector.faults_of(page)]
    for url, options in OPENED:
        page = next(page for page in survey.pages if page.url == url)
        faults += inspector.faults_of(page, **options)
    assert not faults, "\n".join(faults)
