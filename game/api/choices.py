"""A legal answer in plain terms, and the others that can be made from it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import isfinite
from numbers import Real
from typing import Any, Literal, NamedTuple

from game.engine.errors import InvalidInputError
from game.geometry.plane import Point
from game.scripting.script.facings import format_facings
from game.scripting.script.terms import format_points

Kind = Literal["pick", "react", "pass", "move", "deploy", "plot", "smoke"]

_TOWARDS = {
    "move": "move towards",
    "deploy": "deploy near",
    "plot": "steer towards",
    "smoke": "smoke towards",
}


class _Wording(NamedTuple):
    """The parts of a step, so that the methods may be called in any order."""

    who: str
    words: str
    after: str = ""
    fire: str = ""
    hold: str = ""
    facing: str = ""
    attacks: str = ""

    def __str__(self) -> str:
        return f"{self.who}: {''.join(self[1:])}"


@dataclass(frozen=True, kw_only=True)
class Choice:
    """A legal answer as it stands. Its methods make others from it."""

    text: str
    """The answer as a line of a script."""
    kind: Kind
    action: str = field(default="", repr=False)
    """The name of a pick or a reaction, such as `run` or `go_down`."""
    unit: str = field(default="", repr=False)
    target: str = field(default="", repr=False)
    task: str = field(default="", repr=False)
    """The name of the task on which a pick spends an action."""
    rule: str = field(default="", repr=False)
    stretches: tuple[tuple[float, float], ...] = field(default=(), repr=False)
    """Where a reaction to a move may be made, in inches from the start of what is seen of it."""
    centre: Point | None = field(default=None, repr=False)
    """The middle of a unit or of a deployment zone, or where a ship would drift."""
    reach: float = field(default=0.0, repr=False)
    """How far a move, a plot or smoke can go, at most."""
    weapons: tuple[str, ...] = field(default=(), repr=False)
    """What a plot may fire, or what a shot, a reaction or smoke may choose from."""
    _spellings: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    """How a step refers to each of the unit's weapons."""
    _wording: _Wording | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def towards(self, x: float, y: float) -> "Choice":
        """A move, deployment, plot or cloud that ends as near to a point as the rules allow.

        For a reaction, it is the mover that is then nearest to the point.
        """
        self._must_be("towards", *_TOWARDS, "react")
        if self.kind == "react":
            return self._reworded(after=f" near {format_points((x, y))}")
        return self._reworded(words=f"{_TOWARDS[self.kind]} {format_points((x, y))}")

    def facing(self, degrees: float) -> "Choice":
        """A move or deployment after which the models face this way, clockwise from north."""
        self._must_be("facing", "move", "deploy")
        if not (isinstance(degrees, Real) and isfinite(degrees)):
            raise InvalidInputError(f"a facing is a number of degrees, not {degrees!r}")
        return self._reworded(facing=f" facing {format_facings([degrees % 360])}")

    def after(self, inches: float) -> "Choice":
        """A reaction made when the mover has gone this far."""
        self._must_be("after", "react")
        return self._reworded(after=_after(inches))

    def using(self, *weapons: str) -> "Choice":
        """A shot, a reaction or smoke with these weapons in place of the usual ones."""
        self._must_be("using", "pick", "react", "smoke")
        return self._reworded(fire=self._listed("with", weapons))

    def without(self, *weapons: str) -> "Choice":
        """A shot or a reaction in which no model fires these."""
        self._must_be("without", "pick", "react")
        return self._reworded(hold=self._listed("without", weapons))

    def firing(self, weapon: str, target: str, after: float | None = None) -> "Choice":
        """A plot with one more attack: this far along the course, or as soon as it bears."""
        self._must_be("firing", "plot")
        when = "" if after is None else _after(after)
        attack = re.sub("[:;]", " ", f"fire {weapon} at {target}{when}")
        return self._reworded(attacks=f"{self._parts.attacks}; {attack}")

    @property
    def _parts(self) -> _Wording:
        who, _, words = self.text.partition(": ")
        return self._wording or _Wording(who, words)

    def _reworded(self, **parts: Any) -> "Choice":
        wording = self._parts._replace(**parts)
        return replace(self, text=str(wording), _wording=wording)

    def _listed(self, word: str, weapons: tuple[str, ...]) -> str:
        for each in weapons:
            if not isinstance(each, str):
                raise InvalidInputError(f"give each weapon by its name, not {each!r}")
        names = (self._spellings.get(each, each.replace(":", " ")) for each in weapons)
        return f" {word} {' and '.join(names)}" if weapons else ""

    def _must_be(self, method: str, *kinds: str) -> None:
        if self.kind not in kinds:
            raise InvalidInputError(
                f"'{self}' is a {self.kind}, and {method}() is for a {' or '.join(kinds)}"
            )


def _after(inches: float) -> str:
    return f' after {float(inches)!r}"'
