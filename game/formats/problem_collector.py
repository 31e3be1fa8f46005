"""Finding all of a file's problems in one reading, by dropping each faulty part and going on."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from itertools import islice
from typing import Any, TypeVar

from game.engine.errors import InvalidInputError
from game.engine.records import as_key
from game.formats.documents import Document
from game.formats.key_paths import get
from game.formats.limits import MOST_PROBLEMS
from game.formats.problems import KeyPath, Problem, ProblemKind, ProblemsError, problems_of
from game.formats.validation import validated

T = TypeVar("T")
Fallbacks = Mapping[str, Any] | None
"""Values to use in place of required keys that are faulty or missing."""

_MOST_PASSES = 8


class ProblemCollector:
    """One file's problems. Each mistake is reported once, and what only follows from it is not."""

    def __init__(self, document: Document, top_keys: Iterable[str] = ()) -> None:
        """`top_keys` belong above the first table, and are often typed under one by mistake."""
        self.document = document
        self.problems: list[Problem] = []
        self._top_keys = {*top_keys} - {*document.data}
        self._in_other_files: list[Problem] = []
        self._faulty: set[KeyPath] = set()
        self._dropped_entries: list[tuple[KeyPath, int]] = []
        self._dropped_names: set[str] = set()
        self._knows_all_names = True

    @property
    def has_problems(self) -> bool:
        return bool(self.problems or self._in_other_files)

    @property
    def is_full(self) -> bool:
        """No more could be shown."""
        return len(self.problems) + len(self._in_other_files) > MOST_PROBLEMS

    def read(
        self, kind: type[T], data: Any, where: KeyPath, fallbacks: Fallbacks = None
    ) -> T | None:
        """The record without its faulty parts, or None if too little is left."""
        for number in range(_MOST_PASSES):
            found: list[Problem] = []
            if record := validated(kind, data, (), found):
                return record
            self.add((each.under(*where) for each in found), dropped=True)
            data = deepcopy(data) if number == 0 else data
            parts = {_part_to_drop(data, each, fallbacks) for each in found}
            if self.is_full or () in parts:
                break
            for part in sorted(parts, reverse=True):  # So that each keeps its index in its list.
                self._drop(data, part, where, fallbacks)
        return None

    def add(self, problems: Iterable[Problem], dropped: bool = False) -> None:
        """Problems with what `read` has returned, whose lists may be shorter than the file's.

        If the faulty parts have been `dropped`, no later problem in them is reported.
        """
        placed = (each._replace(where=self._path_in_file(each.where)) for each in problems)
        causes = (self._with_advice(each) for each in placed if not self._is_consequence(each))
        new = [] if self.is_full else list(islice(causes, MOST_PROBLEMS + 1))
        self.problems += new
        if dropped:
            self._faulty.update(each.where for each in new)

    def excuse_names_in(self, table: Mapping[str, Any]) -> None:
        """This table has been dropped, so it is no mistake to name it elsewhere."""
        self._dropped_names.update(as_key(each) for each in table.values() if isinstance(each, str))

    def excuse_all_names(self) -> None:
        """A file that defines names could not be read, so any name may be one of them."""
        self._knows_all_names = False

    def has_problem_in(self, *where: str | int) -> bool:
        return any(each.where[: len(where)] == where for each in self.problems)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Collect the problems of an error, in this file or in one that it names, and go on."""
        try:
            yield
        except InvalidInputError as error:
            found, name = problems_of(error), self.document.name
            self.add((each for each in found if each.file == name), dropped=True)
            others = (each for each in found if each.file != name)
            self._in_other_files += (each for each in others if not self._is_excused(each))

    def error(self) -> ProblemsError:
        return ProblemsError([*self.document.error(self.problems).problems, *self._in_other_files])

    def raise_if_any(self) -> None:
        if self.has_problems:
            raise self.error()

    def _drop(self, data: Any, part: KeyPath, where: KeyPath, fallbacks: Fallbacks) -> None:
        parent, key = get(data, part[:-1]), part[-1]
        self._faulty.add(self._path_in_file((*where, *part)))
        if isinstance(key, int):
            self._dropped_entries.append(((*where, *part[:-1]), key))
            self.excuse_names_in(parent.pop(key))
        elif (fallback := _fallback(fallbacks, part)) is not None and parent.get(key) != fallback:
            parent[key] = deepcopy(fallback)
        else:
            parent.pop(key, None)

    def _path_in_file(self, where: KeyPath) -> KeyPath:
        """With each index as it was before any entry of its list was dropped."""
        for parent, index in reversed(self._dropped_entries):
            size = len(parent)
            if len(where) > size and where[:size] == parent:
                step = where[size]
                if isinstance(step, int) and step >= index:
                    where = (*parent, step + 1, *where[size + 1 :])
        return where

    def _is_consequence(self, problem: Problem) -> bool:
        where = problem.where
        if any(where[:size] in self._faulty for size in range(1, len(where) + 1)):
            return True
        # It is about a whole table, such as a goal, that has lost one of its keys.
        if where and any(each[:-1] == where for each in self._faulty):
            return True
        return self._is_excused(problem) or any(map(problem.is_explained_by, self.problems))

    def _is_excused(self, problem: Problem) -> bool:
        is_unknown = problem.kind is ProblemKind.UNKNOWN_NAME
        is_lost = not self._knows_all_names or as_key(problem.name) in self._dropped_names
        return is_unknown and is_lost

    def _with_advice(self, problem: Problem) -> Problem:
        """In TOML, a key that is typed under a heading belongs to that heading's table."""
        is_unknown = problem.kind is ProblemKind.UNKNOWN_KEY
        if is_unknown and len(problem.where) > 1 and problem.where[-1] in self._top_keys:
            cause = "is not a known key here; move it above the first [table] heading"
            return problem._replace(cause=cause, name="")
        return problem


def salvaged(
    kind: type[T], data: Any, where: KeyPath, problems: list[Problem], fallbacks: Fallbacks = None
) -> T | None:
    """As `validated`, but a record comes of it if its sound keys are enough."""
    collector = ProblemCollector(Document("", {}))
    record = collector.read(kind, data, where, fallbacks)
    problems += collector.problems
    return record


def _part_to_drop(data: Any, problem: Problem, fallbacks: Fallbacks) -> KeyPath:
    """The least that must go for a problem to go: a key, or else a table that is in a list."""
    where = problem.where
    if problem.kind is ProblemKind.MISSING_KEY and _fallback(fallbacks, where) is not None:
        return where
    while where and not (
        isinstance(get(data, where), dict)
        or (isinstance(where[-1], str) and get(data, where) is not None)
    ):
        where = where[:-1]
    return where


def _fallback(fallbacks: Fallbacks, where: KeyPath) -> Any:
    """No entry of a list can take the place of another."""
    return get(fallbacks, where) if all(isinstance(step, str) for step in where) else None
