"""A game as one side sees it, read-only and with no dice (G17, F10)."""

from collections.abc import Mapping
from typing import Any

from propcache.api import cached_property

from game.api.choices import Choice
from game.api.listing import choices_at
from game.api.pieces import Cloud, Road, Terrain, Unit, Wreck, own_fields, shown_unit
from game.engine.answers import Answer
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.sides import Side
from game.engine.state import State
from game.geometry.plane import Point
from game.rules.measuring import sees
from game.scripting.script.parsing import answers_to, read_step
from game.scripting.script.terms import unit_named


class View:
    """What a player knows at one moment. It does not change as the game goes on."""

    def __init__(self, seen: Observation) -> None:
        self._seen, self._position, self._state = seen, seen.position, seen.state

    @property
    def ruleset(self) -> str:
        return self._seen.ruleset.name

    @property
    def viewer(self) -> str | None:
        """Whose knowledge this is; None for the view of a game that is over."""
        return self._seen.side.value if self._seen.side else None

    @property
    def log(self) -> list[str]:
        """What the viewer has witnessed; everything, once the game is over."""
        return [event.text for event in self._seen.events() if event.text]

    @property
    def fog(self) -> bool:
        return self._state.rules.fog

    @property
    def sight_range(self) -> float | None:
        return self._state.rules.sight_range or None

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
        own = own_fields(self._state, State)
        return {k: v for k, v in own.items() if not isinstance(v, dict) or v.keys() == {*Side}}

    @property
    def size(self) -> tuple[float, float]:
        return self._state.board.size

    @property
    def terrain(self) -> tuple[Terrain, ...]:
        pieces = self._state.board.terrain
        return tuple(Terrain(kind=p.kind.value, points=p.points, height=p.height) for p in pieces)

    @property
    def roads(self) -> tuple[Road, ...]:
        return tuple(Road(points=each.points, width=each.width) for each in self._state.board.roads)

    @property
    def smoke(self) -> tuple[Cloud, ...]:
        clouds = self._state.clouds
        return tuple(Cloud(at=c.at, diameter=c.diameter, last_turn=c.last_turn) for c in clouds)

    @property
    def wrecks(self) -> tuple[Wreck, ...]:
        return tuple(
            Wreck(
                name=w.name, side=w.side.value, at=w.at, facing=w.facing, base=(w.width, w.length)
            )
            for w in self._state.wrecks
        )

    @property
    def objectives(self) -> tuple[Point, ...]:
        return tuple(each.at for each in self._state.mission.objectives)

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        return tuple(shown_unit(self._state, each) for each in self._state.units)

    def unit(self, name: str) -> Unit:
        """By its id or its name."""
        return shown_unit(self._state, unit_named(self._state, name))

    def sees(self, unit: str, other: str) -> bool:
        """Whether two units are in sight of each other (G4). An unknown enemy never is."""
        one, two = (unit_named(self._state, name) for name in (unit, other))
        return one.on_table and two.on_table and sees(self._state, one, two)

    def choices(self) -> list[Choice]:
        """The legal answers: at least one if the viewer must answer, and otherwise none."""
        return [] if self._is_waiting else list(choices_at(self._position))

    def refusal(self, choice: Choice | str) -> str | None:
        """Why the rules would refuse an answer; None if they allow it."""
        if self._is_waiting:
            return "the other side must answer"
        try:
            resolve(choice, self._position)
        except IllegalAnswerError as error:
            return str(error)
        return None

    @property
    def _is_waiting(self) -> bool:
        return self.side not in (None, self.viewer)


def resolve(choice: Choice | str, position: Position) -> list[Answer]:
    """One answer, or two for smoke that is laid straight from a choice of target."""
    if not isinstance(choice, Choice | str):
        raise InvalidInputError(f"an answer is a Choice or a line of a script, not {choice!r}")
    return answers_to(read_step(str(choice)), position)
