"""Looking at a reply as a player would."""

from bs4 import BeautifulSoup

GAME = "/games/demo/"
HTMX = {"HX-Request": "true"}


def soup(reply):
    return BeautifulSoup(reply.content, "html.parser")


def words(reply, selector="main"):
    return " ".join(" ".join(each.get_text() for each in soup(reply).select(selector)).split())


def links(reply):
    return [link["href"] for link in soup(reply).select("a[href]")]


def game_pages(query=""):
    paths = ["", "changes/", "switches/", "outline/", "sheets/club/", "entries/soft-collisions/"]
    views = [f"rules/collisions/?view={view}&" for view in ("", "changes", "side", "printed")]
    starts = [*(f"{path}?" for path in paths), *views, "search/?q=kite&"]
    return [f"{GAME}{start}{query}" for start in starts]


def packet_pages(version):
    paths = ["", "changes/", "outline/", "rules/collisions/", "search/?q=kite"]
    return [version.get_absolute_url() + path for path in paths]
