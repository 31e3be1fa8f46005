"""Comparing names as people type them."""

import unicodedata
from functools import lru_cache


def words_in(name: str) -> list[str]:
    """In lower case, and without punctuation other than underscores."""
    # Many scripts write their vowels as marks, which are part of the word.
    letters = (
        each if each == "_" or unicodedata.category(each)[0] in "LMN" else " "
        for each in unicodedata.normalize("NFC", name).lower()
    )
    return "".join(letters).split()


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name in lower case and without punctuation, for comparing.

    >>> folded("Go_Down!"), folded("2nd-rifles")
    ('go down', '2nd rifles')
    """
    return " ".join(words_in(name.replace("_", " ")))


@lru_cache(maxsize=4096)
def as_name(name: str) -> str:
    """A name in lower case, without punctuation or a leading "the", for comparing.

    >>> as_name("The North_Field"), as_name("north-field")
    ('north field', 'north field')
    """
    return folded(name).removeprefix("the ")


def is_same_name(one: str, other: str) -> bool:
    return bool(one and other) and as_name(one) == as_name(other)
