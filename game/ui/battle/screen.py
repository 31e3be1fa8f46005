"""The battle: the table, and the panels round it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.engine.position import Position
from game.engine.questions import Window
from game.engine.sides import Side
from game.formats.side_names import SideNames
from game.match.match import Match
from game.match.runner import Alert
from game.match.seating import StandingOrder
from game.scenarios.profile_pictures import picture_notes, profiles_in
from game.ui import loading
from game.ui.app import App, Screen
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.briefings import Briefings, mission_view
from game.ui.battle.curtain import draw_curtain
from game.ui.battle.fog_buttons import fog_buttons, handover_buttons, share_button, view_buttons
from game.ui.battle.game_menu import GameMenu
from game.ui.battle.help import HelpDialog
from game.ui.battle.mission_dialog import (
    MISSION_KEY,
    OTHER_MISSION_KEY,
    MissionDialog,
    mission_button,
)
from game.ui.battle.panels import pass_bar, prompt_bar, side_panel, top_bar
from game.ui.battle.panels.stack import reaction_listing
from game.ui.battle.table_view import TableView
from game.ui.battle.taking_back import undo_button
from game.ui.battle.tools import tool_for
from game.ui.battle.tools.planned_orders import call_off_button
from game.ui.battle.tools.tool import Tool, range_ring
from game.ui.board.scene import Scene
from game.ui.board.shapes import ring_area
from game.ui.manual.screen import ManualScreen
from game.ui.menu.settings import SettingsDialog
from game.ui.result.battle_result import BattleResult
from game.ui.sound import accompany
from game.ui.toolkit import theme, window
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.dialogs import ButtonMenu, Message
from game.ui.toolkit.widgets import UiAction, icon_action

_FRAME = 4


class BattleScreen(Screen):
    headroom = 0
    """Kept clear above the table, for what a subclass draws there."""
    indent = 0
    """Kept clear to the left of it, likewise."""
    is_temporary = False
    mission_key = MISSION_KEY
    hint_tip = Tip("Hint (H)", ("What the elite opponent would do here, and why.",))

    def __init__(self, app: App, match: Match, session: BattleSession | None = None) -> None:
        super().__init__(app)
        self.session = session or BattleSession(match, self.is_temporary)
        if match.notice:
            self.session.runner.alerts.append(Alert("About this battle", match.notice))
        self.table = TableView(self.session)
        self._tables: dict[Side, TableView] = {}
        """Behind the curtain, each player's own camera, overlays and ruler."""
        accompany(self.session.playback, lambda: app.preferences.volume)
        self.area = FRect()
        """Where the table was last drawn, the prompt bar included."""
        self._prompt = prompt_bar.PromptBar(self._open_rule)
        self._side = side_panel.SidePanel(self._open_rule)
        self._top_bar = top_bar.TopBar(app, self.session)
        self._menu = GameMenu(self, self.session, self._play)
        self._pass_bar = pass_bar.PassBar(app, self.session)
        self._briefings = Briefings(self.session)
        self._asked: Position | None = None
        self._is_umpiring = False
        self._reaction_listing: dict[str, list[str]] = {}
        self._has_shown_result = self.session.is_over
        self._picture_notes = {*picture_notes(profiles_in(self.session.state.units))}
        """Those that the player has been given, at first in the match's notice."""

    @property
    def unsaved(self) -> str:
        return "This game could not be saved automatically." * self.session.runner.has_unsaved_play

    def update(self, seconds: float) -> bool:
        session = self.session
        if briefing := self._briefings.take_due():
            self.app.push(MissionDialog(self.app, briefing))
            return False
        session.runner.waits_to_draw = self.app.preferences.waits_to_draw
        is_busy = session.update(seconds, self.app.preferences.speed)
        if not session.curtain.is_down and (notice := session.take_order_notice()):
            self.app.notify(notice)
        if session.runner.alerts:
            self.app.push(Message(self.app, *session.runner.alerts.pop(0)))
        elif session.is_over and not (self._has_shown_result or session.playback.notices):
            self._open_result()
        self._has_shown_result &= session.is_over
        return self.table.update(seconds) or is_busy

    def handle(self, event: pygame.Event) -> None:
        if not self.session.curtain.is_down:
            self.table.handle(event, self.app.mouse, self.app.gui)

    def close(self) -> None:
        self.session.runner.close()

    def names(self) -> Iterable[str]:
        return self.session.names()

    @property
    def sides(self) -> SideNames:
        return self.session.match.sides

    def draw(self, gui: Gui) -> None:
        self._follow_question()
        if not self.session.is_temporary:
            gui.bind(self._menu.save, "ctrl+s")
        if side := self.session.curtain.waits_for:
            draw_curtain(gui, side, self._lift, self._menu_button(), share_button(self.session))
        else:
            self._draw_battle(gui)

    def _draw_battle(self, gui: Gui) -> None:
        session, table, whole = self.session, self.table, gui.area
        top = FRect(whole.topleft, (whole.width, top_bar.HEIGHT))
        side = FRect(0, top.bottom, side_panel.width_in(whole), whole.height - top.height)
        side.right = whole.right
        self.area = area = FRect(top.bottomleft, (whole.width - side.width, side.height))
        bar = FRect(area.left + 10, 0, area.width - 20, prompt_bar.HEIGHT)
        bar.bottom = area.bottom - 10
        view = FRect(area.left + self.indent, area.top, area.width - self.indent, area.height)
        ceiling = view.top + self.headroom
        table.set_viewport(FRect(view.left + 4, ceiling, view.width - 8, bar.top - ceiling))
        hovered = self._prompt.hovered
        marked = (hovered.unit,) if hovered else self._side.marked

        table.bind_keys(gui)
        gui.bind(self._back, "escape")
        gui.bind(session.call_off_orders, "delete")
        gui.bind(self._open_mission, OTHER_MISSION_KEY)
        past, buttons = session.told, self.table_buttons()
        table.draw(gui, view, past, hovered, marked, self.shows_names(), buttons, self.annotate)
        self._top_bar.draw(gui, top, self._top_buttons())
        self._side.draw(gui, side, session, table, self._reaction_listing)
        self._prompt.draw(gui, bar, session, table.tool, self.idle_buttons())
        self._pass_bar.draw(gui, bar, table.tool)
        if table.tool:
            pygame.draw.rect(gui.surface, table.tool.colour, gui.pixels(whole), gui.px(_FRAME))

    def annotate(self, scene: Scene) -> None:
        """Marks go on the table here, before the labels, which then keep clear."""
        self._pass_bar.mark_table(scene)
        unit, seating = self.table.selected, self.session.match.seating
        is_own = unit and unit.side is self.session.viewer and not self.session.playback
        if unit and is_own and seating.standing_order(unit.id) is StandingOrder.WITHIN:
            ring = range_ring(scene.state, unit, "Reacts within", seating.range_of(unit.id))
            scene.paint([ring_area(ring, theme.GOLD)])
            scene.name_ring(ring, theme.GOLD)

    def shows_names(self) -> bool:
        return self.app.preferences.names

    def set_tool(self, tool: Tool | None) -> None:
        self.table.set_tool(tool)

    def table_buttons(self) -> list[UiAction]:
        """Those that go under the overlays' buttons."""
        session, tip = self.session, self.hint_tip
        act, is_on = partial(session.hint.toggle, session.private), session.hint.is_asked_for
        no = "" if session.is_deciding else "Ask again when the decision is yours."
        hint = UiAction("hint", "", act, "h", refusal=no, tip=tip, icon="hint", is_main=is_on)
        mission = mission_button(self._open_mission, self.mission_key)
        if not session.match.seating.coach:
            hint = replace(hint, refusal="The coach is off. Players, in the menu, switches it on.")
        return [hint, mission, *fog_buttons(self.app, session, self.table.show_unit)]

    def idle_buttons(self) -> list[UiAction]:
        """For the prompt bar, while no human is being asked."""
        session = self.session
        if side := session.next_player:
            return handover_buttons(self.app, session, partial(self._pass_on, side))
        if window := session.paused_window:
            return pass_bar.pause_buttons(session, window)
        if session.playback:
            return [
                UiAction("skip", "Skip", session.playback.skip, "escape"),
                *call_off_button(session),
                *view_buttons(session),
            ]
        if session.is_over:
            return [UiAction("result", "Result", self._open_result, "return")]
        return view_buttons(session)

    def show_result(self) -> None:
        self.app.push(BattleResult(self.app, self.session.match, self._play))

    def menu_actions(self) -> list[UiAction]:
        app, session = self.app, self.session
        kept = "" if session.is_temporary or self.unsaved else "The game is saved automatically"
        return [
            UiAction("resume", "Resume", app.pop, is_main=True),
            *(() if session.is_temporary else self._menu.actions()),
            *self._lending(),
            UiAction("settings", "Settings", app.opener(SettingsDialog)),
            UiAction("leave", "Main menu", partial(app.leave, app.back_to_menu), detail=kept),
        ]

    def _open_result(self) -> None:
        self._has_shown_result = True
        self.show_result()

    def _open_mission(self) -> None:
        self.app.push(MissionDialog(self.app, mission_view(self.session)))

    def _leave(self) -> None:
        self.app.back_to(self)
        self.app.pop()

    @loading.saying("Setting out the battle")
    def _switch_to(self, match: Match) -> None:
        """Play another match on a screen of this kind, in this one's place."""
        self._leave()
        self.app.push(type(self)(self.app, match))

    def _restart(self) -> None:
        self._switch_to(self.session.match.restarted())

    def _lending(self) -> list[UiAction]:
        """A player who is not asked, or has just handed over, may want to change an order."""
        session = self.session
        if not (session.is_behind_curtain and session.viewer and session.seen.question):
            return []
        other = (session.curtain.waits_for or session.viewer).other
        lend = partial(self.app.pop_then, self._hand_over, other)
        label, detail = f"Hand over to {other.label}", "To look, or to give standing orders"
        return [UiAction("lend", label, lend, detail=detail)]

    def _pass_on(self, side: Side) -> None:
        if self.session.takes_input:
            self._hand_over(side)

    def _hand_over(self, side: Side) -> None:
        self.session.hand_over(side)
        self.app.notify("")
        window.park_pointer()  # Where it rests could be where a unit has just hidden.

    def _lift(self) -> None:
        session, side = self.session, self.session.curtain.waits_for
        if side and session.takes_input:
            session.lift_curtain()
            self.table = self._tables[side] = self._tables.get(side) or TableView(session)
            self.table.pointer, self.app.focus = None, ""
            self._prompt = prompt_bar.PromptBar(self._open_rule)
            self._side = side_panel.SidePanel(self._open_rule)
            if not session.is_behind_curtain:
                self.app.notify("Nothing is hidden any more, so the curtain stays up.")

    def _follow_question(self) -> None:
        session, question = self.session, self.session.question
        asked = session.seen.position if question else None
        if asked is not self._asked or session.is_umpiring != self._is_umpiring:
            self._asked, self._is_umpiring = asked, session.is_umpiring
            self._side.log.follow()
            self._tell_of_lost_pictures()
            self._briefings.announce_private_messages(self.mission_key)
            self._reaction_listing = {}
            if isinstance(question, Window):
                self._reaction_listing = reaction_listing(session.state, question)
            self.set_tool(tool_for(session, question) if question else None)

    def _tell_of_lost_pictures(self) -> None:
        """Of any that has gone missing or been broken since the battle was opened (A13)."""
        notes = picture_notes(profiles_in(self.session.state.units))
        if new := [each for each in notes if each not in self._picture_notes]:
            self._picture_notes.update(new)
            self.session.runner.alerts.append(Alert("A picture cannot be shown", "\n".join(new)))

    def _top_buttons(self) -> list[UiAction]:
        session, app, ruleset = self.session, self.app, self.session.seen.ruleset
        no_redo = "" if session.runner.can_redo else "There is nothing to redo."
        tip = Tip("Not saved", (self.unsaved, "Click to save it here or elsewhere."))
        warning = UiAction("unsaved", "!", self._menu.save, tip=tip, is_main=True)
        return [
            *[warning] * session.runner.has_unsaved_play,
            undo_button(app, session),
            icon_action("redo", session.redo, "ctrl+y", "Redo (Ctrl+Y)", no_redo),
            icon_action("help", app.opener(HelpDialog, ruleset, session.state), "f1", "Help (F1)"),
            icon_action("book", partial(self._open_rule, ruleset.name), "f2", "Rules (F2)"),
            self._menu_button(),
        ]

    def _menu_button(self) -> UiAction:
        return icon_action("menu", self._open_menu, "f10", "Menu (F10)")

    def _back(self) -> None:
        """Cancel a message, an instrument, a hint, a waypoint or an order, or open the menu."""
        session, tool, overlays = self.session, self.table.tool, self.table.overlays
        self.table.mouse.let_go()
        if session.playback.notices.dismiss() or overlays.drop_instrument():
            return
        if session.hint.dismiss() or (tool and tool.back()) or session.call_off_orders():
            return
        is_mid_order = tool and tool.question.unit and session.runner.undoer is tool.question.side
        if is_mid_order and not session.undo_refusal and not session.runner.is_practice:
            session.undo()
        else:
            self._open_menu()

    def _play(self, match: Match) -> None:
        @loading.saying("Setting out the battle")
        def play() -> None:
            self.app.back_to_menu()
            self.app.push(BattleScreen(self.app, match))

        self.app.leave(play)

    def _open_rule(self, rule: str) -> None:
        self.app.push(ManualScreen(self.app, rule))

    def _open_menu(self) -> None:
        self.app.push(ButtonMenu(self.app, "Paused", self.menu_actions()))
