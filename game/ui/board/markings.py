"""The rings, links, tokens and figures of a state: worked out once, and not in every frame."""

from collections import Counter
from functools import cache, cached_property, partial
from itertools import chain
from typing import NamedTuple

from game.engine.display import Posture, Readiness, Token, Tone
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.geometry.footprints import bearing
from game.geometry.plane import Point, offset
from game.rules.display import display_of, goal_tokens, unknown_units
from game.rules.goals import goal_status
from game.rules.objectives import holder
from game.ui.art.bases import BaseLook
from game.ui.art.liveries import Livery
from game.ui.art.looks import Look, Pose, is_ship
from game.ui.board.fighting import contested_ground, way_to_the_enemy
from game.ui.board.hiding import hiding_outline, hiding_tokens, spotting_rings
from game.ui.board.label_placement import Box
from game.ui.board.poses import Aim, marks_aimed_at, pose_of, swinging
from game.ui.board.squad_marks import squad_marks
from game.ui.board.trays import Tray, tray_shape

_FEW_UNITS = 4


class Figure(NamedTuple):
    """One model, as it is to be drawn."""

    at: Point
    look: Look
    pose: Pose
    base: BaseLook
    is_moving: bool = False
    """Or it is a ghost. Either may face another way in the next frame."""


class Marker(NamedTuple):
    """Where and when an unknown unit was last seen (F4)."""

    unit: Unit
    at: Point
    turn: int


