"""The switches of a ruleset, arranged as a reader meets them."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rules.queries.choices import Choices
from rules.queries.sheets import SheetContent, SheetEntry
from rules.queries.values import Bundle, EntryInfo, SheetInfo

_STRANGERS_SHOWN = 8


@dataclass
class Control:
    """One switch. `problem` says why it does nothing, and `needs` is the switch that would help."""

    slug: str
    title: str
    is_on: bool
    entry: EntryInfo | None = None
    is_mod: bool = False
    problem: str = ""
    needs: "Control | None" = None
    parts: list["Control"] = field(default_factory=list)


@dataclass
class SheetControls:
    """A sheet's own switch and, if it is in the ruleset, those inside it."""

    sheet: SheetInfo
    control: Control
    mods: list[Control] = field(default_factory=list)
    groups: list[Control] = field(default_factory=list)
    is_customised: bool = False
    may_move_up: bool = False

    @property
    def entry_count(self) -> int:
        return sum(len(group.parts) or 1 for group in self.groups)


def panel(choices: Choices, *, is_whole: bool = False) -> list[SheetControls]:
    """The sheets of the ruleset in the order that they apply, then the others.

    A popular game has hundreds. Unless it `is_whole`, it has few but the viewer's groups' own.
    """
    chosen = [_sheet_controls(choices, content) for content in choices.sheets]
    slugs = {each.sheet.slug for each in chosen}
    others = [sheet for sheet in choices.catalogue.sheets.values() if sheet.slug not in slugs]
    if not is_whole:
        strangers = [sheet.id for sheet in others if sheet.group_id not in choices.viewer.roles]
        left_out = set(strangers[_STRANGERS_SHOWN:])
        others = [sheet for sheet in others if sheet.id not in left_out]
    return [
        *chosen,
        *(SheetControls(sheet, Control(sheet.slug, sheet.title, False)) for sheet in others),
    ]


def entry_control(choices: Choices, info: EntryInfo) -> Control:
    control = Control(info.slug, info.title, info.slug in choices.board.on, entry=info)
    if info.slug in choices.board.absorbed:
        control.problem = _("Now official: these rules already say this.")
    elif block := choices.board.blocks.get(info.slug):
        control.problem = choices.explain(block)
        title = choices.title_of(block.other)
        if block.needs and not choices.board.shows_on(block.other):
            control.needs = Control(block.other, title or _("what it needs"), False)
    return control


def mod_control(choices: Choices, mod: Bundle, entries: list[SheetEntry]) -> Control:
    parts = [entry_control(choices, each.info) for each in entries if not each.switch.is_retired]
    control = Control(mod.slug, mod.title, any(part.is_on for part in parts), is_mod=True)
    control.parts = parts
    problems = {part.problem for part in parts if part.is_on}
    if len(problems) == 1:
        # What holds up every part is the mod's problem, and is said once.
        first = next(part for part in parts if part.is_on)
        control.problem, control.needs = first.problem, first.needs
        for part in parts:
            part.problem, part.needs = "", None
    return control


def _sheet_controls(choices: Choices, content: SheetContent) -> SheetControls:
    sheet, ruleset = content.info, choices.ruleset
    mods: dict[Bundle, list[SheetEntry]] = {}
    groups: dict[str, Control] = {}
    for entry in content.entries:
        info = entry.info
        if entry.switch.is_retired:
            continue
        if info.mod:
            mods.setdefault(info.mod, []).append(entry)
        elif section := info.section:
            group = groups.setdefault(section.slug, Control(section.slug, section.title, False))
            group.parts.append(entry_control(choices, info))
            group.is_on |= group.parts[-1].is_on
        else:
            groups[info.slug] = entry_control(choices, info)
    named = ruleset.on | ruleset.off
    return SheetControls(
        sheet=sheet,
        control=Control(sheet.slug, sheet.title, choices.board.shows_on(sheet.slug)),
        mods=[mod_control(choices, mod, entries) for mod, entries in mods.items()],
        groups=list(groups.values()),
        is_customised=any(
            each.slug in named for group in groups.values() for each in (group, *group.parts)
        ),
        may_move_up=sheet.slug in ruleset.sheets[1:],
    )
