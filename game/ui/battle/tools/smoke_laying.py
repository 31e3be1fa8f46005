"""Placing a cloud of smoke, with the lines of sight that it would cut (A10)."""

from functools import partial
from itertools import compress, product
from math import dist
from typing import NamedTuple

import shapely
from propcache.api import cached_property

from game.engine.answers import Pass, Smoke
from game.engine.errors import IllegalAnswerError
from game.engine.markers import Cloud
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import SLACK, Point, lerp
from game.geometry.zones import leg_in_circle
from game.rules.armament import loads_left
from game.rules.ground_display import fields_of_weapons
from game.rules.measuring import seen_circles
from game.rules.smoke import SmokeLaying
from game.rules.wording import count
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.background_planning import BackgroundPlanner
from game.ui.battle.tools.tool import Tool, sentence
from game.ui.board.ground_caption import describe_lifting
from game.ui.board.label_placement import Line
from game.ui.board.lines_of_fire import closest_sight_line
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, Shape, SmokeCloud, fans_shape, ring_shape
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

_SNAP = 1.5  # A pointer this many inches too far still lays the cloud, as near as it can go.


class SmokePlan(NamedTuple):
    smoke: Smoke
    cloud: Cloud | None
    """None if it is refused."""
    cut: tuple[Line, ...] = ()
    """For each enemy and friend that would no longer see each other, the line that they have."""
    left: tuple[Line, ...] = ()
    """For each that still would, the line that they would then have."""
    hidden: int = 0
    """How many friendly models would be lost to the sight of at least one enemy."""


