"""Which of a doctrine's rules lay behind an answer, for the lab to count (M9)."""

from typing import NamedTuple

from game.engine.sides import Side


class RuleRef(NamedTuple):
    """One rule of the doctrines that a side plays by."""

    side: Side
    owner: str
    """The id of the unit whose own doctrine it is in. Empty for the side's."""
    doctrine: str
    section: str
    """`rules`, `reactions` or `contacts`."""
    number: int
    """From 1, within its section."""
    name: str
    text: str
    """Its conditions, chance and order, in words."""

    def __str__(self) -> str:
        kind, name = self.section.removesuffix("s"), f" ({self.name})" if self.name else ""
        return " ".join(f"{self.doctrine}, {kind} {self.number}{name}: {self.text}".split())


class Followed(NamedTuple):
    rule: RuleRef
    unit: str
