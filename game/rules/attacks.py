"""An attack's dice: the roll to hit, then further rolls such as saves. Rolls and odds share it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import KW_ONLY
from math import prod
from typing import Self, TypeVar

from game.engine.answers import Faces
from game.engine.dice import Check, successes
from game.engine.display import Forecast, Spread
from game.engine.events import Fired, Rolled
from game.engine.frames import Frame, Frames, Step
from game.engine.odds import capped, poisson_binomial
from game.engine.questions import Roll
from game.engine.records import evolve, record
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point
from game.rules.casualties import take_wounds
from game.rules.wording import average, count, percent

S = TypeVar("S", bound=State)


def describe_losses(target: Unit, mean: float) -> str:
    """What a unit loses on average, as its attacker counts it."""
    return f"{average(mean)} {'wounds' if target.profile.wounds > 1 else 'kills'}"


@record
class Hurdle:
    """A roll that each hit must get past, such as a save or a roll to wound."""

    check: Check
    is_save: bool = True
    """The target rolls, and a pass stops the hit. Otherwise the attacker must pass to go on."""

    @property
    def lets_through(self) -> float:
        return float(1 - self.check.chance if self.is_save else self.check.chance)


@record
class Attack:
    unit: str
    target: str
    rule: str
    to_hit: tuple[Check, ...]
    hurdles: tuple[Hurdle, ...]
    victims: tuple[int, ...]
    """The target's models that can be hit, in the order in which they fall."""
    _: KW_ONLY
    lines: tuple[tuple[Point, Point], ...] = ()
    again: str = ""
    """If each hit must be rolled again, the number of the rule that says so."""
    is_second_roll: bool = False
    hits: int | None = None
    """None until they have been rolled."""
    wounds: int = 0
    """The hits that have come through every hurdle so far."""

    @property
    def is_settled(self) -> bool:
        return self.hits is not None and not (self.wounds and self.hurdles)

    @property
    def hit_chances(self) -> list[float]:
        return [float(check.chance) ** (2 if self.again else 1) for check in self.to_hit]

    @property
    def chance_of_no_hit(self) -> float:
        return prod(1 - chance for chance in self.hit_chances)

    def spread(self, state: State) -> Spread:
        """The chance of each number of wounds lost, before any die is rolled."""
        through = prod(hurdle.lets_through for hurdle in self.hurdles)
        models = state.unit(self.target).models
        most = sum(model.wounds for model in models if model.number in self.victims)
        chances = capped(poisson_binomial(hit * through for hit in self.hit_chances), most)
        return Spread(self.target, chances, self.victims)

    def describe_mean(self, state: State) -> str:
        """The expected losses in words, for a bot's reason."""
        target = state.unit(self.target)
        return f"{describe_losses(target, self.spread(state).mean)} on {target.name}"

    def forecast(self, state: State) -> Forecast:
        spread = self.spread(state)
        headline = describe_losses(state.unit(self.target), spread.mean)
        return Forecast(headline, self.explained(), (spread,), spread.mean)

    def explained(self) -> tuple[str, ...]:
        """A line for each roll, with its modifiers."""
        alike = Counter(self.to_hit).items()
        lines = [
            f"{count(n, 'die', 'dice')} at {percent(each.chance)}: {each}" for each, n in alike
        ]
        lines += ["Each hit is rolled again"] if self.again else []
        for hurdle in self.hurdles:
            name = "Saved" if hurdle.is_save else "Wounds"
            lines.append(f"{name} at {percent(hurdle.check.chance)}: {hurdle.check}")
        return tuple(lines)

    def roll(self, state: State) -> Roll:
        unit, target = state.unit(self.unit), state.unit(self.target)
        if self.hits is None:
            name = "Second roll" if self.is_second_roll else "Roll"
            return Roll.against(unit.side, f"{name} to hit for {unit.name}", self.rule, self.to_hit)
        hurdle = self.hurdles[0]
        roller, verb = (target, "save") if hurdle.is_save else (unit, "wound")
        checks = (hurdle.check,) * self.wounds
        return Roll.against(roller.side, f"Roll to {verb} for {roller.name}", self.rule, checks)

    def after(self, faces: Sequence[int]) -> Self:
        if self.hits is not None:
            hurdle = self.hurdles[0]
            passed = sum(map(hurdle.check.passes, faces))
            wounds = self.wounds - passed if hurdle.is_save else passed
            return evolve(self, hurdles=self.hurdles[1:], wounds=wounds)
        hit = tuple(
            each for each, face in zip(self.to_hit, faces, strict=True) if each.passes(face)
        )
        if hit and self.again:
            return evolve(self, to_hit=hit, again="", is_second_roll=True)
        return evolve(self, to_hit=(), hits=len(hit), wounds=len(hit))


@record
class Exchange(Frame[S]):
    """Attacks made at the same moment: all are rolled before any casualty is removed."""

    attacks: tuple[Attack, ...]

    def aftermath(self, step: Step[S], losses: Sequence[int]) -> Frames:
        """What follows, given the wounds that each attack really took from its target."""
        return ()

    def ask(self, state: S) -> Roll | None:
        return next((each.roll(state) for each in self.attacks if not each.is_settled), None)

    def answer(self, step: Step[S], answer: Faces) -> Frames:
        index, attack = next(pair for pair in enumerate(self.attacks) if not pair[1].is_settled)
        roll, faces = attack.roll(step.state), answer.faces
        shooter, target = step.state.unit(attack.unit), step.state.unit(attack.target)
        if attack.hits is None and attack.lines and not attack.is_second_roll:
            text = f"{shooter.name} shot at {target.name}"
            step.log(Fired, shooter, text, attack.rule, target=attack.target, lines=attack.lines)
        roller, other = (shooter, target) if roll.side is shooter.side else (target, shooter)
        text = f"{roll.prompt}: {successes(roll.checks, faces)} of {len(roll.dice)}"
        step.log(Rolled, roller, text, roll.rule, target=other.id, faces=faces, checks=roll.checks)
        attacks = (*self.attacks[:index], attack.after(faces), *self.attacks[index + 1 :])
        return (evolve(self, attacks=attacks),)

    def run(self, step: Step[S]) -> Frames:
        losses = [
            take_wounds(step, step.state.unit(each.target), each.wounds, each.victims, each.unit)
            for each in self.attacks
        ]
        return self.aftermath(step, losses)
