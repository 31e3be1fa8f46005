"""Finding where each table and value stands in a TOML text, to name its line or to rewrite it.

tomllib keeps no positions. Nor does tomlkit, which also gathers `[[terrain]]` tables that have
others between them, and gives the comment above a table to the table before.
"""

import json
import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from game.engine.records import as_key
from game.formats.problems import KeyPath

# A string that is never closed runs to the end, so that nothing is scanned twice.
_STRING = (
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|(?<!\d)"(?:[^"\\\n]++|\\[^\n]?)*+"?'
    r"|'[^'\n]*+'?"
)
TOKEN = re.compile(rf"{_STRING}|#[^\n]*|[][{{}},=]|[^][{{}},=\s\"'#][^][{{}},=\n\"'#]*", re.DOTALL)
"""A string, a comment, a mark, or a run of anything else. The text need not be valid."""
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|#[^\n]*", re.DOTALL)
_KEY_PART = re.compile(rf"[ \t]*({_STRING}|[\w-]+)[ \t]*([.=\]])")
_GAP = re.compile(r"(?:\s++|#[^\n]*+)*+")
_REST_OF_LINE = re.compile(r"[^\n]*\n?")


class Notation(Enum):
    """How a table or a value is written."""

    VALUE = auto()
    """It can only be rewritten whole: a scalar, or an inline table that has dotted keys."""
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


@dataclass(slots=True)
class TomlNode:
    """A table or a value. Positions are offsets in the text."""

    notation: Notation
    first_seen: int = 0
    """On the line that first names it."""
    start: int = 0
    end: int = 0
    """Of a value. For a table, where another key can be written."""
    children: dict[str | int, "TomlNode"] = field(default_factory=dict)
    key: str = ""
    """As it is written: a table's whole path, a dotted table's prefix, or an inline `key = `."""
    lines: tuple[int, int] | None = None
    """The start and end of the whole lines that are deleted with it."""

    @property
    def is_value(self) -> bool:
        return self.notation in (Notation.VALUE, Notation.ARRAY, Notation.INLINE)

    def spans(self) -> list[tuple[int, int]]:
        """Its own lines and those of everything in it, in order and without overlaps."""
        inner = () if self.is_value else self.children.values()
        found = [self.lines] if self.lines else []
        kept: list[tuple[int, int]] = []
        for start, end in sorted(found + [span for child in inner for span in child.spans()]):
            if kept and start <= kept[-1][1]:
                kept[-1] = kept[-1][0], max(end, kept[-1][1])
            else:
                kept.append((start, end))
        return kept

    def descendants(self, where: KeyPath = ()) -> Iterator[tuple[KeyPath, "TomlNode"]]:
        for step, child in self.children.items():
            yield (*where, step), child
            yield from child.descendants((*where, step))


class _KeyPart(NamedTuple):
    name: str
    """As `as_key` spells it."""
    written: str


def without_strings(text: str) -> str:
    """The text with its strings emptied and its comments removed. It need not be valid.

    >>> without_strings('name = "[a.b]" # c')
    'name = "" '
    """
    return _STRING_OR_COMMENT.sub(lambda found: '""' if found[1] else "", text)


def line_numbers(text: str) -> dict[KeyPath, int]:
    """The line of each key and each entry of a list. The text must be valid.

    >>> line_numbers("[[a]]\\nb = [\\n  1]")
    {('a',): 1, ('a', 0): 1, ('a', 0, 'b'): 2, ('a', 0, 'b', 0): 3}
    """
    ends = [found.start() for found in re.finditer("\n", text)]
    return {at: bisect_left(ends, node.first_seen) + 1 for at, node in scan(text).descendants()}


