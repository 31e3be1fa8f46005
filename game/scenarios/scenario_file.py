"""The keys of a scenario's file, and the mission that they give."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Annotated, Any, Literal

from annotated_types import MaxLen, MinLen
from pydantic import BeforeValidator, TypeAdapter

from game.bots.doctrine.schema import (
    Landmark,
    Route,
)
from game.engine.errors import suggest
from game.engine.mission import Force, Goal, Mission, Objective, ScriptedEvent, Task
from game.engine.quantities import AtLeastOne, OneOrMore
from game.engine.records import evolve, record
from game.engine.sides import BySide, Side
from game.engine.spelling import as_name, is_same_name
from game.engine.styles import ArmyStyle
from game.formats.colours import Colour
from game.formats.documents import Document
from game.formats.key_paths import Data
from game.formats.problems import Problem, unknown_name
from game.formats.text import slug
from game.geometry.board import Board, Edge
from game.geometry.plane import Point
from game.rules.conditions.places import as_point, piece_location
from game.rules.missions.checks import MOST_EVENTS
from game.rules.zones import ZONE_DEPTH
from game.scenarios.armies import Army
from game.scenarios.drill import Drill
from game.scenarios.maps import Position, clipped_to_table, off_table, outline


@record
class _SideEntry:
    edge: Edge
    units: tuple[dict[str, Any], ...] = ()
    army: str = ""
    name: str = ""
    colour: Colour = ""
    style: ArmyStyle | None = None
    zone: tuple[Position, ...] = ()
    goals: tuple[Goal, ...] = ()
    secret_goals: tuple[Goal, ...] = ()
    doctrine: Any = None
    briefing: str = ""

    def naming(self, army: Army) -> Army:
        """Its army, under the side's own name, colour and style if it has them."""
        colour, style = self.colour or army.colour, self.style or army.style
        return replace(army, name=self.name or army.name, colour=colour, style=style)


@record
class _ObjectiveEntry:
    at: Position
    name: str = ""


_POSITION = TypeAdapter[Point](Position)


def _point_or_name(given: Any) -> Point | str:
    """Read as one or the other, so that a mistake gets one message and not one for each."""
    return given if isinstance(given, str) else _POSITION.validate_python(given)


@record
class _TaskEntry:
    name: str
    at: Annotated[Point | str, BeforeValidator(_point_or_name)]
    units: Annotated[OneOrMore, MinLen(1)] = ()
    actions: AtLeastOne = 1
    do: OneOrMore = ()


@record
class ScenarioFile:
    ruleset: str
    map: Any
    red: _SideEntry
    blue: _SideEntry
    name: str = ""
    about: str = ""
    kind: Literal["battle", "tutorial", "drill"] = "battle"
    first: Side | None = None
    objectives: tuple[_ObjectiveEntry, ...] = ()
    places: tuple[Landmark, ...] = ()
    routes: tuple[Route, ...] = ()
    events: Annotated[tuple[ScriptedEvent, ...], MaxLen(MOST_EVENTS)] = ()
    tasks: Annotated[tuple[_TaskEntry, ...], MaxLen(MOST_EVENTS)] = ()
    drill: Drill | None = None
    steps: tuple[dict[str, Any], ...] = ()
    """A tutorial's, which `training.tutorials` reads."""
    rules: dict[str, Any] | None = None
    profiles: dict[str, dict[str, Any]] | None = None
    abilities: dict[str, dict[str, Any]] | None = None

    def side(self, side: Side) -> _SideEntry:
        return self.red if side is Side.RED else self.blue

    @property
    def effects(self) -> list[str]:
        """All that its events and tasks do."""
        return [*chain(*(each.do for each in self.events), *(each.do for each in self.tasks))]

    def force_data(self) -> Data:
        """The keys that say who fights, and under what rules."""
        data: Data = {key: getattr(self, key) or {} for key in ("rules", "profiles", "abilities")}
        for side in Side:
            data[side.value] = {"units": list(self.side(side).units), "army": self.side(side).army}
        return data


def mission_of(document: Document, file: ScenarioFile, board: Board) -> Mission:
    def force(side: Side) -> Force:
        entry = file.side(side)
        given = outline(entry.zone) or entry.edge.band(ZONE_DEPTH, board.size)
        zone = clipped_to_table(given, board.size)
        goals, secret = (
            tuple(_goal(goal, file) for goal in listed)
            for listed in (entry.goals, entry.secret_goals)
        )
        must_meet_goal = bool(goals and file.drill and file.drill.side is side)
        name = entry.name or side.label
        looks = entry.colour, entry.briefing.strip(), entry.style
        return Force(name, entry.edge, zone, goals, secret, must_meet_goal, *looks)

    name = document.stem
    objectives = tuple(
        Objective(each.name or f"objective {number}", each.at)
        for number, each in enumerate(file.objectives, start=1)
    )
    forces = BySide(force(Side.RED), force(Side.BLUE))
    title, about = file.name or name, file.about.strip()
    places = tuple(Objective(each.name, each.at) for each in file.places)
    events = tuple(evolve(each, name=each.name.strip()) for each in file.events)
    tasks = tuple(
        Task(
            t.name.strip(),
            _point(t.at, (*places, *objectives), board) or (0, 0),
            t.units,
            t.actions,
            t.do,
        )
        for t in file.tasks
    )
    return Mission(name, title, about, forces, objectives, file.first, places, events, tasks)


def _goal(goal: Goal, file: ScenarioFile) -> Goal:
    tasks = (each.name.strip() for each in file.tasks if is_same_name(each.name, goal.task))
    return evolve(goal, unit=slug(goal.unit), zone=outline(goal.zone), task=next(tasks, goal.task))


def _point(at: Point | str, landmarks: Iterable[Objective], board: Board) -> Point | None:
    if not isinstance(at, str):
        return at
    named = next((each.at for each in landmarks if is_same_name(each.name, at)), None)
    piece = piece_location(board, at)
    return named or as_point(at.strip()) or (piece.at if piece else None)


def task_place_problems(file: ScenarioFile, mission: Mission, board: Board) -> Iterator[Problem]:
    landmarks = *mission.places, *mission.objectives
    for index, task in enumerate(file.tasks):
        where = "tasks", index, "at"
        if not (at := _point(task.at, landmarks, board)):
            known = {as_name(each.name) for each in landmarks}
            known |= {as_name(each.name) for each in board.terrain if each.name}
            hint = suggest(as_name(words := str(task.at)), known)
            yield unknown_name(where, words, f"there is no place or piece {words!r}; {hint}")
        elif fault := off_table(at, board.size):
            yield Problem(where, fault)
