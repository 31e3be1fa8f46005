"""One table for a mission in any of the four games. Red's Ash begins at (10, 50)."""

import pytest

from game.engine.answers import Pass, Pick
from game.engine.mission_events import EventHappened, Message
from game.engine.questions import Choice, Roll, Window
from game.engine.table_questions import Deployment
from game.rules.plotting import Plot, Plotting
from tests.game_driver import unit
from tests.games.delta_vector.table import DeltaVectorTable
from tests.games.ground import GAMES, GroundTable, profile

ALL_GAMES = *GAMES, "delta-vector"
all_games = pytest.mark.parametrize("game", ALL_GAMES)

_IDLE = "end_phase", "idle", "rally", "hold_fire", "keep", "stay_down", "plot", "stay"


def event(when, *do, name="Trap", **keys):
    return {"name": name, "when": when, "do": list(do) or ['say "Click"'], **keys}


def troop(name, *positions, **keys):
    """One or more models with a 1" base and three wounds, in any game."""
    entry = unit(name, "sturdy", *positions, **keys)
    return entry if positions else {key: entry[key] for key in entry if key != "positions"}


class _Mission:
    @property
    def happened(self):
        return [each.name for each in self.events(EventHappened)]

    @property
    def its(self):
        return [each.unit for each in self.events(EventHappened)]

    @property
    def said(self):
        return [each.words for each in self.events(Message)]

    def seen_log(self, side):
        return "\n".join(each.text for each in self.game.observe(side).events() if each.text)

    def play_to_turn(self, turn):
        """Nobody does anything. It stops early at the game's end, a chance or a reserve."""
        while (asked := self.question) and self.state.turn < turn:
            if isinstance(asked, Deployment) or asked.rule in ("M1", "M6"):
                return
            if isinstance(asked, Roll):
                self.roll(*(3, 10) if asked.rule == "DV6" else [1] * len(asked.dice))
            elif isinstance(asked, Choice):
                legal = list(asked.legal())
                idle = (pick for name in _IDLE for pick in legal if pick.action == name)
                self.game.answer(next(idle, legal[0]))
            else:
                self.game.answer(Plot(asked.drift) if isinstance(asked, Plotting) else Pass())


class _OnTheGround(_Mission, GroundTable):
    def _wait_for(self, unit_id):
        """In Code Zero, Blue has the first round of every other turn."""
        side = self[unit_id].side
        while self.name == "code-zero" and self.question.side is not side:
            self.game.answer(next(p for p in self.question.legal() if p.action == "idle"))

    def go(self, unit_id, *offsets):
        self._wait_for(unit_id)
        self.move(unit_id)
        self.move_by(*offsets)

    def work(self, unit_id, task):
        self._wait_for(unit_id)
        if isinstance(self.question, Roll):
            self.roll(1 if self[unit_id].side == "red" else self.question.dice[0])
        self.game.answer(Pick("task", unit_id, task=task))

    def suffer(self, *wounds):
        """Roll for an event's hits, and pass any test that follows."""
        self.wound(*wounds)
        while isinstance(self.question, Roll) and self.question.rule == "AN25":
            self.roll(2)


class _InSpace(_Mission, DeltaVectorTable):
    def go(self, unit_id, offset):
        self.activate(unit_id).plot(thrust=offset)

    def work(self, unit_id, task):
        self.nominate(unit_id)
        if isinstance(self.question, Roll):
            self.roll(*(3, 10)[:: 1 if self.question.side is self[unit_id].side else -1])
        if self.question.rule in ("DV6", "DV7"):
            self.pick("activate", unit_id * (self.question.rule == "DV7"))
        self.game.answer(Pick("task", unit_id, task=task))
        self.plot()

    def suffer(self, *wounds):
        assert not isinstance(self.question, Window), "a ship has no save, and cannot react"


def mission(game, red=(), blue=(), terrain=(), reactions=False, rules=(), **keys):
    red, blue = red or [troop("Ash", (10, 50))], blue or [troop("Birch", (90, 10))]
    if game in GAMES:
        profiles = {"sturdy": profile(game, wounds=3, move=6)}
        return _OnTheGround(game, red, blue, terrain, reactions, profiles, rules, **keys)
    profiles = {"sturdy": {"like": "escort", "wounds": 3, "thrust": 6, "base": 1}}
    spares = [troop(f"{side} Spare", (x, 98)) for side, x in (("Red", 2), ("Blue", 98))]
    rules = {"no_reactions": "none" if reactions else "both", **dict(rules)}
    keys |= {"size": (100, 100), "profiles": profiles}
    return _InSpace([*red, spares[0]], [*blue, spares[1]], terrain, rules, **keys)
