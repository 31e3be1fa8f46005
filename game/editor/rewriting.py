"""Updating a TOML text to new data, keeping the comments and layout of all that is unchanged."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import tomlkit

from game.formats.key_paths import Data
from game.formats.toml_scanner import Notation, TomlNode, scan

_INDENT = "    "
_HEADER_DEPTH = 2  # A new table that is nested deeper is written inline, with no header.
_MOST_CANDIDATES = 24  # How many old entries are compared with one that has changed.
_COMMA_AND_COMMENT = re.compile(r"(?:(?:\s|#[^\n]*)*,)?([ \t]*#[^\r\n]*)?")


class _Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def rewritten(text: str, old: Data, new: Data) -> str:
    """`old` is what the text was read as, in which `"12in"` may be 12.

    >>> print(rewritten('Size = ["4 in", 4]  # small', {"size": [4, 4]}, {"size": [4, 6]}))
    Size = ["4 in", 6]  # small
    """
    newline = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
    lacks_newline = bool(text) and not text.endswith("\n")
    writer = _Writer(text + newline * lacks_newline, newline)
    result = writer.spliced(writer.table(scan(writer.text), old, new, 0), 0, len(writer.text))
    return result.removesuffix(newline) if lacks_newline else result


class _Writer:
    def __init__(self, text: str, newline: str) -> None:
        self.text, self._newline = text, newline

    def spliced(self, splices: Iterable[_Splice], start: int, end: int) -> str:
        parts = []
        for splice in sorted(splices, key=lambda each: each[:2]):
            parts += [self.text[start : splice.start], splice.text]
            start = max(start, splice.end)
        return "".join(parts) + self.text[start:end]

    def table(self, node: TomlNode, old: Data, new: Data, depth: int) -> Iterator[_Splice]:
        """Where keys and tables are inserted at the same place, the keys come first."""
        added = {key: value for key, value in new.items() if key not in old}
        inner: list[_Splice] = []
        for key in (key for key in old if old[key] != new.get(key)):
            part, value = node.children[key], new.get(key)
            if part.is_value and value is not None and not _outgrows(old[key], value, depth):
                inner.append(_Splice(part.start, part.end, self._value(part, old[key], value)))
            elif part.notation is Notation.TABLES and _is_tables(value):
                inner += self._tables(part, old[key], new[key])
            elif not part.is_value and part.notation is not Notation.TABLES and _is_table(value):
                inner += self.table(part, old[key], new[key], depth + 1)
            else:
                inner += (_Splice(*each) for each in part.spans())
                added |= {} if value is None else {key: value}
        last = node.spans()[-1][1]
        if node.notation is Notation.DOTTED:
            yield self._insertion(node.end, _keys(added, f"{node.key}."))
            yield from inner
            return
        keys, sections = _body(added, node.key, depth)
        if node.notation is Notation.IMPLIED:
            sections = f"\n[{node.key}]\n{keys}" * bool(keys) + sections
        else:
            yield self._insertion(node.end, keys)
        # What is inside may add keys to the last table, so a new one must come after those.
        yield from sorted(inner, key=lambda each: each.text.startswith(self._newline))
        yield self._insertion(last if depth else len(self.text), sections)

    def _tables(self, node: TomlNode, old: list[Data], new: list[Data]) -> Iterator[_Splice]:
        at, kept, highest = node.spans()[0][0], set(), -1
        for item, was in zip(new, _origins(old, new), strict=True):
            if was is not None and was > highest:
                yield from self.table(node.children[was], old[was], item, _HEADER_DEPTH)
                at, highest = node.children[was].spans()[-1][1], was
                kept.add(was)
            elif was is not None and old[was] == item:
                lines = (self.text[start:end] for start, end in node.children[was].spans())
                # It begins with a blank line, as a new table does, to keep their order.
                yield _Splice(at, at, self._newline + "".join(lines).lstrip("\r\n"))
            else:
                yield self._insertion(at, f"\n[[{node.key}]]\n{_keys(item)}")
        for index in set(range(len(old))) - kept:
            yield from (_Splice(*each) for each in node.children[index].spans())

    def _value(self, node: TomlNode, old: Any, new: Any) -> str:
        if old == new:
            return self.text[node.start : node.end]
        if node.notation is Notation.INLINE and _is_table(old) and _is_table(new):
            if old.keys() == new.keys():
                return self._in_place(node, old, new)
            pairs = (
                node.children[key].key + self._value(node.children[key], old[key], value)
                if key in old
                else f"{_key(key)} = {_inline(value)}"
                for key, value in new.items()
            )
            return f"{{ {', '.join(pairs)} }}"
        are_lists = all(isinstance(each, list) and each for each in (old, new))
        if node.notation is Notation.ARRAY and are_lists and len(old) <= len(node.children):
            origins = _origins(old, new)
            if origins == list(range(len(node.children))):
                return self._in_place(node, old, new)
            return self._array(node, old, new, origins)
        return _inline(new)

    def _in_place(self, node: TomlNode, old: Any, new: Any) -> str:
        splices = (
            _Splice(part.start, part.end, self._value(part, old[key], new[key]))
            for key, part in node.children.items()
        )
        return self.spliced(splices, node.start, node.end)

    def _array(
        self, node: TomlNode, old: list[Any], new: list[Any], origins: list[int | None]
    ) -> str:
        """Each entry keeps the comments above it and after it on its line."""
        leads, comments, at, parts = [], [], node.start + 1, node.children
        for part in parts.values():
            after = _COMMA_AND_COMMENT.match(self.text, part.end)
            assert after
            leads.append(self.text[at : part.start])
            comments.append(after[1] or "")
            at = after.end()
        closing = self.text[at : node.end]
        indent = leads[-1].rpartition("\n")[2] if "\n" in leads[-1] else _INDENT
        fresh_line = self._newline + indent
        usual = fresh_line if "\n" in leads[-1] else " "
        written, comment = "[", ""
        for index, (item, was) in enumerate(zip(new, origins, strict=True)):
            lead = usual if was is None else leads[was]
            if "\n" not in lead:
                lead = fresh_line if comment else " " * bool(index)
            value = _inline(item) if was is None else self._value(parts[was], old[was], item)
            comma = "," * (index < len(new) - 1 or "\n" in closing)
            comment = "" if was is None else comments[was]
            written += lead + value + comma + comment
        return written + self._newline * (bool(comment) and "\n" not in closing) + closing

    def _insertion(self, at: int, text: str) -> _Splice:
        return _Splice(at, at, text.replace("\n", self._newline))


def _origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new entry, the index of the old one that it came from, if any."""
    if len(old) == len(new) and not _is_tables(new):
        return list(range(len(new)))
    same = defaultdict[str, deque[int]](deque)
    unmoved = {index for index, (was, now) in enumerate(zip(old, new, strict=False)) if was == now}
    for index in sorted(set(range(len(old))) - unmoved):
        same[repr(old[index])].append(index)
    found = [
        index if index in unmoved else queue.popleft() if (queue := same[repr(item)]) else None
        for index, item in enumerate(new)
    ]
    left, last = sorted(set(range(len(old))) - set(found)), -1
    for index, item in enumerate(new):
        if found[index] is None:
            left = [each for each in left if each > last]
            similarity = {each: _similarity(old[each], item) for each in left[:_MOST_CANDIDATES]}
            if any(similarity.values()):
                found[index] = max(similarity, key=similarity.__getitem__)
        last = max(last, -1 if (was := found[index]) is None else was)
    return found


