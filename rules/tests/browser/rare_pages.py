"""Pages, and states of pages, that the route table's small world doesn't show."""

from django.test import override_settings

from rules.access import OPERATOR, Viewer
from rules.actions.entries.entry_editing import rehearsal
from rules.actions.imports.drafts import start_import
from rules.actions.packets.starting import start_packet
from rules.actions.people.administration import offer_setup_link
from rules.importing.sheets import read_sheet, source_of
from rules.models import Change, Game, Group, Packet, User
from rules.publishing.starting import Start
from rules.tests.builders import add_book, add_demo, add_sheet
from rules.tests.people import add_user
from rules.text.rulesets import Ruleset

SALVAGE, CITED = "/games/demo-salvage/", "/games/demo-kow-armada/"
CLASHING = Ruleset(sheets=("harbour-club", "night-shift"), on=frozenset(["sea-fog"]))
CLASHES = "sheets=harbour-club,night-shift&on=sea-fog&edition=RB:2025"
VIEWS = ["", "changes", "side", "printed"]
WORD = "Unbroken" * 10
TABLE = "\n".join(
    "| " + " | ".join(cells) + " |"
    for cells in (
        [f"Column {number}" for number in range(12)],
        ["---"] * 12,
        ["Tall", WORD, *"0123456789"],
    )
)
WIDE_TEXT = f"{WORD} and `{WORD}`, at <https://example.org/{WORD}>.\n\n{TABLE}"
WIDE_BOOK = f"## Loads (p. 2)\n\n{WIDE_TEXT}\n\n## Cranes (p. 3)\n\nLift one load."
WIDE_SHEET = f"""
### Entry: Heavier loads

Loads (p.2RB): Change “Tall” to “Taller”.

### Entry: Longer cranes

Cranes (p.3RB): Replace with:

{WIDE_TEXT}

### Entry: Lost hooks

Cranes (p.3RB): Change “two hooks” to “three hooks”.

### Entry: Chains

Chains (p.9XP): Replace the second paragraph with:

{WIDE_TEXT}
"""


def survey_dead_ends(survey, world):
    member = world.users["member"]
    survey.ask(None, "/nowhere/", status=404)
    survey.ask(None, "/games/kites/rules/flyng/", status=404)
    survey.ask(None, "/join/wrong/", status=404)
    survey.ask(None, "/setup/wrong/", status=404)
    survey.ask(None, "/games/kites/changes.pdf?paper=vellum", status=400)
    survey.ask(member, "/groups/club/edit/", status=403)
    survey.ask(member, "/games/kites/entries/vault-plan/printed/")
    home = survey.ask(member, "/")
    unsent = {"texts": [WIDE_TEXT], "heading": "The site is busy", "was_sent": True}
    for name in ("400", "403_csrf", "413", "429", "500", "503", "forms/resend", "forms/wait"):
        survey.render(f"{name}.html", home, **unsent)
    packet = Packet.objects.get(code=world.names["code"])
    broken = {"packet": packet, "fault": "A sheet has gone.", "layout": "base.html"}
    survey.render("packets/assembling/no_preview.html", home, **broken)
    survey.render("offline/apology.html", survey.ask(None, f"/p/{packet.code}/changes/"))


def survey_other_setups(survey):
    with override_settings(EMAIL_HOST="localhost"):
        survey.ask(None, "/accounts/password/reset/")
    with override_settings(ERRATA_SIGNUP="closed"):
        survey.keep(None, lambda client: client.get("/accounts/signup/"))
    with rehearsal():
        User.objects.update(is_superuser=False)
        survey.ask(None, f"/setup/{offer_setup_link().token}/")


def survey_demo(survey):
    """Marks, clashes, two editions, a proposal's story, and games with no book on file."""
    add_demo()
    keeper = add_user("keeper")
    for group in Group.objects.filter(is_demo=True):
        keeper.memberships.create(group=group, role="owner")
    for url in ("/", "/you/", "/groups/demo-publisher/", "/groups/demo-harbour-club/"):
        survey.ask(keeper, url)
    for path in (
        *(f"rules/collisions/?{CLASHES}&view={view}" for view in VIEWS),
        *(f"{page}?{CLASHES}" for page in ("", "changes/", "switches/", "rules/the-round/")),
        *(f"entries/a-tow-for-a-rival/{page}" for page in ("", "playtests/", "timeline/")),
        *(f"entries/a-tow-for-a-rival/{page}" for page in ("history/", "discussion/")),
        *(f"sheets/harbour-club/{page}" for page in ("", "triage/", "manage/")),
        *("books/", "books/RB/changes/", "books/RB/editions/2026/matching/"),
        *("changes/?sheets=harbour-club", "rules/full-steam/history/", "rules/false-lights/"),
        "sheets/harbour-proposals/suggestions/",
    ):
        survey.ask(keeper, SALVAGE + path)
    for path in ("", "changes/", "rules/evading/", "search/?q=ship", "search/?q=xyzzy"):
        survey.ask(
            None, f"{CITED}{path}{'&' if '?' in path else '?'}sheets=unofficial-errata-restated"
        )
    for packet in Packet.objects.filter(game__is_demo=True):
        for path in ("", "changes/"):
            survey.ask(None, f"/p/{packet.code}/{path}")
        for path in ("rules/", "scoring/"):
            survey.ask(keeper, f"/packets/{packet.code}/{path}")
    cited = Packet.objects.get(game__slug="demo-sw-armada")
    survey.ask(None, f"/p/{cited.code}/v1/packet.html")
    game, club = Game.objects.get(slug="demo-salvage"), Group.objects.get(slug="demo-harbour-club")
    clashing = start_packet(Viewer.of(keeper), club, Start(game, CLASHING, {}), title="Night cup")
    survey.ask(keeper, f"/packets/{clashing.code}/publish/")


def survey_wide_text(survey, world):
    """Wide tables and unbroken words, wherever a rule's text is shown."""
    owner, docks = world.users["owner"], "/games/docks/"
    add_book(WIDE_BOOK, "docks", group="club")
    game = add_sheet(WIDE_SHEET, "docks", "wide", group="club").sheet.game
    post = f"{WIDE_SHEET}\nGulls (p.4RB): They steal.\n\nLoads: They sink."
    draft = start_import(
        OPERATOR, game, world.club, source_of(post.encode(), "post.md"), read_sheet(post)
    )
    lost = Change.objects.get(revision__live_in__slug="lost-hooks")
    for path in (
        *(
            f"rules/{rule}/?sheets=wide&view={view}"
            for rule in ("loads", "cranes")
            for view in VIEWS[1:3]
        ),
        *(f"{page}?sheets=wide" for page in ("rules/cranes/", "changes/", "rules.html")),
        *("sheets/wide/", "sheets/wide/triage/", "entries/longer-cranes/edit/"),
        f"entries/lost-hooks/changes/{lost.pk}/attach/",
        f"imports/{draft.pk}/",
    ):
        survey.ask(owner, docks + path)
    survey.ask(
        owner, "/games/kites/books/uploads/{book_upload}/?rule=0&version=0".format(**world.names)
    )
