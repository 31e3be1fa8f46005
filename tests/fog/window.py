"""What a player sees and hears in the window, while a stretch of a twin game is played again."""

from hashlib import sha256
from unittest.mock import patch

import pygame

from game.bots.candidate import Candidate
from game.engine.answers import React
from game.engine.controller import Game
from game.engine.questions import Pause
from game.engine.sides import BySide
from game.match.runner import MatchRunner
from game.match.seating import Asking, SideOrders, StandingOrder
from game.match.seats import Seat
from game.ui import sound
from game.ui.battle.battle_session import HOLD
from game.ui.board.overlays import Overlay
from game.ui.toolkit.background import wait_for_workers
from tests.ui.window_driver import WindowDriver

_FRAME, _INSTANT = 0.45, 1e-9  # Seconds.
_MOST_FRAMES = 400


class UnscriptedError(Exception):
    """A standing order gave another answer than the twin game had."""


class _Replayed(Game):
    """Its dice are those of a `script`, which is the history that it is to have."""

    script = ()

    @property
    def next_answer(self):
        return self.script[len(self.history)].answer

    def roll_once(self):
        return self._apply(self.next_answer)

    def answer(self, answer, reason="", pauses_for=None):
        if len(self.history) >= len(self.script) or answer != self.next_answer:
            raise UnscriptedError
        return super().answer(answer, reason, pauses_for)


class _ScriptedSeat(Seat):
    def __init__(self, game):
        self._game = game

    def answer(self, seen, timeout):
        return Candidate(self._game.next_answer, 0, "it is in the script")


class Recording(WindowDriver):
    """A side plays at the window, against a bot or a person. `seen` lists every frame and sound."""

    def __init__(self, game, side, is_hotseat):
        replayed = game.copy()
        replayed.__class__, replayed.rolls_dice = _Replayed, True
        self.side, self.seen = side, []
        players = BySide("human", "human").having(side.other, "human" if is_hotseat else "random")
        # The orders that it opens with would answer for the side before it has been given its own.
        with patch.object(MatchRunner, "_follow_standing_orders", lambda _: []):
            super().__init__(replayed, players.red, players.blue, speed=1, waits_to_draw=True)
        self.app.surface.set_clip(None)
        self.session = self.battle.session
        self._give_orders(is_hotseat)
        if self.session.curtain.is_down:
            self.session.curtain.lower(side)
            self._lift()
            self.session.playback.skip()

    def _give_orders(self, is_hotseat):
        """The side is asked everything, and its enemy holds fire."""
        match, runner, side = self.session.match, self.session.runner, self.side
        runner._autosaves = runner._autosave.is_due = False
        if not is_hotseat:
            runner._seats[side.other] = _ScriptedSeat(self.game)
        orders = {side: StandingOrder.ALWAYS_ASK, side.other: StandingOrder.HOLD_FIRE}
        for unit in self.game.state.units:
            match.seating = match.seating.with_standing_order([unit.id], orders[unit.side])
        match.seating = match.seating.with_side_orders(side, SideOrders(routine=Asking.ALWAYS))

    def shoot(self, label):
        for _ in range(2):  # A frame may only begin what is worked out in the background.
            wait_for_workers()
            self.app.draw()
        digest = sha256(self.app.surface.get_buffer().raw).hexdigest()[:12]
        self.seen.append((label, digest))

    def look_round(self, places):
        """Point where the secret units stand in either game, select units and turn overlays on."""
        self.wait()
        self.shoot("at rest")
        for key in (Overlay.SIGHT, Overlay.ENEMY_SIGHT, Overlay.RANGES):
            self.press(key.value[0])
        self.press("tab")
        for at in places[:: max(len(places) // 2, 1)]:
            self.hover(self.pixel(at))
            self.wait(1)
            self.shoot("pointing, with overlays")
        self.press("q")
        self.shoot("the enemy's list")
        self.press("escape" if self.screen is not self.battle else "q")
        for key in (Overlay.SIGHT, Overlay.ENEMY_SIGHT, Overlay.RANGES):
            self.press(key.value[0])

    def play(self, script):
        """Up to the side's next question, with the camera close enough to have to follow.

        A bot takes longer over some unseen activations than others, so once it has the move only
        the sounds and the last frame count. In hotseat, what the enemy's player sees does not.
        """
        game, session = self.game, self.session
        game.script = script
        self.scroll(3)
        self.wait()
        with patch.object(sound, "play", lambda recipe, _: self._hear(recipe)):
            session.answer(game.next_answer)
            self._film()
            for _ in range(_MOST_FRAMES):
                asked = session.question
                if asked and asked.side is self.side and not isinstance(asked, Pause):
                    break
                self._go_on()
        assert [each.answer for each in game.history] == [each.answer for each in script]
        self.wait(1)
        self.shoot("asked again")

    def _go_on(self):
        session = self.session
        if session.next_player:
            self.wait()
            self.press("return")
            self.hover((1, 1))  # A real window parks the pointer, and tells of it as a motion.
            self.wait(1)
            self.shoot("the curtain")
            self._lift()
            self._film()
        elif isinstance(session.question, Pause):
            self.wait()
            if self._is_watching:
                self.shoot("before the draw")
            session.play_on()
            self._film()
        elif session.question:
            self._leave_things_open()
            session.answer(self.game.next_answer)
        elif self._is_watching:
            self.wait(_FRAME)
        else:
            session.playback.skip()
            self.wait(1)

    def _leave_things_open(self):
        """The enemy's player selects and points at a unit that the side does not know."""
        self.wait()
        unknown = {
            each.id for each in self.game.observe(self.side).state.unknown_enemies(self.side)
        }
        for unit in [each for each in self.game.state.on_table() if each.id in unknown][:1]:
            self.session.selected = unit.id
            self.hover(self.pixel(unit.centre))
            self.scroll(1)
            self.press(Overlay.SIGHT.value[0])
            self.wait(1)

    def _lift(self):
        self.wait()
        self.press(self.session.curtain.waits_for[0])

    def _film(self):
        """Each event from its start, so that no time is carried over from the one before."""
        playback = self.session.playback
        while self._is_watching and self.session.is_showing:
            left = playback.cue.timing.hold - playback.cue.age if playback else HOLD
            if left:
                self.shoot("playback")
            self.wait(min(left + _INSTANT * bool(left), _FRAME))

    def _hear(self, recipe):
        if self._is_watching:
            self.seen.append(("sound", recipe))

    @property
    def _is_watching(self):
        return self.session.match.audience in (self.side, None)


def recorded(before, after, side, places, is_hotseat):
    """`before` and `after` are one twin at two of the side's questions in a row."""
    answers = (each for each in after.history[len(before.history) :] if each.side is not side)
    if is_hotseat and any(isinstance(each.answer, React) for each in answers):
        raise UnscriptedError
    window = Recording(before, side, is_hotseat)
    try:
        window.look_round(places)
        window.play(after.history)
    finally:
        window.app.quit()
        pygame.event.clear()
    return window.seen
