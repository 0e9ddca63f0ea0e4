from django.utils import timezone

from rules.access import Viewer
from rules.actions.books.book_uploads import store_upload
from rules.actions.books.naming import BookNames, name_book
from rules.importing.drafts import DraftBook, DraftRule
from rules.models import BookJob
from rules.tests.builders import add_sheet
from rules.tests.routes.table import ANYONE, SIGNED_IN, Row
from rules.tests.routes.world import IN_EDITION

GAME = "/games/kites/"
BOOKS = f"{GAME}books/"
PUBLIC, PRIVATE = f"{BOOKS}RB/editions/1/", f"{BOOKS}XP/editions/club.1/"
CITING = "### Entry: Long lines\n\nLines (p.4FG): Replace the second paragraph with: Any length."
RULE = {"title": "Gliding", "text": "Lose one height."}
PLACED = RULE | {"position": "after"}
RENAMING = {"version": 0, "move": "rename", "rule": 0, "title": "Winds"}
NEW_GROUP = {"group_name": "Newcomers"}
ALL_SAVE = [302] * 7


def curator(status):
    return [302, 403, status, 403, 403, 403, 403]


def club(status):
    return [302, 404, 404, 404, 403, status, status]


def uploader(status):
    return [302, 404, 404, 404, 404, 404, status]


def namers(status):
    return [302, 403, status, 403, 403, status, status]


def prepare(world):
    owner = Viewer.of(world.users["owner"])
    name_book(owner, world.game, world.club, BookNames("Field guide", "FG"))
    add_sheet(CITING, "kites", "lines", group="club")
    draft = DraftBook((DraftRule("Gales", f"Beware the {IN_EDITION}."),), f"More {IN_EDITION}")
    job = world.game.book_jobs.create(
        uploader=owner.user,
        name=draft.title,
        task=BookJob.Task.READ,
        state=BookJob.State.RUNNING,
        started_at=timezone.now(),
    )
    return {"book_upload": store_upload(owner, world.game, draft, "").pk, "book_job": job.pk}


ROWS = [
    Row("/new/game/", SIGNED_IN),
    Row("/new/game/", ALL_SAVE, {"title": "Marbles"} | NEW_GROUP),
    Row(f"{GAME}edit/", curator(200)),
    Row(f"{GAME}edit/", curator(302), {"title": "Kites!"}),
    Row(BOOKS, ANYONE),
    Row(f"{BOOKS}new/", SIGNED_IN),
    Row(f"{BOOKS}new/", ALL_SAVE, {"title": "Almanac"} | NEW_GROUP),
    Row(f"{BOOKS}FG/edit/", namers(200)),
    Row(f"{BOOKS}FG/edit/", namers(302), {"title": "Guide"}),
    Row(f"{BOOKS}RB/edit/", curator(200)),
    Row(f"{BOOKS}upload/", SIGNED_IN),
    Row(f"{BOOKS}upload/", ALL_SAVE, {"pasted": "# Gliding\n\nLose one height."}),
    Row(BOOKS + "uploads/{book_upload}/", uploader(200)),
    Row(BOOKS + "uploads/{book_upload}/", uploader(302), {"title": "Almanac"}),
    Row(BOOKS + "uploads/{book_upload}/discard/", uploader(302), {}),
    Row(BOOKS + "uploads/{book_upload}/outline/", uploader(302)),
    Row(BOOKS + "uploads/{book_upload}/outline/", uploader(302), RENAMING),
    Row(BOOKS + "jobs/{book_job}/", uploader(200)),
    Row(BOOKS + "jobs/{book_job}/retry/", uploader(302), {}),
    Row(BOOKS + "jobs/{book_job}/discard/", uploader(302), {}),
    Row(f"{BOOKS}FG/write/", SIGNED_IN),
    Row(f"{BOOKS}FG/write/", ALL_SAVE, RULE | NEW_GROUP | {"readers": "group"}),
    Row(PUBLIC, curator(200)),
    Row(PUBLIC, curator(302), {"licence": "CC0", "is_whole": "on"}),
    Row(f"{PUBLIC}write/", curator(200)),
    Row(f"{PUBLIC}write/", curator(302), PLACED | {"beside": "flying"}),
    Row(f"{PUBLIC}rules/flying/", curator(200)),
    Row(f"{PUBLIC}rules/flying/", curator(302), RULE),
    Row(f"{PUBLIC}rules/flying/remove/", curator(200)),
    Row(f"{PUBLIC}rules/flying/remove/", curator(302), {"is_sure": "on"}),
    Row(f"{PUBLIC}remove/", curator(200)),
    Row(f"{PUBLIC}remove/", curator(302), {"is_sure": "on"}),
    Row(f"{PRIVATE}remove/", club(200)),
    Row(f"{PRIVATE}remove/", club(302), {"is_sure": "on"}),
    Row(PRIVATE, club(200)),
    Row(PRIVATE, club(302), {"is_whole": "on"}),
    Row(f"{PRIVATE}write/", club(200)),
    Row(f"{PRIVATE}write/", club(302), PLACED | {"beside": "{private_rule}"}),
    Row(PRIVATE + "rules/{private_rule}/", club(200)),
    Row(PRIVATE + "rules/{private_rule}/", club(302), RULE),
    Row(f"{GAME}entries/long-lines/printed/", SIGNED_IN),
    Row(f"{GAME}entries/long-lines/printed/", ALL_SAVE, RULE | NEW_GROUP | {"ordinal": "2"}),
    Row(f"{GAME}entries/vault-plan/printed/", [302, 404, 404, 404, 200, 200, 200]),
]
