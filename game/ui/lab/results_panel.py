"""The lab screen's panel of results: the verdict, and a tab for each table."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.engine.sides import Side
from game.lab.totals import Totals
from game.reports import findings, tables
from game.reports.findings import Finding
from game.reports.tables import TextRow, TextTable
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import LEADING
from game.ui.toolkit.controls import Control, Sheet, Tip
from game.ui.toolkit.row_list import RowList
from game.ui.toolkit.theme import DIM, GAP, PAD, SMALL, TINY
from game.ui.toolkit.widgets import Action, button

_TABLES: dict[str, Callable[[Totals], TextTable]] = {
    "Results": tables.results,
    "Turns": tables.scores,
    "Units": tables.units,
    "Reactions": tables.reactions,
    "Errors": lambda totals: TextTable(
        "Errors", ("",), [TextRow((e,)) for e in tables.errors(totals, 99)]
    ),
}
_VERDICT, _TAB, _ROW = 158, 34, 26
_WAITING = Finding("Bots are playing", "The figures and the heat map fill in as each game ends.")


class ResultsPanel:
    def __init__(self) -> None:
        self.tab = "Results"
        self._rows = RowList("figures", _ROW, 0)

    def draw(self, sheet: Sheet, rect: FRect, totals: Totals, is_playing: bool) -> None:
        _draw_verdict(sheet, FRect(rect.topleft, (rect.width, _VERDICT)), totals, is_playing)
        names = [name for name in _TABLES if name != "Errors" or totals.errors]
        self.tab = self.tab if self.tab in names else names[0]
        top, pitch = rect.top + _VERDICT + PAD, (rect.width + GAP) / len(names)
        for index, name in enumerate(names):
            tab = Action(f"table {name}", name, partial(self._show, name), is_main=name == self.tab)
            button(sheet, FRect(rect.left + index * pitch, top, pitch - GAP, _TAB), tab)
        if not totals.games:
            return
        room = FRect(rect.left, top + _TAB + GAP, rect.width, rect.bottom - top - _TAB - GAP)
        y = self._draw_table(sheet, room, _TABLES[self.tab](totals))
        if self.tab == "Results":
            for headline, detail in findings.verdicts(totals)[1:]:
                headline += ", so far" * (is_playing and not totals.scenario.state.mission.first)
                sheet.text(headline, (room.left, y + 24), bold=True, room=room.width)
                y = sheet.paragraph(detail, (room.left, y + 36), room.width, SMALL, DIM)

    def _show(self, name: str) -> None:
        self.tab, self._rows.first = name, 0

    def _draw_table(self, sheet: Sheet, rect: FRect, table: TextTable) -> float:
        """Returns its bottom."""
        note = len(sheet.wrap(table.note, rect.width, SMALL)) * SMALL * LEADING + GAP
        fits = int((rect.height - _ROW - note) / _ROW)
        body = FRect(rect.left, rect.top + _ROW, rect.width, min(len(table.rows), fits) * _ROW)
        edge, rights = rect.right - 16 * (len(table.rows) > fits), list[float]()
        for column, heading in reversed(list(enumerate(table.headings))[1:]):
            rights.insert(0, edge)
            heads = sheet.text(heading, (edge, rect.top + _ROW / 2), TINY, DIM, bold=True, align=1)
            edge -= max([heads, *(sheet.width_of(row.cells[column]) for row in table.rows)]) + 18
        for index, place in self._rows.rows(sheet, body, len(table.rows)):
            (name, *cells), side, _ = table.rows[index]
            sheet.box(FRect(place.topleft, (place.width, 1)), theme.RAISED)
            colour = theme.side_colour(side) if side else theme.TEXT
            sheet.text(name, place.midleft, colour=colour, room=edge - rect.left)
            if sheet.width_of(name) > edge - rect.left:
                sheet.add(Control(f"row {index}", place, tip=Tip(table.title, (name,))))
            for cell, right in zip(cells, rights, strict=True):
                sheet.text(cell, (right, place.centery), align=1)
        return sheet.paragraph(table.note, (rect.left, body.bottom + GAP), rect.width, SMALL, DIM)


def _draw_verdict(sheet: Sheet, rect: FRect, totals: Totals, is_playing: bool) -> None:
    sheet.box(rect, theme.PANEL, 8, theme.LINE)
    room = rect.inflate(-32, -24)
    headline, detail = _WAITING if is_playing and not totals.games else findings.balance(totals)
    headline += ", so far" * bool(is_playing and totals.games)
    sheet.text(headline, (room.left, room.top + 12), theme.LARGE + 3, bold=True, room=room.width)
    sheet.paragraph(detail, (room.left, room.top + 76), room.width, colour=DIM, most=3)
    bar = FRect(room.left, room.top + 36, room.width, 28)
    sheet.box(bar, theme.NIGHT)
    for winner in (Side.RED, None, Side.BLUE):
        share = totals.won_by(winner)
        bar.width = room.width * share.rate
        sheet.box(bar, theme.side_colour(winner))
        label = f"{winner.label if winner else 'Drawn'} {tables.rate(share)}"
        if sheet.width_of(label, bold=True) + 8 < bar.width:
            sheet.text(label, bar.center, colour=theme.NIGHT, bold=True, align=0.5)
        bar.left = bar.right
    for y in (bar.top - 5, bar.bottom):
        sheet.box(FRect(room.centerx - 1, y, 2, 5), theme.TEXT)
