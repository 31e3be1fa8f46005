"""A file's data, kept with its text so that a problem in the data can name its line."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from propcache.api import cached_property

from game.engine.errors import InvalidInputError
from game.engine.records import as_key
from game.formats import limits
from game.formats.paths import USE_FORWARD_SLASHES
from game.formats.problems import KeyPath, Problem, ProblemsError, file_error
from game.formats.reading import read_text
from game.formats.text import first_control_character, printable
from game.formats.toml_scanner import line_numbers
from game.formats.toml_syntax import TOO_DEEP, normalised, parse_toml
from game.formats.validation import validated

T = TypeVar("T")

FORMAT = 1
_NAME_KEYS = ("name", "id", "label", "title")
_SCRIPT_KEYS = ("script", "solution", "then", "start")
_LARGEST_NUMBER = 2**64
_MOST_SCANNED = 500_000  # Keys and values. Finding the lines of more takes too much memory.


def read_toml(path: Path) -> str:
    return normalised(read_text(path, limits.LARGEST_TOML))


@dataclass
class Document:
    name: str
    data: dict[str, Any]
    text: str = field(default="", repr=False)

    @classmethod
    def read(cls, path: Path) -> "Document":
        return cls.parse(read_text(path, limits.LARGEST_TOML), str(path))

    @classmethod
    def parse(cls, text: str, name: str) -> "Document":
        """Its data is tidied, and checked against the limits."""
        text, problems = normalised(text), list[Problem]()
        if not (data := parse_toml(text, name)):
            raise file_error(name, "is empty")
        document = cls(name, tidied(data, (), problems), text)
        document.refuse(problems)
        return document

    @property
    def stem(self) -> str:
        """The file's name without its suffix, which is the default title."""
        return printable(Path(self.name).stem)[: limits.LONGEST_NAME]

    @cached_property
    def lines(self) -> dict[KeyPath, int]:
        is_vast = sum(map(self.text.count, ",.=[")) > _MOST_SCANNED
        try:
            return {} if is_vast else line_numbers(self.text)
        except RecursionError:
            return {}

    def check_format(self) -> None:
        """Take the `format` key out of the data, and refuse a version that is not known."""
        version = str(self.data.pop("format", FORMAT)).removesuffix(".0")[:20]
        if version != str(FORMAT):
            newer = version.isdecimal() and int(version) > FORMAT
            fix = "it needs a newer Snapfire" if newer else f"write format = {FORMAT}"
            raise self.error([Problem(("format",), f"format {version} is not known; {fix}")])

    def error(self, problems: Iterable[Problem]) -> ProblemsError:
        """An error that gives each problem its file and line, in the order of the file."""
        placed = (
            each._replace(file=self.name, line=self._line(each.where))
            for each in islice(problems, limits.MOST_PROBLEMS + 1)
        )
        return ProblemsError(sorted(placed, key=lambda each: each.line))

    def as_record(self, kind: type[T], data: object, where: KeyPath = ()) -> T:
        """Validate data that stands at `where`, and raise all of its problems at once."""
        problems: list[Problem] = []
        if (record := validated(kind, data, where, problems)) is None:
            raise self.error(problems)
        return record

    @contextmanager
    def errors_at(self, *where: str | int) -> Iterator[None]:
        """Report an error that is raised inside as a problem of this key."""
        try:
            yield
        except InvalidInputError as error:
            raise self.error([Problem(where, str(error))]) from None

    def refuse(self, problems: Iterable[Problem]) -> None:
        """Raise all of these problems at once, if there are any."""
        if (error := self.error(problems)).problems:
            raise error

    def _line(self, where: KeyPath) -> int:
        """For a key that is missing, the line of the nearest table round it."""
        known = (self.lines.get(where[:size]) for size in range(len(where), 0, -1))
        return next(filter(None, known), 0)


def tidied(value: Any, where: KeyPath, problems: list[Problem]) -> Any:
    """With keys as we spell them and text in one form, whichever way it was typed."""
    if fault := _limit_fault(value, where):
        problems.append(Problem(where, fault))
    elif isinstance(value, list):
        return [tidied(item, (*where, index), problems) for index, item in enumerate(value)]
    elif isinstance(value, dict):
        table = {}
        for spelling, item in value.items():
            if (key := as_key(spelling)) in table:
                problems.append(Problem((*where, key), "is given twice, in two spellings"))
            elif fault := _text_fault(spelling, limits.LONGEST_NAME):
                problems.append(Problem((*where, key), fault))
            table[key] = tidied(item, (*where, key), problems)
        return table
    elif isinstance(value, str):
        text = unicodedata.normalize("NFC", value)
        return text if "\n" in text else text.strip()
    return value


def _limit_fault(value: Any, where: KeyPath) -> str | None:
    if len(where) > limits.DEEPEST:
        return TOO_DEEP
    if isinstance(value, str):
        longest = limits.LONGEST_NAME if where[-1] in _NAME_KEYS else limits.LONGEST_TEXT
        return _text_fault(value, limits.LARGEST_TOML if where[-1] in _SCRIPT_KEYS else longest)
    if isinstance(value, list | dict) and len(value) > limits.LONGEST_LIST:
        return f"has {len(value)} entries; the limit is {limits.LONGEST_LIST}"
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        return "is too large a number"
    return None


def _text_fault(text: str, longest: int) -> str | None:
    if len(text) > longest:
        return f"has {len(text)} characters; the limit is {longest}"
    if mark := first_control_character(text):
        hint = USE_FORWARD_SLASHES if mark in "\b\f\r" else "delete it"
        return f"holds the control character {mark!a}; {hint}"
    return None
