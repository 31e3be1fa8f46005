"""Reading a `do` that is `one of` several (M8)."""

import re
from functools import lru_cache
from typing import Any

from game.engine.records import as_key

_ONE_OF = re.compile(r"(?:^|(?<= ))one[ _-]of\b:? ?", re.IGNORECASE)
_DEPLOY_AT = "deploy at "
"""`deploy at one of PLACES` is an order of its own."""
_AT_SEMICOLONS = re.compile(r" ?; ?(?:or )?", re.IGNORECASE)
_AT_COMMAS = re.compile(r",? or |(?<!\d), ?|, ?(?![ \d])", re.IGNORECASE)
_IN_BRACKETS, _IN_QUOTES = re.compile(r"^[\[(](.*)[\])]$"), re.compile(r"""^(["'])(.*)\1$""")


@lru_cache(maxsize=1024)
def alternatives(do: str) -> tuple[str, ...]:
    """The phrases from which one is drawn. If there are semicolons, only they part them.

    >>> alternatives("One of: run to 22, 15, hold or fall back")
    ('run to 22, 15', 'hold', 'fall back')
    >>> alternatives("run to one of the barn or Do or Die; the mill")
    ('run to the barn or Do or Die', 'run to the mill')
    >>> alternatives("shoot")
    ('shoot',)
    """
    text = " ".join(", ".join(do.strip().splitlines()).split())
    start, *rest = _ONE_OF.split(text, maxsplit=1)
    if not rest or start.lower() == _DEPLOY_AT:
        return (do,)
    listed = rest[0] if start else _IN_BRACKETS.sub(r"\1", rest[0])
    parts = (_AT_SEMICOLONS if ";" in listed else _AT_COMMAS).split(listed)
    parts = [_IN_QUOTES.sub(r"\2", each.strip(" ,")) for each in parts if each.strip(" ,")]
    if not parts or (start and len(parts) == 1):  # The words belong to a name.
        return (do,)
    if start:
        return tuple(start + each for each in parts)
    return _with_deployments_whole(parts)


def _with_deployments_whole(parts: list[str]) -> tuple[str, ...]:
    """The places of a `deploy at one of` run on until the next order to deploy."""
    whole: list[str] = []
    for part in parts:
        is_open = whole and whole[-1].lower().startswith(f"{_DEPLOY_AT}one of ")
        if is_open and not part.lower().startswith("deploy "):
            whole[-1] += f" or {part}"
        else:
            whole.append(part)
    return tuple(whole)


def as_phrase(do: Any) -> Any:
    """A `do` that is written as a list or a table, as text. Anything else is left to be refused.

    >>> as_phrase({"one of": ["hold", "fall back"]}), as_phrase(["hold"])
    ('one of: hold; fall back', 'hold')
    """
    if isinstance(do, dict):
        if [as_key(str(key)) for key in do] != ["one_of"]:
            raise ValueError('must be one order, or several as in "one of: hold, fall back"')
        (do,) = do.values()
        if isinstance(do, str):
            return f"one of: {do}"
    if not isinstance(do, list | tuple):
        return do
    if not all(isinstance(each, str) for each in do):
        raise ValueError("each of its orders must be text in quotes")
    listed = (each for each in do if as_key(each).rstrip(":") != "one_of")
    phrases = [each.replace(";", " ") for text in listed for each in alternatives(text)]
    if not phrases:
        raise ValueError("lists no order; give one or more")
    return f"one of: {'; '.join(phrases)}" if phrases[1:] else phrases[0]
