"""A small club's site, and what its organiser does there through the real forms."""

import re

from allauth.account.models import EmailAddress
from bs4 import BeautifulSoup

from rules.access import Viewer
from rules.actions.following.choices import watch
from rules.actions.packets.publishing import publish_packet
from rules.models import Subscription
from rules.publishing.plans import Plan
from rules.tests.builders import add_book
from rules.tests.editor.pages import Page
from rules.tests.following.club import BOOK, save
from rules.tests.people import add_actor, add_user
from rules.tests.pictures import picture_bytes, picture_file

PASSWORD = "a long tail of ribbons"
GAME = "/games/kites/"
RULE = f"{GAME}rules/landing/?sheets=house"
NEW_THREAD = f"{GAME}rules/flying/discussion/new/"


def furnish():
    """Runs in the site's own process."""
    add_book(BOOK, "kites", group="club")
    user = add_user("organiser", group="club", role="owner", password=PASSWORD, is_superuser=True)
    organiser = Viewer.of(user)
    game = save(organiser, "Stop anywhere.").sheet.game
    plan = Plan(game="kites", group="club", title="Cup", visibility="public", sheets=["house"])
    publish_packet(organiser, plan)
    fan = add_actor("fan")
    EmailAddress.objects.create(user=fan.user, email=fan.user.email, verified=True, primary=True)
    Subscription.objects.create(user=fan.user, is_on=True)
    watch(fan, game)


def packet_code(store):
    return store.query("SELECT code FROM rules_packet")[0][0]


def send_sign_in(browser):
    browser.get("/accounts/login/")
    return browser.post("/accounts/login/", {"login": "organiser", "password": PASSWORD})


def sign_in(browser):
    assert send_sign_in(browser).url == "/you/"
    return browser


def comment(browser, text):
    return browser.post(NEW_THREAD, {"text": text})


def edit(browser, text):
    return Page(browser, f"{GAME}entries/soft-landings/edit/").type(text=text).press().response


def add_entry(browser, text):
    page = Page(browser, f"{GAME}write/?sheet=house&do=new")
    return page.type(r0_title=text, text=text).press().response


def add_picture(browser, number):
    sent = {"picture": picture_file(picture_bytes(size=(40 + number, 20))), "alt": "A kite"}
    return browser.post("/new/picture/", sent, {"Accept": "application/json"})


def picture_path(reply):
    return re.search(r"/pictures/\w{64}", reply.text)[0]


def publish(browser, code):
    url = f"/packets/{code}/publish/"
    seal = BeautifulSoup(browser.get(url).text, "html.parser").select_one("[name=seal]")
    return browser.post(url, {"seal": seal["value"]})
