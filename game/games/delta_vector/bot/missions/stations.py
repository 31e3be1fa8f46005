"""Where an armed ship is most use: on its quarry's path, beside its ward, or by an enemy's task."""

from math import dist
from statistics import fmean
from typing import NamedTuple

from game.bots.missions.tasks import wanted_tasks
from game.games.delta_vector.bot.estimates import firepower
from game.games.delta_vector.bot.missions.pursuit import Leg, expected_legs, gaps, later_damage
from game.games.delta_vector.bot.missions.stakes import excess_stake
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.plane import Point

_WORTH_FOLLOWING = 0.5  # What a ship's hull must be worth above one, for each point.
_QUARRIES, _MOST_BOUNTY = 3, 3  # How many are weighed, and the most that a point of hull adds.
_PURSUIT, _PER_INCH_BEHIND = 0.5, 0.04  # What a later shot counts for, and an inch out of reach.
_ESCORT_GAP, _GUARD_GAP, _OFF_STATION = 4.0, 5.0, 0.15  # Inches, and the cost of each one more.
_KEEPING_STATION = 0.5  # The share of its thrust that an escort does not need for the fight.


class _Followed(NamedTuple):
    ship: Ship
    points: float
    legs: list[Leg]


class Station:
    def __init__(self, state: Battle, ship: Ship, thrust: float) -> None:
        self._state, self._ship, self._thrust = state, ship, thrust
        can_fight = firepower(state, ship) > 0
        self.quarries = self._quarries() if can_fight else []
        self.ward = self._ward() if can_fight else None
        self.post = self._post() if can_fight else None

    @property
    def purpose(self) -> str:
        """Empty if it has no station."""
        if self.ward:
            return f"it escorts {self.ward.ship.name}"
        if self.post:
            return "it guards the enemy's task"
        if not self.quarries:
            return ""
        quarry = self.quarries[0].ship
        return f"it {'goes after' if self._state.is_known(quarry) else 'looks for'} {quarry.name}"

    def chase_worth(self, own: Leg) -> float:
        """Of the later shots that a move leaves it, at the best of its quarries."""

        def worth(quarry: _Followed) -> float:
            damage = later_damage(self._state, self._ship, own, self._thrust, quarry.legs)
            bounty = min(quarry.points / quarry.ship.wounds, _MOST_BOUNTY)
            behind = min(gaps(own, self._thrust, quarry.legs))
            return _PURSUIT * damage * (1 + bounty) - _PER_INCH_BEHIND * behind

        return max(map(worth, self.quarries), default=0)

    def straying_cost(self, own: Leg, then: Point) -> float:
        """`then` is where it will be in the middle of its next move."""
        if self.ward:
            apart = gaps(own, _KEEPING_STATION * self._thrust, self.ward.legs)
            return _OFF_STATION * fmean(max(gap - _ESCORT_GAP, 0) for gap in apart)
        return _OFF_STATION * max(dist(then, self.post) - _GUARD_GAP, 0) if self.post else 0

    def _at_stake(self, ships: list[Ship]) -> list[_Followed]:
        """Those on which much rides, and that will still be on the table next turn."""
        state = self._state
        return [
            _Followed(ship, points, legs)
            for ship in ships
            if (points := excess_stake(state, ship)) > _WORTH_FOLLOWING * ship.wounds
            and (legs := expected_legs(state, ship))
        ]

    def _quarries(self) -> list[_Followed]:
        """One that is still hidden must first be searched for (F3)."""
        state = self._state
        enemies = state.on_table(self._ship.side.other)
        found = self._at_stake([e for e in enemies if state.is_known(e) or not e.hidden])
        return sorted(found, key=lambda each: -each.points / each.ship.wounds)[:_QUARRIES]

    def _ward(self) -> _Followed | None:
        """The friend that most needs an escort, unless there is more to gain from a quarry."""
        state, ship = self._state, self._ship
        armed = (e for e in state.units if e.side is not ship.side and e.profile.weapons)
        if not any(each.on_table or state.is_in_reserve(each) for each in armed):
            return None
        least = max([excess_stake(state, ship), *(each.points for each in self.quarries)])
        wards = (e for e in self._at_stake(state.on_table(ship.side)) if e.points > least)
        return max(
            wards, key=lambda e: e.points - _OFF_STATION * dist(e.ship.at, ship.at), default=None
        )

    def _post(self) -> Point | None:
        """The enemy's best task, while it has no enemy in sight to go after."""
        state = self._state
        if self.ward or any(state.is_known(each.ship) for each in self.quarries):
            return None
        return next((each.task.at for each in wanted_tasks(state, self._ship.side.other)), None)
