"""Planning a move: point and click, with waypoints, formations and single models when needed."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial
from math import dist

from game.engine.answers import Move
from game.engine.display import Ring
from game.engine.errors import IllegalAnswerError
from game.engine.ruleset import Threat
from game.engine.table_questions import Movement
from game.geometry.movement.collision import Obstacles, solids
from game.geometry.movement.formations import Formation
from game.geometry.plane import Base, Path, Point, length, point_at
from game.geometry.stretches import merged
from game.geometry.zones import in_zone
from game.rules.display import display_of
from game.rules.moving import after
from game.rules.safest_route import SafestRoutes
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.background_planning import BackgroundPlanner
from game.ui.battle.tools.threats import ThreatMarks
from game.ui.battle.tools.tool import Tool
from game.ui.board.ribbons import draw_ribbon, draw_tick, lead_path
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, Shape, ring_area
from game.ui.toolkit import theme
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction, following

_MOST_NAMED = 3


class MovingTool(Tool[Movement]):
    uses_pointer = True

    def __init__(self, session: BattleSession, question: Movement) -> None:
        super().__init__(session, question)
        self._unit = self.state.unit(question.unit)
        self._formation = Formation.KEEP
        self._via: tuple[Point, ...] = ()
        self._held: Move | None = None
        """A plan that no longer follows the pointer, so that single models can be dragged."""
        self._dragged = 0
        self._propose = lru_cache(maxsize=4)(question.sketch)
        self._threats = lru_cache(maxsize=4)(lambda plan: self._threats_to(plan.paths))
        self._forecast = lru_cache(maxsize=4)(self.view.forecast)
        self._why_not = lru_cache(maxsize=4)(self.refusal)
        self._safest = lru_cache(maxsize=4)(SafestRoutes(question, self._threats_to).to)
        self._safest_soon = BackgroundTask(self._safest)
        self._marks = ThreatMarks(self._unit)
        lead = min(self._unit.bases, key=lambda base: dist(base.centre, self._unit.centre))
        self._planner = BackgroundPlanner(partial(question.reach, lead), self._plan_with_odds)
        self._update_hint()

    def actions(self) -> list[UiAction]:
        if held := self._held:
            go = partial(self.session.answer, held)
            return [
                UiAction("go", "Go", go, "return", refusal=self._why_not(held), is_main=True),
                UiAction("replan", "Plan again", self.back, "backspace"),
            ]
        about = Tip("Formation", ("Keep the squad's shape, or form a block, a line or a column.",))
        stay = self.question.stay()
        word = "Close up" if any(map(length, stay.paths)) else "Stay here"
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
        return actions

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        if self._held:
            return
        if shift and self.question.can_bend:
            self._via += (at,)
            return
        self._planner.finish()
        if self._goes_safely:
            plan = self._safest(at, self._formation)
        else:
            plan = self._propose(at, self._formation, self._via)
        if ctrl:
            self._held = plan
            self._update_hint()
        elif refusal := self._why_not(plan):
            raise IllegalAnswerError(refusal)
        else:
            self.session.answer(plan)

    def grab(self, at: Point) -> bool:
        if not self._held:
            return False
        gaps = ((dist(path[-1], at), index) for index, path in enumerate(self._held.paths))
        apart, self._dragged = min(gaps)
        return apart < self._unit.radius + 0.3

    def drag(self, at: Point) -> None:
        """The model slides along whatever it meets."""
        assert self._held
        move, paths, index = self.question.manoeuvre, list(self._held.paths), self._dragged
        base, here = move.bases[index], paths[index][-1]
        mates = [end for i, end in enumerate(move.ends(self._held.paths)) if i != index]
        floor = move.table.ground.roof_level(here)
        walls = solids(move.table.terrain, here, at, 2 * base.radius, floor)
        end = Obstacles(walls, (*mates, *move.others)).slide(here, at, base.radius)
        paths[index] = move.route(base, end)
        self._held = Move(tuple(paths))

    def back(self) -> bool:
        had_any = bool(self._held or self._via)
        self._held, self._via = None, self._via if self._held else self._via[:-1]
        self._update_hint()
        return had_any

    def shapes(self) -> list[Shape]:
        enemy, rings = theme.side_colour(self._unit.side.other), (r for _, r in self._zones)
        zones: list[Shape] = [ring_area(ring, enemy, 1) for ring in _joined(rings)]
        reach = self._planner.reach
        return zones if reach is None else [Area(reach, theme.WHITE, 0.1), *zones]

    def draw_under(self, scene: Scene) -> None:
        entered = theme.mix(theme.side_colour(self._unit.side.other), theme.WHITE, 0.55)
        scene.paint(ring_area(ring, entered, 1) for _, ring, _ in self._crossings(self._plan))
        if plan := self._plan:
            seen = merged(each for threat in self._threats(plan) for each in threat.stretches)
            draw_ribbon(scene, plan.paths, self._unit, seen)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        for at in scene.on_screen(self._via):
            scene.gui.circle(at, 5, theme.GOLD)
        if self._planner.reach is None:
            scene.caption("Working out routes…", theme.DIM)
        if not (plan := self._plan):
            return
        ends, lead = [path[-1] for path in plan.paths], lead_path(plan.paths)
        enemy = theme.side_colour(self._unit.side.other)
        crossings = self._crossings(plan)
        for _, _, start in crossings:
            draw_tick(scene, lead, start, enemy)
        scene.ghosts(after(self._unit, plan))
        if refusal := self._why_not(plan):
            scene.callout(refusal, ends, theme.BAD)
            return
        for owner, ring, start in crossings[:_MOST_NAMED]:
            scene.callout(f"{owner}: {ring.label}", [point_at(lead, start)], enemy)
        danger = self._marks.draw(scene, lead, self._threats(plan))
        safe = "nobody could react" if self._goes_safely else ""
        lines = self._verdict(plan), danger or safe
        scene.callout("\n".join(filter(None, lines)), ends, theme.GOLD if danger else theme.TEXT)

    @property
    def _goes_safely(self) -> bool:
        return self.session.prefers_safety and self.question.can_bend and not self._via

    @property
    def _plan(self) -> Move | None:
        if self._held or not self.pointer or self._planner.reach is None:
            return self._held
        safest = self._safest_soon(self.pointer, self._formation) if self._goes_safely else None
        return safest or self._planner.plan(self.pointer, self._formation, self._via)

    def _plan_with_odds(self, goal: Point, formation: Formation, via: tuple[Point, ...]) -> Move:
        """A plan, with what is slow to say of it already worked out."""
        plan = self._propose(goal, formation, via)
        self._threats(plan)
        self._forecast(plan)
        self._why_not(plan)
        return plan

    def _crossings(self, plan: Move | None) -> list[tuple[str, Ring, float]]:
        """Each enemy ring that a plan enters: whose it is and where, the first first."""
        if not plan:
            return []
        lead, found = lead_path(plan.paths), []
        for owner, ring in self._zones:
            reach = ring.radius + self._unit.radius
            inside = merged(each for at in ring.centres for each in in_zone(lead, at, reach))
            found += [(owner, ring, start) for start, _ in inside if start > 0]
        return sorted(found, key=lambda each: each[2])

    def distance(self, plan: Move) -> str:
        """The inches that the log will give, and what they cost where terrain makes that more."""
        move, inches = self.question.manoeuvre, max(map(length, plan.paths))
        cost, allowed = move.cost(plan.paths), f'of {move.allowance:g}"'
        if inches + 0.05 < cost <= move.allowance + 0.01:
            return f'{inches:.1f}", costing {cost:.1f}" {allowed}'
        if round(inches, 1) == round(move.allowance, 1) != move.allowance:
            return f'{move.allowance:g}" {allowed}'  # All of a 20 cm move must not read as 20.1.
        return f'{inches:.1f}" {allowed}'

    def _verdict(self, plan: Move) -> str:
        move, words = self.question.manoeuvre, [self.distance(plan)]
        if forecast := self._forecast(plan):
            words.append(forecast.headline)
        spot = Base(self.pointer, self._unit.radius) if self.pointer and not self._held else None
        if obstacle := spot and move.table.ground.obstacle_at(spot):
            words.append(f"no room: {obstacle}")
        return "  ·  ".join(words)

    def _threats_to(self, paths: Sequence[Path]) -> list[Threat]:
        return self.ruleset.threats(self.state, self._unit, paths)

    @cached_property
    def _zones(self) -> list[tuple[str, Ring]]:
        """The enemy's rings that this move could enter."""
        ruleset, far = self.ruleset, self.question.manoeuvre.allowance + 3
        enemies = self.state.on_table(self._unit.side.other)
        return [
            (enemy.name, ring)
            for enemy in enemies
            for ring in display_of(ruleset).rings(self.state, enemy)
            if ring.trigger and dist(enemy.centre, self._unit.centre) < ring.radius + far
        ]

    def _update_hint(self) -> None:
        waypoint = "Shift+click: waypoint  ·  " if self.question.can_bend else ""
        self.hint = f"Click to go  ·  {waypoint}Ctrl+click: adjust single models"
        if self._held:
            self.hint = "Drag any model, then go"


def _joined(rings: Iterable[Ring]) -> list[Ring]:
    """Those of a kind share one outline, so that a crowd of them is no tangle.

    >>> [each.centres for each in _joined(Ring("Zone", ((x, 0),), 6) for x in (1, 2))]
    [((1, 0), (2, 0))]
    """
    kinds: dict[Ring, tuple[Point, ...]] = {}
    for ring in rings:
        kind = ring._replace(centres=())
        kinds[kind] = kinds.get(kind, ()) + ring.centres
    return [kind._replace(centres=centres) for kind, centres in kinds.items()]
