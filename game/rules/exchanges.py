"""The frame that rolls attacks, and then removes their casualties."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from game.engine.answers import Faces
from game.engine.dice import successes
from game.engine.events import BlastLanded, Fired, Reveal, Rolled
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Roll
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.engine.state import State
from game.rules.abilities import use_abilities
from game.rules.armament import use_loads
from game.rules.attack_odds import Damage
from game.rules.attacks import Attack
from game.rules.casualties import take_damage
from game.rules.conditions.gunfire import note_shot
from game.rules.fog.spotting import if_unknown, reveal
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
        is_ready = found and not self._hidden(state)
        return _roll(state, found.attack, found.batch) if found and is_ready else None

    def seen_by(self, state: S, side: Side | None) -> Frames:
        """It may know of unknown units under a blast, and no player is asked while it lasts."""
        return ()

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
        event = Rolled(text, roll.rule, side=unit.side, faces=faces, checks=roll.checks)
        event = evolve(event, unit=roll.unit or roller, target=other)
        if event.unit == attack.unit and not _is_on_bystander(step.state, attack, batch):
            unseen = text.replace(
                roll.prompt, f"Roll to {'wound' if batch else 'hit'} for an unseen unit"
            )
            event = evolve(event, if_unknown=if_unknown(step.state, unseen))
        step.emit(event)
        by_unit = step.state.has_fog
        after = attack.after_batch(batch, faces) if batch else attack.after_hit_roll(faces, by_unit)
        if not batch and after.struck:
            _log_blasts(step, after)
        return (evolve(self, attacks=(*self.attacks[:place], after, *self.attacks[place + 1 :])),)

    def run(self, step: Step[S]) -> Frames:
        if hidden := self._hidden(step.state):
            reveal(step, hidden[0], Reveal.ATTACK)
            return (self,)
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

    def _hidden(self, state: S) -> list[str]:
        attackers = (each.unit for each in self.attacks if state.has_fog)
        return [each for each in attackers if state.unit(each).hidden]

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
        return Roll.against(
            unit.side, prompt, attack.rule, attack.to_hit, pools, unit.id * state.has_fog
        )
    roller, verb = (state.unit(batch.unit), "save") if batch.hurdle.is_save else (unit, "wound")
    hits = [attack.hits[each] for each in batch.hits]
    checks = (batch.hurdle.check,) * len(hits)
    pools = tuple(map(hits.index, hits)) if attack.effects[1:] or attack.blasts else ()
    prompt = f"Roll to {verb} for {roller.name}"
    about = roller.id
    if not batch.hurdle.is_save and _is_on_bystander(state, attack, batch):
        prompt, about = f"Roll to wound {state.unit(batch.unit).name}", batch.unit
    return Roll.against(roller.side, prompt, attack.rule, checks, pools, about * state.has_fog)


def _is_on_bystander(state: State, attack: Attack, batch: Batch | None) -> bool:
    """With fog such a roll is about its victim, so that it is as secret as that unit is (F3)."""
    return state.has_fog and batch is not None and batch.unit != attack.target


def _log_shot(step: Step, attack: Attack) -> None:
    shooter, target = step.state.unit(attack.unit), step.state.unit(attack.target)
    names = list(dict.fromkeys(each.name for each in attack.dice if each.name))
    text = f"{shooter.name} shot at {target.name}" + (f" with {listed(names)}" if names else "")
    details = {"target": target.id, "lines": attack.lines, "at_flank": attack.at_flank}
    unseen = if_unknown(step.state, f"An unseen unit shot at {target.name}")
    step.log(Fired, shooter, text, attack.rule, if_unknown=unseen, **details)
    note_shot(step, shooter.id, target.id)


def _log_blasts(step: Step, attack: Attack) -> None:
    shooter = step.state.unit(attack.unit)
    for blast in filter(None, (attack.effects[each.effect].blast for each in attack.dice)):
        names = dict.fromkeys(step.state.unit(each.unit).name for each in blast.victims)
        text = f'A {blast.diameter:g}" blast caught {listed(list(names))}'
        circle: dict[str, Any] = {"at": blast.at, "diameter": blast.diameter}
        if step.state.has_fog:
            text = f'A {blast.diameter:g}" blast fell on {step.state.unit(attack.target).name}'
            circle["if_unknown"] = text
        step.log(BlastLanded, shooter, text, "A8", target=attack.target, **circle)
