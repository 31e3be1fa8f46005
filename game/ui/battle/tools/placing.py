"""Finding a unit's place in the deployment zone, and showing its ghost there."""

from functools import lru_cache, partial

import shapely

from game.engine.answers import Place
from game.engine.errors import IllegalAnswerError
from game.engine.position import Position
from game.engine.records import evolve
from game.engine.state import State
from game.engine.table_questions import Deployment
from game.engine.units import Unit, Whereabouts
from game.geometry.movement.formations import Formation
from game.geometry.plane import Point, centroid
from game.rules.fog.spotting import has_concealment, spotting_range
from game.rules.placing import placed
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.tool import range_ring
from game.ui.battle.tools.turning import TurningTool
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, Shape, ring_area
from game.ui.toolkit import theme
from game.ui.toolkit.widgets import UiAction, following

_FORMATIONS = (Formation.BLOCK, Formation.LINE, Formation.COLUMN, Formation.OPEN)
_SNAP = 3.0  # A pointer this far outside the zone still places the unit, just inside it.


class PlacingTool(TurningTool[Deployment]):
    def __init__(
        self, session: BattleSession, question: Deployment, view: Position | None = None
    ) -> None:
        super().__init__(session, question, view)
        self._zone = shapely.Polygon(question.zone)
        self._formation = Formation.BLOCK
        self._propose = lru_cache(maxsize=8)(question.propose)
        session.selected = question.units[0]

    @property
    def hint(self) -> str:
        edge = self.state.unit(self._unit).edge
        how = f"Click by the {edge} edge" if edge else "Click in your zone"
        how += ", or press and drag to set its facing" * self.can_turn
        is_secret = self.state.rules.fog or self.state.unit(self._unit).hidden
        return how + f"  ·  {self.question.side.other.label} will not see where" * is_secret

    def ghost(self) -> Unit:
        unit, place = self.state.unit(self._unit), self._place(self.pointer or self.home())
        unit = placed(unit, place.positions, place.facings) if place else unit
        return evolve(unit, whereabouts=Whereabouts.ON_TABLE)

    @property
    def can_turn(self) -> bool:
        return self.state.unit(self._unit).facing_matters

    def ready(self) -> tuple[str, ...]:
        return self.question.units

    def home(self) -> Point:
        return centroid(self.question.zone)

    def shaping_actions(self) -> list[UiAction]:
        """Those that turn the unit, and change its formation."""
        switch = partial(setattr, self, "_formation", following(_FORMATIONS, self._formation))
        shape = UiAction("formation", "Formation", switch, "f", self._formation.capitalize())
        return [*self.turning_actions(), shape]

    def take_up(self, place: Place) -> None:
        """Begin from where a unit has been laid out."""
        self.pointer = centroid(place.positions)
        self.facing = place.facings[0] if place.facings else None

    def place_at(self, at: Point) -> Place:
        if not (place := self._place(at)):
            raise IllegalAnswerError(self._why_not(at))
        return place

    def shapes(self) -> list[Shape]:
        return zone_areas(self.state, self.question)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        at = self.pointer or (self.home() if self.can_turn and self.facing is not None else None)
        if at and (place := self._place(at)):
            ghost = self.ghost()
            facing = self.draw_ghost(scene, ghost, 0.85).capitalize()
            if ghost.hidden:
                self._draw_concealment(scene, ghost, facing)
            elif facing:
                scene.callout(facing, place.positions)
        elif self.pointer:
            scene.callout(self._why_not(self.pointer), [self.pointer], theme.DIM)

    def _draw_concealment(self, scene: Scene, ghost: Unit, facing: str) -> None:
        """How near an enemy could come without spotting a hidden unit there (F3)."""
        is_concealed = has_concealment(self.state, ghost)
        inches, colour = (
            spotting_range(self.state, ghost),
            theme.GOOD if is_concealed else theme.GOLD,
        )
        inches = min(inches, self.state.rules.sight_range or inches)
        scene.paint([ring_area(range_ring(self.state, ghost, "Spotted", inches), colour)])
        words = f'{"Concealed" if is_concealed else "In the open"}: spotted within {inches:g}"'
        places = [model.at for model in ghost.models]
        scene.callout("\n".join(filter(None, (words, facing))), places, colour)

    @property
    def _unit(self) -> str:
        units = self.question.units
        return self.session.selected if self.session.selected in units else units[0]

    def _is_near(self, at: Point) -> bool:
        return self._zone.distance(shapely.Point(at)) <= _SNAP

    def _place(self, at: Point) -> Place | None:
        facing = self.facing if self.can_turn else None
        return self._propose(self._unit, at, self._formation, facing) if self._is_near(at) else None

    def _why_not(self, at: Point) -> str:
        unit, outside = self.state.unit(self._unit), f"Outside {self.question.side.label}'s zone"
        outside = f"{unit.name} must come by the {unit.edge} edge" if unit.edge else outside
        return "There is no room here" if self._is_near(at) else outside


def zone_areas(state: State, question: Deployment) -> list[Shape]:
    """Before the first turn, the enemy's zone is shown too."""
    side = question.side
    shapes: list[Shape] = [Area(shapely.Polygon(question.zone), theme.side_colour(side), 0.22)]
    if not state.turn:
        theirs = shapely.Polygon(state.mission.forces[side.other].zone)
        shapes.append(Area(theirs, theme.side_colour(side.other), 0.06))
    return shapes
