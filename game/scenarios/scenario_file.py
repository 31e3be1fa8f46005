"""The keys of a scenario's file, and the mission that they give."""

from dataclasses import replace
from typing import Any, Literal

from game.bots.doctrine.schema import (
    Landmark,
    Route,
)
from game.engine.mission import Force, Goal, Mission, Objective
from game.engine.records import evolve, record
from game.engine.sides import BySide, Side
from game.formats.colours import Colour
from game.formats.documents import Document
from game.formats.key_paths import Data
from game.formats.text import slug
from game.geometry.board import Board, Edge
from game.rules.deployment import ZONE_DEPTH
from game.scenarios.armies import Army
from game.scenarios.drill import Drill
from game.scenarios.maps import Position, clipped_to_table, outline


@record
class _SideEntry:
    edge: Edge
    units: tuple[dict[str, Any], ...] = ()
    army: str = ""
    name: str = ""
    colour: Colour = ""
    zone: tuple[Position, ...] = ()
    goals: tuple[Goal, ...] = ()
    secret_goals: tuple[Goal, ...] = ()
    doctrine: Any = None

    def naming(self, army: Army) -> Army:
        """Its army, under the side's own name and colour if it has them."""
        return replace(army, name=self.name or army.name, colour=self.colour or army.colour)


@record
class _ObjectiveEntry:
    at: Position
    name: str = ""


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
    drill: Drill | None = None
    steps: tuple[dict[str, Any], ...] = ()
    """A tutorial's, which `training.tutorials` reads."""
    rules: dict[str, Any] | None = None
    profiles: dict[str, dict[str, Any]] | None = None
    abilities: dict[str, dict[str, Any]] | None = None

    def side(self, side: Side) -> _SideEntry:
        return self.red if side is Side.RED else self.blue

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
            tuple(evolve(goal, unit=slug(goal.unit), zone=outline(goal.zone)) for goal in listed)
            for listed in (entry.goals, entry.secret_goals)
        )
        must_meet_goal = bool(goals and file.drill and file.drill.side is side)
        name = entry.name or side.label
        return Force(name, entry.edge, zone, goals, secret, must_meet_goal, entry.colour)

    name = document.stem
    objectives = tuple(
        Objective(each.name or f"objective {number}", each.at)
        for number, each in enumerate(file.objectives, start=1)
    )
    forces = BySide(force(Side.RED), force(Side.BLUE))
    title, about = file.name or name, file.about.strip()
    places = tuple(Objective(each.name, each.at) for each in file.places)
    return Mission(name, title, about, forces, objectives, file.first, places)