def with_strings(text: str, values: Mapping[KeyPath, str]) -> str:
    """The text with new strings at these keys, and all else as it was. It must be valid.

    >>> with_strings("a = { b = 'old' }  # Why.", {("a", "b"): "new"})
    'a = { b = "new" }  # Why.'
    """
    nodes = {at: node for at, node in scan(text).descendants() if at in values} if values else {}
    for at, node in sorted(nodes.items(), key=lambda each: -each[1].start):
        text = text[: node.start] + json.dumps(values[at], ensure_ascii=False) + text[node.end :]
    return text


def scan(text: str) -> TomlNode:
    """The top table. The text must be valid."""
    root = table = TomlNode(Notation.TABLE, lines=(0, 0))
    done = 0
    while (at := _skip(_GAP, text, done)) < len(text):
        if text[at] == "[":
            is_array = text[at + 1] == "["
            key, after = _key(text, at + 1 + is_array)
            table = _add_table(root, key, at, is_array)
            table.start = _start_of_comments(text, done, at)
            done = _skip(_REST_OF_LINE, text, after)
        else:
            key, after = _key(text, at)
            value = _value(text, _skip(_GAP, text, after))
            done = _skip(_REST_OF_LINE, text, value.end)
            value.lines = text.rfind("\n", 0, at) + 1, done
            _add_value(table, key, value, done)
        table.end, table.lines = done, (table.start, done)
    return root


def _add_table(root: TomlNode, key: list[_KeyPart], at: int, is_array: bool) -> TomlNode:
    node = root
    for depth, part in enumerate(key, start=1):
        if node.notation is Notation.TABLES:
            node = next(reversed(node.children.values()))
        implied = TomlNode(Notation.IMPLIED, at, key=_written(key[:depth]))
        node = node.children.setdefault(part.name, implied)
    if is_array:
        node.notation = Notation.TABLES
        entry = TomlNode(Notation.TABLE, at, key=node.key)
        node = node.children.setdefault(len(node.children), entry)
    node.notation = Notation.TABLE
    return node


def _add_value(table: TomlNode, key: list[_KeyPart], value: TomlNode, end: int) -> None:
    for depth, part in enumerate(key[:-1], start=1):
        table = table.children.setdefault(part.name, TomlNode(Notation.DOTTED, value.start))
        table.key, table.end = _written(key[:depth]), end
    table.children.setdefault(key[-1].name, value)


def _value(text: str, start: int) -> TomlNode:
    if text[start] not in "[{":
        scalar = text[start : _skip(TOKEN, text, start)].rstrip()
        return TomlNode(Notation.VALUE, start, start, start + len(scalar))
    is_array = text[start] == "["
    node = TomlNode(Notation.ARRAY if is_array else Notation.INLINE, start, start)
    at = _skip(_GAP, text, start + 1)
    while text[at] not in "]}":
        key, after = ([], at) if is_array else _key(text, at)
        child = _value(text, _skip(_GAP, text, after))
        child.key = text[at : child.start]
        if is_array:
            node.children[len(node.children)] = child
        else:
            _add_value(node, key, child, child.end)
        if len(key) > 1:
            node.notation = Notation.VALUE
        at = _skip(_GAP, text, child.end)
        at = _skip(_GAP, text, at + (text[at] == ","))
    node.end = at + 1
    return node


def _key(text: str, at: int) -> tuple[list[_KeyPart], int]:
    """The parts of a dotted key, and the offset just past the `=` or `]` that ends it."""
    parts = []
    while found := _KEY_PART.match(text, at):
        word = tomllib.loads(f"key = {found[1]}")["key"] if found[1][0] in "\"'" else found[1]
        parts.append(_KeyPart(as_key(word), found[1]))
        at = found.end()
        if found[2] != ".":
            break
    return parts, at


def _written(key: list[_KeyPart]) -> str:
    return ".".join(part.written for part in key)


def _start_of_comments(text: str, after: int, header: int) -> int:
    """A table owns the comments that touch its header, and the blank line above them."""
    *above, _ = text[after:header].split("\n")
    while above and above[-1].strip():
        above.pop()
    return after + sum(len(line) + 1 for line in above[:-1])


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := pattern.match(text, at)) else at
