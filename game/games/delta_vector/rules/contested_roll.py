"""The contested roll, in each of its four variants (DV2-DV5)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from game.engine.abilities import AbilityModifiers
from game.engine.answers import Faces
from game.engine.dice import Check, Modifiers, modifiers
from game.engine.events import Rolled
from game.engine.frames import Step
from game.engine.questions import Cases, Roll
from game.games.delta_vector.rules.state import LEAST_CQ, Battle, DeltaVectorRules, Ship
from game.rules.fog.spotting import if_unknown

_BEST_CQ = 10  # DV26: with more, a ship could never roll its critical on a d10.


class Throw(NamedTuple):
    """One side's roll. Throws compare as the rules rank them, field by field."""

    passed: bool
    is_critical: bool
    total: int
    cq: int


class ContestResult(NamedTuple):
    first_wins: bool
    second_wins: bool
    first_passed: bool
    second_passed: bool


Odds = Mapping[ContestResult, Fraction]


class ContestDice(NamedTuple):
    """The dice of the variant being played."""

    contest: str
    floor: int
    average_cq: int
    ladder: tuple[int, ...]

    @classmethod
    def of(cls, rules: DeltaVectorRules) -> "ContestDice":
        return cls(rules.contest, rules.contest_floor, rules.average_cq, rules.ladder)

    @property
    def rolls_under(self) -> bool:
        return self.contest in ("d10", "2d6")

    def rolled_by(self, cq: int) -> tuple[int, ...]:
        if self.contest == "ladder":
            return (self.ladder[min(max(cq, 1), len(self.ladder)) - 1],)
        return (10,) if self.contest == "d10" else (6, 6)

    def read(self, cq: int, faces: Sequence[int]) -> Throw:
        total = sum(faces)
        if self.rolls_under:
            return Throw(total <= cq, total == cq, total, cq)
        total += cq - self.average_cq if self.contest == "2d6-plus" else 0
        return Throw(not self.floor or total >= self.floor, False, total, cq)

    def all_rolls(self, cq: int) -> Iterator[tuple[int, ...]]:
        return product(*(range(1, sides + 1) for sides in self.rolled_by(cq)))


def settle(first: Throw, second: Throw, has_initiative: bool = True) -> ContestResult:
    """A critical's total is its CQ, so two of them go to the higher CQ as DV3 asks.

    >>> d10 = ContestDice("d10", 0, 6, ())
    >>> settle(d10.read(5, [4]), d10.read(7, [3])).first_wins
    True
    """
    first_wins = first.passed and (first > second or (first == second and has_initiative))
    return ContestResult(first_wins, second.passed and second > first, first.passed, second.passed)


@lru_cache(maxsize=1024)
def _results(
    dice: ContestDice, first: int, second: int, has_initiative: bool
) -> Mapping[ContestResult, tuple[tuple[int, ...], Fraction]]:
    """For each result between two CQs, one roll that gives it, and its chance."""
    ways = defaultdict(list)
    pairs = list(product(dice.all_rolls(first), dice.all_rolls(second)))
    for ours, theirs in pairs:
        result = settle(dice.read(first, ours), dice.read(second, theirs), has_initiative)
        ways[result].append(ours + theirs)
    return {key: (rolls[0], Fraction(len(rolls), len(pairs))) for key, rolls in ways.items()}


def chances(dice: ContestDice, first: int, second: int, has_initiative: bool = True) -> Odds:
    """The chance of each result between two CQs."""
    results = _results(dice, first, second, has_initiative)
    return {result: chance for result, (_, chance) in results.items()}


def winners(odds: Odds) -> tuple[Fraction, Fraction]:
    """The chance that the first wins, and that the second does."""
    first = sum((chance for result, chance in odds.items() if result.first_wins), Fraction())
    second = sum((chance for result, chance in odds.items() if result.second_wins), Fraction())
    return first, second


