"""What the lab's tests share: a battle that takes moments, and bots that misbehave."""

from concurrent.futures import Future
from threading import Event
from uuid import uuid4

import tomlkit

from game.engine.sides import BySide, Side
from game.lab.batch import Seats
from game.lab.execution.workers import Workers
from game.lab.outcome import Outcome, Scores
from game.lab.study import Study, Variant
from game.scenarios.loading import load_scenario

BOTS = '''
import os, pathlib
from game.api import Bot

class Steady(Bot):
    has_begun = False

    def choose(self, view, random):
        if not self.has_begun:
            self.has_begun = True
            if random.random() < 0.4:
                self.mishap()
        return random.choice(view.choices())

    def mishap(self):
        print("a bot may print")

class Clumsy(Steady):
    def mishap(self):
        raise RuntimeError("tripped")

class Stuck(Steady):
    def mishap(self):
        while True:
            pass

class StuckInC(Steady):
    def mishap(self):
        sum(range(10**18))

class Fatal(Steady):
    def mishap(self):
        os._exit(1)

class Quitter(Steady):
    def mishap(self):
        os._exit(0)

class Fused(Steady):
    """Ends its own process if it finds the fuse, which only one game can."""

    def mishap(self):
        try:
            pathlib.Path(FUSE).unlink()
        except FileNotFoundError:
            return
        os._exit(1)
'''


def write_bots(folder, more=""):
    """Returns the file, to which `:Class` is added. A module is imported once, so each is new."""
    path = folder / f"bots_{uuid4().hex}.py"
    path.write_text(f"{BOTS}\nFUSE = {str(folder / 'fuse')!r}\n{more}")
    return path


def always_failing(folder, name):
    """The bot of this name, with its mishap at the first decision of every game."""
    return f"{write_bots(folder, f'{name}.choose = lambda self, *_: self.mishap()')}:{name}"


def write_duel(folder, red=3, blue=3, names=("Ash", "Birch"), file="duel", **keys):
    """Two squads of Antares troopers, face to face across open ground."""

    def side(edge, name, models, x):
        unit = {"id": edge, "name": name, "profile": "troopers", "models": models, "at": [x, 10]}
        return {"edge": edge, "units": [unit]}

    data = {"format": 1, "ruleset": "antares", "rules": {"turns": 2}, "map": {"size": [24, 20]}}
    data |= {"red": side("west", names[0], red, 6), "blue": side("east", names[1], blue, 18)}
    path = folder / f"{file}.toml"
    path.write_text(tomlkit.dumps(data | keys), "utf-8")
    return path


class InProcessWorkers(Workers):
    """Plays in the test's own process, which saves starting another."""

    def __init__(self, jobs=None):
        pass

    def capacity(self):
        return 1

    def submit(self, batch, seed):
        future = Future()
        future.set_result(batch.play(seed))
        return future

    def close(self):
        pass


def study_of(path, games=8, red="veteran", blue="veteran", **keys):
    return Study([Variant(load_scenario(path))], Seats.of(red, blue), range(1, games + 1), **keys)


def played(study, workers=None):
    with workers or InProcessWorkers() as hands:
        for outcomes in study.play(hands, Event()):
            study.add(outcomes)
    return study.as_json()[0]


def outcome(seed, winner, scores=((0, 0),), first=Side.RED):
    """With Red's and Blue's score after each turn."""
    scores_by_turn = {n: Scores(BySide(*each), BySide(0, 0)) for n, each in enumerate(scores, 1)}
    return Outcome(seed, winner=winner, first=first, scores_by_turn=scores_by_turn)