class Markings:
    _last: "Markings | None" = None

    def __init__(self, ruleset: Ruleset, state: State) -> None:
        self._state, units = state, state.on_table()
        self._display = display = display_of(ruleset)
        self.liveries = {side: Livery.in_battle(ruleset, state, side) for side in Side}
        self.marks = squad_marks(state)
        self.rings = {
            unit.id: [*display.rings(state, unit), *spotting_rings(state, unit)] for unit in units
        }
        self.zones = {key: [r for r in rings if r.always] for key, rings in self.rings.items()}
        self._ruleset, self._units = ruleset, {unit.id: unit for unit in units}
        self._figures: dict[str, tuple[Aim | None, list[Figure]]] = {}
        self._looks: dict[str, tuple[object, list[Look]]] = {}
        self._trays: dict[str, Tray] = {}
        self.links = {unit.id: [*display.links(state, unit)] for unit in units}
        self.tokens = {
            unit.id: [
                *hiding_tokens(state, unit),
                *display.tokens(state, unit),
                *goal_tokens(state, unit),
            ]
            for unit in units
        }
        is_under_way = state.turn and not state.result
        self.readiness = {
            unit.id: display.readiness(state, unit) if is_under_way else Readiness.NOT_DUE
            for unit in units
        }
        self.goal_status = cache(partial(goal_status, state))
        self.holders = [holder(state, each.at) for each in state.mission.objectives]
        self.outlines = {unit.id: hiding_outline(unit) for unit in units if state.is_hidden(unit)}
        """Round each hidden unit."""
        marked = ((unit, state.sighting(unit.id)) for unit in unknown_units(state))
        self.last_seen = [Marker(unit, s.centre, s.turn) for unit, s in marked if s and s.is_marked]

    @cached_property
    def fight(self) -> list[Box]:
        return contested_ground(self._state, [*chain(*self.links.values())])

    @cached_property
    def fronts(self) -> dict[str, Point]:
        return {key: way_to_the_enemy(self._state, unit) for key, unit in self._units.items()}

    @cached_property
    def common_tokens(self) -> set[Token]:
        """Those that so many units have that, drawn boldly, they would drown the rest."""
        held = Counter(chain(*self.tokens.values()))
        many = max(len(self._units) / 3, _FEW_UNITS)
        plain = (each for each in held if not each.text and each.tone is not Tone.BAD)
        return {each for each in plain if held[each] > many}

    def is_placed(self, unit: Unit) -> bool:
        """Whether it stands as it does in the state, and is neither a ghost nor in mid-move."""
        own = self._units.get(unit.id)
        return own is not None and own.models == unit.models

    def looks(self, unit: Unit) -> list[Look]:
        """Of each kind of model in it."""
        kept = self._looks.get(unit.id)
        if not kept or kept[0] != (unit.side, unit.makeup):  # An editor's ghost may change.
            livery, is_hidden = self.liveries[unit.side], self._state.is_hidden(unit)
            kinds = (Look.of(livery, member.profile) for member, _ in unit.makeup)
            looks = [each._replace(is_hidden=is_hidden) for each in kinds]
            kept = self._looks[unit.id] = (unit.side, unit.makeup), looks
        return kept[1]

    def tray(self, unit: Unit) -> Tray:
        colour = self.marks[unit.id].colour
        if not self.is_placed(unit):
            return Tray(tray_shape(unit), colour)
        if unit.id not in self._trays:
            is_due = self.readiness[unit.id] is Readiness.TO_ACT
            shape = tray_shape(unit, [*self._units.values()])
            self._trays[unit.id] = Tray(shape, colour, is_due)
        return self._trays[unit.id]

    def figures(self, unit: Unit, aim: Aim | None = None) -> list[Figure]:
        """In the order of its models. Only those of a unit that `is_placed` are kept."""
        if not self.is_placed(unit):
            is_moving = unit.whereabouts is not Whereabouts.UNKNOWN  # Or it is fading from sight.
            return self._figures_of(unit, [None] * len(unit.models), is_moving)
        if (kept := self._figures.get(unit.id)) is None or kept[0] != aim:
            kept = self._figures[unit.id] = aim, self._aiming(unit, aim)
        return kept[1]

    def _aiming(self, unit: Unit, aim: Aim | None) -> list[Figure]:
        figures = self._figures_of(unit, marks_aimed_at(self._state, unit, aim), is_moving=False)
        if not aim or aim.swung == 1:
            return figures
        return [
            each._replace(pose=swinging(was.pose, each.pose, aim.swung), is_moving=True)
            for was, each in zip(self._aiming(unit, aim.before), figures, strict=True)
        ]

    def _figures_of(self, unit: Unit, marks: list[Point | None], is_moving: bool) -> list[Figure]:
        looks, models, figures = self.looks(unit), unit.models, list[Figure]()
        posture = Posture.STANDING if is_moving else self._display.posture(self._state, unit)
        if is_ship(unit.profile) and not is_moving:
            course = bearing((0, 0), facing_of(self._ruleset, self._state, unit))
            models = tuple(evolve(each, facing=course) for each in models)
        rim, is_due = self.marks.get(unit.id), self.readiness.get(unit.id) is Readiness.TO_ACT
        for model, profile, mark in zip(models, unit.profiles, marks, strict=True):
            look = looks[model.member]._replace(squad_colour=rim.colour if rim else None)
            if not figures and unit.strength > 1:
                look = look._replace(is_leader=True)
            elif figures and look.icon == "star" and not unit.members:  # An officer has a staff.
                look = look._replace(icon="radio")
            pose = pose_of(look, model, profile.wounds, posture, mark, is_moving)
            base = BaseLook.of(look, pose.facing, rim.colour if rim else None, is_due)
            figures.append(Figure(model.at, look, pose, base, is_moving))
        return figures

    @classmethod
    def of(cls, ruleset: Ruleset, state: State) -> "Markings":
        # A state is slow to hash, but quick to compare with one that shares its parts.
        last = cls._last
        if last is None or last._state != state:
            last = cls._last = cls(ruleset, state)
        return last


def facing_of(ruleset: Ruleset, state: State, unit: Unit) -> Point:
    """A ship points along its velocity or, if it has none, away from its side's edge."""
    for link in display_of(ruleset).links(state, unit):
        if link.arrow and link.start != link.end:
            return offset(link.start, link.end)
    edge = state.mission.forces[unit.side].edge
    return offset(edge.nearest(unit.centre, state.board.size), unit.centre)
