"""When the rules let a side tell twins apart. It reads only the two true games (docs/rules/fog.md).

Any other difference in what the side is shown is a leak.
"""

from itertools import chain, pairwise

from numpy import linspace

from game.engine.answers import Place
from game.engine.events import (
    AbilityUsed,
    BlastLanded,
    Casualties,
    Fired,
    Moved,
    Reacted,
    Rolled,
    Scored,
    Sighted,
    SmokeLaid,
)
from game.engine.profiles import ModelType
from game.engine.questions import Choice, Window
from game.engine.records import added_fields
from game.engine.state import State
from game.geometry.plane import least_gap
from game.rules.measuring import sees
from game.rules.placing import along, placed
from tests.fog import oracle
from tests.fog.oracle import ROUNDING

FOUND = "a unit that differs was found"
IN_THE_WAY = "a unit was placed or halted on one that differs, and moved aside"
OBJECTIVE = "a unit that differs was at an objective being scored"
PUBLIC = "the score, AP, smoke or wrecks differed"
ORDER_OF_PLAY = "the order of play differed"
HELP = "an unknown unit changed another's roll or move"
UNSEEN_FIRE = "a shot by or for an unknown unit had other dice or victims"
SQUADRON = "a squadron had other ships with it"
CONTACT = "an enemy in sight stopped on finding a unit"
FORCED_ATTACK = "an enemy had to attack a unit that an unknown one found or spotted"
SPARED = "the enemy chose another weapon, to spare an unknown friend a blast"
AURA = "a limited aura was spent on an unknown friend"
ENDED = "the game ended"
NO_ANSWER = "the enemy had no answer that was legal in both"

_SHIPS_SHOTS = "offensive", "return_fire", "point_defence"
_SAMPLES = 1000
_PRIVATE = "secrets", "activation"


def why_parted(before, stretches, secret):
    """`before` has each twin's state, and `stretches` its entries since. `secret` units differ."""
    last = [each[-1].state if each else was for was, each in zip(before, stretches, strict=True)]
    if any(state.result for state in last):
        return ENDED
    for state, entries in zip(before, stretches, strict=True):
        if reason := _given_away(state, entries, secret):
            return reason
        if any(_is_placed_on(state, each.answer, secret) for each in entries[:1]) or any(
            _has_halted_on(*each, secret) for entry in entries for each in entry.happenings
        ):
            return IN_THE_WAY
    if _was_kept_off(*last, secret) or _was_kept_off(*last[::-1], secret):
        return IN_THE_WAY
    if _public(last[0]) != _public(last[1]) or _points(stretches[0]) != _points(stretches[1]):
        return PUBLIC
    if _squadrons(last[0], secret) != _squadrons(last[1], secret):
        return SQUADRON
    if _stops_differ(before, stretches, secret):
        return CONTACT
    return _why_actions_differ(before, stretches, last, secret)


def _why_actions_differ(before, stretches, last, secret):
    """A secret unit can have a part in a known one's shot, fight or move."""
    events = [[event for entry in each for event in entry.events] for each in stretches]
    ours, theirs = (_effects(each, secret) for each in events)
    if ours != theirs and any(_is_unseen_fire(each, secret) for each in chain(*events)):
        return UNSEEN_FIRE
    if secret and _weapons_differ(events, before[0].unit(min(secret)).side):
        return SPARED
    if _is_found_in_one_and_fought(last, events):
        return FORCED_ATTACK
    if _aura_uses(last[0], secret) != _aura_uses(last[1], secret):
        return AURA
    if _moves_helped(events[0], secret) != _moves_helped(events[1], secret):
        return HELP
    is_helped = any(may_help(before[0].unit(each)) for each in secret)
    return HELP if _needs_differ(events, secret, is_helped) else None


def must_attack_in_one(games, side):
    """Whether an enemy that may not hold its fire (CZ17) owes each of its targets to a friend, who
    has found it or spots it for indirect fire."""
    for game, twin in (games, games[::-1]):
        asked, state = game.question, twin.state
        if isinstance(asked, Choice) and asked.side is not side and asked.rule == "CZ17":
            firer = state.unit(asked.unit)
            targets = [state.unit(each.target) for each in asked.legal() if each.target]
            direct = [each for each in targets if state.is_known(each) and sees(state, firer, each)]
            if targets and not direct:
                return True
    return False


def _is_found_in_one_and_fought(states, events):
    """Close combat cannot be declined (WS16), and needs each side to know the other's unit."""
    fought = [{e.unit for e in each if isinstance(e, Rolled)} for each in events]
    has_combat = [any(e.rule == "WS16" for e in each) for each in events]
    return has_combat[0] != has_combat[1] and any(
        not twin.is_known(twin.unit(unit))
        for twin, ours, theirs in zip(states[::-1], fought, fought[::-1], strict=True)
        for unit in ours - theirs - {""}
    )


