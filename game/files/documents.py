"""A file's data together with where each part of it stands, so that errors can name the line."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.errors import InvalidInputError
from game.files.disk import read_text

Where = tuple[str | int, ...]
"""Keys and list positions, from the top of a file down."""

FORMAT = 1
_MOST_PROBLEMS = 20
_HEADER = re.compile(r"\s*(\[\[?)([^\[\]=,]+)\]\]?\s*(#.*)?$")
_BRACE = re.compile(r""""[^"]*"|'[^']*'|#.*|[{}]""")  # Strings and comments may hold braces.
_PASTED = re.compile("[\u00a0\u201c\u201d]")  # What a word processor puts in, unasked.
_KEY = re.compile(r"\s*([^=#{\[]+)=")


class Problem(NamedTuple):
    where: Where
    cause: str


def as_key(word: str) -> str:
    """A key or a keyword as we spell it.

    >>> as_key(" Test every-order ")
    'test_every_order'
    """
    return re.sub(r"[\s-]+", "_", word.strip().lower())


@dataclass
class Document:
    name: str
    data: dict[str, Any]
    lines: dict[Where, int] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "Document":
        text = read_text(path)
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            hint = "check the quotes, commas and brackets there"
            if _PASTED.search(text):
                hint += ", and retype any curly quotes or no-break spaces"
            raise InvalidInputError(f"{path}: is not valid TOML: {error}; {hint}") from None
        except (RecursionError, ValueError):
            raise InvalidInputError(f"{path}: nests too deeply, or has too long a number") from None
        if not data:
            raise InvalidInputError(f"{path}: is empty")
        document = cls(str(path), {}, _lines_of(text))
        document.data = document._respelt(data, ())
        return document

    def check_format(self) -> None:
        version = str(self.data.pop("format", FORMAT)).strip()
        if version != str(FORMAT):
            newer = version.isdecimal() and int(version) > FORMAT
            fix = "it needs a newer Snapfire" if newer else f"write format = {FORMAT}"
            raise self.error([Problem(("format",), f"format {version} is not known; {fix}")])

    def error(self, problems: Iterable[Problem]) -> InvalidInputError:
        lines = [f"{self._place(where)}: {cause}" for where, cause in dict.fromkeys(problems)]
        if len(lines) > _MOST_PROBLEMS:
            lines[_MOST_PROBLEMS:] = [f"... and {len(lines) - _MOST_PROBLEMS} more"]
        return InvalidInputError("\n".join(lines))

    def refuse(self, problems: Iterable[Problem]) -> None:
        """Raise all of these problems at once, if there are any."""
        if found := list(problems):
            raise self.error(found)

    def _place(self, where: Where) -> str:
        known = (self.lines.get(where[:size]) for size in range(len(where), 0, -1))
        line = next(filter(None, known), None)
        steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in where)
        parts = (self.name, f"line {line}" if line else "", "".join(steps).lstrip("."))
        return ", ".join(filter(None, parts))

    def _respelt(self, value: Any, where: Where) -> Any:
        if isinstance(value, list):
            return [self._respelt(item, (*where, index)) for index, item in enumerate(value)]
        if not isinstance(value, dict):
            return value
        twice = [key for key, count in Counter(map(as_key, value)).items() if count > 1]
        self.refuse(Problem((*where, key), "is given twice, in two spellings") for key in twice)
        return {as_key(k): self._respelt(item, (*where, as_key(k))) for k, item in value.items()}


def _lines_of(text: str) -> dict[Where, int]:
    """The line of each table and key, and of each inline table that begins a line of a list.

    Anything else inside a value takes the line of what holds it.
    """
    lines: dict[Where, int] = {}
    entries: Counter[Where] = Counter()
    table: Where = ()
    listed: Where = ()
    for number, line in enumerate(text.split("\n"), start=1):
        if header := _HEADER.match(line):
            table, names = (), _dotted(header[2])
            for depth, name in enumerate(names, start=1):
                table += (name,)
                entries[table] += header[1] == "[[" and depth == len(names)
                if entries[table]:
                    table += (entries[table] - 1,)
            lines.setdefault(table, number)
        elif key := _KEY.match(line):
            listed = (*table, *_dotted(key[1]))
            lines.setdefault(listed, number)
            entries[listed] += _inline_tables(line)
        elif line.lstrip().startswith("{"):
            lines.setdefault((*listed, entries[listed]), number)
            entries[listed] += _inline_tables(line)
    return lines


def _inline_tables(line: str) -> int:
    """How many open on a line, not counting those inside others."""
    count = depth = 0
    for mark in _BRACE.findall(line):
        count += mark == "{" and not depth
        depth += (mark == "{") - (mark == "}")
    return count


def _dotted(text: str) -> list[str]:
    return [as_key(name.strip().strip("\"'")) for name in text.split(".")]
