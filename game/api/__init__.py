"""Snapfire from Python. The names in `__all__` are public, and the rest of `game` is not.

>>> game = load("kiln-town", seed=1)
>>> log = game.answer(game.choices()[0])

docs/api.md is the reference.
"""

import threading
import warnings
from collections.abc import Iterable, Mapping
from operator import index
from os import PathLike, fspath
from pathlib import Path
from typing import Any, SupportsIndex

from game.api.bot import Bot
from game.api.choices import Choice
from game.api.mission import Goal, Reserve, Task, Zone
from game.api.pieces import Cloud, Model, Road, Terrain, Unit, Wreck
from game.api.playing_on import state_to_play_on
from game.api.points import Points
from game.api.view import View, resolve
from game.bots import bot as bots
from game.bots.user_bot import UserBotAdapter
from game.engine.dice import SeededDice
from game.engine.errors import IllegalAnswerError, InvalidInputError, SnapfireError
from game.engine.observation import Observation
from game.engine.sides import Side
from game.engine.witnessing import witnessed
from game.formats.documents import Document
from game.formats.mappings import document_from
from game.formats.overwriting import SAVE, Output
from game.match import loading, saves
from game.match.match import Match
from game.match.seats import consult
from game.scenarios.armies import Armies, load_armies
from game.scenarios.opponents import bots_for, load_bot_for
from game.scripting.script.writing import write_step

__all__ = [
    "Bot",
    "Choice",
    "Cloud",
    "Game",
    "Goal",
    "IllegalAnswerError",
    "InvalidInputError",
    "Model",
    "Points",
    "Reserve",
    "Road",
    "SnapfireError",
    "Task",
    "Terrain",
    "Unit",
    "View",
    "Wreck",
    "Zone",
    "load",
    "simulate",
]


