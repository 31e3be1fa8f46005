"""Who could fire at the end of a planned move, and what that may leave of the mover (WS3)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from game.engine.records import evolve
from game.engine.ruleset import Fates, Threat
from game.engine.units import Model, Whereabouts
from game.games.warstrike.rules.defensive_fire import DEFENSIVE_FIRE, REACTIONS, attackers, permit
from game.games.warstrike.rules.shooting import hits_and_wounds, volley
from game.games.warstrike.rules.state import Battle, Squad
from game.games.warstrike.rules.suppression import (
    after_hits,
    hits_to_rout,
    leadership_test,
    recovered,
)
from game.geometry.plane import Path
from game.rules.fields_of_fire import within_range
from game.rules.moving import placed
from game.rules.threats import wounded
from game.rules.wording import percent

_AT_THE_END = ((1.0, 1.0),)

_Result = tuple[int, tuple[Model, ...], float]
"""A number of hits, the models that they leave, and the chance of both."""


def threats(state: Battle, unit: Squad, paths: Sequence[Path]) -> Iterator[Threat]:
    """Each threat begins where the mover last comes within that enemy's reaction range."""
    arrived = placed(unit, (path[-1] for path in paths))
    there = state.having(arrived)
    attacking = attackers(there)
    for enemy in there.on_table(unit.side.other):
        label, chance = "", 1.0
        if enemy.suppressed:
            chance = float(leadership_test(there, enemy).chance)
            # A pass also sheds a marker, which widens its Awareness (WS8).
            label, enemy = f" ({percent(chance)} to pass its test)", recovered(enemy)
        allowed = permit(there, enemy, attacking)
        if unit.id not in allowed.targets:
            continue
        if allowed.reaction == DEFENSIVE_FIRE:
            inside = within_range(enemy, state.rules.close_range, unit, paths)
        else:
            leader = evolve(enemy, models=enemy.models[:1])
            inside = within_range(leader, state.rules.awareness(enemy), unit, paths)
        label = REACTIONS[allowed.reaction].label + label
        fire = _Fire(there, enemy, arrived, chance)
        yield Threat(enemy.id, label, inside[-1:] or _AT_THE_END, fire)


class _Fire:
    """An enemy's snap fire at the end of the move, given with this chance."""

    def __init__(self, state: Battle, enemy: Squad, arrived: Squad, chance: float) -> None:
        self._state, self._enemy, self._arrived, self._chance = state, enemy, arrived, chance
        self._results = cache(self._results_for)

    def __call__(self, mover: Squad, _: float) -> Fates:
        rules, fates = self._state.rules, Fates({mover: 1 - self._chance})
        enough, lost = hits_to_rout(rules, mover), 0.0
        for hits, models, chance in self._results(mover.models):
            if hits >= enough or not models:
                lost += chance
            elif hits:
                fates[after_hits(rules, evolve(mover, models=models), hits)] = chance
            else:
                fates[mover] += chance
        return fates | {evolve(self._arrived, models=(), whereabouts=Whereabouts.DESTROYED): lost}

    def _results_for(self, models: tuple[Model, ...]) -> list[_Result]:
        ends = {model.number: model.at for model in self._arrived.models}
        mover = placed(evolve(self._arrived, models=models), (ends[each.number] for each in models))
        attack = volley(self._state, self._enemy, mover, snap=True)
        if not attack:
            return [(0, models, self._chance)]
        most = len(attack.spread(self._state.having(mover)).chances) - 1
        left = [wounded(self._state, mover, lost, attack.victims) for lost in range(most + 1)]
        chances: dict[tuple[int, int], float] = defaultdict(float)
        for hits, wounds, chance in hits_and_wounds(attack):
            chances[hits, min(wounds, most)] += self._chance * chance
        return [(hits, left[lost].models, chance) for (hits, lost), chance in chances.items()]
