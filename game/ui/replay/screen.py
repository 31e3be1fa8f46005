"""The replay viewer: the table and its panels, with a timeline in place of the prompt bar."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.engine.questions import Question
from game.formats.side_names import SideNames
from game.match.match import Match
from game.match.replay import PARTIAL
from game.match.viewpoints import Viewpoint
from game.rules.wording import percent
from game.training.chances.swings import Chances
from game.training.debrief import Mistake
from game.ui.app import App, Screen
from game.ui.battle.briefings import mission_view
from game.ui.battle.mission_dialog import OTHER_MISSION_KEY, MissionDialog, mission_button
from game.ui.battle.panels import side_panel, top_bar
from game.ui.battle.table_view import TableView
from game.ui.board.scene import Scene
from game.ui.board.table_pictures import draw_mistake
from game.ui.manual.screen import ManualScreen
from game.ui.replay import timeline, viewpoint_bar
from game.ui.replay.exporting import ExportDialog
from game.ui.replay.review import Review
from game.ui.replay.session import ReplaySession
from game.ui.sound import accompany
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.dialogs import Message
from game.ui.toolkit.theme import GAP, PAD, SMALL
from game.ui.toolkit.widgets import UiAction, button, button_width, icon_action
from game.ui.training.debrief import DebriefDialog, draw_mistake_card

_BAR, _GRAPH, _BUTTON = 118, 62, 34
_SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
_TRY = "Enter lets you try this decision again, and G goes back to the debrief."
_HELP = """Space plays and pauses. Up and Down change the speed.
Left and Right step through the decisions; with Shift, through the turns.
B and N go back and on to a reaction. Ctrl+Home and Ctrl+End go to either end.
Drag along the timeline to scrub. Red's reactions are above it, and Blue's below.
A diamond on it is an event, and a square is work on a task. Comma and full stop go to them.
Over it, once the battle is over, are the chances, with a die where luck moved them.
G opens the debrief, whose keys go to the turning point and to each mistake.
I shows the mission as it stood at this step.
Enter starts a new game from the position on show.
M marks one end of a stretch, to export as a scripted test.
Tab selects a unit, and the overlays and zoom are as in a battle."""
_VIEWS_HELP = "\n1 to 4 show the truth, or what Red, Blue or both knew, once the battle is over."


class ReplayScreen(Screen):
    def __init__(
        self,
        app: App,
        match: Match,
        play: Callable[[Match], None],
        viewpoint: Viewpoint | None = None,
        chances: Chances | None = None,
    ) -> None:
        """A game that is under way opens where it stands, and a finished one at turn 1."""
        super().__init__(app)
        self.session = session = ReplaySession(match, viewpoint)
        self.table = TableView(session)
        accompany(session.playback, lambda: app.preferences.volume)
        self._play = play
        self._top_bar = top_bar.TopBar(app, session)
        self._timeline = timeline.Timeline(session)
        self._side = side_panel.SidePanel(lambda rule: app.push(ManualScreen(app, rule)))
        self._speed = app.preferences.speed or 1.0
        self._mark: int | None = None
        self.review = (
            None if session.replay.seen.question else Review(match, session.whole_replay, chances)
        )
        """A game that is under way has none, because it would be a hint."""
        self._mistake: Mistake | None = None
        self._asked: Question | None = None
        """The question at that mistake."""
        self._notice = match.notice
        session.go_to(session.replay.last if session.replay.seen.question else session.first_turn)

    def update(self, seconds: float) -> bool:
        session = self.session
        if self._notice:
            self.app.push(Message(self.app, "About this save", self._notice))
            self._notice = ""
        is_busy = session.update(seconds, self._speed)
        return self.table.update(seconds) or is_busy

    def handle(self, event: pygame.Event) -> None:
        self.table.handle(event, self.app.mouse, self.app.gui)

    def close(self) -> None:
        if self.review:
            self.review.abandon()

    def open_debrief(self) -> None:
        if self.review:
            self.app.push(DebriefDialog(self.app, self.review, self._show_mistake, self._pick))

    def open_export(self) -> None:
        self.app.push(ExportDialog(self.app, self.session, self._stretch, self.review))

    def names(self) -> Iterable[str]:
        return self.session.names()

    @property
    def sides(self) -> SideNames:
        return self.session.match.sides

    def draw(self, gui: Gui) -> None:
        session, table, whole, top = self.session, self.table, gui.area, top_bar.HEIGHT
        area = FRect(0, top, whole.width - side_panel.width_in(whole), whole.height - top)
        height = _BAR + _GRAPH * bool(self.review and self.review.has_graph)
        bar = FRect(area.left + 10, area.bottom - height - 10, area.width - 20, height)
        side = FRect(area.right, top, whole.width - area.width, area.height)
        views = FRect(area.topleft, (area.width, viewpoint_bar.HEIGHT * session.has_viewpoints))
        area = FRect(views.bottomleft, (area.width, area.height - views.height))
        table.set_viewport(FRect(area.left + 4, area.top, area.width - 8, bar.top - area.top))

        table.bind_keys(gui)
        self._bind_keys(gui)
        mission = mission_button(self._open_mission)
        past, names = session.told, self.app.preferences.names
        table.draw(gui, area, past, None, self._side.marked, names, [mission], self._draw_mistake)
        if session.has_viewpoints:
            viewpoint_bar.draw_viewpoint_bar(gui, views, session, self._look_from)
        if mistake := self.mistake:
            side.top = draw_mistake_card(gui, side, mistake)
            side.height = whole.height - side.top
        strip, has_gauges = FRect(0, 0, whole.width, top), not session.is_partial
        self._top_bar.draw(gui, strip, self._top_buttons(), "Replay", has_gauges)
        self._side.draw(gui, side, session, table)
        self._draw_bar(gui, bar)
        if session.playback.notices:
            gui.bind(session.playback.notices.dismiss, "escape")
        if table.overlays.instrument:  # It takes back the arrows and Enter.
            table.bind_keys(gui)
            gui.bind(table.overlays.drop_instrument, "escape")

    @property
    def mistake(self) -> Mistake | None:
        """The one that was chosen from the debrief, while its decision is on show."""
        mistake, session = self._mistake, self.session
        is_on_show = mistake and mistake.stop == session.index and not session.playback
        return mistake if is_on_show else None

    def _draw_mistake(self, scene: Scene) -> None:
        if (mistake := self.mistake) and self._asked:
            draw_mistake(scene, self._asked, mistake)

    @property
    def _stretch(self) -> tuple[int, int]:
        """From the mark to the stop on show or, with no mark, the step that led to it."""
        mark, here = self._mark, self.session.index
        if mark is None or mark == here:
            return max(here - 1, 0), min(max(here, 1), self.session.replay.last)
        return min(mark, here), max(mark, here)

    def _draw_bar(self, gui: Gui, bar: FRect) -> None:
        session, inner = self.session, bar.inflate(-2 * PAD, 0)
        gui.panel("replay bar", bar, theme.faded(theme.PANEL, 0.95), 10)
        count, y = f"Step {session.index} of {session.replay.last}", bar.top + 18
        if (review := self.review) and review.has_graph:
            graph = FRect(inner.left + timeline.INSET, bar.top + 32, 0, _GRAPH - 2)
            graph.width = inner.width - 2 * timeline.INSET
            is_told = session.viewpoint is Viewpoint.TRUTH or self.mistake  # Not one side's (F9).
            if not is_told:
                words = "The chances are shown with the truth (1)."
                gui.text(words, graph.center, SMALL, theme.DIM, align=0.5)
            else:
                review.draw_graph(gui, graph, self._pick, session.index)
            if is_told and (chances := review.chances):
                chance = percent(chances.of(review.side, session.index))
                count = f"{review.side.label} {chance} · {count}"
        width = gui.text(count, (inner.right, y), SMALL, theme.DIM, align=1)
        words, side = (_TRY, None) if self.mistake else session.caption
        colour = theme.side_colour(side) if side else theme.TEXT
        gui.text(words, (inner.left, y), colour=colour, bold=True, room=inner.width - width - 20)
        track = FRect(inner.left, bar.bottom - _BAR + 30, inner.width, timeline.HEIGHT)
        self._timeline.draw(gui, track, () if self._mark is None else (self._mark, session.index))

        def place(actions: Sequence[UiAction], align: int) -> None:
            widths = [_BUTTON if each.icon else button_width(gui, each) for each in actions]
            left = inner.left + align * (inner.width + GAP - sum(widths) - GAP * len(widths))
            for action, width in zip(actions, widths, strict=True):
                button(gui, FRect(left, bar.bottom - _BUTTON - 9, width, _BUTTON), action)
                left += width + GAP

        place(self._transport(), 0)
        place(self._other_actions(), 1)

    def _transport(self) -> list[UiAction]:
        session = self.session

        def reaction(label: str, key: str, way: int) -> UiAction:
            stop = self._beside([at for at, _ in self._timeline.reactions], way)
            refusal = f"There is no {'later' if way > 0 else 'earlier'} reaction." * (stop is None)
            act = partial(self._watch, stop or 0)
            return UiAction(label.lower(), label, act, key, refusal=refusal)

        playing = "pause" if session.is_playing else "play"
        speed = partial(self._change_speed, 1, wraps=True)
        to_start, to_end = (partial(session.pause_at, at) for at in (0, session.replay.last))
        return [
            icon_action("first", to_start, "ctrl+home", "To the start (Ctrl+Home)"),
            icon_action("left", session.step_back, "left", "Step back (Left)"),
            icon_action(playing, session.play_or_pause, "space", f"{playing.title()} (Space)"),
            icon_action("right", session.step_forward, "right", "Step on (Right)"),
            icon_action("last", to_end, "ctrl+end", "To the end (Ctrl+End)"),
            UiAction("speed", f"{self._speed:g}×", speed, tip=Tip("Speed (Up and Down)")),
            reaction("Previous", "b", -1),
            reaction("Next reaction", "n", 1),
        ]

    def _other_actions(self) -> list[UiAction]:
        session, progress = self.session, self.review.progress if self.review else None
        label = "Debrief" if progress is None else f"Debrief {progress:.0%}"
        is_under_way = session.replay.seen.question
        unfinished = "The debrief comes when the battle is over." if is_under_way else ""
        over = "" if session.seen.question else "The battle is over here. Step back to play on."
        if session.replay.stops[session.index].is_partial:
            over = f"Here {PARTIAL}, which is too little to play on from."
        about = Tip("Play on from here", ("A new game with fresh dice. This one is not changed.",))
        return [
            UiAction("debrief", label, self.open_debrief, "g", refusal=unfinished),
            UiAction("export", "Export", self.open_export, "e"),
            UiAction("play on", "Play on from here", self._play_on, "return", "", over, about),
        ]

    def _top_buttons(self) -> list[UiAction]:
        keys = _HELP + _VIEWS_HELP * self.session.has_viewpoints
        return [
            icon_action("help", self.app.opener(Message, "The replay", keys), "f1", "Keys (F1)"),
            UiAction("close", "", self.app.pop, "escape", tip=Tip("Close (Esc)"), icon="cross"),
        ]

    def _bind_keys(self, gui: Gui) -> None:
        for key, way, end in (("left", -1, 0), ("right", 1, self.session.replay.last)):
            stop = self._beside([*self._timeline.turns.values()], way)
            gui.bind(partial(self.session.pause_at, end if stop is None else stop), f"shift+{key}")
        gui.bind(partial(self._change_speed, 1), "up")
        gui.bind(partial(self._change_speed, -1), "down")
        gui.bind(self._toggle_mark, "m")
        gui.bind(self._open_mission, OTHER_MISSION_KEY)
        for key, way in ((",", -1), (".", 1)):
            if (stop := self._beside([at for at, _ in self._timeline.story], way)) is not None:
                gui.bind(partial(self._watch, stop), key)

    def _open_mission(self) -> None:
        self.app.push(MissionDialog(self.app, mission_view(self.session)))

    def _look_from(self, viewpoint: Viewpoint) -> None:
        self.session.look_from(viewpoint)
        self._timeline = timeline.Timeline(self.session)
        self._mark = None if self.session.replay.seen.question else self._mark

    def _beside(self, stops: Sequence[int], way: int) -> int | None:
        """The nearest of some stops that is after, or before, the one on show."""
        return next((at for at in stops[::way] if (at - self.session.index) * way > 0), None)

    def _watch(self, stop: int) -> None:
        self.session.is_playing = False
        self.session.show_step(stop)

    def _change_speed(self, way: int, wraps: bool = False) -> None:
        further = [each for each in _SPEEDS[::way] if (each - self._speed) * way > 0]
        self._speed = further[0] if further else _SPEEDS[0] if wraps else self._speed

    def _toggle_mark(self) -> None:
        self._mark = self.session.index if self._mark is None else None
        if self._mark is not None:
            self.app.notify("Marked. Go to the other end of the stretch, then export it.")

    def _pick(self, stop: int) -> None:
        """Go to a point of the graph, and show the mistake there, if there is one."""
        mistakes = self.review.mistakes if self.review else None
        if mistake := next((each for each in mistakes or () if each.stop == stop), None):
            self._show_mistake(mistake)
        else:
            self.session.pause_at(stop)

    def _show_mistake(self, mistake: Mistake) -> None:
        self._mistake, self.session.selected = mistake, ""
        if self.session.has_viewpoints:  # It was judged on what its player knew.
            self._look_from(Viewpoint.of(mistake.side))
        position = self.session.whole_replay.position_at(mistake.stop)
        self._asked = position.question if position else None
        self.session.pause_at(mistake.stop)
        self.table.camera.fit()

    def _play_on(self) -> None:
        session = self.session
        self._play(session.match.branch(session.whole_replay, session.index))
