"""A game between `random` and a veteran that has only the default strategy."""

from game.bots.bot import Bot
from game.bots.candidate import ranked
from game.bots.ladder import BOTS
from game.bots.strategy import Strategy
from game.match.seats import consult


class GeneralBot(Bot):
    def choose(self, seen, random):
        strategy = Strategy(seen.ruleset)
        return ranked(strategy.candidates(strategy.best_guess(seen), random))[0]


def score_against_random(scenario, seed, side):
    game = scenario.begin(seed)
    while game.question:
        bot = GeneralBot() if game.question.side is side else BOTS["random"]
        game.answer(consult(bot, game).answer)
    return {side: 1, None: 0.5}.get(game.state.result.winner, 0)
