"""The chance of passing a drill, found by playing it out against the drill's own enemy.

That enemy has habits which a veteran lacks, and which the drill is there to exploit.
"""

from contextlib import suppress
from itertools import count
from statistics import fmean

from game.bots.bot import Bot
from game.bots.ladder import BOTS
from game.bots.loading import SCENARIO
from game.engine.answers import Answer
from game.engine.errors import IllegalAnswerError
from game.engine.observation import Observation
from game.match.match import Match
from game.match.replay import Replay
from game.match.seats import consult

_PLAY_OUTS, _DECISIONS = 24, 240  # The most of each, which bounds the work.
_PRIOR_WEIGHT = 2  # The play-outs that the judge's own estimate counts for.


def drill_enemy(match: Match) -> Bot | None:
    side = match.drill.side.other if match.drill else None
    return match.bot(side) if side and match.players[side] == SCENARIO else None


def chance_in_drill(seen: Observation, answer: Answer, enemy: Bot, estimate: float) -> float:
    """A veteran plays on from the answer, with new dice and the unknown units placed afresh."""
    assert seen.question
    side, replay, decisions = seen.question.side, Replay(seen), count(1)
    results = [estimate] * _PRIOR_WEIGHT
    for seed in range(_PLAY_OUTS):
        game = replay.play_on(replay.last, seed)
        game.roll()  # For the places of unknown units, or a secret objective.
        with suppress(IllegalAnswerError):  # A unit that has been placed afresh may be in its way.
            game.answer(answer)
        while question := game.question:
            if next(decisions) > _DECISIONS:
                return fmean(results)
            game.answer(consult(BOTS["veteran"] if question.side is side else enemy, game).answer)
        assert game.state.result
        results.append({side: 1, None: 0.5}.get(game.state.result.winner, 0))
    return fmean(results)
