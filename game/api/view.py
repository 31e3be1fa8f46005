"""A game as one side sees it, read-only and with no dice (G17)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from game.api.choices import Choice, choices_at
from game.engine import units
from game.engine.answers import Answer
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.records import adapter, added_fields, as_data
from game.engine.sides import Side
from game.engine.state import State
from game.geometry.plane import Point
from game.rules.measuring import sees
from game.scripting.script.parsing import answer_to, read_step
from game.scripting.script.terms import unit_named


@dataclass(frozen=True, kw_only=True)
class Unit:
    id: str
    name: str
    side: str
    status: str
    """`waiting`, `on_table`, `destroyed` or `left`."""
    positions: tuple[Point, ...] = field(repr=False)
    """Of its models on the table, the leader first."""
    centre: Point | None = field(repr=False)
    models: int = field(repr=False)
    wounds: int = field(repr=False)
    """Those that its models have left, together."""
    profile: Mapping[str, Any] = field(repr=False)
    """Its stats, by their keys in a scenario file."""
    tokens: Mapping[str, Any] = field(repr=False)
    """What its game keeps for it, such as `pins`, `fatigue` or `velocity`."""


@dataclass(frozen=True, kw_only=True)
class Terrain:
    kind: str
    points: tuple[Point, ...]
    height: float


class View:
    """What a player knows at one moment. It does not change as the game goes on."""

    def __init__(self, seen: Observation) -> None:
        self._ruleset, self._position, self._state = seen.ruleset.name, seen.position, seen.state

    @property
    def ruleset(self) -> str:
        return self._ruleset

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def side(self) -> str | None:
        """Who must answer; None once the game is over."""
        return self._position.question.side.value if self._position.question else None

    @property
    def prompt(self) -> str:
        return self._position.question.prompt if self._position.question else ""

    @property
    def is_over(self) -> bool:
        return self._position.question is None

    @property
    def winner(self) -> str | None:
        """None until the game is over, and after a draw."""
        result = self._state.result
        return result.winner.value if result and result.winner else None

    @property
    def score(self) -> Mapping[str, float]:
        return {side.value: self._state.score[side] for side in Side}

    @property
    def tokens(self) -> Mapping[str, Any]:
        """What this game keeps for the table or for each side, such as `phase` or `ap`."""
        own = _own_fields(self._state, State)
        return {k: v for k, v in own.items() if not isinstance(v, dict) or v.keys() == {*Side}}

    @property
    def size(self) -> tuple[float, float]:
        return self._state.board.size

    @property
    def terrain(self) -> tuple[Terrain, ...]:
        pieces = self._state.board.terrain
        return tuple(Terrain(kind=p.kind.value, points=p.points, height=p.height) for p in pieces)

    @property
    def objectives(self) -> tuple[Point, ...]:
        return tuple(each.at for each in self._state.mission.objectives)

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        return tuple(map(_shown, self._state.units))

    def unit(self, name: str) -> Unit:
        """By its id or its name."""
        return _shown(unit_named(self._state, name))

    def sees(self, unit: str, other: str) -> bool:
        """Whether two units are on the table and in sight of each other (G4)."""
        one, two = (unit_named(self._state, name) for name in (unit, other))
        return one.on_table and two.on_table and sees(self._state, one, two)

    def choices(self) -> list[Choice]:
        """The legal answers: at least one, unless the game is over."""
        return list(choices_at(self._position))

    def refusal(self, choice: Choice | str) -> str | None:
        """Why the rules would refuse an answer; None if they allow it."""
        try:
            resolve(choice, self._position)
        except IllegalAnswerError as error:
            return str(error)
        return None


def resolve(choice: Choice | str, position: Position) -> Answer:
    if not isinstance(choice, Choice | str):
        raise InvalidInputError(f"an answer is a Choice or a line of a script, not {choice!r}")
    return answer_to(read_step(str(choice)), position)


def _shown(unit: units.Unit) -> Unit:
    return Unit(
        id=unit.id,
        name=unit.name,
        side=unit.side.value,
        status=unit.whereabouts.value,
        positions=tuple(model.at for model in unit.models if unit.on_table),
        centre=unit.centre if unit.on_table else None,
        models=len(unit.models),
        wounds=unit.wounds,
        profile=as_data(unit.profile),
        tokens=_own_fields(unit, units.Unit),
    )


def _own_fields(record: Any, base: type) -> dict[str, Any]:
    own = set(added_fields(type(record), base))
    return dict(adapter(type(record)).dump_python(record, mode="json", include=own))
