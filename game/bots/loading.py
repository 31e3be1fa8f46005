"""Finding the bot that a user names."""

from pathlib import Path

from game.bots.bot import HUMAN, Bot
from game.bots.doctrine.bot import DoctrineBot
from game.bots.doctrine.files import read_doctrine
from game.bots.doctrine.schema import NO_PLAYBOOK, Playbook
from game.bots.doctrine.validation import KnownNames
from game.bots.ladder import BOTS
from game.bots.python_bots import PythonBot, is_python_bot
from game.engine.errors import InvalidInputError, suggest
from game.formats.folders import DOCTRINES
from game.formats.library import named

SCENARIO = "scenario"
"""The player that follows the scenario's own doctrines."""
_LONGEST_FILE_NAME = 200  # Asking for a much longer one is an error on most file systems.


def load_bot(who: str, playbook: Playbook = NO_PLAYBOOK, names: KnownNames | None = None) -> Bot:
    """A bundled bot, `scenario`, a doctrine's name or file, or `module:Class`.

    A bot that follows doctrines is given `playbook`, and a doctrine is checked against `names`.
    `module:Class` runs that module, so `who` must come from the user and never from a file.
    """
    if who in BOTS:
        return BOTS[who]
    if who == SCENARIO:
        return DoctrineBot(playbook)
    if is_python_bot(who):
        return PythonBot.named(who)
    if who.lower().endswith(".py"):
        raise InvalidInputError(f"{who}: name the bot's class too, as in {who}:MyBot")
    if not _may_be_doctrine(who):
        hint = suggest(who, {HUMAN, *BOTS, SCENARIO, *named(DOCTRINES)} - {who})
        raise InvalidInputError(f"there is no bot {who!r}; {hint}")
    source = read_doctrine(who)
    source.check(names)
    return DoctrineBot(playbook, source.doctrine)


def _may_be_doctrine(who: str) -> bool:
    is_a_path = any(mark in who for mark in "./\\")
    is_here = len(who) < _LONGEST_FILE_NAME and any(
        Path(name).is_file() for name in (who, f"{who}.toml")
    )
    return is_a_path or is_here or who.strip().lower() in named(DOCTRINES)
