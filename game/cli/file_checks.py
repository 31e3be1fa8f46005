"""The work of `snapfire check`: reading each kind of file in full, and saying what it is."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.bots.doctrine.files import is_doctrine, read_doctrine
from game.cli.file_warnings import FileWarning, scenario_warnings
from game.editor.naming import doctrine_keys
from game.engine.errors import InvalidInputError, SnapfireError
from game.formats.documents import Document
from game.formats.folders import ARMIES, DOCTRINES, pack_root
from game.formats.game_packages import is_package_file
from game.formats.key_paths import get
from game.formats.library import find
from game.formats.packs.unpacking import SUFFIX
from game.formats.problems import Problem, ProblemsError, problems_of
from game.match import saves
from game.match.loading import is_map, locate
from game.rules.wording import count
from game.scenarios.armies import army_from
from game.scenarios.boards import load_board
from game.scenarios.doctrine_checks import check_doctrine, described
from game.scenarios.file_kinds import is_army
from game.scenarios.loading import Scenario, load_scenario
from game.scenarios.name_clashes import name_clashes
from game.scripting.situations.reading import is_situation, load_situation
from game.training.drill_solutions import check_solution
from game.training.tutorials import is_tutorial, load_tutorial


class Checked(NamedTuple):
    description: str
    warnings: tuple[FileWarning, ...] = ()


class FileChecker:
    """Checks files together, so that a doctrine is judged by the scenarios that name it."""

    def __init__(self, names: Iterable[str], against: Scenario | None = None) -> None:
        """A folder stands for the files in it."""
        self.names = [each for name in names for each in _files_in(name)]
        self._against = against
        self._paths: dict[str, Path] = {}
        for name in self.names:
            with suppress(SnapfireError):
                self._paths[name] = locate(name, "file", DOCTRINES, ARMIES)
        self._clashes = {path.resolve(): words for path, words in name_clashes().items()}
        self._named_by = cache(_doctrines_named_by)

    def check(self, name: str) -> Checked:
        """Say what one of the files is, or raise an error that names all that is wrong with it."""
        if not (path := self._paths.get(name)):
            return check_file(name)  # Raises an error that says why it was not found.
        clash = self._clashes.get(path.resolve())
        try:
            users = [] if self._against else self._users_of(path)
            found = self._check_in_use(path, users) if users else check_file(name, self._against)
        except SnapfireError as error:
            raise InvalidInputError(f"{error}\n{clash}" if clash else str(error)) from None
        if clash:
            raise InvalidInputError(clash)
        return found

    def _users_of(self, path: Path) -> list[Path]:
        """If it is a doctrine, the files that name it, among those given and those beside it."""
        if saves.is_save(path) or not is_doctrine(Document.read(path)):
            return []
        files = dict.fromkeys((*self._paths.values(), *sorted(path.parent.glob("*.toml"))))
        return [each for each in files if path.resolve() in self._named_by(each)]

    def _check_in_use(self, path: Path, users: Sequence[Path]) -> Checked:
        """Check a doctrine by loading the files that use it. Their other faults are ignored."""
        written = read_doctrine(path)
        written.check(None)
        problems: list[Problem] = []
        for user in users:
            try:
                (load_situation if is_situation(user) else load_scenario)(user)
            except SnapfireError as error:
                file = str(self._named_by(user)[path.resolve()])
                problems += (each for each in problems_of(error) if each.file == file)
        if problems:
            raise ProblemsError(problems)
        return Checked(f"{described(written.doctrine)} for {users[0].stem}")


def _files_in(name: str) -> list[str]:
    """A folder's TOML files, saves and packs, however deep; any other name stands for itself."""
    if not os.path.isdir(name):  # noqa: PTH112 - Path.is_dir raises on a name that is too long.
        return [name]
    found = (
        path
        for path in sorted(Path(name).rglob("*"))
        if not any(part.startswith(".") for part in path.relative_to(name).parts)
        and (path.suffix.lower() in (".toml", SUFFIX) or saves.is_marked_as_save(path))
        and not is_package_file(path)
        and not pack_root(path)  # Those are only what has been unpacked in the library.
    )
    return [str(path) for path in found] or [name]


def check_file(name: str, against: Scenario | None = None) -> Checked:
    """Read a file in full, and say what it is. A doctrine may be checked against a scenario."""
    if os.path.isdir(name):  # noqa: PTH112
        raise InvalidInputError(f"{name}: this folder has no TOML files and no saves")
    path = locate(name, "file", DOCTRINES, ARMIES)
    if saves.is_save(path):
        match = saves.load(path)
        state, notice = match.game.state, " ".join(match.notice.splitlines())
        return Checked(
            f"a save of {state.mission.title}, in turn {state.turn}" + f" ({notice})" * bool(notice)
        )
    if is_tutorial(path):
        return Checked(f"a tutorial of {count(len(load_tutorial(path).steps), 'step')}")
    if is_situation(path):
        return Checked(load_situation(path).summary)
    if is_army((document := Document.read(path)).data):
        return _check_army(document, against)
    if is_doctrine(document):
        return Checked(check_doctrine(read_doctrine(path), against))
    if is_map(path):
        board = load_board(path)
        return Checked(
            f"a {board.size[0]:g} by {board.size[1]:g} map with {len(board.terrain)} pieces"
        )
    scenario = load_scenario(path)
    what = f"a scenario for {scenario.ruleset.title} with {scenario.models} models"
    warnings = tuple(scenario_warnings(document, scenario))
    return Checked(what + check_solution(scenario, path), warnings)


def _check_army(document: Document, against: Scenario | None) -> Checked:
    army = army_from(document, against.ruleset if against else None)
    size = f"{count(len(army.units), 'unit')}, {count(army.models, 'model')}"
    what = f"an army for {army.ruleset.title} of {size} and {count(army.points, 'point')}"
    notes = (Problem((), each, file=document.name) for each in army.notes)
    return Checked(what, tuple(map(FileWarning, notes)))


def _doctrines_named_by(scenario: Path) -> dict[Path, Path]:
    """By each doctrine's resolved path, the path by which the scenario finds it."""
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
