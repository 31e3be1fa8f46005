"""The top bar: the turn, whose decision it is, the game's gauges and the score."""

from collections.abc import Sequence

from pygame import FRect

from game.engine.display import Gauge
from game.engine.mission import Aim
from game.engine.mission_events import ExtraTurn
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.match.replay import turn_name
from game.reports.mission_summary import describe_length
from game.rules.display import display_of
from game.rules.goals import describe_goal, times_scored
from game.ui.art import sprites
from game.ui.battle.session import Session
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.theme import DIM, GAP, PAD, SMALL, side_colour
from game.ui.toolkit.widgets import UiAction, button

HEIGHT = 42
_MOST_COUNTERS = 6
_AT_THE_END = Aim.HOLD, Aim.REACH, Aim.SURVIVE


def draw_top_bar(
    gui: Gui,
    rect: FRect,
    session: Session,
    buttons: Sequence[UiAction],
    badge: str = "",
    has_gauges: bool = True,
) -> None:
    """`badge` is said in place of whose decision it is."""
    state, y = session.state, rect.centery
    gui.panel("top bar", rect)
    _turn(gui, FRect(rect.left + PAD + 4, rect.top, 96, rect.height), session)

    place = FRect(rect.left + 116, rect.top + 7, 190, rect.height - 14)
    _badge(gui, place, session, badge or session.pause)

    right = rect.right - PAD
    for action in reversed(buttons):
        button(gui, FRect(right - 32, rect.top + 6, 32, rect.height - 12), action)
        right -= 32 + GAP
    score = FRect(right - 170, rect.top, 160, rect.height)
    _score(gui, score, session)
    with gui.clipped(FRect(place.right, rect.top, score.left - place.right, rect.height)):
        left = place.right + 22
        display = display_of(session.seen.ruleset)
        for gauge in display.gauges(state) if has_gauges else ():
            if left >= score.left:
                break
            end = _gauge(gui, gauge, left, y)
            place = FRect(left, rect.top, min(end, score.left) - left, rect.height)
            gui.add(Control(f"gauge {gauge.label}", place, tip=Tip(gauge.label, (gauge.about,))))
            left = end + 22


def _turn(gui: Gui, rect: FRect, session: Session) -> None:
    """A plus sign says that there may be an extra turn (M6)."""
    state, chance = session.state, session.state.rules.extra_turn_chance
    words, colour = f"Turn {state.turn}/{state.rules.turns}" + "+" * bool(chance), theme.TEXT
    if state.turn == state.rules.turns and _has_extra_turn(session):
        words, colour = "Extra turn", theme.GOLD
    words = words if state.turn else "Set-up"
    gui.text(words, rect.midleft, theme.LARGE, colour, bold=True)
    gui.add(Control("turn", rect, tip=Tip(turn_name(state.turn), (describe_length(state),))))


def _has_extra_turn(session: Session) -> bool:
    is_longer = session.state.rules.turns > session.seen.start.rules.turns
    return is_longer and any(isinstance(each, ExtraTurn) for each in session.seen.events())


def _badge(gui: Gui, rect: FRect, session: Session, words: str) -> None:
    asked = None if words else session.decider
    fill: theme.Colour = theme.RAISED
    if session.is_umpiring:
        words, fill = "Umpire edits", theme.GOLD
    elif asked:
        doing = (
            "to decide" if session.is_deciding else "to roll" if session.question else "thinking"
        )
        words, fill = f"{asked.label} {doing}", side_colour(asked)
    words = words or ("Battle over" if session.is_over else "Resolving")
    is_quiet = fill == theme.RAISED
    gui.box(rect, fill, 5)
    ink = DIM if is_quiet else theme.NIGHT
    gui.text(words, rect.center, colour=ink, bold=not is_quiet, align=0.5, room=rect.width - 12)


def _gauge(gui: Gui, gauge: Gauge, x: float, y: float) -> float:
    x += gui.text(gauge.label, (x, y), SMALL, DIM) + 8
    if gauge.text:
        return x + gui.text(gauge.text, (x, y), bold=True)
    for side, number in ((Side.RED, gauge.red), (Side.BLUE, gauge.blue)):
        colour, most = side_colour(side), number + gauge.unsure[side]
        words = f"{number}\N{EN DASH}{most}" if most > number else str(number)
        x += gui.text(words, (x, y), colour=colour, bold=True) + 4
        pitch = 14 * min(_MOST_COUNTERS / max(most, 1), 1)  # A long row is stacked closer.
        for index in range(most):
            inks = (colour, theme.NIGHT) if index < number else (theme.PANEL, colour)
            counter = sprites.die(6 if side is Side.RED else 8, gui.px(14), *inks)
            gui.stamp(counter, (x + 7 + index * pitch, y))
        x += max(most - 1, 0) * pitch + 14 * bool(most) + 14
    return x - 10


def _score(gui: Gui, rect: FRect, session: Session) -> None:
    state = session.state
    for side, way in ((Side.RED, -1), (Side.BLUE, 1)):
        points = f"{state.score[side]:g}"
        words = f"Red {points}" if side is Side.RED else f"{points} Blue"
        at = rect.centerx + way * 9, rect.centery
        gui.text(words, at, theme.LARGE, side_colour(side), bold=True, align=(1 - way) / 2)
    gui.text(":", rect.center, theme.LARGE, DIM, align=0.5)
    gui.add(Control("score", rect, tip=Tip("Score", ways_to_score(session.seen.ruleset, state))))


def ways_to_score(ruleset: Ruleset, state: State) -> tuple[str, ...]:
    held = ["Each objective held scores a point a turn (G16)"] * bool(state.mission.objectives)
    goals = [
        f"{side.label} scores {goal.points:g}{' at the end' * (goal.aim in _AT_THE_END)}: "
        + describe_goal(state, goal)
        + (f" ({times} so far)" if (times := times_scored(state, side, goal)) else "")
        for side in Side
        for goal in state.mission.forces[side].goals
    ]
    return *display_of(ruleset).scoring, *held, *goals, describe_length(state)
