"""Random battles of all four games, under any mix of night, fog and hidden units."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from game.engine.mission import ScriptedEvent, Task
from game.engine.options import offered_options
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.table_questions import Deployment
from game.engine.units import Whereabouts
from game.games.antares.rules.state import Order
from game.rules.moving import manoeuvre
from game.rules.placing import placed
from game.scenarios.loading import load_scenario
from tests.bundled import bundled_scenarios
from tests.random_armies import army_scenario

GAMES = "antares", "code-zero", "warstrike", "delta-vector"
GAMES_PER_TABLE = 10  # Battles of one game in a row that share a table, which is slow to set up.
FIRST_MINED = 1_000_000  # The battles from this number on have events and tasks.
_MOST_MODELS, _MOST_UNITS = 36, 10
_KEPT = "turns", "fog", "sight_range", "no_reactions", "wipe_out", "extra_turn_chance"


class Mix(NamedTuple):
    night: bool
    fog: bool
    hidden: bool

    def __str__(self):
        return "+".join(name for name, is_on in self._asdict().items() if is_on) or "daylight"


MIXES = [Mix(*each) for each in product((False, True), repeat=3)]
SECRET_MIXES = [each for each in MIXES if each.fog or each.hidden]


def under(scenario, mix, random):
    """Any battle under a mix, with about half of its units hidden if the mix has any."""
    state, night = scenario.state, random.choice([9, 12, 18]) * mix.night
    first = random.choice(state.units)
    units = tuple(
        evolve(unit, hidden=mix.hidden and (unit is first or random.random() < 0.55))
        for unit in state.units
    )
    rules = evolve(state.rules, fog=mix.fog, sight_range=night)
    return replace(scenario, state=evolve(state, rules=rules, units=units))


def random_battle(number, mixes=MIXES):
    """The games take turns. In most battles the units begin scattered, and so meet at once."""
    place, game = divmod(number, len(GAMES))
    scenario, random = _table(GAMES[game], place // GAMES_PER_TABLE), Random(number)
    scenario = under(scenario, mixes[place % len(mixes)], random)
    state = scenario.state
    if random.random() < 0.75:
        state = _scattered(state, random)
    numbers = {"turns": (2, 2, 3), "spotting_range": (1, 3, 6), "open_ground_spotting": (1, 2, 3)}
    rules = evolve(state.rules, **{name: random.choice(each) for name, each in numbers.items()})
    units = tuple(_equipped(unit, random) for unit in state.units)
    state = evolve(state, rules=rules, units=units)
    return replace(scenario, state=_with_mines(state, random) if number >= FIRST_MINED else state)


def _with_mines(state, random):
    """And tasks that are never finished. None of these does anything in public."""
    events = [
        ScriptedEvent(
            f"Mines {number}",
            (f"after {side} comes within 4 of {x:.1f},{y:.1f}",),
            ('say "A mine!"', "hit it once")[: random.randint(1, 2)],
            random.choice([1, 0.6]),
            repeats=True,
        )
        for number, side in enumerate([*Side] * 6)
        for x, y in [anywhere(state, random)]
    ]
    tasks = [Task(f"Dig {each.id}", each.centre, actions=100) for each in state.on_table()[::2]]
    return evolve(state, mission=evolve(state.mission, events=tuple(events), tasks=tuple(tasks)))


def _equipped(unit, random):
    """Some plain squads get a blast, and some begin in Ambush."""
    if (weapon := getattr(unit.profile, "weapon", None)) and random.random() < 0.3:
        mortar = evolve(weapon, blast=5, shots=1, indirect=random.random() < 0.5)
        unit = evolve(unit, profile=evolve(unit.profile, weapon=mortar))
    lies_in_wait = hasattr(unit, "order") and unit.hidden and random.random() < 0.5
    return evolve(unit, order=Order.AMBUSH) if lies_in_wait else unit


def anywhere(state, random):
    return tuple(random.uniform(0, each) for each in state.board.size)


def standing_at(state, unit, at, random):
    """The unit formed up round a point and turned at random, or None if it has no room there."""
    width, height = state.board.size
    table = (0, 0), (width, 0), (width, height), (0, height)
    room = manoeuvre(state, unit, 0, with_unknown=True)
    question = Deployment(unit.side, "", "", (unit.id,), table, lambda _: room)
    facing = random.uniform(0, 360) if unit.facing_matters else None
    if not (place := question.propose(unit.id, at, facing=facing)):
        return None
    return evolve(placed(unit, place.positions, place.facings), whereabouts=Whereabouts.ON_TABLE)


def _scattered(state, random):
    """A squadron stays together."""
    places = {}
    for unit in (each for each in state.units if not each.arrives):
        group = unit.side, getattr(unit, "squadron", "") or unit.id
        at = places.setdefault(group, anywhere(state, random))
        state = state.having(standing_at(state, unit, at, random) or unit)
    return state


@lru_cache(maxsize=2 * len(GAMES))
def _table(game, number):
    """Small bundled battles with some options changed, and random armies or fleets, in turn."""
    random = Random(f"{game} {number}")
    if number % 2 and game != "delta-vector":
        return army_scenario(3 * number + GAMES.index(game))
    stock = random.choice(
        [
            each
            for each in bundled_scenarios()
            if (each.ruleset.name, each.kind) == (game, "battle")
            and not each.state.mission.events  # What those do in public would part any twins.
            and (each.models <= _MOST_MODELS and len(each.state.units) <= _MOST_UNITS)
        ]
    )
    offers = offered_options(type(stock.state.rules))
    changed = [name for name in offers if name not in _KEPT and random.random() < 1 / 3]
    settings = {f"rules.{name}": random.choice(offers[name].values) for name in changed}
    scenario = load_scenario(stock.name, settings)
    return _in_squadrons(scenario, random) if number % 2 else scenario


def _in_squadrons(scenario, random):
    """Some ships are flagships. A squadron is a legal one only while its ships are together."""
    ships = tuple(
        evolve(each, squadron=random.choice(["", "Grey", "Grey"]), flagship=random.random() < 0.3)
        for each in scenario.state.units
    )
    return replace(scenario, state=evolve(scenario.state, units=ships))
