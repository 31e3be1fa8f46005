"""Two people who play a recorded game in hotseat, one question at a time, and count their inputs.

A key, a click and a drag are one input each, with or without Shift or Ctrl. Pointing is free.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import dist
from typing import NamedTuple

import pygame

from game.engine.answers import Answer, Move, Pass, Pick, Place, React, Smoke
from game.engine.controller import Game
from game.engine.questions import Pause
from game.engine.sides import Side
from game.geometry.plane import Point, centroid, length, point_at
from game.rules.plotting import Plot
from game.ui.battle.mission_dialog import MissionDialog
from game.ui.battle.tools.tool import button_name
from game.ui.board.ribbons import lead_path
from tests.benchmarks.pace_recording import RecordedGame
from tests.ui.window_driver import WindowDriver

NEAR = 0.5
"""Inches within which what the window offers is taken as it is."""


class Pace(NamedTuple):
    inputs: float
    changes: float
    """Of the player who gives the input."""


class StepByStep(WindowDriver):
    """It answers each question as it comes, with the fewest inputs that the question takes."""

    waits_to_draw = False

    def __init__(self, recording: Game) -> None:
        super().__init__(RecordedGame.following(recording), waits_to_draw=self.waits_to_draw)
        self.inputs = self.changes = 0
        self.player: Side | None = None
        """Whose the next input is."""
        self._last_player: Side | None = None
        self._is_counting = True

    def play(self) -> Pace:
        session = self.battle.session
        while self.game.question:
            before = self.game.played, self.inputs
            self.wait()
            if isinstance(self.screen, MissionDialog):
                self.press("return")
            elif side := session.curtain.waits_for:
                self.player = side
                self.press(side[0])
            elif session.next_player:
                self.press("return")
            elif isinstance(session.question, Pause):
                self.wait()
                self.press("space")
            elif question := session.question:
                self.wait()
                self.player = question.side
                self.give(self.game.recorded[self.game.played])
                assert self.game.played > before[0], (question.prompt, self.app.notice)
            else:
                self.look_on()
        self.app.quit()
        return Pace(self.inputs, self.changes)

    def look_on(self) -> None:
        """Nobody is being asked."""
        assert self.screen is self.battle, self.screen

    def give(self, answer: Answer) -> None:
        match answer:
            case Place():
                self._deploy(answer)
            case Pick():
                self._choose(answer)
            case Move() if any(map(length, answer.paths)):
                self.go_to(centroid([path[-1] for path in answer.paths]))
            case Smoke():
                self.go_to(answer.at)
            case Plot():
                self.plot(answer)
            case React():
                self._react(answer)
            case Move() | Pass():
                self.press("space")

    def count(self) -> None:
        if self._is_counting:
            self.inputs += 1
            self.changes += self._last_player not in (None, self.player)
            self._last_player = self.player

    @contextmanager
    def one_input(self) -> Iterator[None]:
        """What a person does at the first try, having pointed and seen what would come of it."""
        self.count()
        was_counting, self._is_counting = self._is_counting, False
        yield
        self._is_counting = was_counting

    def send(self, kind: int, **fields: object) -> None:
        if kind in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL):
            self.count()
        super().send(kind, **fields)

    def click_pixel(self, pixel: Point, held: str = "") -> None:
        self.count()
        super().click_pixel(pixel, held)

    def use(self, name: str) -> None:
        """A button's key works even if the button is on another page of the prompt bar."""
        actions = (*self.tool.actions(), *self.tool.weapons()[1])
        if key := next((each.key for each in actions if each.name == name), ""):
            self.press(key)
        else:
            self.click(name)

    def offers(self, name: str) -> bool:
        return any(each.name == name for each in self.tool.actions())

    def pick_out(self, unit: str) -> None:
        """One click, on the unit or on its button."""
        with self.one_input():
            self.select(unit)

    def go_to(self, point: Point) -> None:
        played = self.game.played
        with self.one_input():
            self.click_table(point)
            if self.game.played == played:  # That very point is refused, and one beside it is not.
                self.press("space")
            if self.game.played == played:
                self.battle.session.answer(self.game.recorded[played])

    def plot(self, plot: Plot) -> None:
        draft, played = self.tool.draft, self.game.played
        if dist(draft.end, plot.end) > NEAR:
            with self.one_input():
                self.drag(self.pixel(self.tool.question.drift), self.pixel(plot.end))
                draft.steer(plot.end)  # The last of a pixel may decide whether it is legal.
        for target in dict.fromkeys(attack.target for attack in plot.attacks):
            self.click_table(self.game.state.unit(target).centre)
        with self.one_input():
            self.press("return")
            if self.game.played == played:
                self.battle.session.answer(plot)

    def _deploy(self, place: Place) -> None:
        if self.battle.session.selected != place.unit:
            self.pick_out(place.unit)
        played = self.game.played
        with self.one_input():
            self.click_table(centroid(place.positions))
            if self.game.played == played:
                self.battle.session.answer(place)

    def _choose(self, pick: Pick) -> None:
        if pick.unit and self.tool.ready() and self.battle.session.selected != pick.unit:
            self.pick_out(pick.unit)
        self._arm(pick)
        if pick.target and self._is_only_way_at_target(pick):
            with self.one_input():  # A click on the target.
                self.use(button_name(pick))
        else:
            self.use(button_name(pick))

    def _is_only_way_at_target(self, pick: Pick) -> bool:
        picks = (each.pick for each in self.tool.question.options)
        return sum((each.unit, each.target) == (pick.unit, pick.target) for each in picks) == 1

    def _react(self, react: React) -> None:
        if not self.offers(button_name(react)):
            self.pick_out(react.unit)
        if paths := self.tool.question.paths:
            lead = lead_path(paths)
            if abs(self.tool.at - react.at) * length(lead) > NEAR:
                self.drag_on_table(point_at(lead, self.tool.at), point_at(lead, react.at))
        self._arm(react)
        self.use(button_name(react))

    def _arm(self, shot: Pick | React) -> None:
        """Changing a shot's weapons takes at least one toggle."""
        if shot.weapons:
            self.count()
