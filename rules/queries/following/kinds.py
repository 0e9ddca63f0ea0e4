"""What a notice can say. A new kind needs only its line here."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    """Each label is a notice's sentence, and may hold `%(who)s` and `%(title)s`."""

    MENTION = "mention", _("%(who)s mentioned you on “%(title)s”")
    REPLY = "reply", _("%(who)s replied on “%(title)s”")
    THREAD = "thread", _("%(who)s started a discussion on “%(title)s”")
    QUESTION = "question", _("%(who)s asked a question about “%(title)s”")
    ANSWERED = "answered", _("Your question is answered in “%(title)s”")

    REVIEW_REQUEST = "review-request", _("%(who)s asks for a review of “%(title)s”")
    APPROVED = "approved", _("%(who)s approved “%(title)s”")
    CHANGES_ASKED = "changes-asked", _("%(who)s asked for changes to “%(title)s”")
    SUGGESTION = "suggestion", _("%(who)s suggested “%(title)s”")
    SUGGESTION_ACCEPTED = "suggestion-accepted", _("Your suggestion “%(title)s” was accepted")
    SUGGESTION_DECLINED = "suggestion-declined", _("Your suggestion “%(title)s” was declined")
    PLAYTEST = "playtest", _("%(who)s playtested “%(title)s”")
    REPORTED = "reported", _("A report is waiting: %(title)s")

    ENTRY_ADDED = "entry-added", _("New entry: “%(title)s”")
    ENTRY_REWORDED = "entry-reworded", _("“%(title)s” was reworded")
    ENTRY_MOVED = "entry-moved", _("“%(title)s” has a new status")
    NEW_SHEET = "new-sheet", _("New sheet: “%(title)s”")
    SHEET_UPDATED = "sheet-updated", _("Entries were added or changed in “%(title)s”")
    NEW_EDITION = "new-edition", _("New edition: %(title)s")
    EDITION_UNDER_SHEET = "edition-under-sheet", _("See what a new edition means for “%(title)s”")
    ERRATA_UNDER_SHEET = "errata-under-sheet", _("Official errata touch entries of “%(title)s”")
    NEW_PACKET = "new-packet", _("New packet: “%(title)s”")
    NEW_VERSION = "new-version", _("“%(title)s” has a new version")
    RULING = "ruling", _("New ruling for “%(title)s”")
    RULING_WITHDRAWN = "ruling-withdrawn", _("A ruling for “%(title)s” was withdrawn")

    def sentence(self, title: str, who: str = "") -> str:
        return str(self.label) % {"title": title, "who": who or _("Somebody")}


# One comment is one piece of news, whichever of these brings it to somebody first.
ABOUT_A_COMMENT = frozenset({Kind.MENTION, Kind.REPLY, Kind.THREAD, Kind.QUESTION})
