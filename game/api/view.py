"""A game as one side sees it, read-only and with no dice (G17, F10)."""

from collections.abc import Mapping
from typing import Any

from propcache.api import cached_property

from game.api.choices import Choice
from game.api.listing import choices_at
from game.api.log import event_rows
from game.api.mission import Goal, Reserve, Task, Zone, goals_of, reserves_of, tasks_for, zones_of
from game.api.pieces import Cloud, Road, Terrain, Unit, Wreck, own_fields, shown_terrain, shown_unit
from game.api.points import Points, shown_points
from game.engine.answers import Answer
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Roll, Undisclosed
from game.engine.records import as_data, evolve
from game.engine.sides import Side
from game.engine.state import State
from game.geometry.plane import Point
from game.rules.measuring import sees
from game.rules.missions.briefing import as_briefed, victory_conditions
from game.rules.score_sheet import ScoreSheet, score_sheet
from game.scripting.script.parsing import answers_to, read_step
from game.scripting.script.terms import unit_named


class View:
    """What a player knows at one moment. It does not change as the game goes on."""

    def __init__(self, seen: Observation) -> None:
        # It keeps no other state than this one, since they all list the mission's surprises.
        self._position = _as_briefed(seen.position, seen.side)
        self._state, self._ruleset, self._viewer = self._position.state, seen.ruleset, seen.side
        self._events, self._first_turn = tuple(seen.events()), seen.start.turn

    @property
    def ruleset(self) -> str:
        return self._ruleset.name

    @property
    def viewer(self) -> str | None:
        """Whose knowledge this is; None for the view of a game that is over."""
        return self._viewer.value if self._viewer else None

    @property
    def log(self) -> list[str]:
        """What the viewer has witnessed; everything, once the game is over."""
        return [event.text for event in self._events if event.text]

    @property
    def events(self) -> list[dict[str, Any]]:
        """The same as plain data, with the parts of moves that have no line."""
        return list(event_rows(self._events, self._first_turn))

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
    def turns(self) -> int:
        """The turn limit, as it now stands."""
        return self._state.rules.turns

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
    def ending(self) -> str | None:
        """How the game ended; None until it has."""
        result = self._state.result
        return result.ending.value if result and result.ending else None

    @property
    def score(self) -> Mapping[str, float]:
        return {side.value: self._state.score[side] for side in Side}

    @property
    def in_hand(self) -> Mapping[str, float]:
        """What each side would add to its score if the battle ended with this turn, as it is."""
        return {side.value: self._sheet.in_hand[side] for side in Side}

    @property
    def points(self) -> tuple[Points, ...]:
        """Where the score and the points in hand come from, the largest first."""
        return tuple(map(shown_points, self._sheet.lines))

    @property
    def leader(self) -> str | None:
        """Who would win with the points in hand and the tie-break; the winner, once it is over."""
        winner = self._sheet.outlook.winner
        return winner.value if winner else None

    @cached_property
    def _sheet(self) -> ScoreSheet:
        return score_sheet(self._state, self._events, self._first_turn)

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
        """The pieces that are on the table now."""
        return tuple(shown_terrain(each) for each in self._state.board.terrain if not each.absent)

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

    @property
    def places(self) -> Mapping[str, Point]:
        """The scenario's places and objectives, by name."""
        mission = self._state.mission
        return {each.name: each.at for each in (*mission.objectives, *mission.places)}

    @property
    def briefing(self) -> str:
        return self._state.mission.forces[self._viewer].briefing if self._viewer else ""

    @property
    def goals(self) -> tuple[Goal, ...]:
        return tuple(goal for side in self._sides for goal in goals_of(self._state, side))

    @property
    def enemy_goals(self) -> tuple[Goal, ...]:
        return tuple(goals_of(self._state, self._viewer.other)) if self._viewer else ()

    @property
    def victory_conditions(self) -> tuple[Mapping[str, Any], ...]:
        """The events that score or end the game. The others are surprises (M1)."""
        return tuple(map(as_data, victory_conditions(self._state)))

    @property
    def zones(self) -> tuple[Zone, ...]:
        return tuple(zone for side in self._sides for zone in zones_of(self._state, side))

    @property
    def tasks(self) -> tuple[Task, ...]:
        """Both sides', since each is marked on the table."""
        return tuple(tasks_for(self._state, self._viewer))

    @property
    def reserves(self) -> tuple[Reserve, ...]:
        return tuple(each for side in self._sides for each in reserves_of(self._state, side))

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

    @property
    def _sides(self) -> tuple[Side, ...]:
        """Whose mission it shows."""
        return (self._viewer,) if self._viewer else tuple(Side)


def _as_briefed(position: Position, side: Side | None) -> Position:
    """A question holds the state that it was asked of, so it is asked again."""
    state, question = position.state, position.question
    if not (state.mission.events and question):
        return Position(state, question)
    state = evolve(as_briefed(state), progress=state.progress.seen_by(side))
    if not isinstance(question, Roll | Undisclosed):
        question = state.stack[0].ask(state)
    return Position(state, question)


def resolve(choice: Choice | str, position: Position) -> list[Answer]:
    """One answer, or two for smoke that is laid straight from a choice of target."""
    if not isinstance(choice, Choice | str):
        raise InvalidInputError(f"an answer is a Choice or a line of a script, not {choice!r}")
    return answers_to(read_step(str(choice)), position)
