"""Where each table and value stands in a TOML text that is known to be valid.

tomlkit cannot do this job: it gathers `[[terrain]]` tables that have others between them, and it
gives the comment above a table to the table before.
"""

import re
import tomllib
from dataclasses import dataclass, field
from enum import Enum, auto

from game.engine.records import as_key

Stretch = tuple[int, int]

_STRING = r'''"""(?:\\[\s\S]|[^\\])*?"{3,5}|\'\'\'[\s\S]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*\''''
_SCALAR = re.compile(rf"{_STRING}|[^,\]}}#\r\n]*[^,\]}}#\s]")
_NAME = re.compile(rf"[ \t]*({_STRING}|[\w-]+)[ \t]*([.=\]])")
_GAP = re.compile(r"(?:\s|#[^\n]*)*")
_REST_OF_LINE = re.compile(r"[^\n]*\n?")


class Form(Enum):
    VALUE = auto()
    ARRAY = auto()
    INLINE = auto()
    TABLE = auto()
    """The top of the file, or what stands under a header."""
    TABLES = auto()
    """A list of `[[tables]]`."""
    DOTTED = auto()
    """Made by keys such as `rules.turns`."""
    IMPLIED = auto()
    """Only named in the headers of tables inside it."""


@dataclass
class Spot:
    form: Form
    start: int = 0
    end: int = 0
    """Of a value. For a table, where another key can be written."""
    parts: dict[str | int, "Spot"] = field(default_factory=dict)
    key: str = ""
    """As it is written: a table's whole path, a dotted table's prefix, or an inline `key = `."""
    lines: Stretch | None = None
    """The whole lines that go if it goes."""

    @property
    def is_value(self) -> bool:
        return self.form in (Form.VALUE, Form.ARRAY, Form.INLINE)

    def stretches(self) -> list[Stretch]:
        """Its own lines and those of everything in it, in order and without overlaps."""
        inner = () if self.is_value else self.parts.values()
        found = [self.lines] if self.lines else []
        kept: list[Stretch] = []
        for start, end in sorted(found + [each for part in inner for each in part.stretches()]):
            if kept and start <= kept[-1][1]:
                kept[-1] = kept[-1][0], max(end, kept[-1][1])
            else:
                kept.append((start, end))
        return kept


def spots_in(text: str) -> Spot:
    """The text must end with a line end."""
    root = table = Spot(Form.TABLE, lines=(0, 0))
    done = 0
    while (at := _past_gap(text, done)) < len(text):
        if text[at] == "[":
            is_listed = text[at + 1] == "["
            names, after = _names(text, at + 1 + is_listed)
            table = _headed(root, names, is_listed)
            table.start, done = _top_of_comments(text, done, at), _line_end(text, after)
        else:
            names, after = _names(text, at)
            value = _value(text, _past_gap(text, after))
            done = _line_end(text, value.end)
            value.lines = text.rfind("\n", 0, at) + 1, done
            holder = table
            for depth, (key, _) in enumerate(names[:-1], start=1):
                holder = holder.parts.setdefault(key, Spot(Form.DOTTED))
                holder.key, holder.end = _written(names[:depth]), done
            holder.parts[names[-1][0]] = value
        table.end, table.lines = done, (table.start, done)
    return root


def _headed(root: Spot, names: list[tuple[str, str]], is_listed: bool) -> Spot:
    spot = root
    for depth, (key, _) in enumerate(names, start=1):
        if spot.form is Form.TABLES:
            spot = spot.parts[len(spot.parts) - 1]
        spot = spot.parts.setdefault(key, Spot(Form.IMPLIED, key=_written(names[:depth])))
    if is_listed:
        spot.form = Form.TABLES
        spot = spot.parts.setdefault(len(spot.parts), Spot(Form.TABLE, key=spot.key))
    spot.form = Form.TABLE
    return spot


def _value(text: str, start: int) -> Spot:
    if text[start] not in "[{":
        found = _SCALAR.match(text, start)
        assert found
        return Spot(Form.VALUE, start, found.end())
    spot = Spot(Form.ARRAY if text[start] == "[" else Form.INLINE, start)
    at, is_dotted = _past_gap(text, start + 1), False
    while text[at] not in "]}":
        names, after = _names(text, at) if spot.form is Form.INLINE else ([], at)
        part = _value(text, _past_gap(text, after))
        part.key, is_dotted = text[at : part.start], is_dotted or len(names) > 1
        spot.parts[names[0][0] if names else len(spot.parts)] = part
        at = _past_gap(text, part.end)
        at = _past_gap(text, at + (text[at] == ","))
    spot.end = at + 1
    return Spot(Form.VALUE, start, spot.end) if is_dotted else spot


def _names(text: str, at: int) -> tuple[list[tuple[str, str]], int]:
    """The parts of a key, each as we spell it and as it is written, and where the key ends."""
    names = []
    while found := _NAME.match(text, at):
        word = tomllib.loads(f"key = {found[1]}")["key"] if found[1][0] in "\"'" else found[1]
        names.append((as_key(word), found[1]))
        at = found.end()
        if found[2] != ".":
            break
    return names, at


def _written(names: list[tuple[str, str]]) -> str:
    return ".".join(word for _, word in names)


def _top_of_comments(text: str, after: int, header: int) -> int:
    """A table owns the comments that touch its header, and the blank line above them."""
    *above, _ = text[after:header].split("\n")
    while above and above[-1].strip():
        above.pop()
    return after + sum(len(line) + 1 for line in above[:-1])


def _past_gap(text: str, at: int) -> int:
    found = _GAP.match(text, at)
    return found.end() if found else at


def _line_end(text: str, at: int) -> int:
    found = _REST_OF_LINE.match(text, at)
    return found.end() if found else at
