"""Twins in which an enemy's move differs only before and after the stretch that is seen (F4)."""

from itertools import islice, product
from random import Random

from game.engine.answers import Move, Pass
from game.engine.questions import Window
from game.geometry.plane import length, offset, part, point_at, shifted
from game.geometry.sight.line_of_sight import Mover
from game.rules.fog.contact import GO_ON
from game.rules.placing import along
from game.rules.plotting import Plot
from tests.fog.battles import MIXES
from tests.fog.comparisons import assert_same
from tests.fog.moves import is_under_way, manner_of, moves_in, paths_of, random_move
from tests.fog.twins import edited, refusal

TOLERANCE = 0.005
"""Inches. A point at the edge of sight is rounded by a share of the whole move's length."""
_TRIES = 8
_UNDER_FOG = [each for each in MIXES if each.fog]


def compare_partly_seen(number):
    """Raises `LeakError`. Returns whether a move with such a twin was found."""
    one, _ = random_move(number, _UNDER_FOG)
    for answer in islice(moves_in(one, Random(number)), _TRIES):
        if twin := _twin_of(one, answer):
            break
    else:
        return False
    games, side, turn = (one, twin[0]), one.question.side.other, one.state.turn
    mover = one.question.unit
    for game, each in zip(games, (answer, twin[1]), strict=True):
        game.answer(each)
    while one.question and one.state.turn == turn:  # As a turn ends, lifting smoke may show it.
        if any("found the way blocked" in each.text for each in one.events()):
            return False  # Its models go on at their own paces, and are seen on other stretches.
        if _has_other_leaders(games, mover):
            return False
        assert_same("move", *(_witnessed(game, side) for game in games), TOLERANCE)
        if not is_under_way(one):
            return True
        for game in games:
            game.answer(_reply(game.question, reacts=number // 4 % 2))
    return False


def _has_other_leaders(games, mover):
    """The same models are left, but two tied as the nearest to a fallen leader (G14)."""
    one, other = ([model.number for model in game.state.unit(mover).models] for game in games)
    return one != other and sorted(one) == sorted(other)


def _witnessed(game, side):
    """What follows the move is left out, since the mover stands elsewhere by then."""
    seen = game.observe(side)
    offer = seen.question if isinstance(seen.question, Window) else None
    if not is_under_way(game):
        return seen.state.units, seen.state.sightings, [*seen.events()][: _length(seen)]
    return seen.state, seen.history, offer and (offer.prompt, offer.openings, offer.paths)


def _length(seen):
    kinds = [each.tag for each in seen.events()]
    return len(kinds) - kinds[::-1].index("moved") + 1


def _reply(question, reacts):
    if not isinstance(question, Window):
        return GO_ON if question.rule == "F5" else question.options[0].pick
    opening = question.openings[0]
    return opening.at(sum(opening.stretches[0]) / 2) if reacts else Pass()


def _twin_of(game, answer):
    """The mover begins further along its path, and a squad also stops earlier."""
    mover, paths = game.state.unit(game.question.unit), paths_of(game, answer)
    seen = _seen(game, mover, paths, answer)
    if not seen or any(unit.has_oblongs or unit.abilities for unit in game.state.units):
        return None
    start, end = seen[0] / 2, (1 + seen[1]) / 2
    if isinstance(answer, Plot):  # Its velocity is seen, so it has as far to go in both.
        other = Plot(shifted(answer.end, offset(paths[0][0], point_at(paths[0], start))))
    else:
        other = Move(tuple(part(path, start, end) for path in paths), answer.facings)
    there = along(mover, paths, start) if start else mover
    twin = edited(game, game.state.having(there))
    if (start, end) == (0, 1) or refusal(twin.position, other):
        return None
    ours, theirs = (manner_of(*each) for each in ((game, answer), (twin, other)))
    again = _seen(twin, there, paths_of(twin, other), other)
    inches = [
        (each[1] - each[0]) * length(way[0])
        for each, way in ((seen, paths), (again or (0, 0), paths_of(twin, other)))
    ]
    return (twin, other) if ours == theirs and abs(inches[0] - inches[1]) < 1e-6 else None


def _seen(game, mover, paths, answer):
    """The first and the last fraction at which the enemy sees the mover."""
    (enemy,), level = game.state.on_table(mover.side.other), manner_of(game, answer)[1]
    movers = [Mover(p, base.radius, level) for p, base in zip(paths, mover.bases, strict=True)]
    views = game.state.table.sight.along([*product(enemy.bases, movers)])
    points = [at for stretches in views for each in stretches for at in each]
    return (min(points), max(points)) if points else None
