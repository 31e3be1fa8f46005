"""The lab screen's panel of results: the verdict, and a tab for each table."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import FRect

from game.engine.sides import Side
from game.formats.lengths import Verbatim
from game.geometry.plane import Point
from game.lab.totals import Totals
from game.reports import findings, mission_tables, tables
from game.reports.findings import Finding
from game.reports.tables import TextRow, TextTable
from game.ui.lab.warnings_panel import BANNER, draw_banner, draw_warnings
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.row_list import RowList
from game.ui.toolkit.scrolling import ScrollView
from game.ui.toolkit.theme import DIM, GAP, PAD, SMALL, TINY
from game.ui.toolkit.widgets import UiAction, button_grid

_TABLES: dict[str, Callable[[Totals], TextTable]] = {
    "Results": tables.results,
    "Mission": mission_tables.in_brief,
    "Doctrines": mission_tables.doctrine_rules,
    "Turns": tables.scores,
    "Units": tables.units,
    "Reactions": tables.reactions,
    "Tactics": tables.tactics,
    "Hidden": tables.hidden_units,
    "Sightings": tables.sightings,
    "Errors": lambda totals: TextTable(
        "Errors", ("",), [TextRow((e,)) for e in tables.errors(totals, 99)]
    ),
}
_WARNINGS = "Warnings"
_VERDICT, _TAB, _ROW = 158, 34, 26
_HEADING = 96
_LEAST_TAB = 88  # Narrower tabs would cut their labels short, so they take another line.
_WAITING = Finding("Bots are playing", "The figures and the heat map fill in as each game ends.")


class ResultsPanel:
    def __init__(self) -> None:
        self.tab = "Results"
        self._chosen = ""
        self._warnings = ScrollView("all warnings")
        self._rows = RowList("figures", _ROW, 0)

    def draw(self, gui: Gui, rect: FRect, totals: Totals, is_playing: bool) -> None:
        """Until the user picks a tab, a test that has stopped opens its warnings."""
        top = rect.top
        if warnings := totals.warnings:
            banner = FRect(rect.topleft, (rect.width, BANNER))
            draw_banner(gui, banner, warnings, is_playing, partial(self._show, _WARNINGS))
            top += BANNER + GAP
        _draw_verdict(gui, FRect(rect.left, top, rect.width, _VERDICT), totals, is_playing)
        optional = {
            _WARNINGS: warnings,
            "Doctrines": totals.mission.rules,
            "Tactics": totals.tactic_names,
            "Hidden": totals.discoveries.revealed,
            "Sightings": totals.discoveries.sighted,
            "Errors": totals.errors,
        }
        names = [name for name in (_WARNINGS, *_TABLES) if optional.get(name, True)]
        wanted = self._chosen or ("" if is_playing else _WARNINGS)
        self.tab = wanted if wanted in names else "Results"
        tabs = [
            UiAction(f"table {name}", name, partial(self._show, name), is_main=name == self.tab)
            for name in names
        ]
        top += _VERDICT + PAD
        lines = ceil(len(tabs) / max(rect.width // _LEAST_TAB, 1))
        button_grid(gui, FRect(rect.left, top, rect.width, _TAB), tabs, ceil(len(tabs) / lines))
        if not totals.games:
            return
        top += lines * (_TAB + GAP)
        room = FRect(rect.left, top, rect.width, rect.bottom - top)
        if self.tab == _WARNINGS:
            draw_warnings(gui, room, warnings, self._warnings)
            return
        y = self._draw_table(gui, room, _TABLES[self.tab](totals))
        if self.tab == "Results":
            for headline, detail in findings.verdicts(totals)[1:]:
                if y + 36 + gui.height_of(detail, room.width, SMALL) > room.bottom + PAD:
                    break
                headline += ", so far" * (is_playing and not totals.scenario.state.mission.first)
                gui.text(headline, (room.left, y + 24), bold=True, room=room.width)
                y = gui.paragraph(detail, (room.left, y + 36), room.width, SMALL, DIM)

    def _show(self, name: str) -> None:
        self._chosen, self._rows.first = name, 0

    def _draw_table(self, gui: Gui, rect: FRect, table: TextTable) -> float:
        """Returns its bottom."""
        note = gui.height_of(table.note, rect.width, SMALL) + GAP
        fits = int((rect.height - _ROW - note) / _ROW)
        body = FRect(rect.left, rect.top + _ROW, rect.width, min(len(table.rows), fits) * _ROW)
        edge, rights = rect.right - 16 * (len(table.rows) > fits), list[float]()
        for column, heading in reversed(list(enumerate(table.headings))[1:]):
            rights.insert(0, edge)
            heads = _draw_heading(gui, heading, (edge, rect.top + _ROW / 2))
            edge -= max([heads, *(gui.width_of(row.cells[column]) for row in table.rows)]) + 18
        for index, place in self._rows.rows(gui, body, range(len(table.rows))):
            (name, *cells), side, _ = table.rows[index]
            gui.box(FRect(place.topleft, (place.width, 1)), theme.RAISED)
            colour = theme.side_colour(side) if side else theme.TEXT
            gui.text(name, place.midleft, colour=colour, room=edge - rect.left)
            if gui.width_of(name) > edge - rect.left:
                gui.add(Control(f"row {index}", place, tip=Tip(table.title, (name,))))
            for cell, right in zip(cells, rights, strict=True):
                gui.text(cell, (right, place.centery), align=1)
        return gui.paragraph(table.note, (rect.left, body.bottom + GAP), rect.width, SMALL, DIM)


def _draw_heading(gui: Gui, words: str, right: Point) -> float:
    """One that holds a long name takes two lines. Returns its width."""
    first, *rest = gui.wrap(words, _HEADING, TINY, bold=True)
    lines = [(first, -7), (Verbatim(" ".join(rest)), 5)] if rest else [(first, 0)]
    return max(
        gui.text(line, (right[0], right[1] + down), TINY, DIM, bold=True, align=1, room=_HEADING)
        for line, down in lines
    )


def _draw_verdict(gui: Gui, rect: FRect, totals: Totals, is_playing: bool) -> None:
    gui.box(rect, theme.PANEL, 8, theme.LINE)
    room = rect.inflate(-32, -24)
    headline, detail = _WAITING if is_playing and not totals.games else findings.balance(totals)
    headline += ", so far" if is_playing and totals.games else ""
    gui.text(headline, (room.left, room.top + 12), theme.LARGE + 3, bold=True, room=room.width)
    gui.paragraph(detail, (room.left, room.top + 76), room.width, colour=DIM, max_lines=3)
    bar = FRect(room.left, room.top + 36, room.width, 28)
    gui.box(bar, theme.NIGHT)
    for winner in (Side.RED, None, Side.BLUE):
        share = totals.won_by(winner)
        bar.width = room.width * share.rate
        gui.box(bar, theme.side_colour(winner))
        label = f"{winner.label if winner else 'Drawn'} {tables.rate(share)}"
        fitting = (
            e for e in (label, tables.rate(share)) if gui.width_of(e, bold=True) + 8 < bar.width
        )
        gui.text(next(fitting, ""), bar.center, colour=theme.NIGHT, bold=True, align=0.5)
        bar.left = bar.right
    for y in (bar.top - 5, bar.bottom):
        gui.box(FRect(room.centerx - 1, y, 2, 5), theme.TEXT)
