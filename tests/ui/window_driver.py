"""Drives the window as a player would, with only the mouse and the keys."""

import re
from random import Random

import pygame

from game.bots.ladder import BOTS
from game.engine.answers import Pass, Smoke
from game.engine.questions import Choice, Pause, Window
from game.engine.sides import BySide
from game.engine.table_questions import Deployment, Movement
from game.geometry.plane import centroid
from game.match.match import Match
from game.rules.plotting import Plotting
from game.ui.battle.battle_session import HANDOVER
from game.ui.battle.mission_dialog import MissionDialog
from game.ui.battle.screen import BattleScreen
from game.ui.launch import new_app
from game.ui.preferences import Preferences
from game.ui.toolkit.background import PLAN_WORKER, wait_for_workers

_HELD = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}


class WindowDriver:
    def __init__(self, game=None, red="human", blue="human", size=(1280, 720), **preferences):
        pygame.display.init()
        pygame.font.init()
        match = Match(game, BySide(red, blue)) if game else None
        surface = pygame.Surface(size, depth=32)
        surface.set_clip((0, 0, 1, 1))  # All is laid out and drawn, but few pixels are touched.
        usual = {"speed": 0, "waits_to_draw": False}
        self.app = new_app(surface, Preferences(**usual | preferences), match)

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def battle(self):
        return next(each for each in self.app.screens if isinstance(each, BattleScreen))

    @property
    def game(self):
        return self.battle.session.match.game

    @property
    def tool(self):
        return self.battle.table.tool

    def send(self, kind, **fields):
        self.app.step([pygame.Event(kind, fields)], 0)

    def wait(self, seconds=HANDOVER + 0.01):
        self.app.step([], seconds)

    def settle(self):
        """Wait for what is being worked out in the background, and show it."""
        wait_for_workers()
        self.wait(0)

    def is_idle_after(self, seconds):
        """Whether a battle asks for no more frames, once its autosave has been written."""
        self.battle.session.runner.run()
        return not self.app.step([], seconds)

    def press(self, keys):
        *held, name = re.split(r"\+(?=.)", keys)
        mod = sum(_HELD[each] for each in held)
        self.send(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod)

    def type(self, text):
        for letter in text:
            self.send(pygame.KEYDOWN, key=ord(letter.lower()), mod=0)
            self.send(pygame.TEXTINPUT, text=letter)

    def pixel(self, inches):
        """Where a point of the table is in the window."""
        x, y = self.battle.table.camera.to_screen(inches)
        return round(x * self.app.scale), round(y * self.app.scale)

    def hover(self, pixel):
        PLAN_WORKER.submit(lambda: None).result()  # Or a busy machine would show no plan yet.
        self.send(pygame.MOUSEMOTION, pos=pixel)

    def click_pixel(self, pixel, held=""):
        pygame.key.set_mods(_HELD.get(held, 0))
        kinds = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        self.app.step([pygame.Event(kind, pos=pixel, button=1) for kind in kinds], 0)
        pygame.key.set_mods(0)

    def click_table(self, inches, held=""):
        self.click_pixel(self.pixel(inches), held)

    def drag(self, start, end, button=1):
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self.hover(end)
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def drag_on_table(self, start, end):
        self.hover(self.pixel(start))
        self.drag(self.pixel(start), self.pixel(end))

    def scroll(self, notches, held=""):
        pygame.key.set_mods(_HELD.get(held, 0))
        self.send(pygame.MOUSEWHEEL, x=0, y=notches)
        pygame.key.set_mods(0)

    def click(self, name):
        """Click a control, turning the prompt bar's pages until it is on show."""
        for _ in range(10):
            control = self.app.gui.named(name)
            if control and control.rect:
                self.click_pixel([round(value * self.app.scale) for value in control.rect.center])
                return
            self.press("m")
        raise AssertionError(f"no {name!r} among {[each.name for each in self.app.gui.controls]}")

    def select(self, unit):
        for _ in self.game.state.units:
            if self.battle.session.selected != unit:
                self.press("tab")

    def take_the_screen(self):
        """Hand over and lift the curtain, until the player who is asked has the screen."""
        session = self.battle.session
        for _ in range(50):
            self.wait()
            if isinstance(self.screen, MissionDialog):
                self.press("return")
            elif side := session.curtain.waits_for:
                self.press(side[0])
            elif session.next_player:
                self.press("return")
            elif session.playback:
                self.press("escape")
            elif not session.is_showing:
                self.wait()
                return
        raise AssertionError("nobody came to have the screen")

    def carry_out(self, answer):
        """Give an answer, or the nearest to it that the mouse and keys can give."""
        question = self.game.question
        if isinstance(question, Deployment):
            self.select(answer.unit)
            self.click_table(centroid(answer.positions))
            if self.game.question is question:
                self.press("space")
        elif isinstance(question, Movement):
            self.click_table(centroid([path[-1] for path in answer.paths]))
            if self.game.question is question and "AN13" in self.app.notice:
                self.press("space")  # A click is too coarse to stay put, or to skirt the shelter.
        elif isinstance(question, Plotting):
            self.drag(self.pixel(question.drift), self.pixel(answer.end))
            for target in {attack.target for attack in answer.attacks}:
                self.click_table(self.game.state.unit(target).centre)
            self.press("return")
        elif isinstance(question, Choice):
            if answer.unit:
                self.click_table(self.game.state.unit(answer.unit).models[0].at)
                self.select(answer.unit)
            self.click(" ".join(filter(None, ("pick", answer.action, answer.target, answer.task))))
        elif isinstance(answer, Smoke):
            self.click_table(answer.at)
            if self.game.question is question:
                self.press("space")
        elif isinstance(answer, Pass):
            self.press("space")
        else:
            assert isinstance(question, Window)
            self.select(answer.unit)
            self.click(
                " ".join(filter(None, ("react", answer.reaction, answer.unit, answer.target)))
            )

    def play_to_the_end(self):
        """Decide as a veteran would, and make each decision through the window."""
        random = Random(1)
        for _ in range(5000):
            while isinstance(self.screen, MissionDialog):
                self.press("return")
            if self.screen is not self.battle:
                return
            self.wait()
            if self.battle.session.curtain.is_in_use and self.game.question:
                self.take_the_screen()
            if question := self.battle.session.question:
                self.wait()
                if isinstance(question, Pause):
                    self.press("space")
                    continue
                seen, made = self.game.observe(question.side), len(self.game.history)
                self.carry_out(BOTS["veteran"].choose(seen, random).answer)
                assert len(self.game.history) > made, (question.prompt, self.app.notice)
        raise AssertionError("the game did not end")
