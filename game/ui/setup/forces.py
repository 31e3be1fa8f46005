"""The force editor: each side's units, added from the game's profiles, resized, renamed, hidden."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial

from pygame import FRect

from game.engine.names import names_in_profile, names_in_state
from game.engine.sides import BySide, Side
from game.formats.lengths import Verbatim
from game.formats.limits import MOST_MODELS_IN_A_UNIT
from game.formats.text import capitalised
from game.reports.battle_summary import makeup
from game.rules.display import display_of
from game.rules.wording import count
from game.scenarios.armies import Armies
from game.scenarios.rosters import Roster, RosterBuilder, RosterLine
from game.ui.app import App, Screen
from game.ui.art.liveries import Livery
from game.ui.art.portraits import draw_portrait
from game.ui.setup.preview import compared
from game.ui.toolkit import theme
from game.ui.toolkit.chooser import Chooser, ChooserItem
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.dialogs import ButtonMenu
from game.ui.toolkit.row_list import RowList
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.theme import DIM, GAP, SMALL
from game.ui.toolkit.widgets import UiAction, button, button_row

_MARGIN, _WIDEST, _BUTTON = 28, 1500, 30
_LONGEST_NAME = 40
_ABOUT_HIDING = "A hidden unit is set up in secret, and is unknown until it is revealed (F3)."
_SIZE_LIMIT = f"A unit has 1 to {MOST_MODELS_IN_A_UNIT} models."


class ForceEditor(Screen):
    """`done` is given the new roster, which `builder.scenario_with` turns into a battle."""

    def __init__(
        self,
        app: App,
        builder: RosterBuilder,
        roster: Roster,
        done: Callable[[Roster], object],
        armies: Armies,
    ) -> None:
        """A side that fields one of the `armies` is only shown, for its points to be matched."""
        super().__init__(app)
        self._armies, self._army_units = armies, {s: each.units for s, each in armies.items()}
        self.roster = self._given = roster
        self._builder, self._done = builder, done
        self._earlier: list[Roster] = []
        self._fields: dict[str, TextField] = {}
        self._renaming = ""
        """The unit whose name was the last thing changed. All that typing is one step of undo."""
        self._lists = BySide(RowList("red units", 52), RowList("blue units", 52))
        self._refusal = lru_cache(maxsize=16)(builder.refusal)
        self._is_single, self._card = cache(builder.is_single), cache(self._describe)

    @property
    def unsaved(self) -> str:
        return "" if self.roster == self._given else "The forces have been changed."

    def names(self) -> Iterable[str]:
        yield from names_in_state(self._builder.scenario.state)
        yield from (line.name for line in self.roster)
        yield from (each.name for each in self._armies.values())
        for profile in self._builder.profiles.values():
            yield from names_in_profile(profile)

    def draw(self, gui: Gui) -> None:
        gui.box(gui.area, theme.NIGHT)
        area = gui.area.inflate(-max(2 * _MARGIN, gui.area.width - _WIDEST), -2 * _MARGIN)
        left = area.left + gui.text("Forces", (area.left, area.top + 16), theme.TITLE, bold=True)
        title = self._builder.scenario.state.mission.title
        gui.text(title, (left + 16, area.top + 20), theme.LARGE, DIM, room=area.right - left - 16)
        width = (area.width - _MARGIN) / 2
        for side, x in zip(Side, (area.left, area.right - width), strict=True):
            self._draw_force(gui, FRect(x, area.top + 56, width, area.height - 120), side)
        self._draw_foot(gui, FRect(area.left, area.bottom - 46, area.width, 46))

    def _draw_force(self, gui: Gui, rect: FRect, side: Side) -> None:
        self._draw_heading(gui, rect, side)
        listed = FRect(rect.left, rect.top + 56, rect.width, rect.height - 100)
        bottom = listed.top
        if side in self._armies:
            self._draw_army(gui, listed, side)
            return
        lines = [each for each in self.roster if each.side is side]
        for line, row in self._lists[side].rows(gui, listed, lines):
            self._draw_unit(gui, row, line)
            bottom = row.bottom + GAP
        add = UiAction(f"add {side}", "Add a unit", partial(self._offer_profiles, side), side[0])
        button(gui, FRect(rect.left, bottom, 150, 38), add, theme.side_colour(side))

    def _draw_heading(self, gui: Gui, rect: FRect, side: Side) -> None:
        army, force = self._armies.get(side), self._builder.scenario.state.mission.forces[side]
        sizes = [each.models for each in self.roster if each.side is side]
        sizes = [each.models for each in army.forces.specs] if army else sizes
        colour, points, name = theme.side_colour(side), self._points(side), (army or force).name
        at = rect.right, rect.top + 10
        total = gui.text(f"{points:g} points", at, theme.LARGE, bold=True, align=1)
        title = side.label if name == side.label else f"{side.label}: {name}"
        at, room = (rect.left, rect.top + 10), rect.width - total - 16
        gui.text(title, at, theme.LARGE, colour, bold=True, room=room)
        size = f"{count(len(sizes), 'unit')}, {count(sum(sizes), 'model')}"
        gui.text(size, (rect.left, rect.top + 32), SMALL, DIM)
        lead = capitalised(compared(points, self._points(side.other)))
        gui.text(lead, (rect.right, rect.top + 32), SMALL, DIM, align=1)
        gui.box(FRect(rect.left, rect.top + 46, rect.width, 2), colour)

    def _points(self, side: Side) -> float:
        army = self._armies.get(side)
        return army.points if army else self._builder.points(self.roster, side)

    def _livery(self, side: Side) -> Livery:
        scenario = self._builder.scenario
        if army := self._armies.get(side):
            return Livery.of(scenario.ruleset, side, army.colour, army.style)
        return Livery.in_battle(scenario.ruleset, scenario.state, side)

    def _draw_army(self, gui: Gui, rect: FRect, side: Side) -> None:
        bottom, livery = rect.top, self._livery(side)
        for unit, row in self._lists[side].rows(gui, rect, self._army_units[side]):
            gui.box(row, theme.PANEL, 8)
            draw_portrait(livery, unit.profile, gui, FRect(row.left + 8, row.top + 8, 30, 30))
            at, left = (row.right - 12, row.centery), row.left + 46
            room = row.width - 70 - gui.text(f"{unit.full_value:g} points", at, SMALL, DIM, align=1)
            gui.text(Verbatim(unit.name), (left, row.top + 14), bold=True, room=room)
            gui.text(Verbatim(makeup(unit)), (left, row.top + 32), SMALL, DIM, room=room)
            bottom = row.bottom + GAP
        words = f"{side.label} fields an army. Change it in the builder, under Armies."
        gui.text(words, (rect.left, bottom + 16), SMALL, DIM, room=rect.width)

    def _draw_unit(self, gui: Gui, row: FRect, line: RosterLine) -> None:
        key, profile = line.id, self._builder.profile(line)
        gui.box(row, theme.PANEL, 8)
        draw_portrait(
            self._livery(line.side), profile, gui, FRect(row.left + 8, row.top + 8, 30, 30)
        )
        if key not in self._fields:
            rename = partial(self._rename, key)
            self._fields[key] = TextField(f"name {key}", line.name, rename, _LONGEST_NAME)
        field = FRect(row.left + 46, row.top + 7, (row.width - 276) * 0.58, row.height - 14)
        self._fields[key].draw(gui, field, "Name this unit")

        about = FRect(field.right + 10, row.top, row.right - field.right - 196, row.height)
        gui.add(Control(f"about {key}", about, tip=self._card(replace(line, name=""))))
        members = self._builder.members(line)
        most = max(members, key=lambda each: each.profile.models).profile
        gui.text(
            most.name + " and more" * bool(members[1:]),
            (about.left, about.top + 14),
            room=about.width,
        )
        cost = f"{self._builder.cost(line):g} points" + ", hidden" * line.hidden
        gui.text(cost, (about.left, about.top + 32), SMALL, DIM)

        place = FRect(row.right - 146, row.centery - _BUTTON / 2, _BUTTON, _BUTTON)
        hide = partial(self._put, replace(line, hidden=not line.hidden))
        tip = Tip("Hidden" if line.hidden else "Not hidden", (_ABOUT_HIDING,))
        hiding = UiAction(f"hide {key}", "", hide, tip=tip, icon="hidden", is_main=line.hidden)
        button(gui, place.move(-40, 0), hiding)
        if not self._is_single(replace(line, name="", models=1)):
            self._draw_size(gui, place, line)
        act, refusal = partial(self._remove, line), self._builder.reason_to_keep(key, self.roster)
        tip = Tip("Remove this unit")
        remove = UiAction(f"remove {key}", "", act, refusal=refusal, tip=tip, icon="cross")
        button(gui, place.move(108, 0), remove)

    def _draw_size(self, gui: Gui, place: FRect, line: RosterLine) -> None:
        for word, icon, step in (("fewer", "minus", -1), ("more", "plus", 1)):
            models = line.models + step
            act = partial(self._put, replace(line, models=models))
            refusal = "" if 0 < models <= MOST_MODELS_IN_A_UNIT else _SIZE_LIMIT
            resize = UiAction(f"{word} {line.id}", "", act, refusal=refusal, icon=icon)
            button(gui, place.move(64 * (step > 0), 0), resize)
        gui.text(str(line.models), (place.right + 17, place.centery), bold=True, align=0.5)

    def _draw_foot(self, gui: Gui, rect: FRect) -> None:
        stock, refusal = self._builder.roster, self._refusal(self.roster)
        is_stock = "These are the scenario's own forces." if self.roster == stock else ""
        no_undo = "" if self._earlier else "There is nothing to undo."
        actions = (
            UiAction("cancel", "Cancel", self._cancel, "escape"),
            UiAction("undo", "Undo", self._undo, "ctrl+z", refusal=no_undo),
            UiAction("reset", "Reset", partial(self._change, stock), refusal=is_stock),
        )
        button_row(gui, rect, actions, widest=120)
        room = rect.width - 620
        top = rect.centery - 10 * min(len(gui.wrap(refusal, room)), 2)
        gui.paragraph(refusal, (rect.left + 396, top), room, colour=theme.BAD, max_lines=2)
        done = self._use_action("done", self._finish)
        button(gui, FRect(rect.right - 206, rect.top, 206, rect.height), done)

    def _use_action(self, name: str, act: Callable[[], object]) -> UiAction:
        refusal = self._refusal(self.roster)
        return UiAction(name, "Use these forces", act, "return", refusal=refusal, is_main=True)

    def _describe(self, line: RosterLine) -> Tip:
        scenario, unit = self._builder.scenario, self._builder.unit(line)
        card = display_of(scenario.ruleset).card(replace(scenario.state, units=(unit,)), unit)
        stats = "   ".join(f"{stat.label} {stat.value}" for stat in card.stats)
        arrives = f"Arrives on turn {unit.arrives}" if unit.arrives else ""
        arrives = "Waits to be brought on" if unit.is_on_call else arrives
        group = f"Group: {unit.group}" if unit.group else ""
        about = makeup(unit) if unit.members else unit.profile.about
        return Tip(unit.profile.name, (about, stats, *card.all_lines, group, arrives))

    def _offer_profiles(self, side: Side) -> None:
        entries = []
        for kind, profile in self._builder.profiles.items():
            line = self._builder.new_line(self.roster, side, kind)
            tip = self._card(line)
            size = f"{count(profile.models, 'model')}, " if profile.models > 1 else ""
            about, add = "\n".join(filter(None, tip.lines[:2])), partial(self._add, line)
            note = f"{size}{profile.cost * profile.models:g} points"
            badge = partial(draw_portrait, self._livery(side), profile)
            entry = ChooserItem(f"profile {kind}", profile.name, about, add, note, badge, tip)
            entries.append(entry)
        self.app.push(Chooser(self.app, f"Add a unit to {side.label}", entries))

    def _add(self, line: RosterLine) -> None:
        self._change(tuple(sorted((*self.roster, line), key=lambda p: p.side is Side.BLUE)))
        self._lists[line.side].reveal(len(self.roster))

    def _remove(self, line: RosterLine) -> None:
        self._change(tuple(each for each in self.roster if each is not line))
        self.app.focus = self.app.focus and f"add {line.side}"

    def _put(self, line: RosterLine) -> None:
        self._change(tuple(line if each.id == line.id else each for each in self.roster))

    def _rename(self, key: str, name: str) -> None:
        if self._renaming != key:
            self._earlier.append(self.roster)
        self.roster = tuple(replace(p, name=name) if p.id == key else p for p in self.roster)
        self._renaming = key

    def _change(self, roster: Roster) -> None:
        self._earlier.append(self.roster)
        self.roster, self._fields, self._renaming = roster, {}, ""

    def _undo(self) -> None:
        self.roster, self._fields, self._renaming = self._earlier.pop(), {}, ""

    def _cancel(self) -> None:
        app = self.app
        if not self.unsaved:
            app.pop()
            return
        actions = (
            self._use_action("use", partial(app.pop_then, self._finish)),
            UiAction("discard", "Discard the changes", partial(app.pop_then, app.pop), "d"),
            UiAction("keep", "Go on changing them", app.pop, "escape"),
        )
        app.push(ButtonMenu(app, "The forces have changed", actions))

    def _finish(self) -> None:
        self.app.pop_then(self._done, self.roster)
