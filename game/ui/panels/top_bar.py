"""The top bar: the turn, whose decision it is, the game's gauges and the score."""

from collections.abc import Sequence

from pygame import FRect

from game.engine.display import Gauge
from game.engine.sides import Side
from game.rules.common.objectives import described
from game.ui import theme
from game.ui.art import sprites
from game.ui.controls import Control, Sheet, Tip
from game.ui.sitting import Sitting
from game.ui.theme import DIM, GAP, PAD, SMALL, side_colour
from game.ui.widgets import Action, button

_MOST_COUNTERS = 6


def draw_top_bar(sheet: Sheet, rect: FRect, sitting: Sitting, buttons: Sequence[Action]) -> None:
    state, y = sitting.state, rect.centery
    sheet.box(rect, theme.PANEL)
    sheet.add(Control("top bar", rect))
    turn = f"Turn {state.turn}/{state.rules.turns}" if state.turn else "Set-up"
    sheet.text(turn, (rect.left + PAD + 4, y), theme.LARGE, bold=True)

    badge = FRect(rect.left + 116, rect.top + 7, 170, rect.height - 14)
    asked = None if sitting.playback else sitting.game.question
    if asked:
        doing = "decides" if sitting.question else "is thinking"
        sheet.box(badge, side_colour(asked.side), 5)
        words = f"{asked.side.label.upper()} {doing}"
        sheet.text(words, badge.center, colour=theme.NIGHT, bold=True, align=0.5)
    else:
        sheet.box(badge, theme.RAISED, 5)
        sheet.text(
            "Battle over" if sitting.is_over else "Resolving", badge.center, colour=DIM, align=0.5
        )

    right = rect.right - PAD
    for action in reversed(buttons):
        button(sheet, FRect(right - 32, rect.top + 6, 32, rect.height - 12), action)
        right -= 32 + GAP
    score = FRect(right - 170, rect.top, 160, rect.height)
    _score(sheet, score, sitting)
    with sheet.clipped(FRect(badge.right, rect.top, score.left - badge.right, rect.height)):
        left = badge.right + 22
        for gauge in sitting.game.ruleset.gauges(state.seen_by(None)):
            end = _gauge(sheet, gauge, left, y)
            place = FRect(left, rect.top, min(end, score.left) - left, rect.height)
            sheet.add(Control(f"gauge {gauge.label}", place, tip=Tip(gauge.label, (gauge.about,))))
            left = end + 22


def _gauge(sheet: Sheet, gauge: Gauge, x: float, y: float) -> float:
    x += sheet.text(gauge.label, (x, y), SMALL, DIM) + 8
    if gauge.text:
        return x + sheet.text(gauge.text, (x, y), bold=True)
    for side, count in ((Side.RED, gauge.red), (Side.BLUE, gauge.blue)):
        colour = side_colour(side)
        x += sheet.text(str(count), (x, y), colour=colour, bold=True) + 4
        counter = sprites.die(6 if side is Side.RED else 8, sheet.px(14), colour, theme.NIGHT)
        for _ in range(count if count <= _MOST_COUNTERS else 1):
            sheet.stamp(counter, (x + 7, y))
            x += 14
        x += 14
    return x - 10


def _score(sheet: Sheet, rect: FRect, sitting: Sitting) -> None:
    state = sitting.state
    lines = ["Each objective held scores a point a turn (G16)."] * bool(state.mission.objectives)
    for side, way in ((Side.RED, -1), (Side.BLUE, 1)):
        points = f"{state.score[side]:g}"
        words = f"Red {points}" if side is Side.RED else f"{points} Blue"
        at = rect.centerx + way * 9, rect.centery
        sheet.text(words, at, theme.LARGE, side_colour(side), bold=True, align=(1 - way) / 2)
        goals = state.mission.forces[side].goals
        lines += [f"{side.label}, {goal.points:g}: {described(state, goal)}" for goal in goals]
    sheet.text(":", rect.center, theme.LARGE, DIM, align=0.5)
    sheet.add(Control("score", rect, tip=Tip("Score", tuple(lines))))
