"""Defensive and support fire: who may fire at whom, and firing one unit at a time (WS10-WS13)."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.engine.answers import Pass, React
from game.engine.display import Forecast, Waiting
from game.engine.events import Aside
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Barred, Opening, WeaponOptions, Window
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.games.warstrike.rules.close_combat import engaged_with
from game.games.warstrike.rules.shooting import (
    Volleys,
    forecast_volley,
    is_aware_of,
    reaction_line,
    reaction_volley,
)
from game.games.warstrike.rules.split_fire import SplitFire
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.rules.attacks import Attack
from game.rules.measuring import is_within
from game.rules.reaction_windows import log_attempt, log_offer
from game.rules.targeting import weapon_options

DEFENSIVE_FIRE, SUPPORT_FIRE = "defensive_fire", "support_fire"


class ReactionText(NamedTuple):
    label: str
    about: str
    rule: str


REACTIONS = {
    DEFENSIVE_FIRE: ReactionText(
        "Defensive fire", "Snap-fire at an enemy that has closed in.", "WS10"
    ),
    SUPPORT_FIRE: ReactionText(
        "Support fire", "Snap-fire at an attacker within the leader's Awareness.", "WS11"
    ),
}


@record
class Permit:
    """A unit's reaction and the targets allowed to it, or else the reason that it has none."""

    unit: str
    rule: str
    reaction: str = ""
    targets: tuple[str, ...] = ()
    reason: str = ""


def attackers(state: Battle) -> list[Squad]:
    """The current player's units that are in close combat (WS11)."""
    units = state.known_enemies(state.current.other)
    # The defender cannot tell whether a hidden unit of its own has been spotted (F6).
    return [unit for unit in units if any(not each.hidden for each in engaged_with(state, unit))]


def permit(state: Battle, unit: Squad, attacking: Sequence[Squad]) -> Permit:
    rules = state.rules
    if not rules.may_react(unit.side):
        return Permit(unit.id, "G17", reason="forbidden to react in this game")
    if unit.action is Action.AT_THE_DOUBLE:
        return Permit(unit.id, "WS12", reason="went At the Double")
    if unit.suppressed:
        return Permit(unit.id, "WS5", reason="suppressed")

    if engaged := engaged_with(state, unit):
        reaction, attacking = DEFENSIVE_FIRE, engaged if unit.hidden else attacking
        near = [enemy for enemy in attacking if is_within(unit, enemy, rules.close_range)]
    else:
        reaction = SUPPORT_FIRE
        near = [enemy for enemy in attacking if is_aware_of(rules, unit, enemy)]
    if not near:
        reach = f'{rules.awareness(unit):g}"'
        return Permit(unit.id, "WS11", reason=f"no attacker within {reach} of the leader")
    refusals = {enemy.id: reaction_line(state, unit, enemy).refusal for enemy in near}
    if targets := tuple(enemy for enemy, refusal in refusals.items() if not refusal):
        return Permit(unit.id, REACTIONS[reaction].rule, reaction, targets)
    why = " and ".join(refusal.reason for refusal in refusals.values() if refusal)
    return Permit(unit.id, "WS13", reason=f"no shot: {why}")


@record
class FindTargets(Frame[Battle], tag="warstrike.find_targets"):
    """Who may fire at whom is fixed now, after the rolls for suppression."""

    def run(self, step: Step[Battle]) -> Frames:
        state = step.state
        side, attacking = state.current.other, attackers(state)
        lurking = (unit for unit in state.on_table(side) if unit.hidden)
        if not (attacking or any(engaged_with(state, unit) for unit in lurking)):
            close = f'{state.rules.close_range:g}"'
            text = f"{side.label} had nothing to fire at: no enemy was within {close} and in sight"
            step.emit(Aside(text, "WS10", side=side, secret=state.has_fog))
            return ()
        permits = tuple(permit(state, unit, attacking) for unit in state.on_table(side))
        for each in permits:
            if each.reason:
                unit, text = state.unit(each.unit), f"could not fire: {each.reason}"
                step.log(Aside, unit, f"{unit.name} {text}", each.rule, secret=state.has_fog)
        return (DefensiveFire(permits),)


