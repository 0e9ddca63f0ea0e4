import pytest
from django.conf import settings
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from rules.models import Book, FrozenRule, Packet, PacketVersion, VersionRule
from rules.tests.people import add_user
from rules.tests.triage.regatta import publish_event, second_edition

RULES = ("flying", "climbing", "landing", "tangles", "night")


def as_published(packet):
    """Every row of it, and what a visitor is sent, made afresh."""
    paths = ["", "changes/", "outline/", *(f"rules/{rule}/" for rule in RULES)]
    urls = [f"/p/{packet.code}/{path}" for path in paths] + [f"/api/v1/packets/{packet.code}/"]
    visitor = Client()
    # With a session cookie, a page is never repeated from the worker's memory.
    visitor.cookies[settings.SESSION_COOKIE_NAME] = "expired"
    replies = [visitor.get(url) for url in urls]
    assert {reply.status_code for reply in replies} == {200}
    rows = [
        list(m.objects.order_by("pk").values()) for m in (PacketVersion, VersionRule, FrozenRule)
    ]
    return rows, [reply.content for reply in replies]


def editions_of(packet):
    return Packet.objects.get(pk=packet.pk).plan.get("editions")


def test_a_published_packet_is_the_same_byte_for_byte(author, client):
    packet = publish_event()
    before = as_published(packet)

    second_edition()
    report = client.get(f"/packets/{packet.code}/edition/")
    confirmed = " ".join(str(each.revision_id) for each in report.context["to_confirm"])
    assertContains(
        client.post("/games/demo/now-official/", {"revisions": confirmed}, follow=True), "2 entries"
    )
    client.post(f"/packets/{packet.code}/edition/")

    assert editions_of(packet) == {"RB": "2"}
    assert as_published(packet) == before


def test_a_draft_stays_on_its_edition_until_it_is_moved(
    author, client, django_assert_max_num_queries
):
    packet = publish_event(off=["cheap-lanterns"])
    home = f"/packets/{packet.code}/"
    assertNotContains(client.get(home), "newer edition")

    second_edition()

    reply = client.get(home)
    assertContains(reply, "This draft stays on 1 until you move it.")
    assertNotContains(reply, "changes that readers don")
    assertNotContains(reply, "These have changed since you published")
    assertContains(client.get(f"{home}preview/rules/night/"), "it is dark")
    with django_assert_max_num_queries(30):
        report = client.get(f"{home}edition/")
    assertContains(report, "Free climbing")
    assertNotContains(report, "Cheap lanterns")

    reply = client.post(f"{home}edition/?edition=RB:2", follow=True)

    assertNotContains(reply, "newer edition")
    assertContains(reply, "changes that readers don")
    assertContains(client.get(f"{home}preview/rules/market/"), "you may shop")


@pytest.mark.parametrize("group", ["hill", "vale"], ids=["their own", "another group's"])
@pytest.mark.parametrize("ticked", [True, False])
def test_next_years_copy_is_offered_the_new_edition(author, client, group, ticked):
    url = f"/packets/new/?from={publish_event().code}"
    second_edition()
    client.force_login(add_user("organiser", group=group))
    assertContains(client.get(url), "Use the new edition of RB, 2")

    box = {f"newer_{Book.objects.get().pk}": "on"} if ticked else {}
    client.post(url, {"title": "Fly 2027", **box})

    assert editions_of(Packet.objects.latest("pk")) == {"RB": "2" if ticked else "1"}


def test_a_private_edition_is_offered_only_to_its_groups_members_only_packets(author, client):
    public, closed = publish_event(), publish_event(visibility="members")
    others = publish_event(group="vale", visibility="members")

    edition = second_edition(group="hill", private=True)

    assert [bool(editions_of(each)) for each in (public, closed, others)] == [False, True, False]
    assertContains(client.get(f"/packets/{closed.code}/"), "newer edition")
    assertNotContains(client.get(f"/packets/{public.code}/"), "newer edition")
    reply = client.post(f"/packets/{public.code}/edition/?edition={edition}", follow=True)
    assert not editions_of(public)
    assertContains(reply, "isn&#x27;t on offer")
