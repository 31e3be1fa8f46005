"""Saves: a snapshot with its stack, the dice, and the history with what each step changed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from game import __version__
from game.bots.bot import HUMAN
from game.bots.doctrine.bot import DoctrineBot
from game.bots.doctrine.files import grammar_problems
from game.bots.doctrine.schema import NO_PLAYBOOK, Doctrine, Playbook
from game.bots.fallback import STAND_IN
from game.bots.ladder import BOTS
from game.bots.loading import SCENARIO
from game.bots.python_bots import is_python_bot
from game.engine.controller import Game
from game.engine.dice import SeededDice
from game.engine.errors import InvalidInputError, suggest
from game.engine.position import Position, waiting
from game.engine.records import adapter, evolve, record
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.formats.documents import Document
from game.formats.json_syntax import parse_json
from game.formats.limits import LARGEST_FILE, LONGEST_TEXT, MB
from game.formats.problems import Problem, file_error
from game.formats.reading import read_text
from game.formats.side_names import SideNames
from game.formats.validation import validated
from game.formats.writing import WriteError, write_atomically
from game.match.match import Match
from game.match.naming import names_of_sides
from game.match.save_format.checks import STATE_ERRORS, event_problems, far_points, state_problems
from game.match.save_format.fog_checks import play_problems
from game.match.save_format.history import StoredEntry
from game.match.save_format.migrations import MIGRATIONS
from game.match.save_format.mission_checks import log_problems, stalled_problems
from game.match.save_format.pictures import kept_copy, with_pictures_found, with_pictures_kept
from game.match.save_format.rebuilding import whole_history
from game.match.seating import DEFAULT_SEATING, Seating
from game.scenarios.drill import Drill
from game.scenarios.file_kinds import ruleset_in

FORMAT = 2
SUFFIX = ".json"

_LONG_TEXT = re.compile(
    rf'"(?!solution|reason)(\w{{1,30}})": ?"(?:[^"\\]|\\.){{{LONGEST_TEXT + 1}}}'
)
_NO_DOCTRINES: BySide[Doctrine | None] = BySide(None, None)


@record
class SaveSummary:
    """What a list of saves shows, without opening them."""

    title: str
    turn: int
    status: str


class SavePreview(NamedTuple):
    """What anyone may see of a save. Its history, which is most of it, is not read."""

    summary: SaveSummary
    ruleset: Ruleset
    state: State
    players: BySide[str]
    seating: Seating

    @property
    def sides(self) -> SideNames:
        return names_of_sides(self.state, self.players, self.seating.names)


@record
class _SaveFile:
    format: int
    snapfire: str
    ruleset: str
    summary: SaveSummary
    players: BySide[str]
    practice: bool
    dice: SeededDice
    bot_seed: int
    state: dict[str, Any]
    start: dict[str, Any]
    history: tuple[StoredEntry, ...]
    seating: Seating = DEFAULT_SEATING
    doctrines: BySide[Doctrine | None] = _NO_DOCTRINES
    """Those that were named as players."""
    playbook: Playbook = NO_PLAYBOOK
    drill: Drill | None = None


def is_save(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX or read_text(path).lstrip().startswith("{")


def is_marked_as_save(path: Path) -> bool:
    """Settings, reports and Tiled maps are JSON too. A save names Snapfire in its first keys."""
    try:
        return path.suffix.lower() == SUFFIX and '"snapfire"' in read_text(path)[:100]
    except InvalidInputError:
        return True


def dumps(match: Match, keep: Callable[[Path], str] = kept_copy) -> bytes:
    """`keep` is given each picture, and returns the name by which the save is to know it."""
    game, state = match.game, match.game.state
    assert isinstance(game.dice, SeededDice), "no other source of dice can be saved"
    states = adapter(game.ruleset.state_type)
    file = _SaveFile(
        FORMAT,
        __version__,
        game.ruleset.name,
        SaveSummary(state.mission.title, state.turn, _status(game)),
        _without_folders(match.players),
        game.practice,
        game.dice,
        game.bot_seed,
        states.dump_python(with_pictures_kept(state, keep), mode="json"),
        states.dump_python(with_pictures_kept(game.start, keep), mode="json"),
        (),
        match.seating,
        BySide(*map(match.doctrine, Side)),
        match.playbook,
        match.drill,
    )
    head = adapter(_SaveFile).dump_json(file, exclude={"history"}).removesuffix(b"}")
    data = b'%b,"history":%b}' % (head, match.writer.json(game.start, game.history))
    if len(data) > LARGEST_FILE:  # It could not be opened, so it must not replace one that can.
        raise WriteError(f"the save would be larger than the limit of {LARGEST_FILE // MB} MB")
    return data


def _status(game: Game) -> str:
    if not game.question:
        return "The battle is over"
    if game.state.has_fog:  # The question may name an unknown unit, or betray one by being asked.
        return "The units are not shown until the battle is over"
    return f"{game.question.side.label}: {game.question.prompt}"


def _without_folders(players: BySide[str]) -> BySide[str]:
    """A doctrine or a bot goes by its file's name, after its side's if that could mislead."""
    names = {side: re.split(r"[\\/]", players[side])[-1] for side in Side}
    taken = {HUMAN, SCENARIO, *BOTS}
    if names[Side.RED] == names[Side.BLUE] and players.red != players.blue:
        taken.add(names[Side.RED])
    for side, name in names.items():
        if name != players[side] and name in taken and not is_python_bot(name):
            names[side] = f"{side}/{name}"
    return BySide(*names.values())


def save(match: Match, path: Path) -> None:
    write_atomically(path, dumps(match))


def load(path: Path) -> Match:
    return replace(loads(read_text(path), str(path), path.parent), source=path)


def read_preview(path: Path) -> SavePreview:
    document = _parse(read_text(path), str(path))
    data, ruleset = document.data, ruleset_in(document)
    summary = document.as_record(SaveSummary, data.get("summary"), ("summary",))
    state = document.as_record(ruleset.state_type, data.get("state"), ("state",))
    players = document.as_record(BySide[str], data.get("players"), ("players",))
    seating = document.as_record(Seating, data.get("seating", {}), ("seating",))
    document.refuse(state_problems(state, ("state",)))
    shown = state.seen_by(None)
    if state.has_fog and not state.result:  # What both know would tell a side what has been seen.
        listed = tuple(unit.as_listed for unit in shown.units)
        shown = evolve(shown, units=listed, stack=(), revealed=(), in_sight=(), sightings=())
    return SavePreview(summary, ruleset, with_pictures_found(shown, path.parent), players, seating)


def loads(text: str | bytes, name: str = "the save", folder: Path | None = None) -> Match:
    """`folder` is where the save lies, and so where its pictures may."""
    document, problems = _parse(text, name), list[Problem]()
    ruleset = ruleset_in(document)
    file = validated(_SaveFile, document.data, (), problems)
    state = file and validated(ruleset.state_type, file.state, ("state",), problems)
    start = file and validated(ruleset.state_type, file.start, ("start",), problems)
    if not (file and state and start):
        raise document.error(problems)
    if not state.stack and not state.result:
        problems.append(Problem(("state", "stack"), "is empty, although the game is not over"))
    document.refuse([*problems, *state_problems(state, ("state",)), *_player_problems(file)])
    document.refuse([*state_problems(start, ("start",)), *_history_problems(file, start)])
    document.refuse([*play_problems(state, ("state",)), *stalled_problems(state, ("state",))])
    state, start = with_pictures_found(state, folder), with_pictures_found(start, folder)
    history = whole_history(ruleset, start, file.history, state)
    game = Game(ruleset, start, Position(state, None), file.dice, history, file.bot_seed)
    try:
        game.resume_from(state)
        waiting(state)
    except STATE_ERRORS as error:
        cause = f"does not fit the rest of the position ({error!r}); the save is damaged"
        raise document.error([Problem(("state", "stack"), cause)]) from None
    game.practice = file.practice
    game.rolls_dice = not file.seating.real_dice
    return _seated(game, file)


def _seated(game: Game, file: _SaveFile) -> Match:
    """A save may be a stranger's, so a Python bot that it names is never loaded."""
    match = Match(game, file.players, file.seating, playbook=file.playbook, drill=file.drill)
    for side in Side:
        if is_python_bot(who := file.players[side]):
            match.players = match.players.having(side, STAND_IN)
            match.unseated[side] = who
        elif (doctrine := file.doctrines[side]) and who not in (HUMAN, SCENARIO, *BOTS):
            match.bots[who] = DoctrineBot(file.playbook, doctrine)
    return match


