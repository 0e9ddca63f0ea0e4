"""What readers are told. It never names a sheet or a packet: a title may be the offence."""

from django.utils.translation import gettext as _


def book_notice(title: str, reason: str) -> str:
    message = _(
        "The text of %(book)s has been taken down, so only changes to it are shown. Use the "
        "printed book. The reason: %(reason)s"
    )
    return message % {"book": title, "reason": reason}


def sheet_notice(reason: str) -> str:
    return _("A sheet of these rules has been taken down, and is missing. The reason: %s") % reason


def entries_notice(reason: str) -> str:
    message = _("Some entries of these rules have been taken down, and are missing. The reason: %s")
    return message % reason


def picture_notice(reason: str) -> str:
    return _("A picture in these rules has been taken down. The reason: %s") % reason


def rule_notice(reason: str) -> str:
    message = _(
        "A change to this rule has been taken down, so this isn't the whole rule as it was "
        "published. Ask the organiser how to play it. The reason: %s"
    )
    return message % reason


def refusal(reason: str) -> str:
    return _("The site's administrators have taken this down. The reason: %s") % reason
