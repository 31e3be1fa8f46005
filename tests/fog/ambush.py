"""Twins that are set up by hand. Birch is hidden: in Ash's way in one, and far off in the other.

In Ash's way it is near enough to Cedar, whom Red knows, to be under a blast, and has spotted Elm.
"""

from random import Random

from game.engine.answers import Move, Pass, Pick
from game.engine.questions import Window
from tests.fog.twins import Twins
from tests.game_driver import box, line, scenario, unit
from tests.games.ground import on_watch, profile, weapon
from tests.rules.fog.views import RED

IN_THE_WAY, BEHIND_THE_WALL, FURTHER_ALONG_IT = (14, 10), (27, 3), (27, 17)


def ambush(game, fog=False, places=(IN_THE_WAY, BEHIND_THE_WALL)):
    """At Red's first question."""
    one, other = (_battle(game, at, fog).begin(1, rolls_dice=False) for at in places)
    twins = Twins(one, other, RED, {"birch"}, Random(1))
    twins.start()
    while not twins.is_asked or isinstance(twins.questions[0], Window):
        twins.play(2 * [_waiting(twins.questions[0])])
    return twins


def about_to_move(game, fog=False):
    twins = ambush(game, fog)
    twins.play(2 * [Pick("move" if game == "code-zero" else "advance", "ash")])
    while not twins.is_asked:
        twins.play(2 * [Pass()])
    return twins


def a_move_past_the_ambusher():
    """Copies of the twins at two of Red's questions. In one, Birch has let a chance go."""
    twins = about_to_move("antares")
    before = twins.copy()
    twins.play(2 * [Move((((11, 10), (8, 10)),))])
    while not twins.is_asked:
        twins.play(2 * [Pass()])
    return before, twins


def an_unseen_move():
    """The same, with a move by Birch between the two, which is another in each."""
    twins = ambush("warstrike", True, (BEHIND_THE_WALL, FURTHER_ALONG_IT))
    before = twins.copy()
    twins.play(2 * [Pick("end_phase")])
    for game, goal in zip(twins.games, ((23, 1), (29, 19)), strict=True):
        game.answer(Pick("at_the_double", "birch"), reason=f"Birch says: making for {goal}")
        game.answer(game.question.propose(goal))
    twins.play(2 * [Pick("end_phase")])
    return before, twins


def _waiting(question):
    return Pass() if isinstance(question, Window) else Pick("rally", "fir")


def _battle(game, at, fog):
    profiles = {"plain": profile(game), "mortar": profile(game, weapon(game, "Mortar", blast=5))}
    red = [unit("Ash", "mortar", (11, 10)), unit("Elm", "plain", (14, 12.2), hidden=True)]
    blue = [
        unit("Birch", "plain", at, hidden=True, **on_watch(game)),
        unit("Cedar", "plain", (16, 8.5)),
        unit("Fir", "plain", (29, 10)),
    ]
    terrain = [box("rough", 13.8, 9.8, 14.2, 10.2), line("wall", (20, 0), (20, 20))]
    rules = {"fog": fog, "spotting_range": 1, "open_ground_spotting": 2}
    rules |= {"close_range": 1} if game == "warstrike" else {}
    return scenario(game, red, blue, terrain, (30, 20), profiles=profiles, rules=rules)
