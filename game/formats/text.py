"""Making a user's text safe to print, or to use as an id or a file's name."""

import re

from game.engine.spelling import words_in

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def first_control_character(text: str) -> str:
    """The first character that a terminal might obey, or that no font or file can hold."""
    return found[0] if (found := _CONTROL.search(text)) else ""


def printable(text: str) -> str:
    """The text with each control character replaced."""
    return _CONTROL.sub("\ufffd", text)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names in the text as they are."""
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def slug(name: str) -> str:
    """
    >>> slug("2nd Rifles (Élite)")
    '2nd-rifles-élite'
    """
    return "-".join(words_in(name))
