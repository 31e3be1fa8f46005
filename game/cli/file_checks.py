"""Checking files together, so that a doctrine is judged by the scenarios that name it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from game.bots.doctrine.files import is_doctrine, read_doctrine
from game.editor.data import get
from game.editor.naming import doctrine_keys
from game.engine.errors import InvalidInputError, SnapfireError
from game.formats.documents import Document
from game.formats.folders import DOCTRINES, find, name_clashes
from game.match import opening, saves
from game.scenarios.doctrine_checks import described
from game.scenarios.loading import Scenario, load_scenario
from game.scripting.situations.reading import is_situation, load_situation


class Checker:
    def __init__(self, names: Iterable[str], against: Scenario | None = None) -> None:
        """A folder stands for the files in it."""
        self.names = [each for name in names for each in opening.files_in(name)]
        self._against = against
        self._paths = {name: path for name in self.names if (path := _located(name))}
        self._clashes = {path.resolve(): words for path, words in name_clashes().items()}
        self._named_by = cache(_doctrines_named_by)

    def check(self, name: str) -> str:
        """Say what one of the files is, or raise an error that names all that is wrong with it."""
        if not (path := self._paths.get(name)):
            return opening.check(name)  # Which says why it is not to be found.
        clash = self._clashes.get(path.resolve())
        try:
            users = [] if self._against else self._users_of(path)
            verdict = self._as_used(path, users) if users else opening.check(name, self._against)
        except SnapfireError as error:
            raise InvalidInputError(f"{error}\n{clash}" if clash else str(error)) from None
        if clash:
            raise InvalidInputError(clash)
        return verdict

    def _users_of(self, path: Path) -> list[Path]:
        """If it is a doctrine, those that name it among these files and the files beside it."""
        if saves.is_save(path) or not is_doctrine(Document.read(path)):
            return []
        files = dict.fromkeys((*self._paths.values(), *sorted(path.parent.glob("*.toml"))))
        return [each for each in files if path.resolve() in self._named_by(each)]

    def _as_used(self, path: Path, users: Sequence[Path]) -> str:
        """Loading a scenario checks its doctrines. Its other faults are not laid on them."""
        written = read_doctrine(path)
        written.check(None)
        problems: list[str] = []
        for user in users:
            try:
                (load_situation if is_situation(user) else load_scenario)(user)
            except SnapfireError as error:
                start = str(self._named_by(user)[path.resolve()])
                problems += (each for each in str(error).splitlines() if each.startswith(start))
        if problems:
            raise InvalidInputError("\n".join(dict.fromkeys(problems)))
        return f"{described(written.doctrine)} for {users[0].stem}"


def _located(name: str) -> Path | None:
    try:
        return opening.locate(name, "file", DOCTRINES)
    except SnapfireError:
        return None


def _doctrines_named_by(scenario: Path) -> dict[Path, Path]:
    """For the real path of each, the path by which that scenario finds it."""
    try:
        data = {} if saves.is_save(scenario) else Document.read(scenario).data
    except SnapfireError:
        return {}
    found = {}
    for where in doctrine_keys(data):
        if isinstance(name := get(data, where), str):
            with suppress(SnapfireError):
                path = find(name, "doctrine", DOCTRINES, beside=scenario.parent)
                found[path.resolve()] = path
    return found
