"""The frame that rolls attacks, and then removes their casualties."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from game.engine.answers import Faces
from game.engine.dice import successes
from game.engine.events import BlastLanded, Fired, Rolled
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Roll
from game.engine.records import evolve, record
from game.engine.state import State
from game.rules.abilities import use_abilities
from game.rules.armament import use_loads
from game.rules.attack_odds import Damage
from game.rules.attacks import Attack
from game.rules.casualties import take_damage
from game.rules.conditions.gunfire import note_shot
from game.rules.hits import Batch, Hurdle, WoundsLeft
from game.rules.wording import listed

S = TypeVar("S", bound=State)


class Impact(NamedTuple):
    """What one attack did to one unit."""

    unit: str
    by: str
    hits: int
    damage: Damage


class _Next(NamedTuple):
    place: int
    attack: Attack
    batch: Batch | None
    """None for the roll to hit."""


@record
class Exchange(Frame[S]):
    """Attacks made at the same moment: all are rolled before any casualty is removed."""

    attacks: tuple[Attack, ...]

    def aftermath(self, step: Step[S], impacts: Sequence[Impact]) -> Frames:
        """What follows. Each attack has an impact on its target, and one on each bystander hit."""
        return ()

    def ask(self, state: S) -> Roll | None:
        found = self._next(state)
        return _roll(state, found.attack, found.batch) if found else None

    def answer(self, step: Step[S], answer: Faces) -> Frames:
        found = self._next(step.state)
        assert found, "only a roll that was asked for is answered"
        (place, attack, batch), faces = found, answer.faces
        roll = _roll(step.state, attack, batch)
        if not batch and attack.lines and not attack.is_second_roll:
            _log_shot(step, attack)
        roller, other = attack.unit, batch.unit if batch else attack.target
        if batch and batch.hurdle.is_save:
            roller, other = other, roller
        text = f"{roll.prompt}: {successes(roll.checks, faces)} of {len(roll.dice)}"
        unit = step.state.unit(roller)
        step.log(Rolled, unit, text, roll.rule, target=other, faces=faces, checks=roll.checks)
        after = attack.after_batch(batch, faces) if batch else attack.after_hit_roll(faces)
        if not batch and after.struck:
            _log_blasts(step, after)
        return (evolve(self, attacks=(*self.attacks[:place], after, *self.attacks[place + 1 :])),)

    def run(self, step: Step[S]) -> Frames:
        use_abilities(step, (each for attack in self.attacks for each in attack.used))
        for attack in self.attacks:
            use_loads(step, attack.unit, attack.loads)
        return self.conclude(step, list(self._impacts(step.state)))

    def conclude(self, step: Step[S], impacts: Sequence[Impact]) -> Frames:
        """Remove the casualties. The odds call this too, with each result that the dice allow."""
        for each in impacts:
            take_damage(step, step.state.unit(each.unit), each.damage, each.by)
        return self.aftermath(step, impacts)

    def next_hurdle(self, state: S) -> Hurdle | None:
        """What is being rolled against, unless that is the roll to hit."""
        found = self._next(state)
        return found.batch.hurdle if found and found.batch else None

    def _next(self, state: S) -> _Next | None:
        left = WoundsLeft(state)
        for place, attack in enumerate(self.attacks):
            if attack.struck is None:
                return _Next(place, attack, None)
            if batch := attack.allocation(left).batch:
                return _Next(place, attack, batch)
        return None

    def _impacts(self, state: S) -> Iterator[Impact]:
        left = WoundsLeft(state)
        for attack in self.attacks:
            wounds, struck = attack.allocation(left).wounds, attack.struck or ()
            for unit in dict.fromkeys((attack.target, *struck)):
                damage = tuple(model for each, model in wounds if each == unit)
                yield Impact(unit, attack.unit, struck.count(unit), damage)


def _roll(state: State, attack: Attack, batch: Batch | None) -> Roll:
    unit = state.unit(attack.unit)
    if not batch:
        prompt = f"{'Second roll' if attack.is_second_roll else 'Roll'} to hit for {unit.name}"
        pools = tuple(place for place, each in enumerate(attack.dice) for _ in each.to_hit)
        return Roll.against(unit.side, prompt, attack.rule, attack.to_hit, pools)
    roller, verb = (state.unit(batch.unit), "save") if batch.hurdle.is_save else (unit, "wound")
    hits = [attack.hits[each] for each in batch.hits]
    checks = (batch.hurdle.check,) * len(hits)
    pools = tuple(map(hits.index, hits)) if attack.effects[1:] or attack.blasts else ()
    prompt = f"Roll to {verb} for {roller.name}"
    return Roll.against(roller.side, prompt, attack.rule, checks, pools)


def _log_shot(step: Step, attack: Attack) -> None:
    shooter, target = step.state.unit(attack.unit), step.state.unit(attack.target)
    names = list(dict.fromkeys(each.name for each in attack.dice if each.name))
    text = f"{shooter.name} shot at {target.name}" + (f" with {listed(names)}" if names else "")
    details = {"target": target.id, "lines": attack.lines, "at_flank": attack.at_flank}
    step.log(Fired, shooter, text, attack.rule, **details)
    note_shot(step, shooter.id, target.id)


def _log_blasts(step: Step, attack: Attack) -> None:
    shooter = step.state.unit(attack.unit)
    for blast in filter(None, (attack.effects[each.effect].blast for each in attack.dice)):
        names = dict.fromkeys(step.state.unit(each.unit).name for each in blast.victims)
        text = f'A {blast.diameter:g}" blast caught {listed(list(names))}'
        circle = {"at": blast.at, "diameter": blast.diameter}
        step.log(BlastLanded, shooter, text, "A8", target=attack.target, **circle)
