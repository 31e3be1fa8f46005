"""Where a ship goes when its side knows of no enemy, and how near it must get to see one."""

from math import dist
from typing import NamedTuple

from game.games.delta_vector.rules.state import Battle, DeltaVectorRules, Ship
from game.geometry.plane import Point, centroid, shifted

_WELL_IN_SIGHT = 0.8  # The share of the sensors' range at which a target will not slip away.
_SURE_TO_SPOT = 0.4  # The share of the spotting range, since a guess is never exact.


class Search(NamedTuple):
    """A guess at an enemy, and the range that a ship wants from it."""

    enemy: Ship
    range: float

    @property
    def at(self) -> Point:
        return shifted(self.enemy.at, self.enemy.velocity)


def within_sensors(rules: DeltaVectorRules, inches: float) -> float:
    return min(inches, _WELL_IN_SIGHT * rules.sight_range) if rules.sight_range else inches


def guesses_in(state: Battle, ship: Ship) -> list[Ship]:
    """The enemies that stand where a ship's side only believes them to be."""
    return [each for each in state.on_table(ship.side.other) if not state.is_known(each)]


def is_scout(state: Battle, ship: Ship) -> bool:
    """The cheapest ships go in to look, while the others stand off to fire at what they find."""
    return ship.profile.cost <= min(each.profile.cost for each in state.on_table(ship.side))


def search_for(state: Battle, ship: Ship, fighting_range: float) -> Search | None:
    """A fleet searches as one, or an ambush would take it piecemeal. Sightings come first."""
    if not (guesses := guesses_in(state, ship)):
        return None
    fleet = centroid([each.drift for each in state.on_table(ship.side)])
    enemy = min(guesses, key=lambda each: (each.hidden, dist(each.at, fleet)))
    if enemy.hidden and is_scout(state, ship):
        return Search(enemy, _SURE_TO_SPOT * state.rules.spotting_range)
    return Search(enemy, fighting_range)