class Contender(NamedTuple):
    ship: Ship
    modifiers: Modifiers = ()
    abilities: AbilityModifiers = ()
    """Those among its modifiers."""

    def helped_by(self, abilities: AbilityModifiers) -> "Contender":
        """Abilities take no CQ out of the range in which a roll can be won (DV26)."""
        if not abilities:
            return self
        terms = tuple((each.name, int(each.amount)) for each in abilities)
        cq = self.cq + sum(amount for _, amount in terms)
        limit = min(max(cq, min(self.cq, LEAST_CQ)), _BEST_CQ) - cq
        terms += modifiers(("for the limit on CQ", limit))
        return Contender(self.ship, self.modifiers + terms, abilities)

    @property
    def cq(self) -> int:
        return self.ship.cq + sum(amount for _, amount in self.modifiers)

    def __str__(self) -> str:
        terms = "".join(f", {amount:+} {name}" for name, amount in self.modifiers)
        return f"{self.ship.name} (CQ {self.ship.cq}{terms})"


class Contest(NamedTuple):
    """Two ships about to roll. The first one's dice come first."""

    dice: ContestDice
    first: Contender
    second: Contender
    has_initiative: bool = True
    """The first wins a full tie; otherwise nobody does."""

    @property
    def chances(self) -> Odds:
        return chances(self.dice, self.first.cq, self.second.cq, self.has_initiative)

    @property
    def first_fails(self) -> Fraction:
        return sum((p for result, p in self.chances.items() if not result.first_passed), Fraction())

    @property
    def second_passes(self) -> Fraction:
        return sum((p for result, p in self.chances.items() if result.second_passed), Fraction())

    def ask(self, rule: str) -> Roll:
        dice = self.dice.rolled_by(self.first.cq) + self.dice.rolled_by(self.second.cq)
        prompt = f"{self.first} against {self.second}"
        return Roll(self.first.ship.side, prompt, rule, dice, cases=self._cases)

    def _cases(self) -> Cases:
        results = _results(self.dice, self.first.cq, self.second.cq, self.has_initiative)
        return {faces: float(chance) for faces, chance in results.values()}

    def resolve(
        self, step: Step[Battle], answer: Faces, may_be_secret: bool = False
    ) -> ContestResult:
        """Read the dice, and log them with the reason for the result.

        The roll is in the open whichever ships are unknown, unless it `may_be_secret`. Then it is
        the second ship's, whoever wins, and is witnessed only if that ship is known (F2).
        """
        first, second, split = self.first, self.second, len(self.dice.rolled_by(self.first.cq))
        ours = self.dice.read(first.cq, answer.faces[:split])
        theirs = self.dice.read(second.cq, answer.faces[split:])
        result = settle(ours, theirs, self.has_initiative)
        winner, loser = (second, first) if result.second_wins else (first, second)
        why, rule = self._why(*sorted((ours, theirs), reverse=True))
        is_won = result.first_wins or result.second_wins
        verdict = f"{winner.ship.name} won: {why}" if is_won else why.capitalize()
        checks = tuple(
            Check("CQ", each.ship.cq, each.modifiers, naturals=False) for each in (first, second)
        )
        text = f"{first} rolled {ours.total}, {second} rolled {theirs.total}. {verdict}"
        unit, target = (second, first) if may_be_secret else (winner, loser)
        step.emit(
            Rolled(
                text,
                rule if self.dice.rolls_under else "DV4",
                side=winner.ship.side if is_won else None,
                unit=unit.ship.id,
                if_unknown=None if may_be_secret else if_unknown(step.state, text),
                target=target.ship.id,
                faces=answer.faces,
                checks=checks if self.dice.contest == "d10" else (),
                rollers=(first.ship.side,) * split + (second.ship.side,) * split,
            )
        )
        return result

    def _why(self, better: Throw, worse: Throw) -> tuple[str, str]:
        if not better.passed:
            return "both failed", "DV2"
        if not worse.passed:
            limit = f"over CQ {worse.cq}" if self.dice.rolls_under else f"under {self.dice.floor}"
            return f"the other's {worse.total} is {limit}, and fails", "DV2"
        if better.is_critical and not worse.is_critical:
            return "exactly the CQ is a critical", "DV3"
        if better.total > worse.total and not better.is_critical:
            return "the higher roll", "DV2"
        tie, rule = ("two criticals", "DV3") if better.is_critical else ("equal rolls", "DV2")
        if better.cq > worse.cq:
            return f"{tie} go to the higher CQ", rule
        if self.has_initiative:
            return f"{tie} go to the side with the initiative", rule
        return "a full tie", "DV5"