def is_under_secret_fire(question, side, secret):
    """Whether the side is asked to react to a secret unit's shot, which may be unseen (AN14)."""
    is_window = isinstance(question, Window) and question.side is side
    return is_window and question.rule == "AN15" and question.unit in ("", *secret)


def _weapons_differ(events, enemy):
    """An answer that names no weapon leaves it to the firer's side, which knows its own units."""
    shots = [[e.text for e in each if isinstance(e, Fired) and e.side is enemy] for each in events]
    has_blast = [any(isinstance(e, BlastLanded) for e in each) for each in events]
    return all(shots) and shots[0][0] != shots[1][0] and has_blast[0] != has_blast[1]


def _stops_differ(before, stretches, secret):
    """Whether a move that the side watches stops in one game only, to find a unit that a secret
    one had already found in the other. Its window ends there too (F5, F6)."""

    def stops(state, entries):
        enemy = state.unit(min(secret)).side
        moves = (e for entry in entries for e in entry.events if isinstance(e, Moved))
        pauses = {e.end for e in moves if e.side is enemy and not e.is_withheld and e.start < e.end}
        top = (entries[-1].state if entries else state).stack[0]
        is_watched = getattr(top, "fog", None) and state.unit(top.unit).side is enemy
        return pauses, is_watched and top.fog.span and top.fog.span.end

    def found(state):
        side = state.unit(min(secret)).side.other
        return {each.id for each in state.on_table(side) if state.is_known(each)}

    is_secret_move = any(e.unit in secret for each in chain(*stretches) for e in each.events)
    if not secret or is_secret_move or found(before[0]) == found(before[1]):
        return False
    (ours, our_end), (theirs, their_end) = map(stops, before, stretches)
    is_in_sight = any(map(_was_seen_moving, stretches))
    return bool(our_end and their_end and our_end != their_end) or (ours != theirs and is_in_sight)


def _was_seen_moving(entries):
    """Whether an enemy stopped short of its move's end, having been in sight just before."""
    for event, state in (each for entry in entries for each in entry.happenings):
        if isinstance(event, Moved) and not event.is_withheld and event.start < event.end < 1:
            earlier = along(state.unit(event.unit), event.paths, max(event.end - 1e-3, 0))
            if oracle.is_watched(state.having(earlier), earlier):
                return True
    return False


def _is_unseen_fire(event, secret):
    """A shot by a secret unit, or an indirect one for which it may be the spotter (A9)."""
    terms = (name for each in getattr(event, "checks", ()) for name, _ in each.modifiers)
    return (isinstance(event, Fired) and event.unit in secret) or "indirect" in terms


def may_help(unit):
    """Whether being near it can change a friend's numbers, or give cover (F2, A5)."""
    return (
        any(each.aura for each in unit.abilities)
        or unit.has_type(ModelType.VEHICLE)
        or any(getattr(unit, name, False) for name in ("flagship", "squadron", "is_officer"))
        or any(getattr(each, "character", "none") != "none" for each in unit.profiles)
        or getattr(unit.profile, "relays", False)
    )


def _given_away(before, entries, secret):
    """F3 and F4, at each event. A move is cut into events where sight begins and ends."""
    hidden = {each for each in secret if before.unit(each).hidden} - {*before.revealed}
    sighted = {e.unit for entry in entries for e in entry.events if isinstance(e, Sighted)}
    for event, state in (each for entry in entries for each in _moments(entry)):
        wrecked = {each.name for each in state.wrecks[len(before.wrecks) :]}
        for unit in map(state.unit, secret if state.turn else ()):
            if oracle.is_scoring(state) and unit.on_table and oracle.is_at_objective(state, unit):
                return OBJECTIVE
            is_own = event is not None and event.unit == unit.id
            if is_own and _is_attack(event):
                hidden.discard(unit.id)
            is_moving = is_own and oracle.goes_anywhere(event)
            if unit.name in wrecked or (is_moving and _moves_in_sight(state, unit, event)):
                return FOUND
            if unit.on_table and not oracle.is_unknown(state, unit, unit.id in hidden):
                return FOUND
            if unit.id in sighted and _is_passed(state, unit, event, unit.id in hidden):
                return FOUND
    return None


