"""WarStrike's own features for the evaluation: who will be where when objectives are scored."""

from collections.abc import Iterable
from math import exp, prod, tanh

from game.bots.heuristics.evaluation import Features
from game.bots.heuristics.ground_evaluation import GroundEvaluation
from game.engine.sides import Side
from game.games.warstrike.bot.estimates import rally_chance
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.rules.measuring import distance_between

_FAR = 20  # Inches from an objective beyond which distance no longer matters.
_INFLUENCE_RANGE = 7.5  # Inches over which a unit's influence on an objective falls to 1/e.
_SUPPRESSED_INFLUENCE = 0.6
_CLEAR_INFLUENCE = 4  # The lead in wounds near an objective that mostly decides it.
_EVEN_SURVIVAL = 1.5  # The wounds with which a unit has an even chance of lasting.
_RUN_MARGIN, _CHARGE_MARGIN = 4, 2.5  # Inches of a move that terrain may take.
_EXTRA_BLOWS = 4 / 3  # With defensive fire, or with the bonus for attacking (WS12, WS16).


class ObjectiveFeatures:
    """One side's. An objective is given by its index."""

    def __init__(self, evaluation: GroundEvaluation, side: Side) -> None:
        assert isinstance(evaluation.state, Battle)
        self.evaluation, self.state, self.side = evaluation, evaluation.state, side
        self.own, self.enemies = (self.state.on_table(each) for each in (side, side.other))
        self.to_go = evaluation.to_go
        self.stays = {s.unit.id: s.keeps_ground for own in evaluation.sides.values() for s in own}
        self.free = {unit.id: self._chance_to_act(unit) for unit in self.state.on_table()}

    def all(self) -> Features:
        evaluation, state, side, own = self.evaluation, self.state, self.side, self.own
        objectives, acts_again = range(len(state.mission.objectives)), self._acts_again(side)
        points_left = evaluation.turns_left * evaluation.points_per_turn
        units_per_side = len(state.units) / 2
        falls_back = {unit.id: 1 - self.free[unit.id] for unit in own if unit.suppressed}
        worth_falling_back = sum(evaluation.worth[u] * chance for u, chance in falls_back.items())
        nearest = {unit.id: max(min(self.to_go[unit.id], default=_FAR), 0) for unit in own}
        leads = (self._influence(own, n) - self._influence(self.enemies, n) for n in objectives)
        is_current = state.current is side
        return {
            "goes_first": points_left * (state.first is side),
            "is_waiting": points_left * (not is_current),
            "units": points_left * len(own) / units_per_side,
            "officers": points_left * sum(unit.is_officer for unit in own) / units_per_side,
            "influence": evaluation.turns_left * sum(tanh(e / _CLEAR_INFLUENCE) for e in leads),
            "objectives_near": evaluation.later_turns * sum(map(self._near, objectives)),
            "objectives_secured": sum(map(self._secured, objectives)) if is_current else 0,
            "objectives_in_reach": sum(map(self._in_reach, objectives)) if acts_again else 0,
            "inches_to_go": sum(min(each, _FAR) for each in nearest.values()),
            "units_falling_back": sum(falls_back.values()) * acts_again,
            "force_falling_back": evaluation.points_per_worth * worth_falling_back,
            "holders_at_risk": sum(self._at_risk(unit) for unit in own if not nearest[unit.id]),
        }

    def _chance_to_act(self, unit: Squad) -> float:
        """That a unit keeps its ground, and is free to choose its next action (WS5)."""
        if not unit.suppressed:
            return self.stays[unit.id]
        return 0 if self._is_due(unit) else self.stays[unit.id] * rally_chance(self.state, unit)

    def _is_due(self, unit: Squad) -> bool:
        return unit.side is self.state.current and not unit.has_acted

    def _acts_again(self, side: Side) -> bool:
        """Whether a side has a turn after the one under way (WS1)."""
        return self.evaluation.later_turns > 0 or side not in (self.state.current, self.state.first)

    def _influence(self, units: list[Squad], objective: int) -> float:
        return sum(
            u.wounds * self._nearness(u, objective) * (_SUPPRESSED_INFLUENCE if u.suppressed else 1)
            for u in units
        )

    def _nearness(self, unit: Squad, objective: int) -> float:
        return exp(-max(self.to_go[unit.id][objective], 0) / _INFLUENCE_RANGE)

    def _near(self, objective: int) -> float:
        """The chance that some unit near it lasts."""
        return _any_of(
            self.stays[u.id] * u.wounds / (u.wounds + _EVEN_SURVIVAL) * self._nearness(u, objective)
            for u in self.own
        )

    def _at(self, units: list[Squad], objective: int) -> list[Squad]:
        return [unit for unit in units if self.to_go[unit.id][objective] <= 0]

    def _uncontested(self, objective: int) -> float:
        enemies = self._at(self.enemies, objective)
        return 1 - _any_of((self.free if self._is_due(u) else self.stays)[u.id] for u in enemies)

    def _secured(self, objective: int) -> float:
        """The chance that a unit which has already acted scores it in this turn."""
        holders = [u for u in self._at(self.own, objective) if u.has_acted and not u.suppressed]
        return _any_of(self.stays[unit.id] for unit in holders) * self._uncontested(objective)

    def _in_reach(self, objective: int) -> float:
        """The chance that it is free, and that a unit can run to it in the side's next turn."""
        run = self.state.at_the_double
        arrivals = (
            self.free[unit.id] * _covers(self.to_go[unit.id][objective], run(unit), _RUN_MARGIN)
            for unit in self.own
        )
        return _any_of(arrivals) * self._uncontested(objective)

    def _at_risk(self, unit: Squad) -> float:
        """The best chance that an enemy has of closing with a unit and beating it."""
        rules = self.state.rules
        if self.side is self.state.current and not self._acts_again(self.side.other):
            return 0
        ours = _blows(unit) * (1 if unit.action is Action.AT_THE_DOUBLE else _EXTRA_BLOWS)

        def beats_it(enemy: Squad) -> float:
            gap, theirs = distance_between(unit, enemy), _EXTRA_BLOWS * _blows(enemy)
            closes = _covers(gap, self.state.advance(enemy) + rules.close_range, _CHARGE_MARGIN)
            return closes and closes * self.free[enemy.id] * theirs**2 / (theirs**2 + ours**2)

        return max(map(beats_it, self.enemies), default=0)


def _blows(unit: Squad) -> int:
    return sum(troops.attacks for troops in unit.profiles)


def _any_of(chances: Iterable[float]) -> float:
    return 1 - prod(1 - each for each in chances)


def _covers(distance: float, move: float, margin: float) -> float:
    """The chance of covering a distance, when terrain may take up to `margin` inches of the move.

    >>> [_covers(distance, 12, 4) for distance in (8, 10, 12)]
    [1, 0.5, 0]
    """
    return min(1, max(0, (move - distance) / margin))
