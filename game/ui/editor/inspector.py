"""The panel on the right: the tabs, the page for the selection, and the list of problems."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.editor.items import Category, centre_of
from game.editor.review import Diagnostic
from game.engine.sides import Side
from game.formats.key_paths import GOAL_LISTS
from game.formats.problems import KeyPath
from game.rules.wording import count
from game.ui.editor.forces.profile import stats_page
from game.ui.editor.pages import battle, doctrines, events, forces, goals, mission, rules, terrain
from game.ui.editor.pages.page import Page
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.widgets import UiAction, heading

WIDTH = 324
_TAB_HEIGHT, _PROBLEM_HEIGHT, _PROBLEMS_SHOWN = 38, 40, 3
_DEEPEST_PAGE = 6  # The keys of a member's stats.
_TALL = 800  # A taller panel shows one more problem.
_TAB_OF = {"map": "table", "red": "red", "blue": "blue"}
_TAB_OF |= dict.fromkeys(("rules", "profiles", "abilities"), "rules")
_TAB_OF |= dict.fromkeys(("events", "tasks"), "mission")
_TAB_PAGES = {
    "table": terrain.table_tab,
    "battle": battle.battle_tab,
    "mission": mission.mission_tab,
    "rules": rules.rules_tab,
}


class Inspector:
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._tab = "battle" if page.session.draft.is_scenario else "table"
        self._shown: object = None
        self._scrolls: dict[object, float] = {}
        self._problems = RowList("problems", _PROBLEM_HEIGHT, 2)
        self._visited = -1

    def open_tab(self, tab: str) -> None:
        self._tab, self._page.app.focus = tab, ""
        self._session.select()

    def back(self) -> None:
        """Go to the page that led here, or from a part of a unit to the unit, or to the tab."""
        where = self._session.selection[0]
        is_part = where[1:2] == ("units",) and where[3:] not in ((), ("group",))
        if is_part and not self._page.previous_page:
            self._session.select(where[:3])
        else:
            self._page.close_page()

    def go_to(self, diagnostic: Diagnostic) -> None:
        where, session = diagnostic.where, self._session
        if where[:1] == ("rules",) and len(where) > 2 and isinstance(where[2], int):
            where = (*where[:2], str(self._page.get(*where[:3], "name")))
        self._page.viewport.set_tool()
        self.open_tab(_TAB_OF.get(str(where[0]), "battle") if where else "battle")
        pages = (where[:size] for size in range(min(len(where), _DEEPEST_PAGE), 0, -1))
        if place := next(filter(self._page_for, pages), None):
            session.select(place)
            self._page.seek_fault()
        if session.selected:
            self._page.viewport.camera.reveal(centre_of(session.selected))

    def next_problem(self, diagnostics: Sequence[Diagnostic]) -> None:
        if diagnostics:
            self._visited = (self._visited + 1) % len(diagnostics)
            self._problems.reveal(self._visited)
            self.go_to(diagnostics[self._visited])

    def draw(
        self, gui: Gui, rect: FRect, diagnostics: Sequence[Diagnostic], is_checked: bool
    ) -> None:
        gui.panel("inspector", rect)
        session, form = self._session, self._page
        rows = min(len(diagnostics), _PROBLEMS_SHOWN + (rect.height > _TALL))
        height = 36 + _PROBLEM_HEIGHT * rows
        problems = FRect(rect.left, rect.bottom - height, rect.width, height)
        draw = self._selected_page()
        self._draw_tabs(gui, FRect(rect.topleft, (rect.width, _TAB_HEIGHT)), is_open=not draw)
        if (shown := session.selection if draw else self._tab) != self._shown:
            self._scrolls[self._shown], self._shown = form.scroll, shown
            form.turn_page(0 if draw else self._scrolls.get(shown, 0))
        room = FRect(rect.left + 14, rect.top + _TAB_HEIGHT + 10, rect.width - 28, 0)
        room.height = problems.top - room.top - 6
        form.begin(gui, room)
        if form.previous_page:
            form.buttons(UiAction("back", "Back", self.back, tip=Tip("Back (Esc)")))
        (draw or self._tab_page)()
        form.end()
        self._draw_problems(gui, problems, diagnostics, is_checked)

    def _tab_page(self) -> None:
        page = self._page
        if self._tab in [*Side]:
            forces.side_tab(page, Side(self._tab))
        else:
            _TAB_PAGES[self._tab](page)
        if not self._session.draft.is_scenario:
            battle.playtest_rows(page)

    def _selected_page(self) -> Callable[[], None] | None:
        session = self._session
        if len(session.selected) > 1:
            return partial(terrain.items_page, self._page, session.selected)
        return self._page_for(session.selection[0]) if session.selection else None

    def _page_for(self, where: KeyPath) -> Callable[[], None] | None:
        page, item = self._page, self._session.items.get(where)
        is_there = page.get(*where) is not None
        match where:
            case (*_, "doctrine") if isinstance(page.get(*where), dict):
                return partial(doctrines.doctrine_page, page, where)
            case (_, "units", int()) if is_there:
                return partial(forces.unit_page, page, where)
            case (_, key, int()) if key in GOAL_LISTS and is_there:
                return partial(goals.goal_page, page, where)
            case ("events", int()) if is_there:
                return partial(events.event_page, page, where)
            case ("tasks", int()) if item:
                return partial(events.task_page, page, where)
            case (_, "units", int(), "group") if page.get(*where, default="").strip():
                return partial(mission.group_page, page, where)
            case (_, "units", *_, "stats") if page.overrides_at(where):
                return partial(stats_page, page, where)
            case ("profiles" | "abilities" | "rules", *_):
                return rules.page_for(page, where)
            case ("drill",) if is_there:
                return partial(battle.drill_page, page)
        if not item:
            return None
        if item.category in (Category.TERRAIN, Category.ROAD):
            return partial(terrain.items_page, page, [item])
        return partial(battle.zone_page if item.side else battle.marker_page, page, item)

    def _draw_tabs(self, gui: Gui, rect: FRect, is_open: bool) -> None:
        tabs = ("table", "battle", *(side.value for side in Side), "mission", "rules")
        tabs = tabs if self._session.draft.is_scenario else tabs[:1]
        gui.box(FRect(rect.left, rect.bottom - 1, rect.width, 1), theme.LINE)
        words = [gui.width_of(tab.capitalize(), bold=True) for tab in tabs]
        left, padding = rect.left + 6, (rect.width - 12 - sum(words)) / len(tabs)
        for tab, width in zip(tabs, (each + padding for each in words), strict=True):
            place, left = FRect(left, rect.top, width, rect.height), left + width
            is_on = gui.add(Control(f"tab {tab}", place, partial(self.open_tab, tab)))
            is_shown = is_open and tab == self._tab
            plain = theme.TEXT if is_shown or is_on else theme.DIM
            colour = theme.side_colour(Side(tab)) if tab in [*Side] else plain
            gui.text(tab.capitalize(), place.center, colour=colour, bold=True, align=0.5)
            if is_shown or is_on:
                underline = FRect(place.left + 6, place.bottom - 3, width - 12, 3)
                gui.box(underline, theme.GOLD if is_shown else theme.FAINT)

    def _draw_problems(
        self, gui: Gui, rect: FRect, problems: Sequence[Diagnostic], is_checked: bool
    ) -> None:
        gui.box(FRect(rect.topleft, (rect.width, 1)), theme.LINE)
        y = rect.top + 18
        if not problems:
            text, ink = ("No problems", theme.GOOD) if is_checked else ("Checking…", theme.FAINT)
            gui.icon("check", (rect.left + 22, y), 14, ink)
            gui.text(text, (rect.left + 38, y), theme.SMALL + 1, theme.DIM)
            return
        heading(gui, count(len(problems), "problem"), (rect.left + 14, y))
        gui.text("F8 goes to the next", (rect.right - 14, y), theme.TINY, theme.FAINT, align=1)
        listed = FRect(rect.left + 6, rect.top + 32, rect.width - 12, rect.height - 36)
        for index, row in self._problems.rows(gui, listed, range(len(problems))):
            each, width = problems[index], row.width - 32
            title = "It cannot be played like this" if each.is_error else "It can be played, but"
            tip, ink = Tip(title, (each.text,)), theme.BAD if each.is_error else theme.GOLD
            draw_row(gui, Control(f"problem {index}", row, partial(self.go_to, each), tip=tip))
            gui.circle((row.left + 13, row.centery), 4, ink)
            top = row.centery - 8.3 * min(len(gui.wrap(each.text, width, theme.SMALL)), 2)
            gui.paragraph(each.text, (row.left + 26, top), width, theme.SMALL, max_lines=2)
