"""A file's data together with where each part of it stands, so that errors can name the line."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.errors import InvalidInputError
from game.engine.records import as_key
from game.formats import limits
from game.formats.disk import read_text
from game.formats.syntax import BACKSLASHES, as_toml, control_in, parse_toml, printable
from game.formats.toml_positions import Where, lines_of

__all__ = [
    "FORMAT",
    "Document",
    "Problem",
    "ProblemsError",
    "Where",
    "read_toml",
    "refusal",
]

FORMAT = 1
_NAMES = ("name", "id", "label", "title")
_SCRIPTS = ("script", "solution", "then", "start")
_LARGEST_NUMBER = 2**64


class Problem(NamedTuple):
    where: Where
    cause: str


class ProblemsError(InvalidInputError):
    """It keeps its problems, so that they can be reported with the others of the same file."""

    file = ""
    problems: tuple[Problem, ...] = ()


def refusal(lines: Iterable[str]) -> ProblemsError:
    """A stranger's words are quoted in it, so it holds nothing that a terminal would obey."""
    found = list(dict.fromkeys(lines))
    if len(found) > limits.MOST_PROBLEMS:
        found[limits.MOST_PROBLEMS :] = ["... and more; mend these first"]
    return ProblemsError(printable("\n".join(found)))


def read_toml(path: Path) -> str:
    return as_toml(read_text(path, limits.LARGEST_TOML))


@dataclass
class Document:
    name: str
    data: dict[str, Any]
    text: str = field(default="", repr=False)

    @classmethod
    def read(cls, path: Path) -> "Document":
        text = read_toml(path)
        if not (data := parse_toml(text, str(path))):
            raise InvalidInputError(f"{path}: is empty")
        return cls.of(str(path), data, text)

    @classmethod
    def of(cls, name: str, data: dict[str, Any], text: str = "") -> "Document":
        """What a user has typed, tidied and held to the limits."""
        problems: list[Problem] = []
        document = cls(name, _tidied(data, (), problems), text)
        document.refuse(problems)
        return document

    @property
    def stem(self) -> str:
        """Its file's name, as the title of what has none."""
        return printable(Path(self.name).stem)[: limits.LONGEST_NAME]

    @cached_property
    def lines(self) -> dict[Where, int]:
        try:
            return lines_of(self.text)
        except RecursionError:
            return {}

    def check_format(self) -> None:
        version = str(self.data.pop("format", FORMAT)).removesuffix(".0")[:20]
        if version != str(FORMAT):
            newer = version.isdecimal() and int(version) > FORMAT
            fix = "it needs a newer Snapfire" if newer else f"write format = {FORMAT}"
            raise self.error([Problem(("format",), f"format {version} is not known; {fix}")])

    def error(self, problems: Iterable[Problem]) -> InvalidInputError:
        found = _first(problems)
        error = refusal(self._described(found))
        error.file, error.problems = self.name, found
        return error

    def refuse(self, problems: Iterable[Problem]) -> None:
        """Raise all of these problems at once, if there are any."""
        if found := _first(problems):
            raise self.error(found)

    def _described(self, problems: Iterable[Problem]) -> list[str]:
        """A line for each, in the order of the file."""
        ordered = sorted(problems, key=lambda each: self._line(each.where))
        return [f"{self._place(where)}: {cause}" for where, cause in ordered]

    def _line(self, where: Where) -> int:
        known = (self.lines.get(where[:size]) for size in range(len(where), 0, -1))
        return next(filter(None, known), 0)

    def _place(self, where: Where) -> str:
        steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step[:60]}" for step in where)
        line = self._line(where)
        parts = (self.name, f"line {line}" if line else "", "".join(steps).lstrip("."))
        return ", ".join(filter(None, parts))


def _first(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(islice(problems, limits.MOST_PROBLEMS + 1))


def _tidied(value: Any, where: Where, problems: list[Problem]) -> Any:
    """With keys as we spell them and text in one form, whichever way it was typed."""
    if fault := _limit_fault(value, where):
        problems.append(Problem(where, fault))
    elif isinstance(value, list):
        return [_tidied(item, (*where, index), problems) for index, item in enumerate(value)]
    elif isinstance(value, dict):
        table = {}
        for spelling, item in value.items():
            if (key := as_key(spelling)) in table:
                problems.append(Problem((*where, key), "is given twice, in two spellings"))
            elif fault := _text_fault(spelling, limits.LONGEST_NAME):
                problems.append(Problem((*where, key), fault))
            table[key] = _tidied(item, (*where, key), problems)
        return table
    elif isinstance(value, str):
        text = unicodedata.normalize("NFC", value)
        return text if "\n" in text else text.strip()
    return value


def _limit_fault(value: Any, where: Where) -> str | None:
    if len(where) > limits.DEEPEST:
        return f"nests deeper than the limit of {limits.DEEPEST}"
    if isinstance(value, str):
        longest = limits.LONGEST_NAME if where[-1] in _NAMES else limits.LONGEST_TEXT
        return _text_fault(value, limits.LARGEST_TOML if where[-1] in _SCRIPTS else longest)
    if isinstance(value, list | dict) and len(value) > limits.LONGEST_LIST:
        return f"has {len(value)} entries; the limit is {limits.LONGEST_LIST}"
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        return "is too large a number"
    return None


def _text_fault(text: str, longest: int) -> str | None:
    if len(text) > longest:
        return f"has {len(text)} characters; the limit is {longest}"
    if mark := control_in(text):
        hint = BACKSLASHES if mark in "\b\f\r" else "delete it"
        return f"holds the control character {mark!a}; {hint}"
    return None
