"""Changing what a side does not know of some enemy units: where they are, and in what state."""

from math import tau

from game.engine.questions import Choice
from game.engine.records import evolve
from game.geometry.plane import polar
from tests.fog import oracle
from tests.fog.battles import anywhere, standing_at

_TRIES = 6
_TOKENS = {
    "pins": (0, 1, 2),
    "fatigue": (0, 1),
    "activations": (0, 1, 2),
    "has_snapfired": (False, True),
    "suppressed": (False, True),
    "hit_die": (0, 1),
    "nerve_markers": (0, 1),
    "velocity": ((0.0, 0.0), (3.0, 1.0), (-2.0, 2.0), (0.0, -4.0)),
    "reactions": (0, 1, 2),
    "failed": (False, True),
    "has_fired": (False, True),
}


def unknown_to(state, side):
    """The enemies of which the oracle says that a side knows nothing. Nobody spots in set-up."""

    def is_unknown(unit):
        is_hidden = unit.hidden and unit.id not in state.revealed
        return oracle.is_unknown(state, unit, is_hidden)

    return [
        unit for unit in state.units if unit.side is not side and unit.models and is_unknown(unit)
    ]


def altered(state, unit_id, random, targets=()):
    """The position with an unknown unit elsewhere, if it can be, and with other tokens.

    `targets` are its friends on whom a blast may be about to fall.
    """
    unit = state.unit(unit_id)
    tokens = {
        name: random.choice(values)
        for name, values in _TOKENS.items()
        if hasattr(unit, name) and random.random() < 0.5
    }
    unit = evolve(unit, **tokens)
    unit = _hurt(unit) if random.random() < 0.2 else unit
    is_hidden = unit.hidden and unit.id not in state.revealed
    for _ in range(_TRIES if unit.on_table else 0):
        there = standing_at(state, unit, _telling_place(state, unit, targets, random), random)
        if there and oracle.is_unknown(state.having(there), there, is_hidden):
            return state.having(there)
    is_unknown = oracle.is_unknown(state.having(unit), unit, is_hidden)
    return state.having(unit) if is_unknown else state


def _hurt(unit):
    *others, last = unit.models
    models = (*others, evolve(last, wounds=last.wounds - 1)) if last.wounds > 1 else tuple(others)
    return evolve(unit, models=models or unit.models)


def _telling_place(state, unit, targets, random):
    """Beside a friend, to be under a blast; or near an enemy, to watch it or lie in its way."""
    others = [*map(state.unit, targets)] or state.on_table(random.choice([unit.side.other, None]))
    if not others or (not targets and random.random() < 0.2):
        return anywhere(state, random)
    other = random.choice(others)
    least, most = (1, 3) if other.side is unit.side else (2, 16)
    return polar(other.centre, random.uniform(least, most), random.uniform(0, tau))


def blast_targets(state, question):
    """Whom a unit with a blast is being asked to choose between."""
    if not (isinstance(question, Choice) and question.unit):
        return []
    has_blast = any(each.weapon.blast for each in state.unit(question.unit).loaded_weapons)
    return [each.target for each in question.legal() if each.target] if has_blast else []
