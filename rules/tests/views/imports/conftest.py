import pytest

from rules.access import Viewer
from rules.actions.imports.reviewing import review_of
from rules.models import Game, SheetImport
from rules.tests.people import add_user


class Organiser:
    """Someone who pastes posts about the game `kites`, through the site's own forms."""

    def __init__(self, client, user):
        self.client, self.user = client, user

    def paste(self, text, sheet=None, **data):
        url = f"/games/kites/sheets/{sheet}/manage/paste/" if sheet else "/games/kites/paste/"
        response = self.client.post(url, {"pasted": text, **data})
        assert response.status_code == 302, response.context["form"].errors
        self.url = response.url
        return self.client.get(self.url)

    @property
    def review(self):
        draft = SheetImport.objects.get(pk=self.url.split("/")[-2])
        return review_of(Viewer.of(self.user), draft)

    def entry(self, title):
        return next(entry for entry in self.review.entries if entry.wording.title == title)

    def correct(self, verb, about, **data):
        response = self.client.post(f"{self.url}correct/{verb}/{about}/", data)
        assert response.status_code == 302, response.context["form"].errors
        return response

    def confirm(self, **data):
        return self.client.post(f"{self.url}confirm/", {"title": "Club", **data})


@pytest.fixture
def organiser(client, db):
    Game.objects.create(slug="kites", title="Kites")
    user = add_user("organiser", group="hilltop", role="owner")
    client.force_login(user)
    return Organiser(client, user)
