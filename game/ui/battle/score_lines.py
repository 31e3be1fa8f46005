"""One side's part of a score sheet, as a column of rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from game.engine.sides import Side
from game.engine.state import State
from game.formats.text import capitalised
from game.geometry.plane import Point
from game.reports.score_summary import figure, signed, when_scored
from game.rules.display import GOAL_ICONS
from game.rules.goals import GoalState, describe_goal, goal_status
from game.rules.score_sheet import ScoreSheet, Source
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.theme import BODY, DIM, FAINT, SMALL, TEXT, TINY

HEADING, ROW = 30, 36
_ICONS = {
    Source.OBJECTIVE: "rally",
    Source.SECRET: "hidden",
    Source.EVENT: "star",
    Source.RULE: "target",
    Source.OTHER: "clock",
}


class ScoreRow(NamedTuple):
    icon: str
    name: str
    detail: str
    scored: float = 0
    in_hand: float = 0
    breaks_tie: bool = False


def score_rows(state: State, sheet: ScoreSheet, side: Side) -> list[ScoreRow]:
    """What has scored or would, then the goals that have not, and then the tie-break."""
    goals = {capitalised(describe_goal(state, e)): e for e in state.mission.forces[side].goals}
    rows = []
    for line in sheet.of(side):
        goal = goals.pop(line.name, None) if line.source is Source.GOAL else None
        icon = GOAL_ICONS[goal.aim] if goal else _ICONS.get(line.source, "flag")
        rows.append(
            ScoreRow(icon, capitalised(line.name), when_scored(line), line.scored, line.in_hand)
        )
    for name, goal in goals.items():
        standing = goal_status(state, side, goal).state
        words = {GoalState.FAILED: "failed", GoalState.OPEN: "not yet met"}.get(standing, "met")
        rows.append(
            ScoreRow(GOAL_ICONS[goal.aim], name, f"Goal for {figure(goal.points)}, {words}")
        )
    if sheet.is_tie_broken:
        destroyed = f"{sheet.destroyed[side]:.0f} enemy value destroyed"
        rows.insert(0, ScoreRow("skull", destroyed, "It breaks the tie", breaks_tie=True))
    return rows or [ScoreRow("minus", "No points", "" if state.result else "So far")]


def draw_score_column(
    gui: Gui, rect: FRect, sheet: ScoreSheet, side: Side, rows: Sequence[ScoreRow]
) -> None:
    """The rows that have no room are added up in the last."""
    colour, y = theme.side_colour(side), rect.top + 11
    taken = _draw_amount(gui, (rect.right, y), sheet.score[side], sheet.in_hand[side], colour)
    draw_side_name(gui, side, (rect.left, y), room=rect.width - taken - 8)
    gui.box(FRect(rect.left, rect.top + HEADING - 6, rect.width, 2), colour)
    fits = max(int((rect.height - HEADING + 1) // ROW), 1)
    for index, row in enumerate(_fitted(rows, fits)):
        place = FRect(rect.left, rect.top + HEADING + index * ROW, rect.width, ROW)
        _draw_row(gui, place, row, colour, f"points {side} {index}")


def in_hand_width(gui: Gui, points: float) -> float:
    return gui.width_of(signed(points), SMALL, bold=True) + 9


def draw_in_hand(gui: Gui, midleft: Point, points: float, ink: theme.Colour) -> None:
    """In an outline, since they are not yet certain."""
    chip = FRect(midleft[0], midleft[1] - 9, in_hand_width(gui, points), 18)
    gui.box(chip, theme.NIGHT, 5, ink)
    gui.text(signed(points), chip.center, SMALL, ink, bold=True, align=0.5)


def _fitted(rows: Sequence[ScoreRow], fits: int) -> Iterator[ScoreRow]:
    if len(rows) <= fits:
        yield from rows
        return
    yield from rows[: fits - 1]
    rest = rows[fits - 1 :]
    scored, held = sum(each.scored for each in rest), sum(each.in_hand for each in rest)
    yield ScoreRow("plus", f"{len(rest)} more", ", ".join(e.name for e in rest), scored, held)


def _draw_row(gui: Gui, rect: FRect, row: ScoreRow, colour: theme.Colour, name: str) -> None:
    counts = bool(row.scored or row.in_hand or row.breaks_tie)
    gui.icon(row.icon, (rect.left + 8, rect.centery - 1), 15, colour if counts else FAINT)
    taken = 0.0
    if row.scored or row.in_hand:
        taken = _draw_amount(gui, (rect.right, rect.centery - 1), row.scored, row.in_hand, TEXT)
    left, room = rect.left + 24, rect.width - 32 - taken
    gui.text(
        row.name,
        (left, rect.top + (10 if row.detail else 17)),
        SMALL + 1,
        TEXT if counts else DIM,
        room=room,
    )
    gui.text(row.detail, (left, rect.top + 25), TINY, FAINT, room=room)
    if max(gui.width_of(row.name, SMALL + 1), gui.width_of(row.detail, TINY)) > room:
        gui.add(Control(name, rect, tip=Tip("Points", (row.name, row.detail))))


def _draw_amount(gui: Gui, right: Point, scored: float, held: float, ink: theme.Colour) -> float:
    """Returns its width."""
    x, y = right
    if held:
        x -= in_hand_width(gui, held)
        draw_in_hand(gui, (x, y), held, ink)
        x -= 5
    if scored or not held:
        x -= gui.text(figure(scored), (x, y), BODY + 2, ink, bold=True, align=1)
    return right[0] - x
