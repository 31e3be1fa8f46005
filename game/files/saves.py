"""Saves: a snapshot with its stack, the dice, and the history. Opening one re-runs nothing."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from game import __version__
from game.bots import BOTS, HUMAN, Bot
from game.engine.controller import Entry, Game
from game.engine.dice import DiceCup
from game.engine.errors import InvalidInputError, suggest
from game.engine.frames import Frame
from game.engine.position import Position, waiting
from game.engine.records import adapter, record
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.files.disk import read_text, write_atomically
from game.files.documents import Document, Problem, Where
from game.files.maps import board_problems
from game.files.players import load_bot
from game.files.seating import Seating
from game.files.validation import validated
from game.rules import ruleset_named
from game.rules.common.attacks import Attack

FORMAT = 1
SUFFIX = ".json"

MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each older format, what turns its data into the next format's."""

_UNIT_FIELDS = ("unit", "target", "enemy")
_PLAIN_SEATING = Seating()


@dataclass
class Match:
    """A game, and who plays each side: `human`, or a bot's name."""

    game: Game
    players: BySide[str]
    seating: Seating = _PLAIN_SEATING

    def copy(self) -> "Match":
        return replace(self, game=self.game.copy())

    def bot(self, side: Side) -> Bot:
        return load_bot(self.players[side])


@record
class Summary:
    """What a list of saves shows, without opening them."""

    title: str
    turn: int
    status: str


@record
class _SaveFile:
    format: int
    snapfire: str
    ruleset: str
    summary: Summary
    players: BySide[str]
    practice: bool
    dice: DiceCup
    state: dict[str, Any]
    start: dict[str, Any]
    history: tuple[Entry, ...]
    seating: Seating = _PLAIN_SEATING


def is_save(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX or read_text(path).lstrip().startswith("{")


def dumps(match: Match) -> bytes:
    game, state = match.game, match.game.state
    asked = f"{game.question.side.label}: {game.question.prompt}" if game.question else ""
    states = adapter(game.ruleset.state_type)
    file = _SaveFile(
        FORMAT,
        __version__,
        game.ruleset.name,
        Summary(state.mission.title, state.turn, asked or "The battle is over"),
        match.players,
        game.practice,
        game.cup,
        states.dump_python(state, mode="json"),
        states.dump_python(game.start, mode="json"),
        game.history,
        match.seating,
    )
    return adapter(_SaveFile).dump_json(file)


def save(match: Match, path: Path) -> None:
    write_atomically(path, dumps(match))


def load(path: Path) -> Match:
    return loads(read_text(path), str(path))


def summary_of(path: Path) -> Summary:
    document, problems = _parse(read_text(path), str(path)), list[Problem]()
    summary = validated(Summary, document.data.get("summary"), ("summary",), problems)
    if summary is None:
        raise document.error(problems)
    return summary


def loads(text: str | bytes, name: str = "the save") -> Match:
    document, problems = _parse(text, name), list[Problem]()
    try:
        ruleset = ruleset_named(str(document.data.get("ruleset")))
    except InvalidInputError as error:
        raise document.error([Problem(("ruleset",), str(error))]) from None
    file = validated(_SaveFile, document.data, (), problems)
    state = file and validated(ruleset.state_type, file.state, ("state",), problems)
    start = file and validated(ruleset.state_type, file.start, ("start",), problems)
    if not (file and state and start):
        raise document.error(problems)
    document.refuse([*_state_problems(state), *_player_problems(file.players)])
    try:
        position = Position.of(state)
        waiting(state)
    except (LookupError, StopIteration, ValueError, AttributeError) as error:
        cause = f"does not fit the rest of the position ({error!r}); the save is damaged"
        raise document.error([Problem(("state", "stack"), cause)]) from None
    game = Game(ruleset, start, position, file.dice, file.history)
    game.practice = file.practice
    game.rolls_dice = not file.seating.real_dice
    return Match(game, file.players, file.seating)


def _parse(text: str | bytes, name: str) -> Document:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno}, column {error.colno}"
        raise InvalidInputError(
            f"{place}: the save is cut off or damaged ({error.msg}); try an earlier one"
        ) from None
    except (RecursionError, ValueError):
        data = None
    if not isinstance(data, dict) or "snapfire" not in data:
        raise InvalidInputError(f"{name}: is not a Snapfire save")
    version = data.get("format")
    if not isinstance(version, int) or version < min(MIGRATIONS, default=FORMAT):
        raise InvalidInputError(f"{name}, format: must be a whole number such as {FORMAT}")
    if version > FORMAT:
        raise InvalidInputError(
            f"{name}: was saved in format {version} by Snapfire {data['snapfire']}, "
            f"and this is {__version__}; open it with the newer version"
        )
    for older in range(version, FORMAT):
        data = MIGRATIONS[older](data)
    return Document(name, data)


def _player_problems(players: BySide[str]) -> Iterator[Problem]:
    known = [HUMAN, *BOTS]
    for side in Side:
        if (name := players[side]) not in known:
            yield Problem(("players", side), f"{name!r} is not known; {suggest(name, known)}")


def _state_problems(state: State[Any]) -> Iterator[Problem]:
    yield from board_problems(state.board, ("state", "board"))
    if not state.stack and not state.result:
        yield Problem(("state", "stack"), "is empty, although the game is not over")
    for index, unit in enumerate(state.units):
        if unit.on_table and not unit.models:
            yield Problem(("state", "units", index), "is on the table with no models")
    ids = {unit.id for unit in state.units}
    if len(ids) < len(state.units):
        yield Problem(("state", "units"), "two units have the same id")
    yield from _strangers(state.stack, ids, ("state", "stack"))


def _strangers(value: Any, ids: set[str], where: Where) -> Iterator[Problem]:
    """Units that a frame names, or a frame that it holds, but that the save does not have."""
    if isinstance(value, tuple):
        for index, each in enumerate(value):
            yield from _strangers(each, ids, (*where, index))
    elif isinstance(value, Frame | Attack):
        for field in fields(value):  # type: ignore[arg-type]
            yield from _strangers(getattr(value, field.name), ids, (*where, field.name))
    elif where[-1] in _UNIT_FIELDS and isinstance(value, str) and value and value not in ids:
        yield Problem(where, f"there is no unit {value!r} in this save")
