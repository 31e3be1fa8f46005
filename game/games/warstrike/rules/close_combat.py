"""Close combat: who is in it, its rounds, and what becomes of the loser (WS14, WS16)."""

from collections import defaultdict
from collections.abc import Sequence
from math import dist

from game.engine.dice import Check
from game.engine.display import Waiting
from game.engine.events import Note
from game.engine.frames import Frame, Frames, Step
from game.engine.records import evolve, record
from game.engine.sides import BySide, Side
from game.engine.units import Model
from game.games.warstrike.rules.shooting import d6, hurdles
from game.games.warstrike.rules.state import Battle, Squad, Troops, WarStrikeRules
from game.games.warstrike.rules.suppression import fall_back
from game.geometry.plane import least_gap
from game.rules.attack_building import melee_attack
from game.rules.attacks import Attack
from game.rules.casualties import destroy
from game.rules.exchanges import Exchange, Impact
from game.rules.hits import Hurdles
from game.rules.measuring import is_within, sees
from game.rules.wording import count


def engaged_with(state: Battle, unit: Squad) -> list[Squad]:
    """The enemies that are close enough, and in sight, to be in close combat with a unit.

    They must be known to it, and they fight only if it is known to them (F3).
    """
    return [
        enemy
        for enemy in state.known_enemies(unit.side)
        if is_within(unit, enemy, state.rules.close_range) and sees(state, unit, enemy)
    ]


def combats(state: Battle) -> list[tuple[str, ...]]:
    """Each group of linked units, in the order of the rosters."""
    groups: list[set[str]] = []
    for unit in state.known_enemies(state.current.other):
        if linked := {enemy.id for enemy in engaged_with(state, unit)}:
            joined = linked.union({unit.id}, *(group for group in groups if group & linked))
            groups = [*(group for group in groups if not group & linked), joined]
    return [tuple(unit.id for unit in state.units if unit.id in group) for group in groups]


def attacks_each(rules: WarStrikeRules, troops: Troops, suppressed: bool) -> int:
    return max(troops.attacks - rules.attacks_lost_suppressed * suppressed, 1)


def to_strike(rules: WarStrikeRules, has_bonus: bool) -> Check:
    return d6("Hit", rules.hit, ("attacking", rules.first_round_bonus * has_bonus))


def round_attacks(state: Battle, units: Sequence[Squad], is_first: bool) -> tuple[Attack, ...]:
    """A round's dice, the attackers' first. Each model strikes the nearest enemy unit."""
    found = []
    for unit in sorted(units, key=lambda each: each.side is not state.current):
        enemies = [each for each in units if each.side is not unit.side]
        strikers: dict[str, list[Model]] = defaultdict(list)
        for model, outline in zip(unit.models, unit.outlines, strict=True):
            nearest = min(enemies, key=lambda enemy: least_gap(outline, enemy.circles))
            strikers[nearest.id].append(model)
        has_bonus = is_first and unit.side is state.current
        found += [_blows(state, unit, state.unit(i), strikers[i], has_bonus) for i in strikers]
    return tuple(found)


def _blows(
    state: Battle, unit: Squad, target: Squad, strikers: Sequence[Model], has_bonus: bool
) -> Attack:
    rules = state.rules

    def dice(troops: Troops) -> list[Check]:
        return [to_strike(rules, has_bonus)] * attacks_each(rules, troops, unit.suppressed)

    def after_hit(_: Troops, victim: Troops) -> Hurdles:
        return hurdles(rules, victim, rules.close_kill, cover=False)

    return melee_attack(state, unit, target, "WS16", dice, after_hit, strikers)


def _model_counts(units: Sequence[Squad]) -> BySide[int]:
    return BySide(*(sum(len(each.models) for each in units if each.side is side) for side in Side))


@record
class Combat(Frame[Battle], tag="warstrike.combat"):
    """A round is about to be fought."""

    units: tuple[str, ...]
    number: int = 1

    def run(self, step: Step[Battle]) -> Frames:
        state = step.state
        units = state.survivors(self.units)
        step.emit(Note(self._title(state), "WS16", side=state.current))
        return (Round(round_attacks(state, units, self.number == 1), self, _model_counts(units)),)

    def waiting(self, state: Battle) -> Waiting:
        return Waiting(state.current, self._title(state))

    def _title(self, state: Battle) -> str:
        attackers, defenders = (
            " and ".join(unit.name for unit in state.survivors(self.units) if unit.side is side)
            for side in (state.current, state.current.other)
        )
        return f"Close combat, round {self.number}: {attackers} against {defenders}"


@record
class Round(Exchange[Battle], tag="warstrike.round"):
    combat: Combat
    models: BySide[int]
    """How many each side had when the round began."""

    def waiting(self, state: Battle) -> Waiting:
        return self.combat.waiting(state)

    def aftermath(self, step: Step[Battle], impacts: Sequence[Impact]) -> Frames:
        state = step.state
        units = state.survivors(self.combat.units)
        left = _model_counts(units)
        if not (left.red and left.blue):
            return ()
        lost = {side: self.models[side] - left[side] for side in Side}
        loser = max(Side, key=lost.__getitem__)
        if lost[loser] > lost[loser.other]:
            score = f"{count(lost[loser], 'model')} to {lost[loser.other]}"
            step.emit(Note(f"{loser.label} lost the close combat, {score}", "WS16", side=loser))
            _drive_back(step, [unit for unit in units if unit.side is loser], is_beaten=True)
        elif self.combat.number < state.rules.rounds:
            return (evolve(self.combat, number=self.combat.number + 1),)
        else:
            attacker = state.current
            step.emit(Note(f"Neither gave way, and {attacker.label} broke off", "WS16"))
            _drive_back(step, [unit for unit in units if unit.side is attacker], is_beaten=False)
        return ()


def _drive_back(step: Step[Battle], units: Sequence[Squad], is_beaten: bool) -> None:
    """Units that are destroyed go first, and then the rearmost, to clear the others' way."""
    state = step.state
    edge = state.mission.forces[units[0].side].edge

    def order(unit: Squad) -> tuple[bool, float]:
        to_go = dist(unit.centre, edge.nearest(unit.centre, state.board.size))
        return not (is_beaten and unit.suppressed), to_go

    for unit in sorted(units, key=order):
        if is_beaten and unit.suppressed:
            destroy(step, unit, "lost while suppressed, and fell", "WS16")
            continue
        fall_back(step, unit, state.rules.driven_back, "WS16")
        if is_beaten:
            step.put(step.state.unit(unit.id), suppressed=True)
            step.note(unit, "became suppressed", "WS16")
        if engaged_with(step.state, step.state.unit(unit.id)):
            step.note(unit, "could not get clear, and will fight again", "WS16")
