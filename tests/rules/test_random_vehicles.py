"""Random games between units of random types, on oblong and unequal bases (A1, A5, A6)."""

from random import Random

import pytest

from tests.game_driver import scenario
from tests.geometry.boards import anywhere, walled_town
from tests.random_games import play
from tests.rules.vehicles import STOCK, every_game


def any_battle(game, seed):
    rng = Random(seed)

    def profile():
        width = round(rng.uniform(0.7, 2), 2)
        base = rng.choice([width, *[[width, width * rng.uniform(1.2, 2.5)]] * 3])
        like = rng.choice([STOCK[game], "jump_team"]) if game == "code-zero" else STOCK[game]
        return {"like": like, "type": rng.choice(["foot", "mounted", "vehicle"]), "base": base}

    profiles = {f"kind_{number}": profile() for number in range(4)}

    def units(side):
        for number in range(3):
            kinds = rng.sample(sorted(profiles), rng.choice([1, 1, 2]))
            members = [{"profile": kind, "models": rng.randint(1, 2)} for kind in kinds]
            yield {"name": f"{side} {number}", "members": members}

    terrain = [
        {"kind": each.kind, "points": each.points, "height": each.height}
        | ({"climbable": True} if each.climbable else {})
        for each in walled_town(rng)
        if all(0 < x < 48 and 0 < y < 48 for x, y in each.points)
    ]
    roads = [{"points": [(0, 24), anywhere(rng), (48, 24)]}]
    zones = [{"zone": [(x, 8), (x + 14, 8), (x + 14, 40), (x, 40)]} for x in (8, 26)]
    return scenario(
        game,
        units("Red"),
        units("Blue"),
        red_side=zones[0],
        blue_side=zones[1],
        profiles=profiles,
        map={"size": (48, 48), "terrain": terrain, "roads": roads},
        objectives=[{"name": "the middle", "at": (24, 24)}],
        rules={"turns": 3},
    )


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_a6_nothing_ever_ends_overlapping_or_where_its_type_cannot_stand(game, seed):
    assert play(any_battle(game, seed).begin(seed), seed, veteran=0.3 * (seed % 2)).state.result