def _similarity(old: Any, new: Any) -> int:
    if not (_is_table(old) and _is_table(new)):
        return 1
    same = [key for key in new if old.get(key) == new[key]]
    return (set(old) == set(new)) + 2 * len(same)


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) and bool(value)


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _is_section(value: Any, depth: int) -> bool:
    return _is_table(value) and depth < _HEADER_DEPTH


def _outgrows(old: Any, new: Any, depth: int) -> bool:
    """Whether a name, such as a map's, has become a table that needs a header of its own."""
    return _is_section(new, depth) and not isinstance(old, dict)


def _body(table: Data, path: str, depth: int) -> tuple[str, str]:
    """The text of a table's plain keys, and that of the tables that follow them."""
    sections = ""
    for key, value in table.items():
        if _is_section(value, depth):
            name = f"{path}.{_key(key)}".lstrip(".")
            keys, inner = _body(value, name, depth + 1)
            sections += f"\n[{name}]\n{keys}" * bool(keys) + inner
    return _keys({k: v for k, v in table.items() if not _is_section(v, depth)}), sections


def _keys(table: Data, prefix: str = "") -> str:
    def shown(value: Any) -> str:
        if _is_tables(value):
            return "[\n" + "".join(f"{_INDENT}{_inline(item)},\n" for item in value) + "]"
        return _inline(value)

    return "".join(f"{prefix}{_key(key)} = {shown(value)}\n" for key, value in table.items())


def _key(key: str) -> str:
    return tomlkit.key(key).as_string()


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"  # So that `say "Halt"` needs no backslashes.
    return str(tomlkit.item(value).as_string())
