"""The builder's left panel: the running total, the units, and the faults."""

from functools import partial

from pygame import FRect

from game.editor.forces.faults import Fault
from game.engine.units import Unit
from game.formats.key_paths import entries, get
from game.formats.lengths import Verbatim
from game.formats.problems import KeyPath
from game.reports.battle_summary import makeup
from game.rules.wording import count
from game.scenarios.definitions import weapons_of
from game.ui.armies.form import ArmyForm
from game.ui.editor.forces.colours import paint
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.theme import DIM, SMALL
from game.ui.toolkit.widgets import UiAction, button, heading

_PITCH, _FAULT_PITCH, _FAULTS_SHOWN = 66, 42, 3


class UnitList:
    def __init__(self, form: ArmyForm) -> None:
        self._form, self._session = form, form.session
        self._units, self._faults = RowList("units", _PITCH, 4), RowList("faults", _FAULT_PITCH, 2)
        self._shown: KeyPath = ()
        self._visited = -1

    def draw(self, gui: Gui, rect: FRect) -> None:
        gui.panel("army list", rect)
        room, preview = rect.inflate(-24, -24), self._session.preview
        units = entries(self._session.data, ("units",))
        used = gui.text(f"{preview.points:,g}", (room.left, room.top + 16), 34, bold=True)
        gui.text("points", (room.left + used + 8, room.top + 23), colour=DIM)
        for line, words in enumerate((count(len(units), "unit"), count(preview.models, "model"))):
            gui.text(words, (room.right, room.top + 8 + 17 * line), SMALL, DIM, align=1)
        gui.box(FRect(room.left, room.top + 42, room.width, 3), paint(preview.colour) or theme.LINE)
        add = UiAction("add unit", "Add a unit", self._form.add_unit, "a", is_main=not units)
        button(gui, FRect(room.left, room.top + 54, room.width, 36), add)

        faults = 30 + _FAULT_PITCH * min(len(preview.faults), _FAULTS_SHOWN)
        listed = FRect(room.left, room.top + 98, room.width, room.height - 98 - faults)
        if (chosen := self._form.trail[0]) != self._shown and chosen[:1] == ("units",):
            self._units.reveal(int(chosen[1]))
        self._shown = chosen
        for (where, _), row in self._units.rows(gui, listed, units):
            self._draw_unit(gui, row, where, where == chosen)
        self._draw_faults(gui, FRect(room.left, listed.bottom + 4, room.width, faults))

    def next_fault(self) -> None:
        if faults := self._session.preview.faults:
            self._visited = (self._visited + 1) % len(faults)
            self._faults.reveal(self._visited)
            self.go_to(faults[self._visited])

    def go_to(self, fault: Fault) -> None:
        where, page = fault.where, self._page_of(fault)
        self._session.select(page[:2] if page[:1] == ("units",) else page[:1], page)
        match where[len(page) :]:
            case ("weapon", *_):
                self._form.open_weapon = page, 0
            case ("weapons", int(index), *_):
                self._form.open_weapon = page, index
        self._form.seek_fault()

    def _page_of(self, fault: Fault) -> KeyPath:
        where = fault.where
        if where[:2] == ("rules", "weapons") and where[2:]:
            where = (*where[:2], str(get(self._session.data, (*where[:3], "name"))).lower())
        pages = (where[:size] for size in range(len(where), 1, -1))
        return next(filter(self._form.title_of_page, pages), ())

    def _draw_unit(self, gui: Gui, row: FRect, where: KeyPath, is_chosen: bool) -> None:
        session = self._session
        unit, name = session.preview.units.get(where), Verbatim(session.unit_name(where))
        about = Verbatim(self._about(unit, where) if unit else "It has a fault")
        act, tip = partial(session.select, where), Tip(name, (about,))
        lines = len(gui.wrap(about, row.width - 62, SMALL))
        top = row.top + (14 if lines > 1 else 21)
        control = Control(f"unit {int(where[1]) + 1}", row, act, tip=tip if lines > 2 else None)
        draw_row(gui, control, is_chosen, theme.NIGHT)
        place, left, used = FRect(row.left + 7, row.centery - 20, 40, 40), row.left + 54, 0.0
        if unit:
            most = max(unit.makeup, key=lambda each: each[1])[0]
            self._form.draw_portrait(most.profile, gui, place)
            at = row.right - 10, top
            used = gui.text(f"{unit.full_value:,g}", at, colour=theme.GOLD, bold=True, align=1)
        else:
            gui.icon("warning", place.center, 20, theme.BAD)
        gui.text(name, (left, top), bold=True, room=row.right - left - used - 18)
        gui.paragraph(about, (left, top + 10), row.width - 62, SMALL, DIM, max_lines=2)

    def _about(self, unit: Unit, where: KeyPath) -> str:
        entry, terms = get(self._session.data, where), self._form.glossary.unit
        own = ((terms[key].label, entry[key]) for key in terms if entry.get(key))
        notes = [label if value is True else f"{value} {label.lower()}" for label, value in own]
        notes += [f"in {unit.group}"] * bool(unit.group)
        notes += [f"arrives on turn {unit.arrives}"] * bool(unit.arrives)
        notes += ["hidden"] * unit.hidden
        if (models := makeup(unit)) == unit.name:  # Its weapons say more than its name again.
            weapons = weapons_of(unit.profile, self._form.definitions.rules)
            models = ", ".join(getattr(each, "label", each.name) for each in weapons) or "Unarmed"
        return " · ".join((models, *notes))

    def _draw_faults(self, gui: Gui, rect: FRect) -> None:
        faults, y = self._session.preview.faults, rect.top + 14
        gui.box(FRect(rect.topleft, (rect.width, 1)), theme.LINE)
        if not faults:
            gui.icon("check", (rect.left + 8, y + 3), 14, theme.GOOD)
            gui.text("Ready to field", (rect.left + 24, y + 3), SMALL + 1, DIM)
            return
        heading(gui, f"{len(faults)} to mend", (rect.left, y))
        gui.text("F8 goes to the next", (rect.right, y), theme.TINY, theme.FAINT, align=1)
        listed = FRect(rect.left, rect.top + 28, rect.width, rect.height - 28)
        for index, row in self._faults.rows(gui, listed, range(len(faults))):
            fault, page = faults[index], self._page_of(faults[index])
            text = f"{self._form.title_of_page(page)}: " * bool(page) + fault.text
            title = "It cannot be fielded like this" if fault.is_error else "It can be fielded, but"
            act, tip = partial(self.go_to, fault), Tip(title, (text,))
            draw_row(gui, Control(f"fault {index + 1}", row, act, tip=tip))
            icon, ink = ("cross", theme.BAD) if fault.is_error else ("warning", theme.GOLD)
            gui.icon(icon, (row.left + 11, row.centery), 12, ink)
            top = row.centery - 8.3 * min(len(gui.wrap(text, row.width - 30, SMALL)), 2)
            gui.paragraph(text, (row.left + 26, top), row.width - 30, SMALL, max_lines=2)
