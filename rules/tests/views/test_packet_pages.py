from rules.tests.builders import add_sheet
from rules.tests.kites import CLUB, publish
from rules.tests.views.pages import links, packet_pages, words


def test_a_packet_opens_with_its_event_and_what_is_different(client, either_kites):
    version = publish(date="2027-03-06", venue="The long field")
    shown = words(client.get(f"/p/{version.packet.code}/"))
    assert all(each in shown for each in ("Spring Fly", "6 March 2027", "long field", "Collisions"))


def test_a_code_may_be_typed_in_either_case(client, kites):
    code = publish().packet.code
    for typed in (code.lower(), code.upper()):
        assert "Spring Fly" in words(client.get(f"/p/{typed}/", follow=True))


def test_a_version_stays_the_same_after_its_sheet_changes(client, either_kites):
    urls = packet_pages(publish())
    before = [words(client.get(url)) for url in urls]
    add_sheet(CLUB.replace("plummets", "spirals").replace("Hill rules", "Dale rules"))
    assert [words(client.get(url)) for url in urls] == before


def test_the_code_leads_to_the_newest_version_and_old_ones_point_to_it(client, either_kites):
    code = publish().packet.code
    add_sheet(CLUB.replace("plummets", "spirals"))
    publish(code)
    assert "spirals" in words(client.get(f"/p/{code}/rules/collisions/"))
    old = words(client.get(f"/p/{code}/v1/rules/collisions/"))
    assert "plummets" in old
    assert "version 2" in old


def test_links_stay_inside_the_version_and_work(client, either_kites):
    version = publish()
    found = {link for url in packet_pages(version) for link in links(client.get(url))}
    inner = [link for link in found if link.startswith("/p/")]
    of_the_packet = {link for link in inner if not link.startswith(version.get_absolute_url())}
    assert of_the_packet == {
        version.packet.get_absolute_url() + page for page in ("discussion/", "feedback/")
    }
    assert {client.get(link).status_code for link in inner} == {200}


def test_a_query_string_cannot_change_a_packet(client, kites):
    url = f"{publish().get_absolute_url()}rules/collisions/"
    assert words(client.get(f"{url}?sheets=rivals&turn=off:club")) == words(client.get(url))


def test_unknown_codes_versions_and_rules_are_not_found(client, kites):
    code = publish().packet.code
    for path in (
        "nothing/",
        f"{code}/v2/",
        f"{code}/v0/",
        f"{code}/v{'9' * 30}/",
        f"{code}/rules/x/",
    ):
        assert client.get(f"/p/{path}").status_code == 404