def _is_passed(state, unit, event, is_hidden):
    """A forced move is not cut where it finds a unit, so it is sampled (F5)."""
    if not (isinstance(event, Moved) and unit.on_table) or event.side is unit.side:
        return False
    mover, points = state.unit(event.unit), linspace(event.start, event.end, _SAMPLES).tolist()
    states = (state.having(along(mover, event.paths, at)) for at in points)
    return not all(oracle.is_unknown(each, unit, is_hidden) for each in states)


def _is_attack(event):
    is_shot = isinstance(event, Reacted) and event.reaction in _SHIPS_SHOTS
    return is_shot or isinstance(event, Fired | SmokeLaid)


def _is_placed_on(state, answer, secret):
    if not isinstance(answer, Place) or answer.unit in secret:
        return False
    there = placed(state.unit(answer.unit), answer.positions, answer.facings)
    others = (unit for unit in state.on_table(there.side.other) if unit.id in secret)
    return any(least_gap(there.circles, each.circles) < 0 for each in others)


def _has_halted_on(event, state, secret):
    """A move passes through friends, but cannot stop on one (G12)."""
    if not isinstance(event, Moved) or event.unit in secret or event.is_withheld or event.end == 1:
        return False
    mover = state.unit(event.unit)
    friends = (unit for unit in state.on_table(mover.side) if unit.id in secret)
    return any(least_gap(mover.circles, each.circles) < 0 for each in friends)


def _was_kept_off(state, twin, secret):
    """Whether a secret unit is where its friend has gone in the twin game, or is flying (G12)."""
    return any(
        least_gap(friend.circles, unit.circles) < 0
        for unit in _where_bound(state)
        if unit.id in secret
        for friend in _where_bound(twin)
        if friend.id not in secret and friend.side is unit.side
    )


def _where_bound(state):
    """Each unit where it stands, and each ship that has been plotted where it is to end."""
    flights = (each for each in state.stack if hasattr(each, "track"))
    ends = [(state.unit(each.unit), each.track.end) for each in flights]
    return [*state.on_table(), *(placed(ship, [end]) for ship, end in ends if ship.on_table)]


def _moments(entry):
    return *entry.happenings, (None, entry.state)


def _moves_in_sight(state, unit, move):
    start = along(unit, move.paths, move.start)
    return any(oracle.is_seen(state.having(each), each, slack=ROUNDING) for each in (unit, start))


def _public(state):
    own = (name for name in added_fields(type(state), State) if name not in _PRIVATE)
    return [getattr(state, name) for name in ("turn", "score", "clouds", "wrecks", *own)]


def _points(entries):
    events = (event for entry in entries for event in entry.events)
    return [(each.side, each.points, each.rule) for each in events if isinstance(each, Scored)]


def _aura_uses(state, secret):
    friends = (u for u in state.units if secret and u.side is state.unit(min(secret)).side)
    known = (u for u in friends if u.id not in secret and state.is_known(u))
    return [
        (u.id, a.key) for u in known for a in u.abilities if a.aura for k in u.used if k == a.key
    ]


def _moves_helped(events, secret):
    """The units that are not secret, and whose moves begin with a secret one's aura (A11)."""
    told = (each for each in events if isinstance(each, AbilityUsed | Moved | Rolled))
    return [
        then.unit
        for first, then in pairwise(told)
        if isinstance(first, AbilityUsed) and first.unit in secret
        if isinstance(then, Moved) and then.unit not in secret
    ]


def _squadrons(state, secret):
    """Who is with each squadron that has a ship which differs (DV10)."""
    ships = [each for each in state.units if getattr(each, "squadron", "")]
    named = {(each.side, each.squadron) for each in ships if each.id in secret}
    return [(s.on_table, s.detached) for s in ships if (s.side, s.squadron) in named]


def _needs_differ(events, secret, is_helped):
    """Whether the first of the open rolls to differ does so in what its dice need."""

    def open_rolls(events):
        rolls = (each for each in events if isinstance(each, Rolled))
        return (each for each in rolls if each.unit not in secret or each.rule.startswith("DV"))

    for one, other in zip(*map(open_rolls, events), strict=False):
        if one != other:  # A contested roll has its modifiers in its words.
            differs = one.checks != other.checks or (one.rollers and one.text != other.text)
            return differs and (is_helped or (one.rollers and {one.unit, one.target} & secret))
    return False


def _effects(events, secret):
    """What a shot by an unknown unit shows of it: its dice, where a blast fell, and who did."""
    kinds = Fired, Rolled, BlastLanded, Casualties
    felt = (e for e in events if isinstance(e, kinds) and {e.unit, e.target} - {"", *secret})
    felt = (e for e in felt if not (isinstance(e, Fired) and e.unit in secret))
    return [[getattr(e, name, None) for name in ("checks", "lines", "at", "fallen")] for e in felt]
