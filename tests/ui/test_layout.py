"""Every screen, dialog and prompt, at every size and scale, with names that look like markup."""

import inspect
import sys
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pygame
import pytest

from game.bots.ladder import BOTS
from game.engine.interventions import Concede
from game.engine.questions import Roll
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.match.match import Match
from game.match.save_folder import save_as_new
from game.match.seating import Seating
from game.scenarios.boards import load_board
from game.scenarios.loading import load_scenario
from game.ui.app import Screen
from game.ui.art.terrain import paint_table
from game.ui.battle.screen import BattleScreen
from game.ui.board.backdrop import whole_table
from game.ui.board.map_screen import MapScreen
from game.ui.editor.dialogs import LengthPrompt
from game.ui.lab.screen import Lab
from game.ui.menu.crashed import CrashScreen
from game.ui.setup.importing import ImportDialog
from game.ui.toolkit import fonts, typography
from game.ui.toolkit.background import wait_for_workers
from game.ui.toolkit.dialogs import Message
from tests.paths import TESTS
from tests.ui.window_driver import WindowDriver

WINDOWS = {
    (1280, 720): (100,),
    (1366, 768): (200,),
    (1280, 1024): (0,),
    (1920, 1080): (100, 125, 150),
    (2560, 1440): (175,),
    (3840, 2160): (100, 200),
}
BATTLES = ("crossroads-patrol", "relay-raid", "frost-post", "picket-duel")
CELLAR = TESTS / "importers/foreign/cellar.uvtt"
MARKUP = "<b>&lt;{0}%s*x*"
NAMES = Seating(BySide(MARKUP, "W" * 20))


@cache
def window(size):
    surface = pygame.Surface(size, depth=32)
    surface.set_clip((0, 0, 1, 1))
    return surface


@pytest.fixture(autouse=True)
def blank_tables(monkeypatch):
    """Painting a table for each window would take minutes, and moves no control."""
    for name, module in list(sys.modules.items()):
        if name.startswith("game.ui") and getattr(module, "paint_table", None) is paint_table:
            monkeypatch.setattr(module, "paint_table", lambda size, *_: pygame.Surface(size, 0, 32))
    yield
    whole_table.cache_clear()
    window.cache_clear()


@pytest.fixture(autouse=True)
def all_fonts_open(monkeypatch):
    """The window keeps those of one scale, and here it goes round nine."""
    for module, name in ((fonts, "opened"), (typography, "width_of")):
        monkeypatch.setattr(module, name, cache(getattr(module, name).__wrapped__))


def faults(gui):
    placed = [each for each in gui.controls if each.rect]
    for control in placed:
        if not gui.area.inflate(1, 1).contains(control.rect):
            yield f"{control.name} is off screen"
    for under, over in combinations(placed, 2):
        is_backdrop = under.rect == gui.area  # A click on it closes a drop-down menu.
        is_worked = (under.act or under.typing or under.drag) and not is_backdrop
        if is_worked and under.rect.inflate(-1, -1).colliderect(over.rect):
            yield f"{under.name} is under {over.name}"


class Inspector(WindowDriver):
    def __init__(self):
        super().__init__()
        self.seen, self.faults = set(), {}

    def look(self, *steps):
        """Take each step, a control's name or a key, and check what it leads to."""
        for step in steps or [None]:
            if step and self.app.gui.for_key(step):
                self.press(step)
            elif step:
                self.click(step)
            self._check()

    def open(self, screen):
        self.app.back_to_menu()
        self.app.push(screen)
        self.wait()
        self.look()

    def sit(self, game):
        self.open(BattleScreen(self.app, Match(game, BySide("human", "human"), NAMES)))

    def _check(self):
        app, own, kind = self.app, self.app.surface, type(self.screen)
        self.seen.add(kind)
        for size, scale in ((each, n) for each, scales in WINDOWS.items() for n in scales):
            app.surface, app.preferences = window(size), evolve(app.preferences, scale=scale)
            app.draw()
            for fault in faults(app.gui):
                self.faults.setdefault(f"{kind.__name__}: {fault}", (size, scale))
        app.surface = own
        app.draw()


def marked_up(name):
    scenario = load_scenario(name)
    state = scenario.state
    units = tuple(
        evolve(unit, name=f"{MARKUP} {index}" + " Wide Word" * 6 * (index % 2))
        for index, unit in enumerate(state.units)
    )
    forces = BySide(*(evolve(state.mission.forces[side], name=MARKUP) for side in Side))
    mission = evolve(state.mission, title=MARKUP, about=MARKUP * 40, forces=forces)
    return replace(scenario, state=evolve(state, units=units, mission=mission))


