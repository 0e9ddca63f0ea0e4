from playwright.sync_api import expect

from rules.access import OPERATOR
from rules.actions.playtests.feedback import set_feedback
from rules.models import FeedbackAnswer, Sheet
from rules.tests.kites import add_kites, publish
from rules.tests.people import add_user


def test_a_player_gives_feedback_from_a_saved_packet_then_votes_and_reports(phone, sign_in):
    add_kites()
    Sheet.objects.update(takes_votes=True)
    packet = publish(visibility="public").packet
    phone.goto(packet.get_absolute_url())
    expect(phone.locator(".saved-state")).to_contain_text(
        "Saved offline", use_inner_text=True, timeout=15_000
    )
    invitation = phone.get_by_role("link", name="Give feedback")
    expect(invitation).to_be_hidden()

    set_feedback(OPERATOR, packet, is_open=True)
    phone.reload()
    invitation.tap()
    for wish, button in [("Keep", "Send"), ("Drop", "Replace my answers")]:
        phone.get_by_role("group", name="Strong gusts").get_by_label(wish).tap()
        with phone.expect_navigation():
            phone.get_by_role("button", name=button).tap()
    expect(phone.get_by_text("The organiser has your answers")).to_be_visible()
    assert FeedbackAnswer.objects.get().wish == "drop"

    sign_in(phone, add_user("player")).goto("/games/demo/entries/strong-gusts/")
    phone.get_by_role("button", name="Against 0").tap()
    expect(phone.get_by_role("button", name="Against 1", pressed=True)).to_be_focused()
    phone.get_by_role("link", name="Report a playtest").tap()
    phone.get_by_label("Too strong").tap()
    phone.get_by_label("At which event?").select_option(index=1)
    phone.get_by_role("button", name="Send the report").tap()
    expect(phone.locator("article:target")).to_contain_text("Spring Fly")
    phone.get_by_role("link", name="Strong gusts").tap()
    chart = phone.get_by_role("table", name="How many reports")
    expect(chart.get_by_role("cell")).to_have_text(["0", "0", "1", "0"])