@record
class DefensiveFire(Frame[Battle], tag="warstrike.defensive_fire"):
    permits: tuple[Permit, ...]

    def targets(self, state: Battle, unit_id: str) -> tuple[str, ...]:
        """A unit's targets, less any of which earlier fire has left nothing to shoot at."""
        unit = state.unit(unit_id)
        allowed = next(each.targets for each in self.permits if each.unit == unit_id)
        if unit.suppressed:  # A friend's blast can have done it.
            return ()
        return tuple(each for each in allowed if reaction_line(state, unit, state.unit(each)).shots)

    def openings(self, state: Battle) -> tuple[Opening, ...]:
        found = []
        for each in self.permits:
            targets = self.targets(state, each.unit)
            found += [
                Opening(each.reaction, each.unit, *REACTIONS[each.reaction], target=target)
                for target in targets
            ]
            if len(targets) > 1 and len(SplitFire(each.unit, targets).open_targets(state)) > 1:
                about = "Share the models between targets, all before any die is rolled."
                found.append(Opening(each.reaction, each.unit, "Split fire", about, "WS13"))
        return tuple(found)

    def barred(self, state: Battle) -> list[Barred]:
        def why_not(permit: Permit) -> Barred:
            if permit.reason:
                return Barred(permit.unit, permit.reason, permit.rule)
            if state.unit(permit.unit).suppressed:
                return Barred(permit.unit, "suppressed", "WS5")
            return Barred(permit.unit, "no target left in sight and range", "G13")

        return [why_not(each) for each in self.permits if not self.targets(state, each.unit)]

    def ask(self, state: Battle) -> Window | None:
        if not (openings := self.openings(state)):
            return None
        prompt = "Defensive fire: who fires next?"

        def weapons(react: React) -> WeaponOptions:
            if not react.target:
                return {}
            line = reaction_line(state, state.unit(react.unit), state.unit(react.target))
            return weapon_options(line.unit, lambda: line)

        barred = partial(self.barred, state)
        return Window(state.current.other, prompt, "WS13", openings, barred, weapons=weapons)

    def answer(self, step: Step[Battle], answer: Pass | React) -> Frames:
        state = step.state
        openings = self.openings(state)
        if isinstance(answer, Pass):
            log_offer(step, state.unit(openings[0].target), openings, answer)
            return ()
        unit = state.unit(answer.unit)
        targets = (answer.target,) if answer.target else self.targets(state, unit.id)
        own = [opening for opening in openings if opening.unit == unit.id]
        log_offer(step, state.unit(targets[0]), own, answer)
        label, _, rule = REACTIONS[answer.reaction]
        log_attempt(step, unit, targets[0], answer.reaction, label, rule)

        spent = Permit(unit.id, "WS13", reason="already fired in this phase")
        permits = tuple(spent if each.unit == unit.id else each for each in self.permits)
        attack = self.attack(state, answer)
        shots = Volleys((attack,)) if attack else SplitFire(unit.id, targets)
        return shots, evolve(self, permits=permits)

    def forecast(self, state: Battle, answer: Pass | React) -> Forecast | None:
        attack = None if isinstance(answer, Pass) else self.attack(state, answer)
        return forecast_volley(state, attack) if attack else None

    def attack(self, state: Battle, react: React) -> Attack | None:
        """None for split fire, whose targets are still to be named."""
        if not react.target:
            return None
        unit, target = state.unit(react.unit), state.unit(react.target)
        firers = frozenset(shot.model.number for shot in reaction_line(state, unit, target).shots)
        return reaction_volley(state, unit, target, react.weapons, firers)

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        return (self,) if side is state.current.other else ()

    def waiting(self, state: Battle) -> Waiting:
        side = state.current.other
        return Waiting(side, f"{side.label}'s defensive fire, and then close combat")