def decide(game, random):
    game.answer(BOTS["veteran"].choose(game.observe(game.question.side), random).answer)


def assert_markup_stayed_text(drawn):
    """Whatever shows the end of the name shows all of it, as it was written."""
    named = [text for text in drawn if "x*" in text.lower() and len(text) < 60]
    assert named
    assert [text for text in named if MARKUP not in text.lower()] == []


@pytest.mark.parametrize("name", BATTLES)
def test_each_kind_of_prompt_in_a_battle(name, drawn):
    game, random, kinds = marked_up(name).begin(1), Random(1), set()
    inspector = Inspector()
    while game.question and game.state.turn < 4:
        if (kind := (type(game.question), game.question.rule)) not in kinds:
            kinds.add(kind)
            inspector.sit(game.copy())
        decide(game, random)
    inspector.look("f1")
    assert len(kinds) > 3
    assert inspector.faults == {}
    assert_markup_stayed_text(drawn)


def test_every_screen_and_dialog(drawn):
    inspector, scenario = Inspector(), marked_up("picket-duel")
    app, look = inspector.app, inspector.look
    game, random = scenario.begin(1), Random(1)
    for _ in range(8):
        decide(game, random)
    save_as_new(Match(game, BySide("human", "human"), NAMES))

    look("settings", "escape", "rules", "escape", "load", "delete", "escape", "escape")
    look("tutorials", "1", "f10")
    app.back_to_menu()
    inspector.wait()
    look("drills", "start")
    inspector.battle.session.intervene(Concede(Side.RED))
    inspector.wait()
    look()

    app.back_to_menu()
    inspector.wait()
    look("new", "player blue", "escape", "any map", "escape", "own", "escape")
    look("army red", "escape", "random", "escape", "2", "3", "4")
    inspector.screen.setup.open(scenario)
    look("forces", "add red", "1", "escape")

    inspector.sit(game.copy())
    look("f5", "escape", "f10", "players", "player red", "escape", "escape")
    look("f1", "escape", "i", "escape", "f10", "umpire", "escape", "f10", "concede red", "confirm")
    inspector.wait()
    look()
    look("replay", "debrief")
    wait_for_workers()
    inspector.wait()
    look()
    look("escape", "export", "2")

    in_fog = evolve(scenario.state, rules=evolve(scenario.state.rules, fog=True))
    inspector.sit(replace(scenario, state=in_fog).begin(1))
    inspector.take_the_screen()
    look("j", "escape", "q", "escape", "f1", "escape", "f10", "escape")
    while not (inspector.battle.session.undo_refusal.startswith("Undo stops")):
        decide(inspector.game, random)
        inspector.take_the_screen()
    look("ctrl+z", "1")

    real_dice = scenario.begin(1)
    real_dice.rolls_dice = False
    while not isinstance(real_dice.question, Roll):
        decide(real_dice, random)
    inspector.sit(real_dice)
    inspector.open(Lab(app, scenario, games=1))
    inspector.open(MapScreen(app, load_board("crossroads")))
    inspector.open(Message(app, MARKUP * 9, f"{MARKUP} " * 400))
    inspector.open(CrashScreen(app, f"{MARKUP} " * 400))
    inspector.open(ImportDialog(app, CELLAR, (("Quick battle", print), ("Edit it", print))))
    inspector.open(LengthPrompt(app, 12, True, print))

    app.back_to_menu()
    inspector.wait()
    look("armies", "n")
    inspector.type(MARKUP)
    look("return", "add unit", "start leader", "return", "abilities", "escape", "weapon 1")
    look("back", "tab abilities", "new ability", "return", "close", "discard", "escape")
    look("editor", "open", "escape", "new antares", "file", "escape", "f1", "escape")
    look("close", "scenario abbey-ford", "lab", "escape", "tab mission", "add event", "return")
    look("add condition unit", "escape", "remove", "play")
    app.quit()

    assert inspector.faults == {}
    assert {each.__name__ for each in screens(Screen) - inspector.seen} == set()
    assert_markup_stayed_text(drawn)


def screens(kind):
    own = {kind} if kind.__module__.startswith("game.") and not inspect.isabstract(kind) else set()
    return own.union(*map(screens, kind.__subclasses__()))


def test_the_check_finds_a_control_that_is_off_screen_or_covered():
    gui = WindowDriver().app.gui
    new = gui.named("new")
    gui.add(new._replace(name="lid", act=None))
    gui.add(new._replace(name="stray", rect=new.rect.move(-200, 900)))
    assert list(faults(gui)) == ["stray is off screen", "new is under lid"]
