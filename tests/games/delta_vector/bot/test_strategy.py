from random import Random

import pytest

from game.bots.ladder import BOTS
from game.engine.events import Interrupted, Reacted
from game.engine.sides import BySide, Side
from game.engine.units import Whereabouts
from game.games.delta_vector import RULESET
from game.games.delta_vector.rules.fleet import mates
from game.scenarios.loading import load_scenario
from tests.bundled import play_out
from tests.game_driver import box, scenario
from tests.games.delta_vector.table import DeltaVectorTable, ship

FAR = [ship("Far", "escort", 44, 20)]


def fly(table):
    table.game.answer(
        BOTS["veteran"].choose(table.game.observe(table.game.question.side), Random(1)).answer
    )


def test_it_closes_with_the_enemy():
    table = DeltaVectorTable([ship("Flyer", "escort", 5, 20)], FAR).activate("flyer")
    fly(table)
    assert table["flyer"].velocity[0] > 3


def test_it_steers_round_a_rock_and_brakes_for_the_edge():
    rock = [box("asteroid", 16, 18, 20, 22)]
    table = DeltaVectorTable(
        [ship("Flyer", "escort", 8, 20, velocity=(12, 0))], FAR, rock, {"no_reactions": "both"}
    )
    for _ in range(4):
        fly(table.activate("flyer"))
        while table.state.activation.ships == ("flyer",):
            table.roll_all(1)
        table.coast_to_next_turn()
    assert "struck" not in table.log
    assert table["flyer"].on_table


def test_it_keeps_a_squadron_together():
    red = [
        ship(f"R{n}", "escort", 5, 19 + 1.4 * n, velocity=(3, 1), squadron="S") for n in range(3)
    ]
    table = DeltaVectorTable(red, FAR).activate("r0")
    for _ in red:
        fly(table)
    assert len(mates(table.state, table["r0"])) == 2


@pytest.mark.parametrize("side", Side)
def test_it_beats_random_play(side):
    game = load_scenario("picket-duel").begin(seed=1)
    play_out(game, BySide("random", "random").having(side, "veteran"))
    assert game.state.result.winner is side


def test_it_uses_every_reaction_and_keeps_its_ships_on_the_table():
    seen = set()
    for seed in range(4):
        game = load_scenario("wolf-pack").begin(seed)
        play_out(game, BySide("veteran", "veteran"))
        seen |= {event.reaction for event in game.events() if isinstance(event, Reacted)}
        assert any(isinstance(event, Interrupted) for event in game.events())
        assert all(each.whereabouts is not Whereabouts.LEFT for each in game.state.units)
    assert seen == set(RULESET.reactions(game.state))


def test_g15_ships_deploy_in_zones_and_arrive_from_reserve():
    def fleet(name):
        wing = [{"name": f"{name} {n}", "profile": "escort", "squadron": "S"} for n in range(2)]
        return [*wing, {"name": f"{name} late", "profile": "cruiser", "arrives": 2}]

    game = scenario("delta-vector", fleet("Red"), fleet("Blue"), rules={"turns": 2}).begin(seed=1)
    play_out(game, BySide("veteran", "veteran"))
    assert all(each.whereabouts is not Whereabouts.WAITING for each in game.state.units)
