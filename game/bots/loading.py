"""Finding the bot that a user names, and listing those that there are."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from game.bots.bot import HUMAN, Bot
from game.bots.doctrine.bot import ScenarioBot, Scripted
from game.bots.doctrine.files import read_doctrine
from game.bots.fallback import STAND_IN
from game.bots.ladder import BOTS
from game.bots.python_bots import PythonBot, is_python_bot
from game.engine.errors import InvalidInputError, SnapfireError, suggest
from game.engine.sides import Side
from game.engine.state import State
from game.formats.folders import DOCTRINES, bundled, named, own_files, warn_of_clash

P = TypeVar("P", bound=str | Bot)

SCENARIO = "scenario"
"""The player that follows the scenario's own doctrines."""


class Opponent(NamedTuple):
    name: str
    """As `load_bot` takes it."""
    about: str
    problem: str = ""
    """Why it cannot be picked."""


def load_bot(who: str, state: State[Any] | None = None, side: Side | None = None) -> Bot:
    """A bundled bot, `scenario`, a doctrine's name or file, or `module:Class`.

    Given the position and the side that it will play, a doctrine is checked against them.
    `module:Class` runs that module, so `who` must come from the user and never from a file.
    """
    if state and who in (SCENARIO, *BOTS):
        warn_of_clash(who, DOCTRINES)
    if who in BOTS:
        return BOTS[who]
    if who == SCENARIO:
        if state and side and not state.mission.forces[side].is_scripted:
            raise InvalidInputError(
                f"{state.mission.title} gives {side.label} no doctrine; name a bot, such as veteran"
            )
        return ScenarioBot()
    if is_python_bot(who):
        return PythonBot.named(who)
    if who.lower().endswith(".py"):
        raise InvalidInputError(f"{who}: name the bot's class too, as in {who}:MyBot")
    if not _may_be_doctrine(who):
        hint = suggest(who, {HUMAN, *BOTS, SCENARIO, *named(DOCTRINES)} - {who})
        raise InvalidInputError(f"there is no bot {who!r}; {hint}")
    written = read_doctrine(who)
    if state:
        written.check(state, side)
    written.document.refuse(written.problems(None))
    return Scripted(written.doctrine)


def bots_for(
    red: P | None, blue: P | None, states: Sequence[State[Any]], swaps_sides: bool
) -> tuple[P | str, P | str]:
    """A side for which no bot is named follows its doctrines, if every scenario gives it some."""

    def usual(side: Side) -> str:
        sides = tuple(Side) if swaps_sides else (side,)
        is_scripted = all(state.mission.forces[s].is_scripted for state in states for s in sides)
        return SCENARIO if is_scripted else STAND_IN

    return red or usual(Side.RED), blue or usual(Side.BLUE)


def opponents(state: State[Any], side: Side) -> list[Opponent]:
    """The bots that could play a side: the scenario's own, the ladder, and then the doctrines."""
    own = [SCENARIO] if state.mission.forces[side].is_scripted else []
    found = {name: _opponent(name, state, side) for name in (*own, *BOTS, *bundled(DOCTRINES))}
    for name, path in own_files(DOCTRINES).items():
        if name in (HUMAN, SCENARIO, *found):
            found[path.name] = Opponent(path.name, "", f"{path}: its name is taken; rename it")
        else:
            found[name] = _opponent(name, state, side)
    return list(found.values())


def _opponent(name: str, state: State[Any], side: Side) -> Opponent:
    if is_python_bot(name):
        return Opponent(name, "", f"{name}: a doctrine's name cannot hold a colon; rename it")
    try:
        return Opponent(name, load_bot(name, state, side).about)
    except SnapfireError as error:
        return Opponent(name, "", str(error))


def _may_be_doctrine(who: str) -> bool:
    is_a_path = any(mark in who for mark in "./\\")
    is_here = len(who) < 200 and any(Path(name).is_file() for name in (who, f"{who}.toml"))
    return is_a_path or is_here or who.strip().lower() in named(DOCTRINES)
