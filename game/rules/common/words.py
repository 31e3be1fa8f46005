"""Small pieces of the log's English."""

from fractions import Fraction


def count(number: float, noun: str, plural: str = "") -> str:
    """
    >>> count(1, "pin"), count(0, "pin"), count(2, "die", "dice")
    ('1 pin', '0 pins', '2 dice')
    """
    return f"{number:g} {noun if number == 1 else plural or noun + 's'}"


def percent(chance: float | Fraction) -> str:
    return f"{float(chance):.0%}"
