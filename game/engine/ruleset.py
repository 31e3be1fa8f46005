"""A game's rules, as the rest of Snapfire sees them. Its `Display` and `Strategy` are apart."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import Any, ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from game.engine.abilities import Modified
from game.engine.answers import Answer, Move
from game.engine.errors import SetupFault
from game.engine.frames import Frame, Frames, Step
from game.engine.mission import Goal
from game.engine.options import Rules
from game.engine.profiles import Profile
from game.engine.questions import Opening
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Path
from game.geometry.stretches import Stretches

S = TypeVar("S", bound=State, default=Any)
U = TypeVar("U", bound=Unit, default=Any)

Outcomes = dict[Unit, float]
"""Each condition in which the dice may leave a unit, with its chance."""


class Threat(NamedTuple):
    """An enemy that could react to a planned move, and over which fractions of it."""

    unit: str
    label: str
    stretches: Stretches
    fire: Callable[[Any, float], Outcomes] | None = None
    """Given the mover, as earlier reactions left it, and a fraction of the move: the outcomes of
    this reaction for the mover. It allows for any test that the enemy must pass first."""
    limit: str = ""
    """Of the threats that name the same rule here, only one can be carried out."""


class OddsTable(NamedTuple):
    """A question that `snapfire odds` can answer."""

    about: str
    needs: Mapping[str, int]
    """Its flags, and how many whole numbers each takes."""
    work_out: Callable[[Any, Mapping[str, Sequence[int]]], dict[str, Fraction]]
    """Given the game's rules and the flags' numbers: the chance of each outcome."""
    optional: tuple[str, ...] = ()
    """The flags that may be left out. Each takes one number."""


class Ruleset(ABC, Generic[S, U]):
    name: ClassVar[str]
    """As files and commands spell it. A bundled game's data files are in assets/NAME."""
    title: ClassVar[str]
    tagline: ClassVar[str] = ""
    credit: ClassVar[str] = ""
    setting: ClassVar[str] = "ground"
    """Games with the same setting can be played on each other's maps."""
    state_type: ClassVar[type[State]]
    rules_type: ClassVar[type[Rules]] = Rules
    profile_type: ClassVar[type[Profile]]
    unit_type: ClassVar[type[Unit]]
    odds: ClassVar[Mapping[str, OddsTable]] = {}
    umpire_tokens: ClassVar[tuple[str, ...]] = ()
    """The fields of its units that an umpire may change."""
    routine_choices: ClassVar[str] = ""
    """Those that are marked `is_routine`, in words that follow "Ask about"."""
    closing_range: ClassVar[float] = 0
    """Inches within which an enemy that comes nearer puts a unit at risk of assault."""
    unused_modifiers: ClassVar[tuple[Modified, ...]] = ()
    """What an ability may modify in other games, and this one does not have (A11)."""
    impossible_conditions: ClassVar[tuple[str, ...]] = ()
    """Those that never hold in this game, on any map."""

    secret_rule: ClassVar[str | None] = None
    """The rule by which its secret objectives score, if it has any."""

    hazard_type: ClassVar[type[Frame] | None] = None
    """Its subclass of `rules.missions.hazards.Hazard`, if a hit does more than take a wound."""

    _by_state: ClassVar[dict[type[State], type["Ruleset"]]] = {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "state_type" in vars(cls):
            cls._by_state.setdefault(cls.state_type, cls)

    @classmethod
    def of(cls, state: State) -> "Ruleset":
        """The game that a state belongs to, for the shared rules that leave a part to each game."""
        return cls._by_state[type(state)]()

    @abstractmethod
    def opening(self, state: S) -> Frames:
        """The frames with which a game begins."""

    def reactions(self, state: S) -> Sequence[str]:
        """The names of the reactions in this battle."""
        return ()

    def threats(self, state: S, unit: U, paths: Sequence[Path]) -> list[Threat]:
        """Who could react if the unit that is being asked to move took these paths."""
        return []

    def threats_to_move(self, state: S, unit: U, move: Move) -> list[Threat]:
        """The same for a whole move. A turn at its end matters only to fire that comes later."""
        return self.threats(state, unit, move.paths)

    def threats_ahead(self, state: S) -> list[Threat]:
        """The same for the rest of a move that has paused on finding an enemy (F5)."""
        return []

    def periods(self, state: S) -> dict[str, str]:
        """The periods of play that are under way, by the game's names for them, the shortest first.

        A player may pass for one. Each has a mark that no other of its kind has in this game.
        """
        return {"turn": str(state.turn)}

    def declared_threat(self, state: S) -> str:
        """In a window: any attack that is coming but has no `Waiting.target`, as a clause."""
        return ""

    def can_wait(self, state: S, opening: Opening) -> bool:
        """Whether a reaction that is let go now will be open again before the enemy can strike."""
        return False

    def way_to_idle(self, state: S) -> Answer | None:
        """For a player who must go on acting to end the turn: the answer that does least."""
        return None

    def is_only_about_damage(self, state: S) -> bool:
        """In a window: whether no answer is worth a question unless its odds show some damage."""
        return False

    def jump_range(self, state: S, unit: U) -> float:
        """The inches that a unit can move over any terrain, as with a jump pack."""
        return 0

    def travel_range(self, state: S, unit: U, turns: int) -> float:
        """The inches that a unit can cover in so many turns of moving over open ground."""
        return inf

    def greatest_travel(self, state: S, unit: U, turns: int) -> float:
        """As `travel_range`, but from its present speed and at any cost to it or to its side."""
        return self.travel_range(state, unit, turns)

    def most_actions(self, state: S, unit: U) -> int:
        """How many it could spend on a task in one turn (M4)."""
        return 1

    def announced(self, answer: Answer) -> Answer:
        """What the other side learns of an answer when it is given (G17)."""
        return answer

    def secret_draws(self, state: S) -> Frames:
        """The frames that draw whichever secrets this state lacks."""
        return ()

    def secret_goals(self, state: S) -> list[Goal]:
        """The goals that one side's redacted state shows and its opponent's does not (G17)."""
        return []

    def will_score_objectives(self, state: S, side: Side) -> bool:
        """Whether a side has another chance to score the objectives that it holds (G16)."""
        return True

    def conclude(self, step: Step[S]) -> None:
        """Score whatever the game itself keeps for the end, just before the verdict."""

    def faults(self, state: S) -> list[SetupFault]:
        """What is wrong with a scenario, beyond what its file's types can say."""
        return []
