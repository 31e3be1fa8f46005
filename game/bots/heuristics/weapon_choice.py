"""Which weapons to fire at a target: the right one for it, with loads kept and friends spared."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from game.bots.candidate import Candidate
from game.bots.fog.ambushes import LYING_IN_WAIT
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.policy import mission_priority
from game.engine.answers import Pick, React, WeaponChoice
from game.engine.profiles import ModelType
from game.engine.records import evolve
from game.engine.units import Unit
from game.rules.attacks import Attack
from game.rules.wording import listed

A = TypeVar("A", Pick, React)
Volley = Callable[[WeaponChoice | None], Attack | None]
"""The dice of one unit's shot at one target, given a choice of weapons."""

_LEAST_GAIN = 1e-9
_WAYS_TO_SHOOT = 2  # At each target. The second is for a search to try.


class ArmedShot(NamedTuple):
    weapons: WeaponChoice | None
    attack: Attack
    worth: float
    """Less that of the loads which it uses."""
    remarks: str = ""
    """What a reason should add, from a comma on."""

    def arming(self, answer: A) -> A:
        return evolve(answer, weapons=self.weapons) if self.weapons else answer


def shots_at(
    firepower: Firepower[Any],
    pick: Pick,
    attack: Callable[[Pick], Attack | None],
    explain: Callable[[Attack], str],
    weight: float = 1.0,
) -> list[Candidate]:
    """The best ways to shoot at a pick's target, if there are any. `weight` multiplies a gain."""
    shots = armed_shots(firepower, lambda weapons: attack(evolve(pick, weapons=weapons)))
    target = firepower.state.unit(pick.target)
    priority, why = mission_priority(firepower.state, target.side.other, target)
    return [
        Candidate(e.arming(pick), weight * priority * e.worth, explain(e.attack) + e.remarks + why)
        for e in shots[:_WAYS_TO_SHOOT]
    ]


def holding_fire(
    firepower: Firepower[Any],
    unit: Unit,
    answer: Pick,
    shots: list[Candidate],
    attack: Callable[[Pick], Attack | None],
) -> list[Candidate]:
    """The answer that holds fire, if every shot would cost more than it gains."""
    best = max(shots, key=lambda each: each.worth, default=None)
    if best is None:
        return []
    assert isinstance(best.answer, Pick)
    if best.worth >= 0:
        least = firepower.least_shot(unit)
        return [Candidate(answer, least, LYING_IN_WAIT)] if best.worth < least else []
    tempting = attack(best.answer)
    return [Candidate(answer, 0, why_hold(firepower, tempting) if tempting else "")]


def best_shot(firepower: Firepower[Any], volley: Volley) -> ArmedShot | None:
    return next(iter(armed_shots(firepower, volley)), None)


def armed_shots(firepower: Firepower[Any], volley: Volley) -> list[ArmedShot]:
    """Each different way that was tried, the best first. There is none if there is no shot.

    From the default weapons, it takes each in turn, and fires or holds it if that is better.
    """
    if not (attack := volley(None)):
        return []
    best = _rated(firepower, None, attack)
    tried, unit = [best], firepower.state.unit(attack.unit)
    for name, is_fired in _changes(unit):
        fire, hold = (best.weapons.fire, best.weapons.hold) if best.weapons else ((), ())
        if is_fired:
            choice = WeaponChoice((name, *fire), hold)
        elif name in _fired(best.attack) and name not in fire:
            choice = WeaponChoice(fire, (*hold, name))
        else:
            continue
        attack = None if name in hold else volley(choice)
        is_new = attack and all(attack != each.attack for each in tried)
        if attack and is_new and {*choice.fire} <= {*_fired(attack)}:
            tried.append(shot := _rated(firepower, choice, attack))
            best = shot if shot.worth > best.worth + _LEAST_GAIN else best
    others = sorted((each for each in tried if each is not best), key=lambda each: -each.worth)
    return [e._replace(remarks=_remarks(firepower, e, tried)) for e in (best, *others)]


def _changes(unit: Unit) -> Iterator[tuple[str, bool]]:
    """Weapons to hold, and then weapons to fire. A vehicle fires all that it does not hold."""
    if len(unit.weapon_names) < 2:
        return
    ready = [each for each in unit.loaded_weapons if not each.weapon.smoke]
    costly = (each.weapon.name for each in ready if each.weapon.loads or each.weapon.blast)
    yield from ((name, False) for name in dict.fromkeys(costly))
    second = {each.model for each in ready if each.slot or each.weapon.loads}
    optional = (
        each.weapon.name
        for each in ready
        if each.model in second and unit.profiles[each.model].model_type is not ModelType.VEHICLE
    )
    yield from ((name, True) for name in dict.fromkeys(optional))


def _fired(attack: Attack) -> list[str]:
    return list(dict.fromkeys(each.name for each in attack.dice if each.name))


def _rated(firepower: Firepower[Any], weapons: WeaponChoice | None, attack: Attack) -> ArmedShot:
    kept = sum(each.worth for each in firepower.loads.used_by(attack))
    return ArmedShot(weapons, attack, firepower.attack_worth(attack) - kept)


def _remarks(firepower: Firepower[Any], shot: ArmedShot, tried: list[ArmedShot]) -> str:
    named = list(shot.weapons.fire) if shot.weapons else []
    words = f", with {listed(named)}" if named else ""
    words += ", in the flank" * shot.attack.at_flank
    if friends := _friends_hit(firepower, shot.attack):
        words += f", though the blast may hit {listed(friends)}"
    held = (why_hold(firepower, each.attack, shot.attack) for each in tried if each is not shot)
    return words + "".join(f"; {each}" for each in dict.fromkeys(filter(None, held)))


def why_hold(firepower: Firepower[Any], attack: Attack, instead: Attack | None = None) -> str:
    """What is gained by not making an attack, or by making another. It may be nothing."""
    fired = _fired(instead) if instead else []
    spared = _friends_hit(firepower, instead) if instead else []
    if friends := [each for each in _friends_hit(firepower, attack) if each not in spared]:
        return f"it holds a blast that would hit {listed(friends)}"
    kept = (each for each in firepower.loads.used_by(attack) if each.weapon not in fired)
    if load := next((each for each in kept if each.worth), None):
        is_same = load.enemy == attack.target
        whom = "a better shot" if is_same else firepower.state.unit(load.enemy).name
        return f"it keeps {load.weapon} for {whom}"
    return ""


def _friends_hit(firepower: Firepower[Any], attack: Attack) -> list[str]:
    firer, *others = map(firepower.state.unit, (attack.unit, *attack.bystanders))
    return ["itself" if e is firer else e.name for e in others if e.side is firer.side]
