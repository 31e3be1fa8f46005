"""The editor's view of the table. It draws the draft and passes the mouse to the tool."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from copy import copy
from math import dist

import pygame
from pygame import FRect

from game.editor.picking import Pointer
from game.editor.review import Diagnostic
from game.editor.session import EditSession
from game.engine.sides import Side
from game.engine.units import Unit
from game.geometry.board import Board
from game.geometry.plane import Point
from game.ui.board.backdrop import Backdrop
from game.ui.board.camera import Camera
from game.ui.board.darkness import Darkness
from game.ui.board.facing import draw_arcs, draw_quarters
from game.ui.board.labels import draw_labels
from game.ui.board.overlays import GUTTER, Overlay, Overlays
from game.ui.board.scene import Scene
from game.ui.board.shapes import ring_area
from game.ui.board.stamping import Sharpener
from game.ui.board.units import draw_units
from game.ui.editor import marks, mission_marks
from game.ui.editor.side_view import SideView
from game.ui.editor.sight_marker import Eye
from game.ui.editor.tools import CLICK_TOLERANCE, EditorTool, SelectTool
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.controls import Gui

_PAINTER = ThreadPoolExecutor(1)
_ZOOM_STEP = 1.18  # For each notch of the wheel.
_OVERVIEW = FRect(0, 0, 480, 480)


class Viewport:
    def __init__(self, session: EditSession) -> None:
        self.session = session
        self.camera = Camera(session.preview.size)
        self.overlays = Overlays(tags_heights=False)  # The editor has labels of its own.
        self.tool: EditorTool = SelectTool(session)
        self._board = session.preview.state.board
        self._backdrop = Backdrop(self._board)
        self._repainted: Future[Backdrop] | None = None
        self.side_view = SideView()
        self._darkness = Darkness()
        self._sharpener = Sharpener()
        self._eye = Eye()
        self._mouse: Point | None = None
        self._panning: tuple[Point, Point] | None = None
        """Where the button went down, and where the mouse last was."""

    @property
    def pointer(self) -> Pointer | None:
        return self._pointer(self._mouse) if self._mouse else None

    def set_tool(self, tool: EditorTool | None = None) -> None:
        self.overlays.drop_instrument()
        self.tool = tool or SelectTool(self.session)

    def update(self, seconds: float) -> bool:
        is_unfinished = self._sharpener.update(seconds) or self._repainted is not None
        return self._backdrop.update(seconds) or is_unfinished

    def handle(self, event: pygame.Event, mouse: Point, is_on_table: bool) -> None:
        pointer, instrument = self._pointer(mouse), self.overlays.instrument
        self._mouse = mouse if is_on_table or self.tool.pressed else None
        match event.type:
            case pygame.MOUSEWHEEL:
                self.camera.zoom_at(mouse, _ZOOM_STEP**event.y)
            case pygame.MOUSEBUTTONDOWN if event.button in (2, 3):
                self._panning = mouse, mouse
            case _ if self._eye.handle(event, pointer):
                pass
            case pygame.MOUSEBUTTONDOWN if event.button == 1 and instrument:
                instrument.anchor = pointer.at
            case pygame.MOUSEBUTTONDOWN if event.button == 1:
                self.tool.press(pointer)
            case pygame.MOUSEBUTTONUP if event.button in (2, 3) and self._panning:
                (start, _), self._panning = self._panning, None
                if event.button == 3 and dist(start, mouse) < CLICK_TOLERANCE:
                    self.tool.right_click(pointer)
            case pygame.MOUSEBUTTONUP if event.button == 1:
                self.tool.release(pointer)
            case pygame.MOUSEMOTION if self._panning:
                start, last = self._panning
                self.camera.pan(mouse[0] - last[0], mouse[1] - last[1])
                self._panning = start, mouse
            case pygame.MOUSEMOTION:
                self.tool.move_to(pointer)
        if self.tool.is_finished:
            self.set_tool()

    def draw(self, gui: Gui, area: FRect, diagnostics: Sequence[Diagnostic]) -> None:
        session, preview = self.session, self.session.preview
        if self.tool.is_outdated:
            self.set_tool()
        if preview.size != self.camera.size:
            self.camera = Camera(preview.size)
        view = FRect(area.left + GUTTER, area.top, area.width - GUTTER, area.height)
        self.camera.set_viewport(view.inflate(-20, -20))
        state, pointer = self.side_view.state(preview), self.pointer
        scene = Scene(gui, self.camera, preview.ruleset, state, self.side_view.side)
        scene.sharpener = self._sharpener.for_new_frame()
        unit = next((each.unit for each in session.selected if each.unit), None)
        with gui.clipped(area):
            self._update_backdrop(gui, area)
            self._backdrop.draw(gui, self.camera, area)
            if self.side_view.side:  # Terrain is otherwise edited in full light.
                scene.paint(self._darkness.shapes(scene))
            marks.draw_grid(scene, bool(session.grid), session.symmetry)
            shows_sight = Overlay.SIGHT in self.overlays.shown
            start = pointer.at if pointer else self.camera.centre
            watcher = self._eye.watcher(shows_sight, unit, start)
            side = self.side_view.side or (unit.side if unit else Side.RED)
            scene.paint(self.overlays.shapes(state, watcher, side))
            self._draw_marks(scene)
            self._draw_units(scene, unit if unit and state.unit(unit.id).on_table else None)
            self.tool.draw(scene, None if self.overlays.instrument else pointer)
            for diagnostic in reversed(diagnostics):
                owners = (session.items.get(diagnostic.where[:size]) for size in (3, 2))
                item = next(filter(None, owners), None)
                if item and (not item.unit or state.unit(item.unit.id).on_table):
                    marks.draw_warning(scene, item, diagnostic.is_error)
            self._eye.draw(scene)
            self.overlays.draw_over(scene, unit, pointer.at if pointer else None)
            self.side_view.draw_caption(scene)
        more = [self.side_view.action()] * session.draft.is_scenario
        self.overlays.draw_buttons(gui, area.topleft, more)

    def _draw_marks(self, scene: Scene) -> None:
        """Their labels keep off the models. A side's view has no events, which are surprises."""
        session, preview = self.session, self.session.preview
        models = scene.footprints(scene.state.on_table())
        scene.occupied[:0] = models
        if not self.side_view.side:
            mission_marks.draw_triggers_and_links(scene, preview, session.selection)
        marks.draw_items(scene, preview, session.items.values())
        if not self.side_view.side:
            mission_marks.name_triggers_and_links(scene, preview, session.selection)
        del scene.occupied[: len(models)]

    def _draw_units(self, scene: Scene, selected: Unit | None) -> None:
        if selected and Overlay.RANGES in self.overlays.shown:
            colour = theme.mix(theme.side_colour(selected.side), theme.WHITE, 0.35)
            for ring in scene.markings.rings[selected.id]:
                scene.paint([ring_area(ring, colour)])
                scene.name_ring(ring, colour)
        is_dragged = self.tool.is_dragging  # Its ghost then shows its arcs and sides.
        for unit in scene.state.on_table():
            if not (unit is selected and is_dragged):
                draw_arcs(scene, unit, in_full=unit is selected)
        draw_units(scene)
        if selected and not is_dragged:
            draw_quarters(scene, selected)
        draw_labels(scene, {}, [unit.id for unit in scene.state.units], ())

    def _update_backdrop(self, gui: Gui, area: FRect) -> None:
        """A changed board is painted on a thread. Until that is done, the old picture is shown."""
        board = self.session.preview.state.board
        if board != self._board:
            if self._repainted:
                self._repainted.cancel()
            self._repainted = _PAINTER.submit(_painted, board, copy(self.camera), area, gui.scale)
            if board.size != self._board.size:
                self._repainted.result()
        self._board = board
        if self._repainted and self._repainted.done():
            self._backdrop, self._repainted = self._repainted.result(), None

    def _pointer(self, mouse: Point) -> Pointer:
        held = pygame.key.get_mods()
        shift, alt = bool(held & pygame.KMOD_SHIFT), bool(held & pygame.KMOD_ALT)
        return Pointer(self.camera.to_table(mouse), self.camera.zoom, shift, alt)


def _painted(board: Board, camera: Camera, area: FRect, scale: float) -> Backdrop:
    """A backdrop with this view painted, and an overview of the table for panning and zooming."""
    backdrop, nowhere = Backdrop(board), Canvas(pygame.Surface((1, 1)), scale)
    if not area.contains(camera.table_rect):
        whole = Camera(board.size)
        whole.set_viewport(_OVERVIEW)
        backdrop.follow(nowhere, whole, _OVERVIEW)
    backdrop.follow(nowhere, camera, area)
    backdrop.sharpen()
    return backdrop
