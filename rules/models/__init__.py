from rules.models.approvals import EntryEvent, Review
from rules.models.books import Book, Edition, Game, PrintedRule, Rule
from rules.models.collation import Alphabetical
from rules.models.discussion import Comment, EarlierComment, Thread
from rules.models.entries import Binding, Change, EntryRevision, ErrataEntry, RevisionFate
from rules.models.following import Bulletin, Notice, Subscription, Watch
from rules.models.imports import SheetImport
from rules.models.jobs import BookJob
from rules.models.lineage import RuleMatch
from rules.models.moderation import GroupBlock, ModerationLog, Report, Suspension
from rules.models.packets import FrozenRule, Packet, PacketVersion, VersionFile, VersionRule
from rules.models.people import Group, Invitation, Membership, User
from rules.models.pictures import Icon, Picture, PictureUse
from rules.models.playtests import (
    FeedbackAnswer,
    PacketFeedback,
    PlaytestReport,
    VersionEntry,
    Vote,
)
from rules.models.rulings import RulingRecord
from rules.models.search import SearchRow, SearchScope
from rules.models.sheets import Dependency, GameMod, Section, Sheet, Switch
from rules.models.site import CacheRow, SetupLink, SiteFlag, SiteSecret, Tally
from rules.models.suggestions import Suggestion, SuggestionStep
from rules.models.takedowns import Takedown
from rules.models.triage import SheetAlert
from rules.models.uploads import BookUpload, BookUploadPicture

__all__ = [
    "Alphabetical",
    "Binding",
    "Book",
    "BookJob",
    "BookUpload",
    "BookUploadPicture",
    "Bulletin",
    "CacheRow",
    "Change",
    "Comment",
    "Dependency",
    "EarlierComment",
    "Edition",
    "EntryEvent",
    "EntryRevision",
    "ErrataEntry",
    "FeedbackAnswer",
    "FrozenRule",
    "Game",
    "GameMod",
    "Group",
    "GroupBlock",
    "Icon",
    "Invitation",
    "Membership",
    "ModerationLog",
    "Notice",
    "Packet",
    "PacketFeedback",
    "PacketVersion",
    "Picture",
    "PictureUse",
    "PlaytestReport",
    "PrintedRule",
    "Report",
    "Review",
    "RevisionFate",
    "Rule",
    "RuleMatch",
    "RulingRecord",
    "SearchRow",
    "SearchScope",
    "Section",
    "SetupLink",
    "Sheet",
    "SheetAlert",
    "SheetImport",
    "SiteFlag",
    "SiteSecret",
    "Subscription",
    "Suggestion",
    "SuggestionStep",
    "Suspension",
    "Switch",
    "Takedown",
    "Tally",
    "Thread",
    "User",
    "VersionEntry",
    "VersionFile",
    "VersionRule",
    "Vote",
    "Watch",
]
