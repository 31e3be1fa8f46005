"""A batch of bot games. Each depends only on its seed, so it may be played anywhere."""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from pathlib import PurePath
from traceback import extract_tb
from typing import NamedTuple, Self

from game.bots.bot import Bot
from game.bots.candidate import Candidate
from game.bots.doctrine.bot import DoctrineBot, with_playbook
from game.bots.doctrine.schema import Playbook, Rule
from game.bots.followed_rules import RuleRef
from game.bots.loading import load_bot
from game.bots.python_bots import BotError
from game.bots.user_bot import UserBotAdapter
from game.engine.controller import Game
from game.engine.errors import InvalidInputError
from game.engine.frames import Happening
from game.engine.records import adapter
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.games import ruleset_named
from game.lab.execution.pickling import pack
from game.lab.execution.time_limit import OutOfTime, time_limit
from game.lab.outcome import Outcome, Recorder
from game.match import saves
from game.match.match import Match
from game.match.save_format.pictures import kept_copies
from game.match.seats import consult
from game.scenarios.loading import Scenario
from game.scenarios.opponents import load_bot_for

MOST_DECISIONS = 20_000
"""A game that asks for more is taken to be endless."""
TIMEOUT = 600.0
"""So is one that takes more seconds than this."""


class EndlessGameError(RuntimeError):
    pass


def decisions(
    game: Game, bots: BySide[Bot], on_choice: Callable[[Candidate], object] = lambda _: None
) -> Iterator[list[Happening]]:
    """Play a game to its end with two bots, and yield what happened after each decision."""
    yield game.roll()  # A game with typed dice may have been saved at a roll.
    for _ in range(MOST_DECISIONS):
        if game.question is None:
            return
        chosen = consult(bots[game.question.side], game)
        on_choice(chosen)
        yield game.answer(chosen.answer, chosen.reason)
    raise EndlessGameError(f"the game did not end within {MOST_DECISIONS} decisions")


class Player(NamedTuple):
    name: str
    bot: bytes
    """Pickled. Each game has a fresh copy, so what a bot remembers cannot affect the next."""
    is_named: bool = True
    """Whether `load_bot` knows it by its name."""
    follows_doctrines: bool = False

    @classmethod
    def of(cls, who: str | Bot) -> Self:
        bot = load_bot(who) if isinstance(who, str) else who
        name = who if isinstance(who, str) else type(who).__name__
        name = bot.name if isinstance(bot, UserBotAdapter) else name
        return cls(name, pack(bot, name), isinstance(who, str), isinstance(bot, DoctrineBot))


@dataclass(frozen=True)
class Seats:
    """Who plays which side."""

    players: BySide[Player]
    swap: bool = False
    """Whether they change sides in the games with even seeds."""

    @classmethod
    def of(cls, red: str | Bot, blue: str | Bot, swap: bool = False) -> Self:
        return cls(BySide(Player.of(red), Player.of(blue)), swap)

    def seat(self, side: Side, seed: int) -> Side:
        """Which of `players` has this side in a game."""
        return side.other if self.swap and seed % 2 == 0 else side

    def names(self, seed: int) -> BySide[str]:
        return BySide(*(self.players[self.seat(side, seed)].name for side in Side))

    def bots(self, seed: int, playbook: Playbook) -> BySide[Bot]:
        bots = (pickle.loads(self.players[self.seat(side, seed)].bot) for side in Side)
        return BySide(*(with_playbook(bot, playbook) for bot in bots))

    def rules(self, playbook: Playbook) -> dict[RuleRef, Rule]:
        """All that either side may play by."""
        found: dict[RuleRef, Rule] = {}
        for side, player in self._pairings():
            if player.follows_doctrines:  # Any other bot may be a user's, and slow to load.
                found |= _rules_of(with_playbook(pickle.loads(player.bot), playbook), side)
        return found

    @property
    def are_alike(self) -> bool:
        return self.players.red.name == self.players.blue.name

    def check(self, scenario: Scenario) -> None:
        """Refuse a doctrine that does not fit a side that it will play."""
        for side, player in self._pairings():
            if player.is_named:
                load_bot_for(player.name, scenario, side)

    def _pairings(self) -> Iterator[tuple[Side, Player]]:
        for side, seed in product(Side, (1, 2) if self.swap else (1,)):
            yield side, self.players[self.seat(side, seed)]


def _rules_of(bot: Bot, side: Side) -> dict[RuleRef, Rule]:
    if not isinstance(bot, DoctrineBot):
        return {}
    own = bot.playbook.sides[side]
    doctrines = {"": bot.doctrine or own.shared, **dict(own.by_unit)}
    return {r: getattr(doctrines[r.owner], r.section)[r.number - 1] for r in bot.rules(side)}


class Batch:
    """Games of one scenario. It needs no file, so it can be pickled and sent to another machine."""

    def __init__(
        self, scenario: Scenario, seats: Seats, keeps_saves: bool = False, timeout: float = TIMEOUT
    ) -> None:
        if scenario.state.result:
            raise InvalidInputError(
                f"{scenario.state.mission.title}: this battle is over, so there is nothing to "
                "play; choose a save from before its end"
            )
        seats.check(scenario)
        self.seats, self.keeps_saves, self.timeout = seats, keeps_saves, timeout
        self._ruleset, self._playbook = scenario.ruleset.name, scenario.playbook
        self._drill = scenario.drill
        self._start = adapter(scenario.ruleset.state_type).dump_json(scenario.state)
        # The copies are made here, since a worker may have neither the files nor this saves folder.
        self._pictures = kept_copies(scenario.state) if keeps_saves else {}

    def play(self, seed: int) -> Outcome:
        """Whatever goes wrong in one game is its outcome, and never stops the batch."""
        ruleset, game = ruleset_named(self._ruleset), None
        start = _parse_state(self._ruleset, self._start)
        try:
            with time_limit(self.timeout):
                game = Game.begin(ruleset, start, seed, rolls_dice=False)
                bots = self.seats.bots(seed, self._playbook)
                rules = (rule for side in Side for rule in _rules_of(bots[side], side))
                game.rolls_dice, recorder = True, Recorder(game, seed, rules)
                for happenings in decisions(game, bots, recorder.note_choice):
                    recorder.record(happenings)
                outcome = recorder.finish()
        except OutOfTime:
            outcome = self.out_of_time(seed)
        except BaseException as error:  # A bot may even call sys.exit.
            outcome = _failure(seed, error)
        if game and self.keeps_saves:
            try:
                names = self.seats.names(seed)
                match = Match(game, names, playbook=self._playbook, drill=self._drill)
                outcome.save = saves.dumps(match, lambda path: self._pictures[str(path)])
            except ValueError as error:  # A bot's answer holds something that cannot be saved.
                outcome = outcome if outcome.error else _failure(seed, error)
        return outcome

    def out_of_time(self, seed: int) -> Outcome:
        return Outcome(seed, f"EndlessGameError: the game did not end within {self.timeout:g} s")


@lru_cache(maxsize=8)
def _parse_state(ruleset: str, start: bytes) -> State:
    state: State = adapter(ruleset_named(ruleset).state_type).validate_json(start)
    return state


def _failure(seed: int, error: BaseException) -> Outcome:
    line = extract_tb(error.__traceback__)[-1]
    names_its_line = isinstance(error, BotError)
    where = "" if names_its_line else f"{PurePath(line.filename).name}, line {line.lineno}"
    return Outcome(seed, f"{type(error).__name__}: {error}", where)
