"""The bundled bots."""

from random import Random
from typing import Any

from game.bots.bot import Bot
from game.bots.candidate import Candidate
from game.bots.recruit import Recruit
from game.bots.search.elite import Elite
from game.bots.strategy import strategy_of
from game.engine.position import Position
from game.engine.ruleset import Ruleset


class RandomBot(Bot):
    about = "Picks any legal answer."

    def choose(self, ruleset: Ruleset[Any, Any], view: Position, random: Random) -> Candidate:
        assert view.question
        return Candidate(view.question.any_answer(random), 0, "it chose at random")


class Veteran(Bot):
    about = "Takes objectives, uses cover and reacts with purpose."

    def choose(self, ruleset: Ruleset[Any, Any], view: Position, random: Random) -> Candidate:
        return max(strategy_of(ruleset).candidates(view, random), key=lambda advice: advice.worth)


BOTS: dict[str, Bot] = {
    "random": RandomBot(),
    "recruit": Recruit(),
    "veteran": Veteran(),
    "elite": Elite(),
}
