"""A hidden ship: how long it stays hidden, and when it strikes (F3)."""

from math import dist, hypot
from random import Random

from game.bots.candidate import Candidate, ranked
from game.bots.fog.ambushes import LYING_IN_WAIT, keeps_still, lies_in_wait
from game.games.delta_vector.bot.missions.plots import plotter_for
from game.games.delta_vector.bot.missions.timing import is_called_out
from game.games.delta_vector.bot.searching import guesses_in
from game.games.delta_vector.rules.movement import Ending
from game.games.delta_vector.rules.plotting import ShipPlotting, ship_along
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.plane import EPSILON, Point
from game.rules.fields_of_fire import fields_of_view
from game.rules.fog.places import places_on
from game.rules.fog.spotting import has_concealment, spotting_range
from game.rules.plotting import Plot

_GOOD_RANGE, _FAIR_RANGE = 10.0, 14.0  # What it waits for: early on, and in the last turn but one.
_COMING = 24.0  # Inches within which a known enemy is worth waiting for, however late it is.
_MOSTLY = 0.6  # The share of the known enemy's guns that must have had their turn.
_THRUST_USED = 0.6  # The share that an enemy is likely to spend on coming its way.
_HIDING_PLACES_TRIED = 4


def is_lurking(state: Battle, ship: Ship) -> bool:
    """Whether it is hidden, and no enemy that has yet to move is likely to spot it (F3)."""
    if not lies_in_wait(state, ship) or is_called_out(state, ship):
        return False
    reach = spotting_range(state, ship)
    return all(
        dist(enemy.drift, ship.at) > reach + _THRUST_USED * enemy.profile.thrust
        for enemy in state.known_enemies(ship.side)
        if not enemy.moved
    )


def lurk_or_strike(state: Battle, plotting: ShipPlotting, random: Random) -> list[Candidate]:
    """The plot that keeps a hidden ship so or, once the time has come, those that do most.

    It can choose its moment, so even a veteran counts the reply, as the elite does.
    """
    ship = plotting.ship
    is_out = _is_sprung(state, plotting) or is_called_out(state, ship)
    lurk = None if is_out else _lurk(state, plotting)
    if lurk and not _is_near(state, ship, state.weapon_range(ship) + plotting.thrust):
        return [lurk]
    plots = plotter_for(plotting, guesses_in(state, ship), is_elite=True).candidates(random)
    best = ranked(plots)[0].answer
    assert isinstance(best, Plot)
    strikes = any(_pays(state, ship, state.unit(each.target)) for each in best.attacks)
    return plots if strikes or not lurk else [lurk]


def _is_sprung(state: Battle, plotting: ShipPlotting) -> bool:
    """Whether a friend has been in a fight that it should join, or a mate has just plotted one."""
    is_engaged = any(state.unit(each).side is plotting.side for each in state.revealed)
    return bool(plotting.state.activation.fired or (is_engaged and plotting.targets))


def _lurk(state: Battle, plotting: ShipPlotting) -> Candidate | None:
    ship = plotting.ship
    is_worth_waiting = _is_near(state, ship, _COMING) or keeps_still(state, ship, None)
    if not is_worth_waiting or _is_needed_to_score(state, ship):
        return None
    if not has_concealment(state, ship) and (end := _hiding_place(state, plotting)):
        return Candidate(Plot(end), 0, "it slips into cover before it is seen")
    can_stop = dist(plotting.drift, ship.at) <= plotting.thrust + EPSILON
    return Candidate(Plot(ship.at), 0, LYING_IN_WAIT) if can_stop else None


def _is_near(state: Battle, ship: Ship, inches: float) -> bool:
    return any(dist(ship.at, each.at) <= inches for each in state.known_enemies(ship.side))


def _is_needed_to_score(state: Battle, ship: Ship) -> bool:
    """With objectives, one ship always goes for them, and all do once the enemy leads."""
    fleet, score = state.on_table(ship.side), state.score
    first_out = min(fleet, key=lambda each: (lies_in_wait(state, each), each.profile.cost))
    is_behind = score[ship.side] < score[ship.side.other]
    return bool(state.mission.objectives) and (is_behind or first_out.id == ship.id)


def _pays(state: Battle, ship: Ship, target: Ship) -> bool:
    """An ambush gains a volley if it is sprung when the enemy has had its turn (DV7)."""
    turns_left = state.rules.turns - state.turn
    if not (turns_left and is_lurking(state, ship)):
        return True
    enemies = state.known_enemies(ship.side)
    spent = sum(len(each.profile.weapons) for each in enemies if each.activated)
    has_had_its_turn = spent >= _MOSTLY * sum(len(each.profile.weapons) for each in enemies)
    wanted = _GOOD_RANGE if turns_left > 1 else _FAIR_RANGE
    return has_had_its_turn and dist(ship.at, target.at) <= wanted


def _hiding_place(state: Battle, plotting: ShipPlotting) -> Point | None:
    """Cover that it can reach unseen by any known enemy, and slowly enough to stop there."""
    ship, places = plotting.ship, places_on(state)
    burns, speeds = places.distances_to(plotting.drift), places.distances_to(ship.at)
    in_reach = places.has_cover & (burns <= plotting.thrust) & (speeds <= ship.profile.thrust)
    watchers = [(each, hypot(*state.board.size)) for each in state.known_enemies(ship.side)]
    for index in sorted(in_reach.nonzero()[0], key=speeds.__getitem__)[:_HIDING_PLACES_TRIED]:
        track = plotting.track(places.points[index])
        is_seen = any(fields_of_view(state, watchers, ship, (track.path,)))
        is_concealed = has_concealment(state, ship_along(ship, track, 1))
        if track.ending is Ending.CLEAR and is_concealed and not is_seen:
            return track.end
    return None
