"""What the window shows of a game: cards, tokens, gauges, rings and links."""

from collections.abc import Iterable
from functools import singledispatch
from typing import Any, ClassVar, Generic, TypeVar

from game.engine.display import Card, Gauge, Link, Ring, Stat, Token
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit

S = TypeVar("S", bound=State[Any])
U = TypeVar("U", bound=Unit)


class Display(Generic[S, U]):
    """A game may subclass this, and register the subclass with `display_of`."""

    primer: ClassVar[str] = ""
    """How to play, in a few sentences, for the window's help."""
    scoring: ClassVar[tuple[str, ...]] = ()
    """The game's ways to score, besides objectives and goals."""

    def __init__(self, ruleset: Ruleset[S, U]) -> None:
        self.ruleset = ruleset

    def card(self, state: S, unit: U) -> Card:
        return Card((Stat("Wounds", str(unit.wounds)),))

    def tokens(self, state: S, unit: U) -> Iterable[Token]:
        return []

    def gauges(self, state: S) -> list[Gauge]:
        return []

    def rings(self, state: S, unit: U) -> Iterable[Ring]:
        return []

    def links(self, state: S, unit: U) -> list[Link]:
        return []

    def secrets(self, state: S) -> list[str]:
        """What this view of the state shows that the opponent's does not (G17)."""
        return []


@singledispatch
def display_of(ruleset: Ruleset[Any, Any]) -> Display[Any, Any]:
    """The display that is registered for a game, or else the default."""
    return Display(ruleset)
