"""Drawing a rule's `chance` and its `one of` (M8).

A draw depends only on the game's seed for bots, the rule, the unit and the occasion. So it is the
same at every question of that occasion, and after a save or an undo, with nothing to store.
"""

from collections.abc import Iterator
from itertools import filterfalse
from random import Random
from typing import NamedTuple

from game.bots.candidate import Candidate
from game.bots.doctrine.alternatives import alternatives
from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.schema import Rule, rule_ref
from game.bots.followed_rules import Followed
from game.engine.answers import Answer
from game.engine.dice import derive_seed
from game.engine.records import evolve
from game.engine.spelling import as_name
from game.rules.conditions.grammar import EVENT
from game.rules.conditions.phrases import read_conditions


class Drawn(NamedTuple):
    """One of a rule's phrases, for one unit."""

    ctx: UnitContext
    section: str
    number: int
    rule: Rule
    do: str

    @property
    def followed(self) -> Followed:
        ctx = self.ctx
        ref = rule_ref(ctx.unit.side, ctx.owner, ctx.doctrine, self.section, self.number)
        return Followed(ref, ctx.unit.id)

    @property
    def reason(self) -> str:
        """The line in the log. It tells neither what else might have been drawn, nor of an event
        that is still a surprise (M1)."""
        rule = evolve(self.rule, when=tuple(filterfalse(self._names_a_surprise, self.rule.when)))
        return str(self.followed.rule._replace(text=rule.describe(self.do)))

    def _names_a_surprise(self, when: str) -> bool:
        slots = (slot for phrase, _ in read_conditions(when) for slot in phrase.slots)
        return any(kind == EVENT and not self.ctx.has_happened(name) for kind, name in slots)

    def gives(self, answer: Answer, remark: str = "") -> Candidate:
        reason = f"{self.reason}; {remark}" if remark else self.reason
        return Candidate(answer, 0, reason, (self.followed,))


def for_the_turn(ctx: UnitContext, section: str, number: int, enemy: str = "") -> Iterator[Drawn]:
    """A rule's phrases in the order in which to try them, or none if its chance has failed."""
    return _drawn(ctx, section, number, (ctx.unit.id, ctx.state.turn, enemy))


def for_the_game(ctx: UnitContext, section: str, number: int) -> Drawn | None:
    """The one phrase that a unit keeps to. A group that the rule names draws as one."""
    unit, rule = ctx.unit, getattr(ctx.doctrine, section)[number - 1]
    group = as_name(unit.group)
    is_together = group and group in map(as_name, rule.units or ())
    return next(_drawn(ctx, section, number, ("group", group) if is_together else unit.id), None)


def _drawn(ctx: UnitContext, section: str, number: int, occasion: object) -> Iterator[Drawn]:
    rule: Rule = getattr(ctx.doctrine, section)[number - 1]
    phrases = list(alternatives(rule.do))
    if rule.is_drawn:
        random = Random(derive_seed(ctx.seed, ctx.owner, section, number, occasion))
        random.shuffle(phrases)
        phrases *= random.random() < rule.chance
    return (Drawn(ctx, section, number, rule, each) for each in phrases)
