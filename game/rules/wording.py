"""Small pieces of the log's English.

A unit's name may be singular or plural, so the log is in the past tense and has no pronouns.
"""

from collections.abc import Sequence
from fractions import Fraction

_ROUNDING_ERROR = 1e-14  # How far short of 1 a sum of chances in floating point may fall.
_EXACT_PLACES = 9  # So that a half rounds one way, however its sum was worked out.


def count(number: float, noun: str, plural: str = "") -> str:
    """
    >>> count(1, "pin"), count(0, "pin"), count(2, "die", "dice")
    ('1 pin', '0 pins', '2 dice')
    """
    return f"{number:g} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Sequence[str]) -> str:
    """
    >>> listed(["Ash"]), listed(["Ash", "Birch", "Elm"])
    ('Ash', 'Ash, Birch and Elm')
    """
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def past(verb: str) -> str:
    """
    >>> past("run"), past("advance"), past("jump")
    ('ran', 'advanced', 'jumped')
    """
    return "ran" if verb == "run" else f"{verb.removesuffix('e')}ed"


def was(name: str) -> str:
    """The verb for a piece's name, which is taken for a plural if it looks like one.

    >>> [was(each) for each in ("the gates", "the pass", "the bridge of sighs", "Doors 2")]
    ['were', 'was', 'was', 'were']
    """
    noun = name.casefold().partition(" of ")[0].rstrip(" 0123456789")
    return "were" if noun.endswith("s") and not noun.endswith(("ss", "us", "is", "'s")) else "was"


def percent(chance: float | Fraction, places: int = 0) -> str:
    """Only the impossible is 0%, and only the certain is 100%.

    >>> [percent(each) for each in (0, 0.004, 0.5, 0.996, sum([0.1] * 10))]
    ['0%', '<1%', '50%', '>99%', '100%']
    >>> percent(Fraction(1, 3), 1), percent(0.9999, 1)
    ('33.3%', '>99.9%')
    """
    step, shown = 10**-places, round(round(100 * float(chance), _EXACT_PLACES), places)
    is_certain = chance >= (1 if isinstance(chance, Fraction) else 1 - _ROUNDING_ERROR)
    if shown >= 100 and not is_certain:
        return f">{100 - step:.{places}f}%"
    return f"<{step:.{places}f}%" if shown <= 0 < chance else f"{abs(shown):.{places}f}%"


def average(*means: float) -> str:
    """An average loss, or the range of several. Only no loss at all is 0.0.

    >>> average(0), average(0.04), average(0.26, 0.5), average(0.26, 0.31)
    ('0.0', '<0.1', '0.3 to 0.5', '0.3')
    """
    return span(_tenths(min(means)), _tenths(max(means)))


def _tenths(mean: float) -> str:
    shown = abs(round(round(mean, _EXACT_PLACES), 1))
    return "<0.1" if shown == 0 < mean else f"{shown:.1f}"


def span(least: str, most: str) -> str:
    return least if least == most else f"{least} to {most}"
