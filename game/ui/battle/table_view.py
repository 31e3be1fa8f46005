"""A battle's table: what is drawn on it, and what the mouse and keys do there."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import starmap

import pygame
from pygame import FRect

from game.engine.display import Ring
from game.engine.events import Event, Fired, Moved, SmokeLaid
from game.engine.mission_events import TerrainChanged
from game.engine.position import waiting
from game.engine.questions import Choice, Window
from game.engine.sides import Side
from game.engine.state import State
from game.engine.table_questions import Deployment
from game.engine.units import Unit
from game.geometry.plane import Point, shifted
from game.ui.battle.mission_marks import MissionMarks
from game.ui.battle.panels.notice_card import NoticeCard
from game.ui.battle.panels.weapon_bar import draw_weapon_bar, place_weapon_bar
from game.ui.battle.session import Session
from game.ui.battle.stage import Stage
from game.ui.battle.table_mouse import TableMouse
from game.ui.battle.tools.planned_orders import draw_queue
from game.ui.battle.tools.tool import Tool, stepped, unit_at
from game.ui.board import labels
from game.ui.board.camera import ARROWS, Camera
from game.ui.board.casualties import Fallen
from game.ui.board.darkness import Darkness
from game.ui.board.facing import draw_arcs, draw_quarters
from game.ui.board.goals import name_unit_goals
from game.ui.board.ground_caption import caption_ground
from game.ui.board.last_seen import marker_tip
from game.ui.board.objectives import mark_objectives, objective_areas
from game.ui.board.overlays import GUTTER, Overlay, Overlays
from game.ui.board.readiness_key import draw_readiness_key
from game.ui.board.ribbons import draw_ribbon
from game.ui.board.scene import Scene
from game.ui.board.shapes import ring_area
from game.ui.board.sighting_effects import announce_sightings
from game.ui.board.stamping import Sharpener
from game.ui.board.suggestion import draw_answer, draw_reason
from game.ui.board.terrain_effects import outline_change, place_of
from game.ui.board.underlay import Underlay
from game.ui.board.units import (
    Moving,
    aftermath,
    draw_models,
    unit_shapes,
)
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.keyboard import key_name
from game.ui.toolkit.widgets import UiAction


class TableView:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.camera = Camera(session.state.board.size)
        self.underlay = Underlay(session.state.board)
        self._darkness, self._sharpener = Darkness(), Sharpener()
        self._tool: Tool | None = None
        self.overlays = Overlays()
        self.is_peeking = False
        self.pointer: Point | None = None
        self.mouse = TableMouse(session, self.camera, self.overlays)
        self.stage = Stage(session)
        self._mission_marks, self._notice_card = MissionMarks(session), NoticeCard()
        self._skipped: list[TerrainChanged] = []
        """The changes of terrain that were not animated, and are outlined instead."""
        self._by_keys = False
        self._pointed: tuple[object, Unit | None] = None, None

    @property
    def tool(self) -> Tool | None:
        return self._tool.in_use if self._tool else None

    @property
    def state(self) -> State:
        """The one that is drawn. A deployment that is being laid out is part of it."""
        return (self.tool and self.tool.proposed_state()) or self.session.state

    @property
    def pointed_at(self) -> Unit | None:
        asked = self.state, self.pointer
        if asked != self._pointed[0]:
            self._pointed = asked, unit_at(asked[0], self.pointer) if self.pointer else None
        return self._pointed[1]

    @property
    def remark(self) -> Tip | None:
        """What the tool says of the unit under the mouse."""
        unit = None if self.overlays.instrument else self.pointed_at
        return self.tool.remark(unit) if self.tool and unit else None

    @property
    def odds(self) -> Tip | None:
        """The odds of a shot at the unit under the mouse, or else of the choice being made."""
        if (remark := self.remark) and remark.forecast:
            return remark
        return self.tool.odds() if self.tool else None

    @property
    def selected(self) -> Unit | None:
        units = self.state.on_table()
        return next((unit for unit in units if unit.id == self.session.selected), None)

    def update(self, seconds: float) -> bool:
        """Keep the acting unit in view. Returns whether a sharper picture is still to come."""
        if cue := self.session.playback.cue:
            event, moving = cue.event, self.session.playback.moving()
            if event.unit in moving:
                self.camera.reveal(moving[event.unit].centre)
            elif cue.is_told:  # A contest's unit is its winner.
                self._reveal(cue.after, event.unit or event.target)
            if isinstance(event, TerrainChanged):
                self.camera.reveal(place_of(cue.after, event))
        skipped = [
            e for e in self.session.playback.notices.waiting if isinstance(e, TerrainChanged)
        ]
        if skipped and skipped[-1] not in self._skipped:
            self.camera.reveal(place_of(self.session.state, skipped[-1]))
        self._skipped = skipped
        return self.underlay.update(seconds) | self._sharpener.update(seconds)

    def show_unit(self, unit: Unit) -> None:
        """Select it, and bring into view where it is or was last seen."""
        self.session.selected = unit.id
        if at := unit.centre if unit.on_table else self.session.state.last_seen(unit.id):
            self.camera.reveal(at)

    def _reveal(self, state: State, unit_id: str) -> None:
        if unit_id and (unit := state.unit(unit_id)).on_table:
            self.camera.reveal(unit.centre)

    def set_viewport(self, area: FRect) -> None:
        self.camera.set_viewport(FRect(area.x + GUTTER, area.y, area.w - GUTTER, area.h))

    def set_tool(self, tool: Tool | None) -> None:
        # A peek never outlasts its question: the next may be the other player's.
        self._tool, self.is_peeking = tool, False
        if tool:
            tool.pointer = self.pointer
        if tool and isinstance(tool.question, Deployment) and tool.state.turn:
            self.camera.reveal(tool.home())
        elif tool and not self._skipped:
            self._reveal(tool.state, self.session.selected)

    def handle(self, event: pygame.Event, mouse: Point | None, gui: Gui) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and key_name(event) == "o":
            self.is_peeking = event.type == pygame.KEYDOWN
        elif mouse:
            if event.type == pygame.MOUSEMOTION and not self.mouse.is_panning:
                self._point_at(None if gui.at(mouse) else self.camera.to_table(mouse))
            self.mouse.handle(event, mouse, self.tool)

    def _point_at(self, at: Point | None) -> None:
        self.pointer, self._by_keys = at, False
        if self.tool:
            self.tool.pointer = None if self.overlays.instrument else at

    def bind_keys(self, gui: Gui) -> None:
        for key, (x, y) in ARROWS.items():
            gui.bind(partial(self._nudge, (x, y)), key)
            gui.bind(partial(self._nudge, (x / 4, y / 4)), f"shift+{key}")
        self.camera.bind_keys(gui)
        gui.bind(self._frame_units, "end")
        gui.bind(partial(self._next_unit, 1), "tab")
        gui.bind(partial(self._next_unit, -1), "shift+tab")
        if self.tool:
            self.tool.bind_keys(gui)
        if instrument := self.overlays.instrument:
            gui.bind(partial(setattr, instrument, "anchor", self.pointer), "return")
        elif (tool := self.tool) and tool.uses_pointer:
            gui.bind(lambda: tool.click(tool.pointer or tool.home()), "return")
            gui.bind(lambda: tool.click(tool.pointer or tool.home(), shift=True), "shift+return")

    def _frame_units(self) -> None:
        self.camera.frame([model.at for unit in self.state.on_table() for model in unit.models])

    def _nudge(self, by: Point) -> None:
        if self.overlays.instrument:
            home = self.selected.centre if self.selected else self.camera.centre
            self.pointer = shifted(self.pointer or home, by)
            self.camera.reveal(self.pointer)
        elif self.tool:
            self.tool.nudge(by)
            self._by_keys = self.tool.uses_pointer
            if self._by_keys and self.tool.pointer:
                self.camera.reveal(self.tool.pointer)

    def _next_unit(self, step: int) -> None:
        session, state = self.session, self.session.state
        if self.tool:
            self._reveal(state, self.tool.tab(step))
        else:
            session.selected = stepped([u.id for u in state.on_table()], session.selected, step)
            self._reveal(state, session.selected)

    def draw(
        self,
        gui: Gui,
        area: FRect,
        past: Sequence[Event],
        hovered: UiAction | None,
        marked: Collection[str],
        shows_names: bool,
        buttons: Sequence[UiAction] = (),
        annotate: Callable[[Scene], object] = lambda _: None,
    ) -> None:
        """`marked` are the units that a button or a line of the log is pointing at."""
        session, tool, playback = self.session, self.tool, self.session.playback
        state, moving = self.state, playback.moving()
        scene = Scene(gui, self.camera, session.seen.ruleset, state, session.seen.side)
        scene.opacities = playback.opacities()
        with gui.clipped(area):
            fallen, scene.aims = aftermath(scene, past, playback.cue)
            self._draw_ground(scene, area, moving, fallen)
            mark_objectives(scene)
            self._mission_marks.draw_landmarks(scene, past)
            self._mission_marks.draw_secret(scene, self.is_peeking)
            self._draw_moves(scene)
            self.stage.draw_under_models(scene)
            self._draw_units(scene, moving, marked)
            self._draw_plans(scene, hovered)
            title, toggles = tool.weapons() if tool else ("", [])
            weapon_bar = place_weapon_bar(scene, title, toggles) if toggles else None
            annotate(scene)
            self.overlays.draw_over(scene, self.selected, self.pointer)
            pointed = None if self.overlays.instrument else self.pointed_at
            remark = self.remark
            if pointed and remark and remark.forecast:
                # The rest is in the side panel, where it hides neither the firer nor the line.
                scene.callout(remark.forecast.headline, [m.at for m in pointed.models], theme.GOLD)
            for shot in playback.event.lines if isinstance(playback.event, Fired) else ():
                scene.lines.append((self.camera.to_screen(shot[0]), self.camera.to_screen(shot[1])))
            announce_sightings(scene, playback.sightings)
            if self.pointer and not playback.event:
                caption_ground(scene, self.pointer, pointed)
            for change in self._skipped:
                outline_change(scene, change)
            self._notice_card.draw(scene, playback.notices)
            self.stage.draw_over_models(scene)
            named = [unit.id for unit in state.units if shows_names or unit.id == session.selected]
            labels.draw_labels(scene, moving, named, tool.ready() if tool else ())
            self.mouse.labels = scene.labels
            draw_readiness_key(scene)
            self.stage.draw_over_labels(scene)
            if not (playback.event or (tool and tool.uses_pointer)):
                name_unit_goals(scene)
        if tool and weapon_bar:
            draw_weapon_bar(gui, weapon_bar, title, toggles, tool.colour)
        if pointed and remark and not remark.forecast:
            x, y = self.camera.to_screen(pointed.centre)
            gui.tip = remark, FRect(x + 30, y - 50, 0, 100)
        elif (at := self._cursor) and not pointed:
            gui.tip = marker_tip(scene, at) or gui.tip
        self.overlays.draw_buttons(gui, area.topleft, buttons)

    def _draw_plans(self, scene: Scene, hovered: UiAction | None) -> None:
        """The orders that are waiting, the coach's advice, and what the tool is planning."""
        if queue := self.session.queued_orders:
            draw_queue(scene, queue)
        if tool := self.tool:
            if suggested := tool.session.hint.advice:
                draw_reason(scene, suggested.reason)
                draw_answer(scene, tool.question, suggested.answer)
            tool.draw(scene, hovered)
            if self._by_keys and tool.pointer:
                scene.gui.icon("fire", self.camera.to_screen(tool.pointer), 22, theme.GOLD)

    @property
    def _cursor(self) -> Point | None:
        """Where the mouse points, or else the keys."""
        return self.tool.pointer if self.tool and self._by_keys else self.pointer

    def _draw_units(self, scene: Scene, moving: Moving, marked: Collection[str]) -> None:
        session, examined = self.session, self._examined
        for unit in examined:
            draw_arcs(scene, unit)
        draw_models(scene, moving)
        for unit in examined:
            draw_quarters(scene, unit)
        for unit in scene.state.on_table():
            if unit.id in marked or (unit.id == session.selected and not session.playback):
                scene.halo(
                    moving.get(unit.id, unit), theme.GOLD if unit.id in marked else theme.WHITE
                )

    @property
    def _examined(self) -> list[Unit]:
        """The units whose arcs and quarters are shown. One that is being moved has its ghost's."""
        tool, units = (
            self.tool,
            {each.id: each for each in (self.selected, self.pointed_at) if each},
        )
        if tool and tool.uses_pointer:
            units.pop(self.session.selected, None)
        return [
            each for each in units.values() if each.facing_matters and not self.session.playback
        ]

    @property
    def _side(self) -> Side:
        """The side from whose point of view the overlays are drawn."""
        return self.session.viewer or (self.selected.side if self.selected else Side.RED)

    def _draw_ground(self, scene: Scene, area: FRect, moving: Moving, fallen: Fallen) -> None:
        """Draw the terrain and what lies flat on it. What seldom changes is cached."""
        chosen, pointed = self.selected, self.pointed_at
        is_pointed = pointed and pointed != chosen and Overlay.RANGES in self.overlays.shown
        cached = self._rings(scene, chosen)
        hovered = self._rings(scene, pointed) if is_pointed else []
        # The newest cloud is left to its animation while it is being laid.
        cue = self.session.playback.cue
        is_laying = cue and cue.is_told and isinstance(cue.event, SmokeLaid)
        clouds = scene.state.clouds[: -1 if is_laying else None]
        shapes = [
            self.stage.scorches(),
            *self._darkness.shapes(scene, self.session.playback.looking()),
            *(scene.smoke(each.circle) for each in clouds),
            *self.overlays.shapes(scene.state, chosen, self._side),
            *objective_areas(scene),
            *starmap(ring_area, cached),
            *(self.tool.shapes() if self.tool else ()),
            fallen,
            *unit_shapes(scene, moving),
        ]
        self.underlay.show(scene.state.board)
        self.underlay.draw(scene.gui, self.camera, area, shapes)
        scene.sharp_zoom = self.underlay.painted_at / scene.gui.scale
        scene.sharpener = self._sharpener.for_new_frame()
        scene.paint(starmap(ring_area, hovered))
        for ring, colour in (*cached, *hovered):
            scene.name_ring(ring, colour)

    def _rings(self, scene: Scene, unit: Unit | None) -> list[tuple[Ring, theme.Colour]]:
        if not unit or self.session.playback.event:
            return []
        # While a move is planned, it is the enemy's rings that matter. While a unit is being
        # chosen, the window has selected one unasked, so its rings wait until it is pointed at.
        tool = self.tool
        is_offered = tool and isinstance(tool.question, Choice) and unit.side is tool.question.side
        is_quiet = tool and (tool.uses_pointer or (is_offered and unit != self.pointed_at))
        colour, rings = theme.mix(theme.side_colour(unit.side), theme.WHITE, 0.35), []
        for ring in scene.markings.rings[unit.id]:
            if Overlay.RANGES in self.overlays.shown or (ring.trigger and not is_quiet):
                rings.append((ring, colour))
            elif ring.always and self.tool and self.tool.question.unit == unit.id:
                rings.append((ring, theme.GOLD))
        return rings

    def _draw_moves(self, scene: Scene) -> None:
        state, event = scene.state, self.session.playback.event
        if isinstance(event, Moved) and event.paths and state.unit(event.unit).on_table:
            done = event.start + (event.end - event.start) * self.session.playback.progress
            draw_ribbon(scene, event.paths, state.unit(event.unit), done=done)
        else:
            asked = self.tool.question if self.tool else None
            drawn_by_tool = asked.unit if isinstance(asked, Window) and asked.paths else ""
            for line in waiting(state):
                if line.paths and line.unit != drawn_by_tool:
                    draw_ribbon(scene, line.paths, state.unit(line.unit), done=line.done)
        if self.tool:
            self.tool.draw_under(scene)
