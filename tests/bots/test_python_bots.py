import pickle
import re
import sys

import pytest

from game.bots.fallback import consult_safely
from game.bots.loading import load_bot
from game.engine.errors import InvalidInputError
from game.engine.sides import BySide, Side
from game.lab.execution.pickling import pack
from game.match import saves
from game.match.match import Match
from game.match.seats import consult
from tests.bots.doctrine.set_ups import GAMES, STILL, field
from tests.paths import TOP

SOURCE = """
from game import api

class Counter(api.Bot):
    asked = 0
    def choose(self, view, random):
        self.asked += 1
        print(self.asked)
        return view.choices()[0]

class Boom(api.Bot):
    def choose(self, view, random):
        return 1 / 0

class Cheat(api.Bot):
    def choose(self, view, random):
        return "dance"

class Mute(api.Bot):
    def choose(self, view, random):
        pass

class Quitter(api.Bot):
    def choose(self, view, random):
        raise SystemExit(3)

class Stranger:
    pass
"""


@pytest.fixture(autouse=True)
def module(tmp_path, monkeypatch):
    path = tmp_path / "house_bots.py"
    path.write_text(SOURCE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield path
    sys.modules.pop("house_bots", None)


def begin(game="antares"):
    return field(game, STILL, turns=2, objectives=[{"at": (12, 24)}]).begin(1)


@pytest.mark.parametrize("game", GAMES)
def test_the_manuals_bot_takes_the_objective(module, game):
    manual = (TOP / "docs" / "doctrines.md").read_text(encoding="utf-8")
    module.write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], encoding="utf-8")
    enemy = load_bot("scenario", field(game, STILL).playbook)
    play, bots = begin(game), BySide(load_bot("house_bots:Marcher"), enemy)
    while play.question:
        play.answer(consult(bots[play.question.side], play).answer)
    assert play.state.score.red > 0


@pytest.mark.parametrize(
    ("name", "report"),
    [
        ("Boom", " raised ZeroDivisionError: division by zero (house_bots.py, line 13)"),
        ("Cheat", " answered illegally: 'dance' is not offered"),
        ("Mute", ": an answer is a Choice or a line of a script, not None"),
        ("Quitter", " raised SystemExit: 3"),
    ],
)
def test_a_fault_is_reported_here_and_in_a_worker_and_a_legal_answer_stands_in(name, report):
    bot = load_bot(f"house_bots:{name}")
    for each in (bot, pickle.loads(pack(bot, name))):
        play = begin()
        advice, said = consult_safely(each, play.observe(play.question.side), play.bot_seed)
        assert said.startswith(f"house_bots:{name}{report}")
        play.answer(advice.answer)


@pytest.mark.parametrize(
    ("who", "message"),
    [
        ("house_bot:Boom", "no such module .* did you mean 'house_bots'"),
        ("house_bots:Bom", "no such class; did you mean 'Boom'"),
        ("house_bots:Stranger", "must subclass game.api.Bot"),
        ("house_bots.py", "as in house_bots.py:MyBot"),
    ],
)
def test_a_wrong_name_is_explained(who, message):
    with pytest.raises(InvalidInputError, match=message):
        load_bot(who)


def test_each_game_has_a_new_instance_whose_prints_go_to_standard_error(module, capsys):
    bot, first = load_bot(f"{module}:Counter"), begin()
    for play in (first, first, begin()):
        consult(bot, play)
    assert capsys.readouterr() == ("", "1\n2\n1\n")


def test_a_save_never_loads_the_bot_that_it_names():
    match = saves.loads(saves.dumps(Match(begin(), BySide("house_bots:Boom", "human"))))
    consult(match.bot(Side.RED), match.game)
    assert "house_bots" not in sys.modules
    assert "--red house_bots:Boom" in match.notice
