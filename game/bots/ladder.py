"""The four bundled bots, from the weakest to the strongest."""

from random import Random

from game.bots.bot import Bot
from game.bots.candidate import Candidate, ranked
from game.bots.recruit import Recruit
from game.bots.search.elite import Elite
from game.bots.strategy import strategy_of
from game.engine.observation import Observation


class RandomBot(Bot):
    about = "Picks any legal answer."

    def choose(self, seen: Observation, random: Random) -> Candidate:
        assert seen.question
        return Candidate(seen.question.any_answer(random), 0, "it chose at random")


class Veteran(Bot):
    about = "Takes objectives, uses cover and reacts with purpose."

    def choose(self, seen: Observation, random: Random) -> Candidate:
        strategy = strategy_of(seen.ruleset)
        return ranked(strategy.candidates(strategy.best_guess(seen), random))[0]


BOTS: dict[str, Bot] = {
    "random": RandomBot(),
    "recruit": Recruit(),
    "veteran": Veteran(),
    "elite": Elite(),
}
