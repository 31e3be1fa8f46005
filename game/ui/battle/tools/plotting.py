"""Plotting a vector move: drag the end point in the thrust circle, and place attacks on the way."""

from functools import lru_cache, partial
from math import dist

import shapely
from propcache.api import cached_property
from pygame import FRect

from game.engine.display import Ring
from game.engine.errors import IllegalAnswerError
from game.engine.position import Position
from game.engine.units import Unit
from game.geometry.footprints import bearing
from game.geometry.plane import EPSILON, Path, Point, heading, length, offset, point_at, shifted
from game.geometry.stretches import merged
from game.geometry.zones import in_zone
from game.rules.display import display_of
from game.rules.placing import along
from game.rules.plotting import Plotting
from game.rules.wording import percent
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.plot_draft import PlannedVolley, PlotDraft
from game.ui.battle.tools.tasks import reach_remarks
from game.ui.battle.tools.threats import NO_KNOWN_THREATS, ThreatMarks
from game.ui.battle.tools.tool import Tool, numbered, sentence, unit_at
from game.ui.board.markings import facing_of
from game.ui.board.ribbons import draw_ribbon, draw_tick
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, Shape, ring_shape
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.widgets import UiAction

_BADGE = 9  # The radius of an attack's handle, in layout units.
_SLIDE = 0.5  # Inches for each press of a key.