def _parse(text: str | bytes, name: str) -> Document:
    data = parse_json(text, name, "the save", "try an earlier one")
    if not isinstance(data, dict) or "snapfire" not in data:
        raise InvalidInputError(f"{name}: is not a Snapfire save")
    if isinstance(text, str) and (long := _LONG_TEXT.search(text)):
        raise file_error(f"{name}, {long[1]}", f"is over the limit of {LONGEST_TEXT} characters")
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


def _history_problems(file: _SaveFile, start: State) -> Iterator[Problem]:
    ids = [unit.id for unit in start.units]
    for index, entry in enumerate(file.history):
        yield from far_points(entry.answer, ("history", index, "answer"))
        yield from far_points(entry.events, where := ("history", index, "events"))
        for number, event in enumerate(entry.events):
            yield from event_problems(event, ids, (*where, number))
            yield from log_problems(event, start, (*where, number))


def _player_problems(file: _SaveFile) -> Iterator[Problem]:
    known = [HUMAN, SCENARIO, *BOTS]
    for side in Side:
        name, doctrine = file.players[side], file.doctrines[side]
        if not (name in known or doctrine or is_python_bot(name)):
            yield Problem(("players", side), f"{name!r} is not known; {suggest(name, known)}")
        yield from grammar_problems(doctrine, ("doctrines", side))
        given, where = file.playbook.sides[side], ("playbook", "sides", side)
        yield from grammar_problems(given.shared, (*where, "shared"))
        for index, (_, doctrine) in enumerate(given.by_unit):
            yield from grammar_problems(doctrine, (*where, "by_unit", index))
