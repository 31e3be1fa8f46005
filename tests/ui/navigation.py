"""Functions that go from the menu to each screen, which random clicks would seldom reach."""

from functools import cache

from game.bots.bot import HUMAN
from game.bots.ladder import BOTS
from game.engine.sides import BySide
from game.formats.folders import SCENARIOS
from game.match.match import Match
from game.match.save_folder import save_as_new
from game.ui.editor.home import edit
from tests.bundled import bundled_scenarios
from tests.fog.battles import MIXES, random_battle
from tests.random_armies import army_scenario

_PLAYERS = [(HUMAN, HUMAN), (HUMAN, HUMAN), (HUMAN, "veteran"), ("recruit", HUMAN)]
_SMALL = 50  # Models.


def set_up(monkey):
    monkey.press("n")
    monkey.press(monkey.random.choice("1234"))
    _pick(monkey, "scenario ")


def new_battle(monkey):
    set_up(monkey)
    monkey.press("return")


def forces(monkey):
    set_up(monkey)
    monkey.click("forces")


def lab(monkey):
    set_up(monkey)
    monkey.click("test")


def mid_battle(monkey):
    monkey.screen.play(_match(monkey.random, monkey.random.randrange(5, 80)))
    monkey.wait()


def army_battle(monkey):
    """Between random armies, which have every kind of model, weapon and ability."""
    scenario = army_scenario(monkey.random.randrange(1000))
    monkey.screen.play(_match(monkey.random, monkey.random.randrange(40), scenario))
    monkey.wait()


def fog_battle(monkey):
    """Under any mix of night, fog and hidden units."""
    scenario = random_battle(monkey.random.randrange(1000), MIXES[1:])
    monkey.screen.play(_match(monkey.random, monkey.random.randrange(25), scenario))
    monkey.wait()


def replay(monkey):
    monkey.screen.replay(_match(monkey.random, 10_000))
    monkey.wait()


def debrief(monkey):
    replay(monkey)
    monkey.click("debrief")


def result(monkey):
    monkey.screen.play(_match(monkey.random, 10_000))
    monkey.wait()
    monkey.click("result")


def saved_games(monkey):
    for decisions in (20, 10_000):
        save_as_new(_match(monkey.random, decisions))
    monkey.press("l")


def drill(monkey):
    monkey.press("d")
    _pick(monkey, "drill ")
    if monkey.app.gui.named("start"):  # A click on the chosen row has started it.
        monkey.click("start")


def tutorial(monkey):
    monkey.press("t")
    monkey.press(monkey.random.choice("1234"))


def editor(monkey):
    monkey.press("e")
    monkey.press(monkey.random.choice("1234m"))


def bundled_editor(monkey):
    edit(monkey.app, SCENARIOS / f"{monkey.random.choice(_battles()).name}.toml")
    monkey.wait()


def playtest(monkey):
    bundled_editor(monkey)
    monkey.press("f5")


def armies(monkey):
    monkey.press("a")
    monkey.press(monkey.random.choice("1234"))
    monkey.settle()


def army_builder(monkey):
    armies(monkey)
    _pick(monkey, "army ")
    _pick(monkey, "unit ")


def rules(monkey):
    monkey.press("r")


def menu(monkey):
    """It stays at the menu, and goes wherever its clicks lead."""


STARTS = [
    *[mid_battle] * 6,
    *[army_battle] * 3,
    *[fog_battle] * 3,
    *(new_battle, new_battle, editor, bundled_editor),
    *(set_up, forces, lab, replay, debrief, result, saved_games),
    *(drill, tutorial, playtest, armies, army_builder, rules, menu),
]


def _pick(monkey, prefix):
    names = [each.name for each in monkey.app.gui.controls if each.name.startswith(prefix)]
    monkey.click(monkey.random.choice(names[:6]))  # Later rows may be out of sight.


def _match(random, decisions, scenario=None):
    """A small battle, after so many decisions or at its end."""
    game = (scenario or random.choice(_battles())).begin(random.randrange(1000))
    for _ in range(decisions):
        if not game.question:
            break
        bot = BOTS[random.choice(["veteran", "random"])]
        game.answer(bot.choose(game.observe(game.question.side), random).answer)
    return Match(game, BySide(*random.choice(_PLAYERS)))


@cache
def _battles():
    return [each for each in bundled_scenarios() if each.kind == "battle" and each.models <= _SMALL]
