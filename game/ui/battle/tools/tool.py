"""What every tool can do. Points are in table inches."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import dist
from typing import Any, Generic

from pygame import FRect
from typing_extensions import TypeVar

from game.engine.answers import Answer, Pass, Pick, React
from game.engine.display import Forecast, Ring
from game.engine.errors import IllegalAnswerError
from game.engine.position import Position
from game.engine.questions import Question
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point, shifted
from game.ui.battle.battle_session import BattleSession
from game.ui.board.scene import Scene
from game.ui.board.shapes import Shape
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.theme import side_colour
from game.ui.toolkit.widgets import UiAction

Q = TypeVar("Q", bound=Question, default=Any)

_REACH = 0.45  # How far outside a base a click still finds it.


def unit_at(state: State, point: Point) -> Unit | None:
    gaps = (
        (dist(point, centre) - radius, index)
        for index, unit in enumerate(state.on_table())
        for centre, radius in unit.circles
    )
    apart, index = min(gaps, default=(_REACH, 0))
    return state.on_table()[index] if apart < _REACH else None


def range_ring(state: State, unit: Unit, name: str, inches: float) -> Ring:
    """All that is within a range of a unit, as the game measures it (G2)."""
    if state.rules.measures_between_centres:
        return Ring(f'{name} {inches:g}"', tuple(model.at for model in unit.models), inches)
    return Ring.around(unit, name, inches)


def numbered(actions: Sequence[UiAction]) -> list[UiAction]:
    """The first nine get the number keys."""
    return [
        replace(each, key=str(n)) if n < 10 else each for n, each in enumerate(actions, start=1)
    ]


def stepped(units: Sequence[str], now: str, step: int) -> str:
    """
    >>> stepped("abc", "c", 1), stepped("abc", "x", -1), stepped("", "x", 1)
    ('a', 'a', 'x')
    """
    return units[(units.index(now) + step if now in units else 0) % len(units)] if units else now


def button_name(answer: Answer) -> str:
    """The name of the button that gives an answer, if one does."""
    match answer:
        case Pick(action, _, target):
            words = ["pick", action, target, answer.task]
        case React(reaction, unit, _, target):
            words = ["react", reaction, unit, target]
        case _:
            words = ["pass"] if isinstance(answer, Pass) else []
    return " ".join(filter(None, words))


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + "."


class Tool(Generic[Q]):
    """It lives for one question."""

    uses_pointer = False
    """Whether the arrow keys move a pointer over the table, which Enter clicks."""

    def __init__(self, session: BattleSession, question: Q, view: Position | None = None) -> None:
        """A `view` is given for a question that is still to come."""
        self.session = session
        self.question = question
        self.ruleset = session.seen.ruleset
        # Without fog the two differ only in secret objectives, which a shared screen must keep.
        known = session.private if session.seen.state.has_fog else session.seen
        self.view = view or known.position
        self.state: State[Unit] = self.view.state
        self.pointer: Point | None = None
        self.title: tuple[str, str] = session.match.sides[question.side], question.prompt
        """Who is asked, and what."""
        self.rule, self.colour = question.rule, side_colour(question.side)
        self.forecast = cache(self.view.forecast)
        self._subtool: Tool | None = None
        self._opener: Tool | None = None
        if question.unit:
            session.selected = question.unit

    @property
    def in_use(self) -> "Tool":
        """The question's own tool, or the one that it has opened for a gesture."""
        own = self._opener or self
        return own._subtool or own

    def open(self, tool: "Tool") -> None:
        self._subtool, tool._opener, tool.pointer = tool, self, self.pointer

    def close(self) -> "Tool":
        """Give the table back to the tool that opened this one, which is returned."""
        opener = self._opener
        assert opener
        opener._subtool, opener.pointer = None, self.pointer
        return opener

    @property
    def hint(self) -> str:
        """How to answer. Its last parts are left out if there is no room for them."""
        return ""

    @property
    def subject(self) -> str:
        """The name of the unit that the buttons are for, where the prompt does not give it."""
        return ""

    def actions(self) -> list[UiAction]:
        """The buttons of the prompt bar."""
        return []

    def proposed_state(self) -> State | None:
        """The position to draw in place of the game's, if the tool has put units down in it."""
        return None

    def bind_keys(self, gui: Gui) -> None:
        """Those that have no button."""

    def weapons(self) -> tuple[str, list[UiAction]]:
        """What the weapon bar is about, and its toggles."""
        return "", []

    def ready(self) -> Sequence[str]:
        """The units that could answer."""
        return ()

    def tab_order(self) -> Sequence[str]:
        """The units that Tab steps through. If there are none, it steps through all."""
        return self.ready()

    def tab(self, step: int) -> str:
        """Select the next unit, or the last. Returns its id."""
        units = self.tab_order() or [each.id for each in self.state.on_table()]
        self.session.selected = stepped(units, self.session.selected, step)
        return self.session.selected

    def nudge(self, by: Point) -> None:
        """An arrow key."""
        if self.uses_pointer:
            self.pointer = shifted(self.pointer or self.home(), by)

    def home(self) -> Point:
        """Where the keyboard's pointer starts."""
        return self.state.unit(self.question.unit).centre

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        if unit := unit_at(self.state, at):
            self.session.selected = unit.id

    def grab(self, at: Point) -> bool:
        """The button has gone down. Returns whether a drag begins, in place of a click."""
        return False

    def pull(self, start: Point) -> bool:
        """A press has moved too far to be a click. Returns whether a drag begins there."""
        return False

    def drag(self, at: Point) -> None:
        pass

    def drop(self, at: Point) -> None:
        """The button has come up after a drag."""

    def swing(self, start: Point, end: Point) -> bool:
        """The mouse has been pressed and pulled away. Returns whether that sets a facing."""
        return False

    def turn(self, degrees: float) -> bool:
        """Clockwise. Returns whether there is anything to turn."""
        return False

    def back(self) -> bool:
        """Esc. Returns whether there was anything to back out of."""
        return False

    def shapes(self) -> Sequence[Shape]:
        """What lies on the mat and does not follow the mouse."""
        return ()

    def draw_under(self, scene: Scene) -> None:
        """What else is beneath the models."""

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        pass

    def draw_extra(self, gui: Gui, rect: FRect) -> bool:
        """Draw in the prompt bar, in place of the hint. Returns whether it did."""
        return False

    def odds(self) -> Tip | None:
        """What the side panel shows without being pointed at."""
        return None

    def remark(self, unit: Unit) -> Tip | None:
        """What to say when the mouse is on a unit."""
        return None

    def tip(self, title: str, about: str, rule: str, forecast: Forecast | None) -> Tip | None:
        spreads = forecast.spreads if forecast else ()
        names = tuple(self.state.unit(each.unit).name for each in spreads)
        line = f"{about} ({rule})" if about and rule else about
        return Tip(title, (line,), forecast, names) if about or forecast else None

    def refusal(self, answer: Answer) -> str:
        try:
            self.question.check(answer)
        except IllegalAnswerError as error:
            return sentence(str(error))
        return ""
