"""The interrupt stack is data: each frame is one small step of the rulebook."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from game.engine.display import Forecast, Waiting
from game.engine.events import Aside, Event, Lapsed, Note
from game.engine.records import Tagged, evolve, record
from game.engine.sides import Side

if TYPE_CHECKING:
    from game.engine.questions import Pause, Question
    from game.engine.ruleset import Ruleset
    from game.engine.state import State
    from game.engine.units import Unit

S = TypeVar("S", bound="State", default=Any)

Frames = Sequence["Frame"]


class Happening(NamedTuple):
    """An event, and the position as it stood just afterwards."""

    event: Event
    state: "State"


class Step(Generic[S]):
    """What a frame writes to while it resolves: the next state, and the events on the way."""

    def __init__(self, state: S) -> None:
        self.state = state
        self.happenings: list[Happening] = []
        self.checked = 0
        """How many of them the monitors have been shown."""

    def unchecked_events(self) -> list[Event]:
        return [event for event, _ in self.happenings[self.checked :]]

    def change(self, **fields: Any) -> None:
        self.state = evolve(self.state, **fields)

    def put(self, unit: "Unit", **fields: Any) -> None:
        """Store a unit, with these fields changed."""
        self.state = self.state.having(evolve(unit, **fields))

    def emit(self, event: Event) -> None:
        self.happenings.append(Happening(event, self.state))

    def log(self, kind: type[Event], unit: "Unit", text: str, rule: str, **fields: Any) -> None:
        """Emit an event that is about a unit."""
        self.emit(kind(text, rule, side=unit.side, unit=unit.id, **fields))

    def note(self, unit: "Unit", text: str, rule: str) -> None:
        """Log a sentence that begins with the unit's name."""
        self.log(Note, unit, f"{unit.name} {text}", rule)

    def explain(self, unit: "Unit", against: "Unit", text: str, rule: str) -> None:
        """Log why a unit did not react. With fog, that is for its own side alone (F6)."""
        if self.state.is_known(against):
            self.log(Aside, unit, f"{unit.name} {text}", rule, secret=self.state.has_fog)

    def aside(self, unit: "Unit", text: str, rule: str) -> None:
        self.log(Aside, unit, f"{unit.name} {text}", rule)

    def lapse(self, unit: "Unit", text: str, rule: str = "G13") -> None:
        self.log(Lapsed, unit, f"{unit.name} {text}", rule)


class Frame(Tagged, Generic[S]):
    """A frame may ask one question and, given the answer, returns the frames that replace it.

    It keeps its own actor and target by id, and looks at them afresh when its time comes (G13).
    """

    @property
    def admits_events(self) -> bool:
        """Whether a mission's events may happen first, when it is next. Any unit may then fall."""
        return False

    def ask(self, state: S) -> "Question | None":
        """The question, or None if there is nothing to decide. It must not change anything."""
        return None

    def pause(self, state: S, side: Side) -> "Pause | None":
        """For a frame that draws who acts next: how it waits for a side that has just acted."""
        return None

    def run(self, step: Step[S]) -> Frames:
        """Resolve without an answer, when `ask` had no question."""
        return ()

    def answer(self, step: Step[S], answer: Any) -> Frames:
        """Resolve with an answer that the question has already accepted."""
        raise NotImplementedError

    def forecast(self, state: S, answer: Any) -> Forecast | None:
        """The odds of what an answer would lead to. It never uses the game's dice."""
        return None

    def waiting(self, state: S) -> Waiting | None:
        """How the window's interrupt stack shows this frame, if it does."""
        return None

    def seen_by(self, state: S, side: Side | None) -> Frames:
        """What a side knows of it in a battle with fog: by default nothing, if its `unit` is
        unknown. For the side that it asks, the first frame must ask the same question."""
        return (self,) if state.knows(side, getattr(self, "unit", "")) else ()

    def unit_as_shown(self, state: S) -> "Unit | None":
        """A unit that has moved on in secret, as its own side last saw it (F6)."""
        return None


class BetweenActions(Frame[S]):
    """A frame of the turn's own order, which comes up when no unit's action is half done."""

    @property
    def admits_events(self) -> bool:
        return True


class Monitor(Tagged):
    """A rule that is checked after every step, whichever frame made it."""

    def check(self, step: Step, before: "State") -> None:
        raise NotImplementedError

    def secret_draws(self, ruleset: "Ruleset", state: "State") -> Frames:
        """The frames that draw whichever of its secrets an observed state lacks."""
        return ()


@record
class UnitActivity(Frame[S]):
    """A frame that the window's interrupt stack shows as its unit's name and what it is `doing`."""

    doing: ClassVar[str]

    unit: str

    def waiting(self, state: S) -> Waiting:
        return Waiting.of(state.unit(self.unit), self.doing)
