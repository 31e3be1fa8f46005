"""Arcs, least ranges and oblong bases along a path, against dense sampling (A6, A7, G10)."""

from math import hypot
from random import Random

import pytest
import shapely

from game.engine.markers import Cloud
from game.engine.records import evolve
from game.geometry.arcs import Sector
from game.geometry.footprints import direction, facing_at
from game.geometry.plane import Base, point_at, shifted
from game.geometry.stretches import covers
from game.rules.fields_of_fire import fields_of_fire, within_range
from game.rules.measuring import is_within
from game.rules.moving import manoeuvre
from game.rules.shooting import LineOfFire
from tests.game_driver import box, line, unit
from tests.games.ground import GroundTable, mixed, profile, weapon

TERRAIN = [
    box("building", 14, 14, 19, 18),
    box("woods", 24, 22, 29, 26),
    line("wall", (12, 24), (18, 27)),
    box("hill", 25, 10, 30, 15),
]
SAMPLES = 120
_EDGE = 1e-4  # Of a move. A sample this near to the end of a stretch may fall either way.


def random_move(seed):
    """Birch with random weapons, and Ash with a legal route of up to three legs."""
    random, game = Random(seed), "code-zero"

    def gun(name):
        limits = {"arc": random.choice([30, 90, 200, 360]), "min_range": random.choice([0, 4, 8])}
        return weapon(game, name, random.uniform(9, 22), **limits)

    bases = [1, [1, 2], [2, 4.5]]
    profiles = {
        "watcher": profile(game, gun("A"), gun("B"), base=random.choice(bases)),
        "mover": profile(game, base=random.choice(bases[1:])),
    }
    birch = unit("Birch", "watcher", (22, 20), facing=random.uniform(0, 360))
    ash = mixed("Ash", ("mover", (8, 20)), *[("plain", (8, 23))] * random.randint(0, 1))
    state = GroundTable(game, [ash], [birch], TERRAIN, profiles=profiles).state
    if random.random() < 0.3:
        state = evolve(state, clouds=(Cloud((random.uniform(10, 30), 20), 4, 2),))
    move, paths = manoeuvre(state, state.unit("ash"), 1000), []
    for base in move.bases:
        path = (base.centre,)
        for _ in range(random.randint(1, 3)):
            goal = random.uniform(6, 36), random.uniform(6, 34)
            path += (move.table.router(base.radius).route(path[-1], goal) or ())[1:]
        paths.append(path)
    return state, paths


def mover_at(state, paths, at):
    ash = state.unit("ash")
    models = (
        evolve(model, at=point_at(path, at), facing=facing_at(path, at, model.facing))
        for model, path in zip(ash.models, paths, strict=True)
    )
    return evolve(ash, models=tuple(models))


def assert_agrees(stretches, holds, samples):
    ends = [end for stretch in stretches for end in stretch]
    for at in (index / samples for index in range(samples + 1)):
        if all(abs(at - end) > _EDGE for end in ends):
            assert covers(stretches, at) == holds(at), at
    assert all(map(holds, ends)), "a shot at the very end of a stretch must not be lost"


def check_move(seed, samples=SAMPLES):
    state, paths = random_move(seed)
    ash, birch = state.unit("ash"), state.unit("birch")

    def has_shot(at):
        return bool(LineOfFire(state, birch, mover_at(state, paths, at), is_reaction=True).shots)

    (stretches,) = fields_of_fire(state, [birch], ash, paths)
    assert_agrees(stretches, has_shot, samples)
    near = [(a + 1e-6, b - 1e-6) for a, b in within_range(birch, 7, ash, paths) if b - a > 1e-5]
    assert_agrees(near, lambda at: is_within(birch, mover_at(state, paths, at), 7), samples)
    return stretches


def test_a7_a_reactions_stretches_are_where_a_standing_shot_would_be_legal():
    assert sum(len(check_move(seed)) for seed in range(12)) > 12


@pytest.mark.parametrize("seed", range(5))
def test_a7_a_sector_agrees_with_a_polygon_of_the_same_shape(seed):
    random = Random(seed)
    arc = Sector((0, 0), random.uniform(0, 360), random.choice([10, 90, 180, 300]))
    rim = (arc.facing + arc.angle * (step / 60 - 0.5) for step in range(61))
    shape = shapely.Polygon([(0, 0), *(shifted((0, 0), direction(each), 100) for each in rim)])
    path = tuple((random.uniform(-9, 9), random.uniform(-9, 9)) for _ in range(4))
    stretches = arc.stretches(path, 0.8)
    for at in (index / 400 for index in range(401)):
        centre = point_at(path, at)
        touches = shape.dwithin(shapely.Point(centre), 0.8) or hypot(*centre) < 0.8
        assert covers(stretches, at) == arc.touches(Base(centre, 0.8)) == touches
