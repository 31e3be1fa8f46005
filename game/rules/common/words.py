"""Small pieces of the log's English.

A unit's name may be singular or plural, so the log is in the past tense and has no pronouns.
"""

from fractions import Fraction


def count(number: float, noun: str, plural: str = "") -> str:
    """
    >>> count(1, "pin"), count(0, "pin"), count(2, "die", "dice")
    ('1 pin', '0 pins', '2 dice')
    """
    return f"{number:g} {noun if number == 1 else plural or noun + 's'}"


def past(verb: str) -> str:
    """
    >>> past("run"), past("advance"), past("jump")
    ('ran', 'advanced', 'jumped')
    """
    return "ran" if verb == "run" else f"{verb.removesuffix('e')}ed"


def percent(chance: float | Fraction) -> str:
    return f"{float(chance):.0%}"
