"""A question's choices, in plain terms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from game.engine.errors import InvalidInputError
from game.engine.position import Position
from game.engine.questions import Opening, Window
from game.engine.table_questions import Deployment, Movement
from game.geometry.plane import Point, centroid
from game.rules.plotting import Plotting
from game.scripting.script.choice_steps import legal_offers
from game.scripting.script.move_steps import weapon_names
from game.scripting.script.terms import format_points, format_side, format_unit, move_length

Kind = Literal["pick", "react", "pass", "move", "deploy", "plot"]

_TOWARDS = {"move": "move towards", "deploy": "deploy near", "plot": "steer towards"}


@dataclass(frozen=True, kw_only=True)
class Choice:
    """A legal answer as it stands. `towards`, `after` and `firing` make others from it."""

    text: str
    """The answer as a line of a script."""
    kind: Kind
    action: str = field(default="", repr=False)
    """The name of a pick or a reaction, such as `run` or `go_down`."""
    unit: str = field(default="", repr=False)
    target: str = field(default="", repr=False)
    rule: str = field(default="", repr=False)
    stretches: tuple[tuple[float, float], ...] = field(default=(), repr=False)
    """Where a reaction to a move may be made, in inches from the move's start."""
    centre: Point | None = field(default=None, repr=False)
    """The middle of a mover or of a deployment zone, or where a ship would drift."""
    reach: float = field(default=0.0, repr=False)
    """How far from `centre` a move or a plot can end, at most."""
    weapons: tuple[str, ...] = field(default=(), repr=False)
    """What a plot may fire."""

    def __str__(self) -> str:
        return self.text

    def towards(self, x: float, y: float) -> "Choice":
        """A move, deployment or plot that ends as near to a point as the rules allow."""
        self._must_be("towards", *_TOWARDS)
        who, _, words = self.text.partition(": ")
        shots = "".join(words.partition(";")[1:])
        return replace(self, text=f"{who}: {_TOWARDS[self.kind]} {format_points((x, y))}{shots}")

    def after(self, inches: float) -> "Choice":
        """A reaction made when the mover has gone this far."""
        self._must_be("after", "react")
        return replace(self, text=re.sub(r' after \S+"$', "", self.text) + _after(inches))

    def firing(self, weapon: str, target: str, after: float | None = None) -> "Choice":
        """A plot with one more attack: this far along the course, or as soon as it bears."""
        self._must_be("firing", "plot")
        when = "" if after is None else _after(after)
        attack = re.sub("[:;]", " ", f"fire {weapon} at {target}{when}")
        return replace(self, text=f"{self.text}; {attack}")

    def _must_be(self, method: str, *kinds: str) -> None:
        if self.kind not in kinds:
            raise InvalidInputError(
                f"'{self}' is a {self.kind}, and {method}() is for a {' or '.join(kinds)}"
            )


def _after(inches: float) -> str:
    return f' after {float(inches)!r}"'


def choices_at(position: Position) -> Iterator[Choice]:
    state, question = position.state, position.question
    if question is None:
        return
    inches = move_length(question.paths) if isinstance(question, Window) else 0.0
    for offer in legal_offers(question):
        stretches = offer.source.stretches if isinstance(offer.source, Opening) else ()
        yield Choice(
            text=offer.line(position),
            kind="react" if stretches else "pick",
            action=offer.action,
            unit=offer.unit or question.unit,
            target=offer.target,
            rule=offer.rule,
            stretches=tuple((a * inches, b * inches) for a, b in stretches if inches),
        )

    def basic(kind: Kind, unit: str, words: str) -> Choice:
        who = format_unit(state, unit) if unit else format_side(state, question.side)
        return Choice(text=f"{who}: {words}", kind=kind, unit=unit, rule=question.rule)

    match question:
        case Window():
            yield basic("pass", "", "pass")
        case Movement(unit=unit, manoeuvre=move):
            stay = basic("move", unit, "stay")
            yield replace(stay, centre=state.unit(unit).centre, reach=move.allowance)
        case Deployment(units=units, zone=zone):
            for unit in units:
                near = basic("deploy", unit, f"deploy near {format_points(centroid(zone))}")
                yield replace(near, centre=centroid(zone))
        case Plotting(unit=unit, weapons=mounts):
            named = zip(weapon_names(question), mounts, strict=True)
            yield replace(
                basic("plot", unit, "drift"),
                centre=question.drift,
                reach=question.thrust,
                weapons=tuple(name for name, mount in named if not mount.refusal),
            )
