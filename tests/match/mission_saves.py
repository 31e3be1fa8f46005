"""Saves of one game of a mission, made at each of the frames that its events and tasks wait at."""

from functools import cache

from game.bots.loading import SCENARIO
from game.engine.questions import Roll
from game.engine.sides import BySide
from game.match import saves
from game.match.match import Match
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from tests.paths import MISSION


@cache
def mission_saves():
    """As text, by the name of a frame that is on the stack; and "done", once the task is."""
    match = Match.begin(load_scenario(MISSION), BySide(SCENARIO, SCENARIO), seed=1)
    game = match.game = load_scenario(MISSION).begin(seed=1, rolls_dice=False)
    found = {}
    while True:
        for frame in game.state.stack:
            name = "at work" if getattr(frame, "task", "") else type(frame).__name__
            found[name] = found.get(name) or saves.dumps(match).decode()
        if game.state.progress.done:
            return found | {"done": saves.dumps(match).decode()}
        if isinstance(game.question, Roll):
            game.roll_once()
        else:
            game.answer(consult(match.bot(game.question.side), game).answer)
