"""A place for each unit of a force, which its player may adjust before any is deployed."""

from collections.abc import Iterable, Iterator
from random import Random

from game.bots.ladder import BOTS
from game.engine.answers import Place
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.rules.deployment import deployment
from game.rules.placing import placed


def deployed(state: State, place: Place) -> Unit:
    unit: Unit = placed(state.unit(place.unit), place.positions, place.facings)
    return evolve(unit, whereabouts=Whereabouts.ON_TABLE)


def among(state: State, side: Side, places: Iterable[Place]) -> Position:
    """The question for a side's other units, once some stand in these places. There may be none."""
    state = state.having(*(deployed(state, each) for each in places))
    return Position(state, deployment(state, side))


def suggested_places(seen: Observation, random: Random) -> Iterator[Place]:
    """Where the veteran would put each unit that is due, knowing only what the side now knows."""
    assert seen.question
    position, side = seen.position, seen.question.side
    while position.question:
        place = BOTS["veteran"].choose(evolve(seen, position=position), random).answer
        assert isinstance(place, Place)
        yield place
        position = among(position.state, side, [place])
