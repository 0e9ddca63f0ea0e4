import pytest
from django import forms
from django.conf import settings

from rules.forms.fields import LONGEST_TEXT, RuleTextField
from rules.importing.books import read_book


class Two(forms.Form):
    text = RuleTextField()
    why = RuleTextField(required=False)


def test_typed_text_is_cleaned_to_canonical_markdown():
    form = Two({"text": "  Roll\r\ntwo dice:\r\n* high\r\n* low \r\n\r\n\r\na|b\r\n-|-\r\n1|2"})

    assert form.is_valid()
    assert form.cleaned_data == {
        "text": "Roll two dice:\n\n- high\n- low\n\n| a | b |\n| --- | --- |\n| 1 | 2 |",
        "why": "",
    }


def test_stored_text_comes_back_from_a_browser_unchanged():
    book = read_book([settings.FIXTURES_DIR / "salvage" / "rulebook.md"])
    field = RuleTextField(required=False)

    for stored in [*(rule.text for rule in book.rules), "One<br>\nTwo", "```\n  kept\n```"]:
        sent = stored.replace("\n", "\r\n")
        assert field.clean(sent) == stored
        assert not field.has_changed(stored, sent)


@pytest.mark.parametrize(
    ("typed", "message"),
    [(" \r\n ", "required"), ("a" * (LONGEST_TEXT + 1), "Split it into several rules")],
    ids=["blank", "too long"],
)
def test_a_refusal_says_why(typed, message):
    assert message in Two({"text": typed}).errors["text"][0]


def test_the_tools_are_on_a_page_once():
    media = str(Two().media + Two().media)

    assert media.count('id="text-tools"') == media.count("toolbar.js") == 1


def test_without_javascript_a_field_links_to_the_upload_page():
    assert "/new/picture/" in str(Two()["text"])
