"""Finding all that is wrong with a file in one reading, by going on with its sound parts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from itertools import islice
from typing import Any, TypeVar

from game.engine.errors import InvalidInputError
from game.engine.records import as_key
from game.formats.documents import Document, Problem, ProblemsError, Where, refusal
from game.formats.limits import MOST_PROBLEMS
from game.formats.validation import MISSING, UNKNOWN, validated

T = TypeVar("T")

_QUOTED = re.compile(r"'([^']+)'")
_MOST_PASSES = 8


class Inquiry:
    """A faulty part is reported once and set aside. What only follows from that is not reported."""

    def __init__(self, document: Document, top_keys: Iterable[str] = ()) -> None:
        self.document = document
        self.problems: list[Problem] = []
        self._top_keys = {*top_keys} - {*document.data}
        self._elsewhere: list[str] = []
        self._removed: list[Where] = []
        self._faulty: set[Where] = set()
        self._lost_names: set[str] = set()

    @property
    def is_full(self) -> bool:
        """No more could be shown."""
        return len(self.problems) + len(self._elsewhere) > MOST_PROBLEMS

    def read(
        self, kind: type[T], data: Any, where: Where, stand_ins: Mapping[str, Any] | None = None
    ) -> T | None:
        """The record, less its faulty parts. A key that it needs is taken from `stand_ins`."""
        for number in range(_MOST_PASSES):
            found: list[Problem] = []
            if record := validated(kind, data, where, found):
                return record
            self.add(found, sets_aside=True)
            data = deepcopy(data) if number == 0 else data
            parts = {_part(data, at[len(where) :], cause, stand_ins) for at, cause in found}
            if self.is_full or () in parts:
                break
            for part in sorted(parts, reverse=True):  # So that each keeps its place in its list.
                self._set_aside(data, part, where, stand_ins)
        return None

    def add(self, problems: Iterable[Problem], sets_aside: bool = False) -> None:
        """Problems with what `read` has returned, whose lists may be shorter than the file's."""
        placed = (Problem(self._as_written(where), cause) for where, cause in problems)
        causes = (self._with_advice(each) for each in placed if not self._follows(each))
        new = [] if self.is_full else list(islice(causes, MOST_PROBLEMS + 1))
        self.problems += new
        if sets_aside:
            self._faulty.update(each.where for each in new)

    def lose(self, table: Mapping[str, Any]) -> None:
        """This table has been left out, so it is no fault to name it elsewhere."""
        self._lost_names.update(as_key(each) for each in table.values() if isinstance(each, str))

    def doubts(self, *where: str | int) -> bool:
        """Whether anything is wrong at that place or inside it."""
        return any(each.where[: len(where)] == where for each in self.problems)

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Go on after a refusal, of a part of this file or of another that it names."""
        try:
            yield
        except InvalidInputError as error:
            if isinstance(error, ProblemsError) and error.file == self.document.name:
                self.add(error.problems, sets_aside=True)
            else:
                lines = str(error).splitlines()
                self._elsewhere += (each for each in lines if not self._names_lost(each))

    def error(self) -> InvalidInputError:
        own = self.document.error(self.problems)
        return refusal([*str(own).splitlines(), *self._elsewhere]) if self._elsewhere else own

    def conclude(self) -> None:
        if self.problems or self._elsewhere:
            raise self.error()

    def _set_aside(
        self, data: Any, part: Where, where: Where, stand_ins: Mapping[str, Any] | None
    ) -> None:
        holder, key = _at(data, part[:-1]), part[-1]
        self._faulty.add(self._as_written((*where, *part)))
        if isinstance(key, int):
            self._removed.append((*where, *part))
            self.lose(holder.pop(key))
        elif (stand_in := _stand_in(stand_ins, part)) is not None and holder.get(key) != stand_in:
            holder[key] = deepcopy(stand_in)
        else:
            holder.pop(key, None)

    def _as_written(self, where: Where) -> Where:
        for *holder, index in reversed(self._removed):
            size = len(holder)
            if len(where) > size and [*where[:size]] == holder:
                step = where[size]
                if isinstance(step, int) and isinstance(index, int) and step >= index:
                    where = (*holder, step + 1, *where[size + 1 :])
        return where

    def _follows(self, problem: Problem) -> bool:
        where, cause = problem
        if any(where[:size] in self._faulty for size in range(1, len(where) + 1)):
            return True
        # It is about a whole table, such as a goal, that has lost one of its keys.
        if where and any(each[:-1] == where for each in self._faulty):
            return True
        if cause == MISSING:
            hint = f"did you mean {where[-1]!r}?"
            return any(at[:-1] == where[:-1] and hint in why for at, why in self.problems)
        return self._names_lost(cause)

    def _names_lost(self, cause: str) -> bool:
        named = _QUOTED.findall(cause.partition(";")[0])
        return not self._lost_names.isdisjoint(map(as_key, named))

    def _with_advice(self, problem: Problem) -> Problem:
        """A key that is typed under a heading belongs to that heading's table."""
        where, cause = problem
        if cause.startswith(UNKNOWN) and len(where) > 1 and where[-1] in self._top_keys:
            return Problem(where, f"{UNKNOWN} here; move it above the first [table] heading")
        return problem


def salvaged(
    kind: type[T],
    data: Any,
    where: Where,
    problems: list[Problem],
    stand_ins: Mapping[str, Any] | None = None,
) -> T | None:
    """As `validated`, but a record comes of it if its sound keys are enough."""
    inquiry = Inquiry(Document("", {}))
    record = inquiry.read(kind, data, where, stand_ins)
    problems += inquiry.problems
    return record


def _part(data: Any, where: Where, cause: str, stand_ins: Mapping[str, Any] | None) -> Where:
    """The least that must go for a fault to go: a key, or else a table that is in a list."""
    if cause == MISSING and _stand_in(stand_ins, where) is not None:
        return where
    while where and not (
        isinstance(_at(data, where), dict)
        or (isinstance(where[-1], str) and _at(data, where) is not None)
    ):
        where = where[:-1]
    return where


def _stand_in(stand_ins: Mapping[str, Any] | None, where: Where) -> Any:
    """No entry of a list can stand in for another."""
    return _at(stand_ins, where) if all(isinstance(step, str) for step in where) else None


def _at(data: Any, where: Where) -> Any:
    try:
        for step in where:
            data = data[step]
    except (LookupError, TypeError):
        return None
    return data
