"""Which line of a TOML file each key and each entry of a list is on. The parser does not say."""

import re
from collections import Counter
from collections.abc import Iterator

from game.engine.records import as_key

Where = tuple[str | int, ...]
"""Keys and list positions, from the top of a file down."""

# A quotation that is never closed runs to the end, so that nothing is scanned twice.
_TEXT = (
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|(?<!\d)"(?:[^"\\\n]++|\\[^\n]?)*+"?'
    r"|'[^'\n]*+'?"
)
_TEXT_OR_COMMENT = re.compile(rf"({_TEXT})|#[^\n]*", re.DOTALL)
TOKEN = re.compile(rf"{_TEXT}|#[^\n]*|[][{{}},=]|[^][{{}},=\s\"'#][^][{{}},=\n\"'#]*", re.DOTALL)
_KEY_PART = re.compile(r""""([^"]*)"|'([^']*)'|([^.\s]+)""")


def without_text(text: str) -> str:
    """
    >>> without_text('name = "[a.b]" # c')
    'name = "" '
    """
    return _TEXT_OR_COMMENT.sub(lambda found: '""' if found[1] else "", text)


def unclosed_bracket(text: str) -> tuple[str, int] | None:
    """The innermost, and its line."""
    opened = []
    for token, line in _tokens(text):
        if token in ("[", "{"):
            opened.append((token, line))
        elif token in ("]", "}") and opened:
            opened.pop()
    return opened[-1] if opened else None


def lines_of(text: str) -> dict[Where, int]:
    """The text must be valid TOML.

    >>> lines_of("[[a]]\\nb = [\\n  1]")
    {('a',): 1, ('a', 0): 1, ('a', 0, 'b'): 2, ('a', 0, 'b', 0): 3}
    """
    return _Scanner(text).lines()


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line, counted = 1, 0
    for found in TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if not found[0].startswith("#"):
            yield found[0], line


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = _tokens(text)
        self._token, self._line = next(self._tokens, ("", 0))
        self._lines: dict[Where, int] = {}
        self._entries: Counter[Where] = Counter()

    def lines(self) -> dict[Where, int]:
        table: Where = ()
        while self._token:
            if self._takes("["):
                table = self._heading()
            else:
                self._pair(table)
        return self._lines

    def _heading(self) -> Where:
        is_entry, line = self._takes("["), self._line
        names = self._key("]")
        self._takes("]")
        table: Where = ()
        for depth, name in enumerate(names, start=1):
            self._lines.setdefault(table := (*table, name), line)
            self._entries[table] += is_entry and depth == len(names)
            if self._entries[table]:
                self._lines.setdefault(table := (*table, self._entries[table] - 1), line)
        return table

    def _pair(self, where: Where) -> None:
        line = self._line
        for name in self._key("="):
            self._lines.setdefault(where := (*where, name), line)
        self._value(where)

    def _value(self, where: Where) -> None:
        self._lines.setdefault(where, self._line)
        if self._takes("["):
            index = 0
            while self._token and not self._takes("]"):
                self._value((*where, index))
                self._takes(",")
                index += 1
        elif self._takes("{"):
            while self._token and not self._takes("}"):
                self._pair(where)
                self._takes(",")
        else:
            self._advance()

    def _key(self, end: str) -> list[str]:
        written = ""
        while self._token and not self._takes(end):
            written += self._token
            self._advance()
        return [as_key("".join(parts)) for parts in _KEY_PART.findall(written)]

    def _takes(self, mark: str) -> bool:
        if is_next := self._token == mark:
            self._advance()
        return is_next

    def _advance(self) -> None:
        self._token, self._line = next(self._tokens, ("", 0))
