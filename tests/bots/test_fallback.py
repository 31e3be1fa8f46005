import pytest

from game.bots.bot import Bot
from game.bots.candidate import Candidate
from game.bots.fallback import consult_safely
from game.bots.ladder import BOTS
from game.engine.answers import Pick
from game.match.seats import consult
from tests.bots.doctrine.set_ups import GAMES, STILL, field


class Faulty(Bot):
    def __init__(self, choose):
        self._choose = choose

    def choose(self, seen, random):
        return self._choose()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("choose", "report"),
    [
        (lambda: 1 / 0, "It raised ZeroDivisionError"),
        (lambda: Candidate(Pick("dance"), 0, ""), "Its answer was illegal"),
    ],
)
def test_a_bot_that_fails_is_reported_and_the_game_goes_on(game, choose, report):
    play = field(game, STILL, turns=1).begin(1)
    while play.question:
        chosen, said = consult_safely(
            Faulty(choose), play.observe(play.question.side), play.bot_seed
        )
        assert said.startswith(report)
        assert chosen.reason.startswith("the bot failed, so veteran chose")
        play.answer(chosen.answer)


def test_a_sound_bot_is_left_alone():
    play = field("antares", STILL).begin(1)
    assert consult_safely(BOTS["recruit"], play.observe(play.question.side), play.bot_seed) == (
        consult(BOTS["recruit"], play),
        "",
    )
