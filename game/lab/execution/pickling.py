"""Pickling bots for another process, which may have none of the user's files."""

import pickle
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from game.bots.bot import Bot
from game.bots.python_bots import PythonBot
from game.bots.user_bot import UserBot
from game.engine.errors import InvalidInputError
from game.games import rulesets


class _BotByValue(PythonBot):
    """A `module:Class` bot that is pickled with its class, so a worker need not import it."""

    def __init__(self, bot: PythonBot, loaded_class: type[UserBot]) -> None:
        super().__init__(bot.module, bot.kind, bot.folder, bot.about)
        self._bot, self._loaded_class = bot, loaded_class

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._bot, self._loaded_class)

    def load_class(self) -> type[UserBot]:
        return self._loaded_class


def pack(bot: Bot, name: str) -> bytes:
    """Pickle the bot with the code of whatever it uses from the user's own modules."""
    if isinstance(bot, PythonBot):
        # If its module holds a lock or an open file, each worker must import it instead.
        with suppress(InvalidInputError):
            return _pickle_by_value(_BotByValue(bot, bot.load_class()), name)
    return _pickle_by_value(bot, name)


def _pickle_by_value(bot: Bot, name: str) -> bytes:
    registered = cloudpickle.list_registry_pickle_by_value()
    modules = [each for each in _users_modules() if each.__name__ not in registered]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(bot))
    except (pickle.PicklingError, TypeError, ValueError) as error:
        raise InvalidInputError(
            f"the bot {name!r} cannot be sent to a worker: {error}; "
            "open files, locks and connections inside its methods, and do not keep them"
        ) from None
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def _users_modules() -> Iterator[ModuleType]:
    """The Python source that is neither installed nor part of Snapfire or of one of its games."""
    folders = sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()
    installed = tuple(str(Path(folder)) for folder in folders)
    ours = {type(each).__module__.partition(".")[0] for each in rulesets().values()}
    for name, module in list(sys.modules.items()):
        if isinstance(module, ModuleType) and name.partition(".")[0] not in ours:
            file = vars(module).get("__file__") or ""
            if file.endswith(".py") and not file.startswith(installed) and module.__name__ == name:
                yield module
