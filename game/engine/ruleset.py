"""What a game supplies to the engine, the bots, the window and the commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from game.bots.doctrine.vocabulary import Phrasebook
from game.engine.answers import Answer
from game.engine.display import Card, Gauge, Link, Ring, Token
from game.engine.frames import Frames
from game.engine.mission import Goal
from game.engine.options import Rules
from game.engine.position import Position
from game.engine.state import State
from game.engine.units import Profile, Unit
from game.geometry.plane import Path
from game.geometry.stretches import Stretches

S = TypeVar("S", bound=State[Any])
U = TypeVar("U", bound=Unit)

Fates = dict[Unit, float]
"""What may be left of a unit, with the chance of each."""


class Advice(NamedTuple):
    """An answer as a seasoned player weighs it."""

    answer: Answer
    worth: float
    reason: str


class Threat(NamedTuple):
    """An enemy that could react to a planned move, and over which fractions of it."""

    unit: str
    label: str
    stretches: Stretches
    fire: Callable[[Any, float], Fates] | None = None
    """From the mover, as earlier reactions left it, and a fraction of the move, to what this one
    may leave of it. It allows for any test that the enemy must pass first."""
    limit: str = ""
    """Of the threats that name the same rule here, only one can be carried out."""


class OddsTable(NamedTuple):
    """A question that `snapfire odds` can answer."""

    about: str
    needs: Mapping[str, int]
    """Its flags, and how many whole numbers each takes."""
    work_out: Callable[[Any, Mapping[str, Sequence[int]]], dict[str, Fraction]]
    """From the game's rules and the flags' numbers to the chance of each outcome."""


class Ruleset(ABC, Generic[S, U]):
    name: ClassVar[str]
    """Also the folder under assets/ that holds its rules.toml and profiles.toml."""
    title: ClassVar[str]
    tagline: ClassVar[str]
    primer: ClassVar[str] = ""
    """How to play, in a few sentences, for the window's help."""
    scoring: ClassVar[tuple[str, ...]] = ()
    """Its ways to score, besides objectives and goals."""
    credit: ClassVar[str]
    setting: ClassVar[str] = "ground"
    """Games with the same setting can be played on each other's maps."""
    state_type: ClassVar[type[State[Any]]]
    rules_type: ClassVar[type[Rules]]
    profile_type: ClassVar[type[Profile]]
    unit_type: ClassVar[type[Unit]]
    odds: ClassVar[Mapping[str, OddsTable]] = {}
    umpire_tokens: ClassVar[tuple[str, ...]] = ()
    """The fields of its units that an umpire may change."""
    phrasebook: ClassVar[Phrasebook[Any, Any]] = Phrasebook()
    """What its options mean to a doctrine."""

    @abstractmethod
    def opening(self, state: S) -> Frames:
        """The frames with which a game begins."""

    @abstractmethod
    def reactions(self, state: S) -> Sequence[str]:
        """The names of the reactions in this battle."""

    @abstractmethod
    def advise(self, position: Position, random: Random) -> list[Advice]:
        """Legal answers worth considering, at least one, for a fixed amount of work."""

    def ponder(self, position: Position, random: Random) -> list[Advice]:
        """Advice for the elite, which can afford several times the work."""
        return self.advise(position, random)

    @abstractmethod
    def appraise(self, state: S) -> float:
        """Red's chance of winning, with a draw as half, judged without looking ahead."""

    def is_between_activations(self, position: Position) -> bool:
        """Whether one unit has finished and the next has not begun, where look-ahead may stop."""
        return not position.umpire_refusal

    @abstractmethod
    def card(self, state: S, unit: U) -> Card: ...

    @abstractmethod
    def tokens(self, state: S, unit: U) -> list[Token]: ...

    @abstractmethod
    def gauges(self, state: S) -> list[Gauge]: ...

    def rings(self, state: S, unit: U) -> list[Ring]:
        return []

    def links(self, state: S, unit: U) -> list[Link]:
        return []

    def threats(self, state: S, unit: U, paths: Sequence[Path]) -> list[Threat]:
        """Who could react if the unit that is being asked to move took these paths."""
        return []

    def leap(self, state: S, unit: U) -> float:
        """The inches that a unit can move over any terrain, as with a jump pack."""
        return 0

    def secrets(self, state: S) -> list[str]:
        """What this view of the state shows that the opponent's does not (G17)."""
        return []

    def secret_draws(self, state: S) -> Frames:
        """The frames that draw whichever secrets this state lacks."""
        return ()

    def secret_goals(self, state: S) -> list[Goal]:
        """The goals among those secrets, to mark on the table."""
        return []

    def faults(self, state: S) -> list[str]:
        """What is wrong with a scenario, beyond what its file's types can say."""
        return []
