"""Hits that come from no enemy, such as a mine's or a fall's (M2, M3)."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar, cast

from game.engine.answers import Faces
from game.engine.dice import successes
from game.engine.events import Rolled
from game.engine.frames import Frame, Frames, Step
from game.engine.mission_events import Struck
from game.engine.questions import Roll
from game.engine.records import evolve, record
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.rules.abilities import use_abilities
from game.rules.attack_building import AttackBuilder
from game.rules.attacks import Attack
from game.rules.casualties import take_damage
from game.rules.exchanges import Impact
from game.rules.hits import Batch, Hit, Hurdles, Victim, WoundsLeft
from game.rules.wording import count

S = TypeVar("S", bound=State)


@record
class Hazard(Frame[S], tag="basic.hazard"):
    """Each hit takes a wound. A game's subclass adds its saves, and what else a hit does."""

    unit: str
    cause: str
    attack: Attack
    """By the unit on itself, with its hits already scored."""
    is_logged: bool = False

    @classmethod
    def hurdles(cls, state: S, profile: Any) -> Hurdles:
        return ()

    def conclude(self, step: Step[S], impact: Impact) -> Frames:
        take_damage(step, step.state.unit(self.unit), impact.damage, "")
        return ()

    def ask(self, state: S) -> Roll | None:
        if not (self.is_logged and (batch := self._batch(state))):
            return None
        unit, checks = state.unit(self.unit), (batch.hurdle.check,) * len(batch.hits)
        verb, side = ("save for", unit.side) if batch.hurdle.is_save else ("wound", unit.side.other)
        hits = [self.attack.hits[each] for each in batch.hits]
        prompt, pools = f"Roll to {verb} {unit.name}", tuple(map(hits.index, hits))
        # An enemy that does not know the unit cannot be asked to roll for it.
        side = unit.side if state.can_be_unknown(unit) else side
        return Roll.against(side, prompt, self.attack.rule, checks, pools, unit.id)

    def answer(self, step: Step[S], answer: Faces) -> Frames:
        roll, batch = self.ask(step.state), self._batch(step.state)
        assert roll
        assert batch
        text = f"{roll.prompt}: {successes(roll.checks, answer.faces)} of {len(roll.dice)}"
        unit = step.state.unit(self.unit)
        step.log(Rolled, unit, text, roll.rule, faces=answer.faces, checks=roll.checks)
        return (evolve(self, attack=self.attack.after_batch(batch, answer.faces)),)

    def run(self, step: Step[S]) -> Frames:
        unit, hits = step.state.unit(self.unit), len(self.attack.struck or ())
        if not unit.on_table:
            return ()
        if not self.is_logged:
            text = f"{unit.name} took {count(hits, 'hit')} from {self.cause}"
            step.log(Struck, unit, text, self.attack.rule, hits=hits)
            return (evolve(self, is_logged=True),)
        use_abilities(step, self.attack.used)
        wounds = self.attack.allocation(WoundsLeft(step.state)).wounds
        return self.conclude(step, Impact(unit.id, "", hits, tuple(model for _, model in wounds)))

    def seen_by(self, state: S, side: Side | None) -> Frames:
        return ()

    def _batch(self, state: S) -> Batch | None:
        return self.attack.allocation(WoundsLeft(state)).batch


def hazard(state: State, unit: Unit, cause: str, times: int) -> Hazard[Any]:
    """Hits on a unit, of which its leader is the last to take any (G14)."""
    victims = tuple(model.number for model in reversed(unit.models))
    return _hazard(state, unit, cause, "M2", victims, times)


def hazard_for_each(state: State, unit: Unit, cause: str, models: Sequence[int]) -> Hazard[Any]:
    """A hit on each of the models with these numbers."""
    return _hazard(state, unit, cause, "M3", tuple(models), None)


def _hazard(
    state: State, unit: Unit, cause: str, rule: str, victims: tuple[int, ...], times: int | None
) -> Hazard[Any]:
    kind = cast("type[Hazard[Any]]", Ruleset.of(state).hazard_type or Hazard)
    effect = AttackBuilder(state, unit, unit, victims).effect(partial(kind.hurdles, state))
    each = (Hit(0, Victim(unit.id, model, effect.hurdles_for(model))) for model in victims)
    hits = tuple(each) if times is None else (Hit(),) * times
    struck = (unit.id,) * len(hits)
    attack = Attack(unit.id, unit.id, rule, (), (effect,), victims, struck=struck, hits=hits)
    return kind(unit.id, cause, attack)
