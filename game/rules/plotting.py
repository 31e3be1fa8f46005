"""Plotting a vector move: an end point inside a thrust circle, and attacks along the way."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import dist, tau
from random import Random
from typing import NamedTuple

from game.engine.answers import Answer
from game.engine.errors import IllegalAnswerError
from game.engine.questions import Question, Refusal
from game.engine.records import record
from game.engine.ruleset import Threat
from game.geometry.plane import EPSILON, Path, Point, heading, polar, shifted, written_over
from game.geometry.stretches import Stretches


@record
class PlannedAttack:
    """One weapon, aimed at a target from a fraction of the way along the course."""

    weapon: int
    """Its place in the question's `weapons`."""
    target: str
    at: float = 0.0


@record
class Plot(Answer, tag="plot"):
    end: Point
    """Where the unit is steered. Something may stop it on the way."""
    attacks: tuple[PlannedAttack, ...] = ()


class PlotWeapon(NamedTuple):
    """A weapon, as the plotter lists it."""

    label: str
    about: str
    reach: float
    refusal: Refusal | None = None
    """Why it cannot be fired at all."""
    has_loads: bool = False


class Course(NamedTuple):
    """What would happen if the unit steered for some point."""

    path: Path
    next_drift: Point | None
    """Where the unit would drift on its next move, unless it is lost on this one."""
    warning: Refusal | None = None


class SquadronMate(NamedTuple):
    """A squadron-mate that has plotted already, and how near to it the unit should end."""

    unit: str
    path: Path
    reach: float


@dataclass(frozen=True)
class Plotting(Question, ABC):
    """The question: steer `unit`, and aim each of its weapons at most once."""

    start: Point
    drift: Point
    """Where it goes with no thrust."""
    thrust: float
    """The radius of the circle round `drift` in which it may end."""
    weapons: tuple[PlotWeapon, ...] = ()
    targets: tuple[str, ...] = ()
    mates: tuple[SquadronMate, ...] = ()
    mates_to_come: int = 0
    """How many of its squadron plot after it, before any of them flies."""

    @abstractmethod
    def course(self, end: Point) -> Course: ...

    def arc(self, end: Point, weapon: int, target: str) -> Stretches:
        """The stretches of a course on which a weapon has a shot at a target."""
        return ()

    def out_of_arc(self, end: Point, attack: PlannedAttack) -> Refusal | None:
        """Why a weapon has no shot at its target from the attack's point."""
        return None

    def threats(self, plot: Plot) -> Sequence[Threat]:
        """Who could react to the move, and over which fractions of the course."""
        return ()

    def within_thrust(self, point: Point) -> Point:
        """The nearest point for which the unit can steer."""
        if dist(self.drift, point) <= self.thrust:
            return point
        return shifted(self.drift, heading(self.drift, point), self.thrust)

    def refusal(self, end: Point, attack: PlannedAttack) -> Refusal | None:
        """Why an attack cannot be part of a plot."""
        if attack.weapon not in range(len(self.weapons)):
            return Refusal(f"{self.unit} has no weapon {attack.weapon} to aim", self.rule)
        if attack.target not in self.targets:
            return Refusal(f"{attack.target} is not an enemy on the table", self.rule)
        if not 0 <= attack.at <= 1:
            return Refusal("an attack must be made from a point of the path", self.rule)
        return self.weapons[attack.weapon].refusal or self.out_of_arc(end, attack)

    def check(self, answer: Answer) -> None:
        plot = self.expect(answer, Plot)
        if not (needed := dist(self.drift, plot.end)) <= self.thrust + EPSILON:
            shown = written_over(needed, self.thrust)
            reason = f'that takes {shown} of thrust, and there is {self.thrust:g}"'
            raise IllegalAnswerError(reason, self.rule)
        if len({attack.weapon for attack in plot.attacks}) < len(plot.attacks):
            raise IllegalAnswerError("a weapon can be fired only once", self.rule)
        for attack in plot.attacks:
            if refusal := self.refusal(plot.end, attack):
                raise IllegalAnswerError(*refusal)

    def any_answer(self, random: Random) -> Plot:
        angle, burn = random.uniform(0, tau), self.thrust * random.random() ** 0.5
        end = polar(self.drift, burn, angle)
        weapons = range(len(self.weapons) if self.targets else 0)
        tried = [
            PlannedAttack(each, random.choice(self.targets), random.random()) for each in weapons
        ]
        return Plot(end, tuple(attack for attack in tried if not self.refusal(end, attack)))
