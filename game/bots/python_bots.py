"""A user's own bot, named as `module:Class`. No file can name one: only the user can."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from importlib import import_module, invalidate_caches
from inspect import isabstract, isclass
from pathlib import Path
from random import Random
from traceback import walk_tb
from typing import Any, Self

import game
from game.bots.bot import Bot
from game.bots.candidate import Candidate
from game.bots.user_bot import UserBot, UserBotAdapter
from game.engine.errors import IllegalAnswerError, InvalidInputError, SnapfireError, suggest
from game.engine.history import Entry
from game.engine.observation import Observation
from game.engine.sides import Side

_SPEC = re.compile(r"(?:(?P<file>.+)\.py|(?P<module>\w+(?:\.\w+)*)):(?P<kind>\w+)")


class BotError(SnapfireError):
    """A user's bot raised, or answered illegally."""


def is_python_bot(who: str) -> bool:
    """
    >>> is_python_bot("my.bots:Camper"), is_python_bot(r"C:\\camper.toml")
    (True, False)
    """
    return bool(_SPEC.fullmatch(who))


@dataclass
class PythonBot(Bot):
    """Only its name is pickled. Each side of each game gets an instance of its own."""

    module: str
    kind: str
    folder: str
    about: str = ""
    _playing: dict[Side | None, tuple[Entry, UserBotAdapter]] = field(
        default_factory=dict, repr=False, compare=False
    )
    """Each side's instance, with the first entry of the game that it is playing."""

    @classmethod
    def named(cls, who: str) -> Self:
        spec = _SPEC.fullmatch(who)
        assert spec
        file = Path(spec["file"] or "_").absolute()
        bot = cls(spec["module"] or file.name, spec["kind"], str(file.parent))
        with bot._reporting(InvalidInputError):
            bot.about = UserBotAdapter(bot.load_class()()).about
        return bot

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.module, self.kind, self.folder, self.about)

    def choose(self, seen: Observation, random: Random) -> Candidate:
        assert seen.question
        with self._reporting(BotError):
            opening, adapter = self._playing.get(seen.side, (None, None))
            if not adapter or opening is not seen.history[0]:
                adapter = UserBotAdapter(self.load_class()())
                self._playing[seen.side] = seen.history[0], adapter
            chosen = adapter.choose(seen, random)
            seen.question.check(chosen.answer)
        return chosen

    def load_class(self) -> type[UserBot]:
        if self.folder not in sys.path:
            sys.path.append(self.folder)  # Last, so that no file there hides a library.
        invalidate_caches()
        try:
            module = import_module(self.module)
        except ModuleNotFoundError as error:
            if not f"{self.module}.".startswith(f"{error.name}."):
                raise
            hint = suggest(self.module, (path.stem for path in Path(self.folder).glob("*.py")))
            raise InvalidInputError(f"there is no such module in {self.folder}; {hint}") from None
        found = getattr(module, self.kind, None)
        if found is None:
            bots = (n for n, each in vars(module).items() if _is_bot(each) and not isabstract(each))
            where = getattr(module, "__file__", self.module)
            raise InvalidInputError(f"{where} has no such class; {suggest(self.kind, bots)}")
        if not _is_bot(found) or isabstract(found):
            raise InvalidInputError("it must subclass game.api.Bot, and define choose")
        return found  # type: ignore[no-any-return]

    @contextmanager
    def _reporting(self, failure: type[SnapfireError]) -> Iterator[None]:
        """Run the user's code. What it prints must not spoil the output of `--json`."""
        name = f"{self.module}:{self.kind}"
        try:
            with redirect_stdout(sys.stderr):
                yield
        except IllegalAnswerError as error:
            raise failure(f"{name} answered illegally: {error}") from error
        except InvalidInputError as error:
            raise failure(f"{name}: {error}") from error
        except (Exception, SystemExit) as error:
            raise failure(f"{name} raised {type(error).__name__}: {error}{_at(error)}") from error


def _is_bot(value: object) -> bool:
    return isclass(value) and issubclass(value, UserBot)


def _at(error: BaseException) -> str:
    """The last line of the user's own that ran."""
    others = (*game.__path__, sys.prefix, sys.base_prefix, "<")
    # By its module, because code that was sent to a worker has lost its file's name.
    ran = ((f.f_globals.get("__file__", "<"), line) for f, line in walk_tb(error.__traceback__))
    own = [f" ({Path(file).name}, line {n})" for file, n in ran if not file.startswith(others)]
    return own[-1] if own else ""