class SmokeTool(Tool[SmokeLaying]):
    uses_pointer = True

    def __init__(self, session: BattleSession, question: SmokeLaying) -> None:
        super().__init__(session, question)
        self._weapons = {each.weapon.name: each.weapon for each in question.weapons}
        self._choose(min(self._weapons, key=lambda name: bool(self._weapons[name].loads)))

    @property
    def hint(self) -> str:
        return "Click in the pale area, or use the arrows and Enter"

    def actions(self) -> list[UiAction]:
        session = self.session
        back = Tip("Back", ("Return to the choice of target.",))
        none = Tip("Lay none", ("Keep the load, and give up the shot.",))
        return [
            UiAction("back", "Back", session.undo, "backspace", "", session.undo_refusal, back),
            UiAction("pass", "Lay none", partial(session.answer, Pass()), "space", tip=none),
        ]

    def weapons(self) -> tuple[str, list[UiAction]]:
        toggles = [
            UiAction(
                f"toggle {name}",
                name,
                partial(self._choose, name),
                f"ctrl+{number}" if number < 10 else "",
                self._describe(name),
                is_main=name == self._weapon,
            )
            for number, name in enumerate(self._weapons, start=1)
        ]
        return "for smoke", toggles if toggles[1:] else []

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        self._planner.finish()
        smoke = self._smoke_for(at, self._weapon)
        if refusal := self.question.refusal(smoke):
            raise IllegalAnswerError(*refusal)
        self.session.answer(smoke)

    def shapes(self) -> list[Shape]:
        reach = self._planner.reach
        return [] if reach is None else [Area(reach, theme.WHITE, 0.14)]

    def draw_under(self, scene: Scene) -> None:
        if not (plan := self.plan):
            return
        if plan.cloud:
            scene.paint([SmokeCloud(plan.cloud.circle, 0.7)])
        radius = self._weapons[self._weapon].smoke / 2
        edge = theme.WHITE if plan.cloud else theme.BAD
        scene.paint([Area(ring_shape((plan.smoke.at,), radius), edge, 0, not plan.cloud, 2)])
        scene.occupy(plan.smoke.at, 1.6 * radius * scene.camera.zoom)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        plan, enemy_colour = self.plan, theme.side_colour(self.question.side.other)
        left = plan.left if plan and plan.cloud else [line for _, line in self._sight_lines]
        for line in left:
            scene.dashes(*line, enemy_colour, 4)
        if plan and plan.cloud:
            for start, end in plan.cut:
                stop = _first_touch(start, end, plan.cloud)
                scene.stroke((start, stop), theme.GOOD, 1.5)
                scene.gui.circle(scene.camera.to_screen(stop), 7, theme.NIGHT)
                scene.gui.icon("cross", scene.camera.to_screen(stop), 12, theme.GOOD)
            lines = self._verdict(plan), describe_lifting(self.state, plan.cloud).capitalize()
            scene.callout("\n".join(lines), [plan.smoke.at], theme.GOOD if plan.cut else theme.TEXT)
        elif plan:
            scene.gui.icon("cross", scene.camera.to_screen(plan.smoke.at), 18, theme.BAD)
            refusal = self.question.refusal(plan.smoke)
            scene.callout(sentence(refusal.reason) if refusal else "", [plan.smoke.at], theme.BAD)

    @property
    def plan(self) -> SmokePlan | None:
        return self._planner.plan(self.pointer, self._weapon) if self.pointer else None

    def _choose(self, weapon: str) -> None:
        self._weapon = weapon
        self._planner = BackgroundPlanner(partial(self._reach, weapon), self._plan_for)

    def _describe(self, name: str) -> str:
        weapon, models = self._weapons[name], self.question.firer.models
        ready = [each for each in self.question.weapons if each.weapon.name == name]
        left = sum(loads_left(models[each.model], each.slot, each.weapon) for each in ready)
        words = f'{weapon.smoke:g}" across, up to {max(each.reach for each in ready):g}" away'
        return f"{words}, {count(left, 'load')}" if weapon.loads else words

    def _reach(self, name: str) -> shapely.Geometry:
        """Where the middle of a cloud may go."""
        seen_by, parts = self.state.table.visibility.seen_by, []
        for weapon, fans in fields_of_weapons(self.state, self.question.firer).items():
            for fan in fans if weapon.smoke and weapon.name == name else ():
                friends = self.state.on_table(self.question.side) if weapon.indirect else ()
                eyes = [seen_circles(self.state, each) for each in friends] or [fan.base]
                seen = shapely.union_all([seen_by(each, SLACK) for each in eyes])
                parts.append(seen & fans_shape((fan,)))
        return shapely.union_all(parts)

    def _smoke_for(self, at: Point, weapon: str) -> Smoke:
        reach, smoke = self._planner.reach, Smoke(at, weapon)
        if reach is None or shapely.is_empty(reach) or not self.question.refusal(smoke):
            return smoke
        inside = shapely.buffer(reach, -0.02) or reach
        x, y = shapely.shortest_line(inside, shapely.Point(at)).coords[0]
        near = Smoke((round(x, 2), round(y, 2)), weapon)
        return near if dist(near.at, at) <= _SNAP and not self.question.refusal(near) else smoke

    def _plan_for(self, at: Point, weapon: str) -> SmokePlan:
        smoke = self._smoke_for(at, weapon)
        if not (cloud := self.question.cloud(smoke)):
            return SmokePlan(smoke, None)
        smoky = evolve(self.state, clouds=(*self.state.clouds, cloud))
        lines = [(now, closest_sight_line(smoky, *pair)) for pair, now in self._sight_lines]
        cut = tuple(now for now, then in lines if not then)
        hidden = {
            (friend.id, model)
            for (enemy, friend), _ in self._sight_lines
            for model in _seen_models(self.state, enemy, friend)
            - _seen_models(smoky, enemy, friend)
        }
        return SmokePlan(smoke, cloud, cut, tuple(then for _, then in lines if then), len(hidden))

    @cached_property
    def _sight_lines(self) -> list[tuple[tuple[Unit, Unit], Line]]:
        """Each enemy and friend that see each other now."""
        side = self.question.side
        pairs = product(self.state.on_table(side.other), self.state.on_table(side))
        return [(pair, line) for pair in pairs if (line := closest_sight_line(self.state, *pair))]

    def _verdict(self, plan: SmokePlan) -> str:
        if not self._sight_lines:
            known = " known" * bool(self.state.unknown_enemies(self.question.side))
            return f"No{known} enemy sees your units now"
        lines = count(len(self._sight_lines), "enemy line")
        hides = f"\nHides {count(plan.hidden, 'model')} from an enemy" * bool(plan.hidden)
        return f"Cuts {len(plan.cut) or 'none'} of {lines} of sight{hides}"


def _seen_models(state: State, watcher: Unit, unit: Unit) -> set[int]:
    owners = [index for index, outline in enumerate(unit.outlines) for _ in outline]
    rows = state.table.sight.between(seen_circles(state, watcher), unit.circles)
    return {owner for row in rows for owner in compress(owners, row)}


def _first_touch(start: Point, end: Point, cloud: Cloud) -> Point:
    """Where a line meets a cloud's edge, which is on its way out if it begins inside."""
    enters, leaves = leg_in_circle(start, end, *cloud.circle) or (1, 1)
    return lerp(start, end, enters or leaves)