class PlottingTool(Tool[Plotting]):
    def __init__(
        self, session: BattleSession, question: Plotting, view: Position | None = None
    ) -> None:
        super().__init__(session, question, view)
        self.draft = PlotDraft(question, self.forecast)
        if begun := session.gestures.take_draft(question.side):
            self.draft.take_up(begun)
        self._unit = self.state.unit(question.unit)
        self._weapon: int | None = None
        """The one weapon that the next click aims; otherwise it aims all that are idle."""
        self.handles: list[Point] = []
        """Where each volley's handle was last drawn."""
        self._handle_reach = 0.0
        self._held: tuple[int, Point] | None = None
        """The volley being dragged, and the way from the mouse to its point of the path."""
        self._threats = lru_cache(maxsize=4)(question.threats)
        self._marks = ThreatMarks(self._unit)
        self._why_not = lru_cache(maxsize=4)(self.refusal)

    def ready(self) -> list[str]:
        """The enemies that the chosen weapons could be aimed at."""
        weapons = self._weapons_to_aim
        return [each for each in self.question.targets if self.draft.bearing(each, weapons)]

    def actions(self) -> list[UiAction]:
        draft, plot = self.draft, self.draft.plot
        actions = numbered([*map(self._weapon_action, range(len(self.question.weapons)))])
        if (target := self.session.selected) in self.ready():
            label = f"Aim at {self.state.unit(target).name}"
            actions.append(UiAction("aim", label, partial(self._aim, target), "f", unit=target))
        if draft.could_aim(draft.unlimited):
            about = Tip(
                "Aim all", ("Each idle weapon that has no loads to spend takes its best target.",)
            )
            actions.append(UiAction("aim all", "Aim all", draft.aim_all, "z", tip=about))
        if self.question.thrust:
            about = Tip("Coast", ("Use no thrust, and end on the drift marker.",))
            coast = partial(draft.steer, self.question.drift)
            actions.append(UiAction("coast", "Coast", coast, "c", tip=about))
        refusal = self._why_not(plot)
        forecast = None if refusal else self.forecast(plot)
        act, detail = partial(self.session.answer, plot), forecast.headline if forecast else ""
        tip = self.tip("Go", "", "", forecast if forecast and forecast.spreads else None)
        return [*actions, UiAction("go", "Go", act, "return", detail, refusal, tip, is_main=True)]

    def grab(self, at: Point) -> bool:
        self._held = None
        for index, handle in enumerate(self.handles[: len(self.draft.volleys)]):
            if dist(at, handle) < self._handle_reach:
                self._held = index, offset(at, self._point_of(self.draft.volleys[index]))
                return True
        unit, question = unit_at(self.state, at), self.question
        if unit and unit.id in question.targets:
            return dist(at, self.draft.end) < min(dist(at, unit.centre), self._unit.radius)
        return bool(question.thrust) and dist(at, question.drift) < question.thrust + 1

    def pull(self, start: Point) -> bool:
        """The ship itself can be dragged to where it should end."""
        return bool(self.question.thrust) and unit_at(self.state, start) == self._unit

    def drag(self, at: Point) -> None:
        if self._held is None:
            self.draft.steer(at)
        elif length(path := self.draft.course.path):
            wanted = shapely.Point(shifted(at, self._held[1]))
            self.draft.slide(self._held[0], shapely.LineString(path).project(wanted) / length(path))

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        unit = unit_at(self.state, at)
        if unit and unit.id in self.question.targets:
            self._aim(unit.id)
        elif not unit:
            self.draft.steer(at)

    def nudge(self, by: Point) -> None:
        self.draft.steer(shifted(self.draft.end, by, 0.5))

    def back(self) -> bool:
        if self._weapon is not None:
            self._weapon = None
        elif self.draft.volleys:
            self.draft.volleys.pop()
        elif dist(self.draft.end, self.draft.first_end) > EPSILON:
            self.draft.steer(self.draft.first_end)
        else:
            return False
        return True

    def remark(self, unit: Unit) -> Tip | None:
        if not (volley := self._proposal(unit.id)):
            return None
        if refusal := self.draft.refusal(volley):
            return Tip(f"No shot at {unit.name}", (sentence(f"{refusal.reason} ({refusal.rule})"),))
        title = f"{self._names(volley)} at {unit.name}"
        return self.tip(title, "Click to aim from the best point.", "", self.draft.forecast(volley))

    def shapes(self) -> list[Shape]:
        drift, thrust = self.question.drift, self.question.thrust
        return [Area(ring_shape((drift,), thrust), theme.WHITE, 0.12)] if thrust else []

    def draw_under(self, scene: Scene) -> None:
        question, draft = self.question, self.draft
        ours, theirs = (theme.side_colour(side) for side in (question.side, question.side.other))
        threats = self._threats(draft.plot)
        for threat in threats:
            for ring in display_of(scene.ruleset).rings(self.state, self.state.unit(threat.unit)):
                if ring.trigger:
                    scene.area(ring_shape(ring.centres, ring.radius), theirs, 0.05)
        if question.thrust:
            drift = scene.camera.to_screen(question.drift)
            scene.gui.circle(drift, question.thrust * scene.camera.zoom, theme.WHITE, 1.5)
            _marker(scene, question.drift, theme.WHITE)
        for mate in question.mates:
            scene.area(shapely.Point(mate.path[-1]).buffer(mate.reach), theme.GOOD, 0.06)
            scene.gui.line(scene.on_screen(mate.path), ours, 2)
        cut = merged(each for threat in threats for each in threat.stretches)
        draw_ribbon(scene, (draft.course.path,), self._unit, cut)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        draft, path = self.draft, self.draft.course.path
        self._draw_zone_ticks(scene)
        for mate in self.question.mates:
            _ghost(scene, self.state.unit(mate.unit), mate.path, 0.6)
        if (onward := draft.course.next_drift) and dist(onward, path[-1]) > 0.3:
            scene.dashes(path[-1], onward, theme.DIM, 4)
            _marker(scene, onward, theme.DIM)
            scene.callout("next turn", [onward], theme.DIM, theme.TINY)
        if length(path):
            _ghost(scene, self._unit, path, 0.85)
        if self.question.thrust:
            colour = theme.BAD if draft.course.warning else theme.WHITE
            at = scene.camera.to_screen(draft.end)
            scene.gui.circle(at, scene.size_of(self._unit) / 2 + 3, colour, 2)
        pointed = unit_at(self.state, self.pointer) if self.pointer else None
        proposal = self._proposal(pointed.id if pointed else self.session.selected)
        if proposal and not draft.refusal(proposal):
            line = self._point_of(proposal), self.state.unit(proposal.target).centre
            scene.dashes(*line, theme.GOLD)
        self.handles = [self._draw_volley(scene, volley) for volley in draft.volleys]
        self._handle_reach = (_BADGE + 3) / scene.camera.zoom
        self._draw_verdict(scene)

    def draw_extra(self, gui: Gui, rect: FRect) -> bool:
        gui.bind(partial(self._slide_last, -_SLIDE), ",")
        gui.bind(partial(self._slide_last, _SLIDE), ".")
        return False

    @property
    def hint(self) -> str:
        words = ["Drag the ghost inside the circle"] if self.question.thrust else []
        words += ["Click an enemy to aim"] if self.ready() else []
        if self.draft.volleys and length(self.draft.course.path):
            words = [*words[1:], "Slide a shot by its gold handle, or with comma and full stop"]
        return "  ·  ".join(words)

    @property
    def _weapons_to_aim(self) -> tuple[int, ...]:
        return self.draft.idle if self._weapon is None else (self._weapon,)

    def _proposal(self, target: str) -> PlannedVolley | None:
        is_open = target in self.question.targets and self._weapons_to_aim
        return self.draft.proposal(target, self._weapons_to_aim) if is_open else None

    def _aim(self, target: str) -> None:
        """With no weapon left to aim, a click on a target calls off the attacks on it."""
        draft, volley = self.draft, self._proposal(target)
        refusal = draft.refusal(volley) if volley else None
        if volley and not refusal:
            draft.add(volley)
            self._weapon, self.session.selected = None, self.question.unit
        elif any(each.target == target for each in draft.volleys):
            draft.volleys = [each for each in draft.volleys if each.target != target]
        elif refusal:
            raise IllegalAnswerError(sentence(refusal.reason), refusal.rule)
        else:
            raise IllegalAnswerError("No weapon is left to aim. Pick one to aim it afresh.")

    def _pick_weapon(self, weapon: int) -> None:
        self.draft.release(weapon)
        self._weapon = None if self._weapon == weapon else weapon

    def _slide_last(self, inches: float) -> None:
        volleys, whole = self.draft.volleys, length(self.draft.course.path)
        if volleys and whole:
            self.draft.slide(len(volleys) - 1, volleys[-1].at + inches / whole)

    def _weapon_action(self, index: int) -> UiAction:
        mount, act = self.question.weapons[index], partial(self._pick_weapon, index)
        volley = next((each for each in self.draft.volleys if index in each.weapons), None)
        detail, forecast = "click its target" if index == self._weapon else "not aimed", None
        if mount.refusal:
            detail = mount.refusal.reason
        if volley:
            alone = volley._replace(weapons=(index,))
            detail = f"{self.state.unit(volley.target).name}: {self._odds(alone)}"
            forecast = self.draft.forecast(alone)
        return UiAction(
            f"weapon {index}",
            mount.label,
            act,
            detail=detail,
            refusal=sentence(mount.refusal.reason) if mount.refusal else "",
            tip=self.tip(mount.label, f"{mount.about}. Pick it to aim it alone.", "", forecast),
            is_main=index == self._weapon,
            unit=volley.target if volley else "",
        )

    def _names(self, volley: PlannedVolley) -> str:
        return " + ".join(self.question.weapons[weapon].label for weapon in volley.weapons)

    def _odds(self, volley: PlannedVolley) -> str:
        forecast = self.draft.forecast(volley)
        if not (forecast and forecast.spreads):
            return "no shot"
        return f"{percent(sum(forecast.spreads[0].chances[1:]))}, {forecast.headline}"

    def _point_of(self, volley: PlannedVolley) -> Point:
        return point_at(self.draft.course.path, volley.at)

    def _draw_zone_ticks(self, scene: Scene) -> None:
        path, side = self.draft.course.path, self.question.side.other
        for ring in self._zones:
            for start, _ in in_zone(path, ring.centres[0], ring.radius):
                if start > 0:
                    draw_tick(scene, path, start, theme.side_colour(side))

    @cached_property
    def _zones(self) -> list[Ring]:
        display = display_of(self.ruleset)
        enemies = self.state.on_table(self.question.side.other)
        rings = (ring for unit in enemies for ring in display.rings(self.state, unit))
        return [ring for ring in rings if ring.trigger]

    def _draw_volley(self, scene: Scene, volley: PlannedVolley) -> Point:
        """Returns where its handle is: off the path, so that the ghost never hides it."""
        gui, refusal = scene.gui, self.draft.refusal(volley)
        colour, target = theme.BAD if refusal else theme.GOLD, self.state.unit(volley.target)
        start, end = scene.on_screen((self._point_of(volley), target.centre))
        way = heading(start, end)
        handle = shifted(start, way, scene.size_of(self._unit) / 2 + _BADGE + 6)
        gui.arrow(start, shifted(end, way, -scene.size_of(target) / 2 - 2), colour, 2)
        scene.lines.append((start, end))
        gui.circle(start, 3.5, colour)
        gui.circle(handle, _BADGE, colour)
        gui.icon("cross" if refusal else "fire", handle, 14, theme.NIGHT)
        scene.occupied.append(FRect(shifted(handle, (-_BADGE, -_BADGE)), (2 * _BADGE, 2 * _BADGE)))
        scene.callout(refusal.reason if refusal else self._odds(volley), [target.centre], colour)
        return scene.camera.to_table(handle)

    def _mission_remarks(self) -> list[str]:
        course = self.draft.course
        if course.next_drift is None:
            return [] if course.warning else ["It leaves the table by its exit"]
        return [*reach_remarks(self.state, along(self._unit, (course.path,)))]

    def _draw_verdict(self, scene: Scene) -> None:
        """Along the top of the view, where it hides nothing that the player is working on."""
        question, draft, view = self.question, self.draft, scene.camera.viewport
        burn, speed = dist(question.drift, draft.end), dist(question.start, draft.end)
        lines = []
        if question.thrust:
            thrust = f'Thrust {burn:.1f}" of {question.thrust:g}"  ·  speed {speed:.1f}"'
            lines.append((thrust, theme.TEXT))
        threats = () if self._why_not(draft.plot) else self._threats(draft.plot)
        if danger := self._marks.draw(scene, draft.course.path, threats):
            lines.append((danger, theme.GOLD))
        elif self.state.unknown_enemies(question.side) and not self._why_not(draft.plot):
            lines.append((NO_KNOWN_THREATS, theme.DIM))
        if warning := draft.course.warning:
            lines.append((f"{warning.reason} ({warning.rule})", theme.BAD))
        lines += [(words, theme.GOOD) for words in self._mission_remarks()]
        is_in_the_way = scene.camera.to_screen(question.drift)[1] < view.top + 130
        top = view.bottom - 24 * len(lines) if is_in_the_way else view.top + 22
        for row, (text, colour) in enumerate(lines):
            scene.tag(text, (view.centerx, top + 24 * row), colour, theme.SMALL)


def _marker(scene: Scene, point: Point, colour: theme.Colour) -> None:
    """A drift marker: a small diamond."""
    at = scene.camera.to_screen(point)
    corners = [shifted(at, way, 5) for way in ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 0))]
    scene.gui.line(corners, colour, 1.5)
    scene.occupy(point, 12)


def _ghost(scene: Scene, unit: Unit, path: Path, opacity: float) -> None:
    facing = offset(path[0], path[-1]) if length(path) else None
    x, y = facing or facing_of(scene.ruleset, scene.state, unit)
    scene.models(scene.look(unit, unit.profile), path[-1:], bearing((0, 0), (x, y)), opacity)
    scene.occupy(path[-1], scene.size_of(unit) + 6)
