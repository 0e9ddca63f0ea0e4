"""Warm every cache and stored file, take something down, look everywhere, and put it back."""

import html
import re
from base64 import b64encode
from urllib.parse import urljoin, urlsplit

from rules.actions.takedowns.deciding import lift, take_down
from rules.models import FrozenRule, PacketVersion, Picture
from rules.tests.printing.pdfs import Pdf
from rules.tests.takedowns.site import IN_BOOK, IN_PACKET, IN_SHEET

LINK = re.compile(r'(?:href|src|hx-get|data-outline)="([^"#]+)')
# Forms that say nothing of the game, and files that `starts` asks for once.
SKIPPED = re.compile(r"^/(static|accounts|report|new|api/v1/docs)/|\.(pdf|html)$|/new/$|/watch/$")
VARYING = re.compile(r'value="\w{64}"|x[0-9a-f]{8}|value="[0-9a-f]{32}"')
REASON = "A claim was upheld."


def starts(site):
    code, everything = site.packet.code, "sheets=hill,beach&on=night"
    game = ["", "changes/", "rules/flying/", "rules/landing/", "feed.atom", "discussion/"]
    urls = [f"/games/demo/{page}?{everything}" for page in game]
    urls += [f"/api/v1/games/demo/{page}?{everything}" for page in ("rules/", "rules/flying/")]
    files = ["rules.pdf", "bundle.json", "packet.html", "offline.json", "event.ics"]
    urls += [f"/p/{code}/{name}" for name in ("", "v2/whats-new/", "v1/", "manifest.json", *files)]
    urls += [f"/api/v1/packets/{code}/", f"/packets/{code}/feed.atom", "/"]
    for root in ("/games/demo", "/api/v1/games/demo", f"/p/{code}"):
        # Neither holds the word, so a reply that does has found or suggested it.
        typed = [q for word in (IN_BOOK, IN_SHEET) for q in (word[:5], word[:3] + word[4:])]
        urls += [f"{root}/search/?q={q}&{everything}" for q in typed]
    return urls + [f"/games/demo/{name}?{everything}" for name in ("rules.pdf", "rules.html")]


def text_of(response):
    if response.get("Content-Type") == "application/pdf":
        pdf = Pdf(response)
        return f"200 {pdf!r} {pdf.bookmarks} pictures={pdf.pictures}"
    if response.get("Content-Type") in ("image/png", "image/webp"):
        return f"200 {b64encode(response.content).decode()}"
    return f"{response.status_code} {VARYING.sub('', response.content.decode())}"


def crawl(client, urls, *, follow=()):
    pages, paths, waiting = {}, set(), list(urls)
    for url in waiting:
        pages[url] = text_of(client.get(url))
        for link in LINK.findall(pages[url]) if url in follow else ():
            parts = urlsplit(urljoin(url, html.unescape(link)))
            seen = (parts.path, re.findall(r"view=\w+", parts.query)[:1] == ["view=changes"])
            if not (parts.scheme or SKIPPED.search(parts.path) or seen in paths):
                paths.add(seen)
                waiting.append(f"{parts.path}?{parts.query}".removesuffix("?"))
    return pages


def frozen_rows():
    return [list(model.objects.order_by("pk").values()) for model in (PacketVersion, FrozenRule)]


def faults(client, before, word, always):
    """Of the pages that held the word, and of those in `always`."""
    wanted = [url for url, text in before.items() if word in text or url in always]
    for url, text in crawl(client, wanted).items():
        # A page may repeat the link that asked for it.
        if word in (said := text.replace(urlsplit(url).path, "")):
            yield url, said[: said.find(word) + 60][-160:]
        # A thread goes with the words that it quotes, and leaves no notice.
        is_kept = before[url][:3] == "200" and not url.startswith(("/threads/", "/inbox/"))
        if is_kept and text[:3] not in ("200", "451"):
            yield url, text[:3]


def test_a_takedown_reaches_every_copy_and_lifting_it_restores_them(site, client, client_of):
    code, picture = site.packet.code, Picture.objects.get(pk=site.digest)
    site.organiser.user.memberships.create(group=site.sheet.group, role="editor")
    editor, public = client_of(site.organiser), starts(site)
    desk = ["/groups/hill/", f"/packets/{code}/", "/games/demo/sheets/hill/", "/inbox/"]
    desk += ["/games/demo/entries/long-flights/", "/games/demo/books/"]
    seen = crawl(client, public, follow=[url for url in public if "/v1/" not in url])
    edited = crawl(editor, desk, follow=desk)
    assert {edited[url][:3] for url in desk} == {"200"}
    files = [f"/p/{code}/{name}" for name in ("", "packet.html", "bundle.json", "rules.pdf")]
    stamp, stored, found = f"/p/{code}/offline.json", frozen_rows(), {}
    assert "pictures=3" in seen[files[-1]]

    for thing, word in [
        (site.edition, IN_BOOK),
        (site.sheet, IN_SHEET),
        (picture, b64encode(picture.data).decode()),
        (site.packet, IN_PACKET),
    ]:
        assert word in seen[files[1]], "the crawl must find it to prove anything"
        takedown = take_down(site.administrator, thing, REASON)
        workshop = [url for url in edited if code in url] if thing != picture else []
        wrong = [*faults(client, seen, word, files), *faults(editor, edited, word, desk + workshop)]
        now = crawl(client, [*files, stamp])
        wrong += [(url, "no notice") for url in files if "upheld" not in now[url]]
        if now[stamp] == seen[stamp] or (thing == picture and "pictures=2" not in now[files[-1]]):
            wrong.append("a file is as it was")
        if wrong:
            found[type(thing).__name__] = wrong
        assert frozen_rows() == stored
        lift(site.administrator, takedown, "The claim was withdrawn.")

    assert not found, found
    assert [url for url, text in crawl(client, seen).items() if text != seen[url]] == []