class Game:
    """A game in progress, from `load`. It rolls its own dice as soon as they are needed."""

    def __init__(self, match: Match) -> None:
        self._match, self._game = match, match.game
        self._game.rolls_dice = True
        self._game.roll()

    @property
    def view(self) -> View:
        """The game now, as the side that must answer sees it."""
        return View(self._seen)

    def view_of(self, side: str) -> View:
        """The game now as `red` or `blue` knows it, whoever must answer."""
        if not (isinstance(side, str) and side.lower() in tuple(Side)):
            raise InvalidInputError(f"a side is 'red' or 'blue', not {side!r}")
        return View(self._game.observe(Side(side.lower())))

    @property
    def log(self) -> list[str]:
        """What both sides have witnessed; everything, once the game is over."""
        return View(self._game.observe(None)).log

    @property
    def events(self) -> list[dict[str, Any]]:
        """The same as plain data."""
        return View(self._game.observe(None)).events

    def choices(self) -> list[Choice]:
        return self.view.choices()

    def answer(self, choice: Choice | str) -> list[str]:
        """Give an answer, and return the log's new lines. An illegal one changes nothing."""
        answers = resolve(choice, self._seen.position)
        happenings = [each for answer in answers for each in self._game.answer(answer)]
        return [event.text for event, _ in witnessed(happenings, None) if event.text]

    def suggest(self, bot: Bot | str = "veteran") -> str:
        """What a bot would answer now, as a line that `answer` takes."""
        if (question := self._game.question) is None:
            raise IllegalAnswerError("the game is over")
        player = _player(bot)
        if isinstance(player, str):
            scenario = self._match.scenario_from(self._game.state)
            player = load_bot_for(player, scenario, question.side)
        return write_step(self._seen.position, consult(player, self._game).answer)

    def copy(self, *, seed: int | None = None) -> "Game":
        """An independent game. It will roll the same dice, unless it is given its own seed."""
        twin = self._match.copy()
        if seed is not None:
            twin.game.dice = SeededDice(_whole("seed", seed))
        return Game(twin)

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Write a save that `load` and the window can open. `force` lets it replace any file."""
        output = Output(Path(path), SAVE, force, "choose another name, or pass force=True")
        output.write(saves.dumps(self._match))

    @property
    def _seen(self) -> Observation:
        question = self._game.question
        return self._game.observe(question.side if question else None)


def load(
    source: str | PathLike[str] | Mapping[str, Any],
    *,
    seed: int = 1,
    settings: Mapping[str, Any] | None = None,
    ruleset: str | None = None,
    red_army: str | PathLike[str] | None = None,
    blue_army: str | PathLike[str] | None = None,
) -> Game:
    """Begin a scenario, or open a save, which keeps its own dice.

    A mapping holds what a scenario's file would.
    `settings` are the keys of `--set`. With `ruleset`, a map is played with stock forces.
    An army, by its name or its path, takes the place of that side's force.
    """
    notes, armies = list[str](), _armies(red_army, blue_army)
    match = loading.open_match(
        _source(source), _whole("seed", seed), _settings(settings), ruleset, notes.append, armies
    )
    _warn(notes)
    return Game(match)


def simulate(
    source: Game | str | PathLike[str] | Mapping[str, Any],
    *,
    games: int | None = None,
    until_sure: bool = False,
    seed: int = 1,
    red: Bot | str | None = None,
    blue: Bot | str | None = None,
    swap_sides: bool = False,
    rows: bool = False,
    jobs: int | None = None,
    settings: Mapping[str, Any] | None = None,
    ruleset: str | None = None,
    red_army: str | PathLike[str] | None = None,
    blue_army: str | PathLike[str] | None = None,
) -> dict[str, Any]:
    """Play a scenario, or on from a game or a save, and return what `sim --json` prints.

    A side with no bot follows the scenario's doctrines, if it has any, and is otherwise a veteran.
    `games` is 100 if unset. With `until_sure` it is the most that are played, and 1,000 if unset.
    With `rows`, the result's `rows` has a flat dictionary for each game.
    """
    from game.lab.batch import Seats
    from game.lab.execution.workers import LocalWorkers
    from game.lab.study import Study, Variant, seeds_from
    from game.lab.variants import games_named, variants_of

    seed = _whole("seed", seed)
    games = None if games is None else _whole("games", games)
    jobs = None if jobs is None else _whole("jobs", jobs)
    if any(each is not None and each < 1 for each in (games, jobs)):
        raise InvalidInputError("games and jobs must be 1 or more")
    if not isinstance(source, Game):
        rulesets, armies = games_named(ruleset), _armies(red_army, blue_army)
        variants = variants_of([_source(source)], rulesets, _settings(settings), {}, armies)
    elif red_army or blue_army:
        raise InvalidInputError("a game keeps its units; give red_army and blue_army to load()")
    elif settings or ruleset:
        raise InvalidInputError("a game keeps its rules; give settings and ruleset to load()")
    else:
        state = state_to_play_on(source._game.ruleset, source._game.state)
        variants = [Variant(source._match.scenario_from(state))]
    one, other = (None if each is None else _player(each) for each in (red, blue))
    players = bots_for(one, other, [each.scenario for each in variants], swap_sides)
    seeds = seeds_from(seed, games, until_sure)
    study = Study(
        variants, Seats.of(*players, swap_sides), seeds, until_sure=until_sure, keeps_rows=rows
    )
    _warn(study.notes)
    with LocalWorkers(jobs) as workers:
        for outcomes in study.play(workers, threading.Event()):
            study.add(outcomes)
    found = study.as_json()
    return {"variants": found} if found[1:] else found[0]


def _source(source: object) -> str | Document:
    if isinstance(source, Mapping):
        return document_from(source)
    if not isinstance(source, str | PathLike):
        raise InvalidInputError(f"a source is a name, a path or a mapping, not {source!r:.60}")
    return str(fspath(source))


def _settings(settings: Mapping[str, Any] | None) -> dict[str, Any]:
    settings = settings or {}
    if not (isinstance(settings, Mapping) and all(isinstance(key, str) for key in settings)):
        raise InvalidInputError(f'settings are like {{"rules.turns": 4}}, not {settings!r}')
    return dict(settings)


def _armies(*names: object) -> Armies:
    for name in names:
        if not isinstance(name, str | PathLike | None):
            raise InvalidInputError(f"an army is given by its name or its path, not {name!r}")
    return load_armies(*(fspath(n) if isinstance(n, str | PathLike) else None for n in names))


def _warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)


def _whole(name: str, value: object) -> int:
    """NumPy's integers will do."""
    if not isinstance(value, SupportsIndex):
        raise InvalidInputError(f"{name} must be a whole number, not {value!r}")
    return index(value)


def _player(bot: Bot | str) -> bots.Bot | str:
    if not isinstance(bot, Bot | str):
        raise InvalidInputError(f"a player is a bot's name or an instance of Bot, not {bot!r}")
    return UserBotAdapter(bot) if isinstance(bot, Bot) else bot
