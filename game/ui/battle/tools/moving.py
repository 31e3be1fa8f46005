"""Planning a move: point and click, with waypoints, formations and single models when needed."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import dist

import shapely

from game.engine.answers import Move
from game.engine.errors import IllegalAnswerError
from game.engine.position import Position
from game.engine.ruleset import Threat
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.geometry.footprints import bearing
from game.geometry.movement.collision import Obstacles, solids
from game.geometry.movement.formations import Formation
from game.geometry.plane import Base, Path, Point, least_gap, length
from game.geometry.stretches import merged
from game.rules.placing import after
from game.rules.safest_route import SafestRoutes
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.background_planning import BackgroundPlanner
from game.ui.battle.tools.enemy_zones import EnemyZones
from game.ui.battle.tools.going import LesserReach, draw_going_caption, going_shapes
from game.ui.battle.tools.tasks import exit_remark, reach_remarks
from game.ui.battle.tools.threats import NO_KNOWN_THREATS, ThreatMarks
from game.ui.battle.tools.turning import TurningTool
from game.ui.board.ribbons import draw_ribbon, lead_path
from game.ui.board.scene import Scene
from game.ui.board.shapes import Shape
from game.ui.toolkit import theme
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction, following


class MovingTool(TurningTool[Movement]):
    def __init__(
        self, session: BattleSession, question: Movement, view: Position | None = None
    ) -> None:
        super().__init__(session, question, view)
        self.remarks: Sequence[str] = ()
        """Lines to put first in the plan's label."""
        self._unit = self.state.unit(question.unit)
        self._formation = Formation.KEEP
        self._via: tuple[Point, ...] = ()
        self._held: Move | None = None
        """A plan that no longer follows the pointer, so that single models can be dragged."""
        self._dragged: int | None = None
        """The index of the model that was last grabbed, which alone is then turned."""
        self._propose = lru_cache(maxsize=4)(question.sketch)
        self._threats = lru_cache(maxsize=4)(
            partial(self.ruleset.threats_to_move, self.state, self._unit)
        )
        self.plan_forecast = lru_cache(maxsize=4)(self.view.forecast)
        self._why_not = lru_cache(maxsize=4)(self.refusal)
        self._safest = lru_cache(maxsize=4)(SafestRoutes(question, self._threats_to).to)
        self._safest_soon = BackgroundTask(self._safest)
        self._stay = lru_cache(maxsize=4)(self._staying)
        self._going = lru_cache(maxsize=1)(partial(going_shapes, question.manoeuvre))
        self._zones = EnemyZones(self.ruleset, self.state, self._unit, question.manoeuvre.furthest)
        self._marks = ThreatMarks(self._unit)
        lead = min(self._unit.bases, key=lambda base: dist(base.centre, self._unit.centre))
        self._known_gains: tuple[object, list[str]] = None, []
        self._lesser_reaches: list[LesserReach] = []
        self._planner = BackgroundPlanner(partial(self._survey, lead), self._plan_with_odds)

    @property
    def hint(self) -> str:
        if self._held:
            return (
                "Drag any model, then go" + "  ·  The last one dragged turns alone" * self.can_turn
            )
        turning = ["Drag or Shift+wheel: set facing"] * self.can_turn
        waypoint = ["Shift+click: waypoint"] * self.question.can_bend
        return "  ·  ".join(
            ("Click to go", *turning, *waypoint, "Ctrl+click: adjust single models")
        )

    @property
    def can_turn(self) -> bool:
        return self._unit.facing_matters

    def ghost(self) -> Unit:
        return after(self._unit, plan) if (plan := self.plan) else self._unit

    def face(self, facing: float | None) -> None:
        super().face(facing)
        if not self._held or self.facing is None:
            return
        if self._dragged is None:
            self._held = self.question.turned(self._held, self.facing)
        else:
            facings = [model.facing for model in self.ghost().models]
            facings[self._dragged] = self.facing
            self._held = Move(self._held.paths, tuple(facings))

    def swing(self, start: Point, end: Point) -> bool:
        """From one of its own bases, it turns on the spot."""
        if self._held or not super().swing(start, end):
            return False
        if not self._via and least_gap([Base(start, 0)], self._unit.circles) <= 0:
            self.pointer = self.home()
            self.face(
                bearing(min((m.at for m in self._unit.models), key=partial(dist, start)), end)
            )
        return True

    def actions(self) -> list[UiAction]:
        if held := self._held:
            go = partial(self.session.answer, held)
            return [
                UiAction("go", "Go", go, "return", refusal=self._why_not(held), is_main=True),
                UiAction("replan", "Plan again", self.back, "backspace"),
                *self.turning_actions(),
            ]
        shapes = "Keep the squad's shape, or form a block, a line or a column."
        about = Tip("Formation", (shapes, "Open spreads its models out, against blast."))
        stay = self._stay(self.facing)
        word = "Stay here" if self.facing is None else "Turn on the spot"
        word = "Close up" if any(map(length, stay.paths)) else word
        is_safest = self.session.prefers_safety
        safety = Tip("Route", ("The shortest, or the least exposed within the allowance.",))
        switch = partial(setattr, self.session, "prefers_safety", not is_safest)
        actions = [UiAction("stay", word, partial(self.session.answer, stay), "space")]
        if self.question.can_bend:
            route = "Safest" if is_safest else "Shortest"
            actions.append(UiAction("route", "Route", switch, "g", route, tip=safety))
        if len(self._unit.models) > 1:
            shape = self._formation.capitalize()
            switch = partial(setattr, self, "_formation", following([*Formation], self._formation))
            actions.append(UiAction("formation", "Formation", switch, "f", shape, tip=about))
        return actions + self.turning_actions()

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        if self._held:
            return
        if shift and self.question.can_bend:
            self._via += (at,)
            return
        plan = self.plan_to(at)
        if ctrl:
            self._held, self._dragged = plan, None
        elif refusal := self._why_not(plan):
            raise IllegalAnswerError(refusal)
        else:
            self.session.answer(plan)

    def plan_to(self, at: Point) -> Move:
        """It waits for the planner, where `plan` may trail the pointer."""
        self._planner.finish()
        if self._turns_on_the_spot(at):
            return self._stay(self.facing)
        if self._goes_safely:
            return self._safest(at, self._formation, self.facing)
        return self._propose(at, self._formation, self._via, self.facing)

    def copy_manner(self, other: "MovingTool") -> None:
        """Take up the formation, waypoints and facing that were chosen for another order."""
        self._formation, self._via, self.facing = other._formation, other._via, other.facing

    @property
    def reach(self) -> shapely.Geometry | None:
        return self._planner.reach

    def grab(self, at: Point) -> bool:
        if not self._held:
            return False
        gaps = [least_gap([Base(at, 0)], each) for each in self.ghost().outlines]
        self._dragged = gaps.index(min(gaps)) if min(gaps) < 0.3 else None
        if self._dragged is not None and self.can_turn:
            self.facing = self.ghost().models[self._dragged].facing
        return self._dragged is not None

    def drag(self, at: Point) -> None:
        """The model slides along whatever it meets."""
        if not self._held or self._dragged is None:
            return
        move, paths, index = self.question.manoeuvre, list(self._held.paths), self._dragged
        base, here = move.bases[index], paths[index][-1]
        mates = [end for i, end in enumerate(move.ends(self._held.paths)) if i != index]
        floor = move.table.ground.roof_level(here)
        walls = solids(move.table.terrain, here, at, 2 * base.radius, floor)
        end = Obstacles(walls, (*mates, *move.others)).slide(here, at, base.radius)
        paths[index] = move.route(base, end)
        self._held = Move(tuple(paths), self._held.facings)

    def back(self) -> bool:
        if not self._held and super().back():
            return True
        had_any = bool(self._held or self._via)
        self._held, self._via = None, self._via if self._held else self._via[:-1]
        return had_any

    def shapes(self) -> list[Shape]:
        zones, reach = self._zones.shapes(), self._planner.reach
        if reach is None:
            return zones
        return [*self._going(reach), *(each.area for each in self._lesser_reaches), *zones]

    def draw_under(self, scene: Scene) -> None:
        if plan := self.plan:
            self._zones.draw_entered(scene, lead_path(plan.paths))
            seen = merged(each for threat in self._threats(plan) for each in threat.stretches)
            draw_ribbon(scene, plan.paths, self._unit, seen)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        for at in scene.on_screen(self._via):
            scene.gui.circle(at, 5, theme.GOLD)
        if self._planner.reach is None:
            scene.caption("Working out routes…", theme.DIM)
        else:
            draw_going_caption(scene, self._going(self._planner.reach))
            for each in self._lesser_reaches:
                each.draw_name(scene)
        if not (plan := self.plan):
            return
        lead = lead_path(plan.paths)
        ghost = after(self._unit, plan)
        facing = self.draw_ghost(scene, ghost).capitalize()
        ends = [circle.centre for circle in ghost.circles]
        if refusal := self._why_not(plan):
            scene.callout(refusal, ends, theme.BAD)
            return
        self._zones.draw_crossings(scene, lead)
        danger = self._marks.draw(scene, lead, self._threats(plan))
        safe = "nobody could react" if self._goes_safely else ""
        safe = NO_KNOWN_THREATS if self.state.unknown_enemies(self._unit.side) else safe
        lines = (
            *self.remarks,
            self._verdict(plan),
            *self._gains(ghost),
            facing,
            danger or safe,
        )
        scene.callout("\n".join(filter(None, lines)), ends, theme.GOLD if danger else theme.TEXT)

    def _gains(self, ghost: Unit) -> list[str]:
        """Of tasks and the score. They are too slow to work out in every frame."""
        if self._known_gains[0] != (asked := (self.state, ghost)):
            self._known_gains = asked, [*reach_remarks(*asked)]
        return self._known_gains[1]

    def _survey(self, lead: Base) -> shapely.Geometry:
        """The reach, with the lesser ones worked out on the same worker."""
        lesser = self.question.lesser_reaches(lead).items()
        self._lesser_reaches = [LesserReach.of(*each) for each in lesser if each[1]]
        return self.question.reach(lead)

    @property
    def _goes_safely(self) -> bool:
        return self.session.prefers_safety and self.question.can_bend and not self._via

    def _turns_on_the_spot(self, at: Point | None) -> bool:
        return self.facing is not None and not self._via and at in (None, self.home())

    def _staying(self, facing: float | None) -> Move:
        stay = self.question.stay()
        return stay if facing is None else self.question.turned(stay, facing)

    @property
    def plan(self) -> Move | None:
        if not self._held and self._turns_on_the_spot(self.pointer):
            return self._stay(self.facing)
        if self._held or not self.pointer or self._planner.reach is None:
            return self._held
        goal, formation, facing = self.pointer, self._formation, self.facing
        safest = self._safest_soon(goal, formation, facing) if self._goes_safely else None
        return safest or self._planner.plan(goal, formation, self._via, facing)

    def _plan_with_odds(
        self, goal: Point, formation: Formation, via: tuple[Point, ...], facing: float | None
    ) -> Move:
        """A plan, with what is slow to say of it already worked out."""
        plan = self._propose(goal, formation, via, facing)
        self._threats(plan)
        self.plan_forecast(plan)
        self._why_not(plan)
        return plan

    def distance(self, plan: Move) -> str:
        """The inches that the log will give, and what they cost where terrain makes that more."""
        move, inches = self.question.manoeuvre, max(map(length, plan.paths))
        cost, allowed = move.cost(plan.paths), f'of {move.allowance:g}"'
        if inches + 0.05 < cost <= move.allowance + 0.01:
            return f'{inches:.1f}", costing {cost:.1f}" {allowed}'
        if cost + 0.05 < inches:
            return f'{inches:.1f}" by road, costing {cost:.1f}" {allowed}'
        if round(inches, 1) == round(move.allowance, 1) != move.allowance:
            return f'{move.allowance:g}" {allowed}'  # All of a 20 cm move must not read as 20.1.
        return f'{inches:.1f}" {allowed}'

    def _verdict(self, plan: Move) -> str:
        move, words = self.question.manoeuvre, [self.distance(plan)]
        if forecast := self.plan_forecast(plan):
            words.append(forecast.headline)
        spot = Base(self.pointer, self._unit.radius) if self.pointer and not self._held else None
        if at_exit := exit_remark(self.state, after(self._unit, plan)):
            words.append(at_exit)
        elif obstacle := spot and move.table.ground.obstacle_at(spot):
            words.append(f"no room: {obstacle}")
        return "  ·  ".join(words)

    def _threats_to(self, paths: Sequence[Path]) -> list[Threat]:
        return self.ruleset.threats(self.state, self._unit, paths)
