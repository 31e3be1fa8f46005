"""Conditions that exclude each other."""

from collections.abc import Sequence
from itertools import permutations

from game.engine.sides import Side
from game.engine.spelling import as_name
from game.rules.conditions.grammar import NUMBER, SIDE, Phrase
from game.rules.missions.when import Condition

EXCLUSIVE = (
    ("moved", "stationary"),
    ("wounded", "at full strength"),
    ("at half strength", "at full strength"),
    ("in cover", "in the open"),
    ("winning", "losing"),
    ("we hold PLACE", "enemy holds PLACE"),
    ("SIDE is winning", "SIDE is losing"),
    ("PIECE is open", "PIECE is shut", "PIECE is locked", "PIECE is gone"),
)
"""Of each, at most one holds of the same thing."""
OF_ONE_SIDE = {"SIDE holds PLACE", "SIDE is winning", "SIDE is losing"}
"""They cannot hold of both sides."""
IMPLIED = {
    "after EVENT happens": "EVENT has happened",
    "after TASK is done": "TASK is done",
    "after UNIT is destroyed": "UNIT is destroyed",
    "after UNIT leaves": "UNIT has left",
    "at half strength": "wounded",
}


def clash_in(conditions: Sequence[Condition]) -> str:
    """Two of them that cannot hold at once, in words; or nothing."""
    for (one, must_hold), (other, wanted) in permutations(conditions, 2):
        if must_hold and (_excludes(one, other) if wanted else _implies(one, other)):
            return f"{one.text!r} and {'not ' * (not wanted) + other.text!r} exclude each other"
    return ""


def _excludes(one: Phrase[bool], other: Phrase[bool]) -> bool:
    if one.form != other.form:
        is_exclusive = any({one.form, other.form} <= {*forms} for forms in EXCLUSIVE)
        return is_exclusive and _names(one) == _names(other)
    sides = {as_name(words) for each in (one, other) for kind, words in each.slots if kind == SIDE}
    is_both = one.form in OF_ONE_SIDE and sides == {*Side}
    return is_both and _names(one, SIDE) == _names(other, SIDE)


def _implies(one: Phrase[bool], other: Phrase[bool]) -> bool:
    if other.form not in (one.form, IMPLIED.get(one.form)) or _names(one) != _names(other):
        return False
    ours, theirs = ([float(w) for kind, w in each.slots if kind == NUMBER] for each in (one, other))
    return ours <= theirs if "within" in one.form else ours == theirs


def _names(phrase: Phrase[bool], ignoring: str = "") -> list[str]:
    return [as_name(words) for kind, words in phrase.slots if kind not in (NUMBER, ignoring)]
