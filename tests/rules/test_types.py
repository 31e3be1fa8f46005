"""Where foot, mounted models and vehicles may go, and what a wreck does (A5)."""

from dataclasses import replace

import pytest

from game.engine.errors import IllegalAnswerError
from game.engine.interventions import MoveModel
from game.engine.markers import Cloud, Wreck
from game.engine.records import evolve
from game.engine.sides import Side
from game.formats.problems import ProblemsError
from game.geometry.plane import length
from game.geometry.sight.cover import cover_from
from game.rules.cover import is_in_cover
from game.rules.measuring import sees
from game.rules.moving import manoeuvre, movement
from tests.game_driver import box, line
from tests.rules.vehicles import STOCK, Drive, every_game, models, moving, path

DOORWAY = [
    line("wall", (12, 6), (12, 18)),
    line("door", (12, 18), (12, 22)),
    line("wall", (12, 22), (12, 24)),
]
LOFT = box("building", 12, 10, 20, 30, climbable=True)
COPSE = box("woods", 12, 18, 14, 22)
ROAD = {"points": [(0, 20), (48, 20)]}
EASTWARDS = path((10, 20), (13, 20))


@every_game
@pytest.mark.parametrize("terrain", [DOORWAY, [LOFT], [COPSE]])
def test_a5_foot_pass_doors_climb_and_enter_woods(game, terrain):
    table = moving(game, (10, 20), terrain=terrain)
    table.game.answer(EASTWARDS)
    assert table["ash"].centre == (13, 20)


@every_game
@pytest.mark.parametrize(
    ("kind", "terrain", "reason"),
    [
        ("mounted", DOORWAY, "a mounted model cannot pass the door"),
        ("mounted", [LOFT], "a mounted model cannot climb or stand on the building"),
        ("vehicle", DOORWAY, "a vehicle cannot pass the door"),
        ("vehicle", [LOFT], "a vehicle cannot climb or stand on the building"),
        ("vehicle", [COPSE], "a vehicle cannot enter the woods"),
    ],
)
def test_a5_the_others_are_told_why_they_cannot(game, kind, terrain, reason):
    refusal = moving(game, (10, 20), terrain=terrain, type=kind).refusal(EASTWARDS)
    assert reason in refusal
    assert "A5" in refusal


@every_game
def test_a5_mounted_models_enter_woods_at_half_speed(game):
    table = moving(game, (10, 20), terrain=[COPSE], type="mounted")
    assert table.question.manoeuvre.cost(EASTWARDS.paths) == pytest.approx(4.5, abs=0.01)


@every_game
@pytest.mark.parametrize("terrain", [DOORWAY, [COPSE]])
def test_a5_a_vehicle_is_routed_round(game, terrain):
    table = moving(game, (10, 20), terrain=terrain, type="vehicle")
    table.game.answer(move := table.question.propose((30, 20)))
    assert max(abs(y - 20) for _, y in move.paths[0]) > 2


@every_game
@pytest.mark.parametrize(("kind", "times"), [("vehicle", 1.5), ("mounted", 1), ("foot", 1)])
def test_a5_a_vehicle_goes_half_as_far_again_on_a_road(game, kind, times):
    table = moving(game, (5, 20), roads=[ROAD], type=kind)
    end = 5 + times * table.question.manoeuvre.allowance
    assert "would move" in table.refusal(path((5, 20), (end + 0.1, 20)))
    table.game.answer(table.question.propose((47, 20)))
    assert table.place_of("ash") == (end, 20, 90)


def test_a5_the_speed_of_roads_is_a_house_number():
    keys = {"rules": {"road_speed": 2}}
    table = moving("antares", (5, 20), roads=[ROAD], type="vehicle", keys=keys)
    assert length(table.question.propose((47, 20)).paths[0]) == pytest.approx(20)


def test_a5_a_vehicle_assaults_further_along_a_road():
    red = [models("antares", "Ash", (5, 20), type="vehicle")]
    table = Drive("antares", red, [models("antares", "Birch", (20, 20))], roads=[ROAD])
    table.roll_all(1)
    table.pick("assault", "ash")
    table.pick("assault", target="birch")
    assert table.place_of("ash") == (19, 20, 90)


@every_game
def test_a5_a_mixed_unit_is_barred_by_its_living_models_and_gains_nothing_from_roads(game):
    profiles = {"truck": {"like": STOCK[game], "type": "vehicle"}}
    members = [{"profile": STOCK[game]}, {"profile": "truck"}]
    red = [{"name": "Ash", "members": members, "positions": [(10, 19), (10, 21)]}]
    table = Drive(game, red, terrain=[box("woods", 12, 0, 14, 48)], roads=[ROAD], profiles=profiles)
    both, (walker, truck) = table["ash"], table["ash"].models

    def ends(*living):
        question = movement(table.state, replace(both, models=living), 6, "Move", "G8")
        return max(each[-1][0] for each in question.propose((40, 20)).paths)

    assert ends(walker, truck) <= 11.5
    assert ends(walker) == pytest.approx(13.75, abs=0.1)
    assert ends(truck) == pytest.approx(19, abs=0.1)


@every_game
@pytest.mark.parametrize(("kind", "terrain"), [("mounted", LOFT), ("vehicle", COPSE)])
def test_a5_neither_a_scenario_nor_the_umpire_puts_a_model_where_it_cannot_go(game, kind, terrain):
    with pytest.raises(ProblemsError, match=r"cannot (climb|enter)"):
        Drive(game, [models(game, "Ash", (13, 20), type=kind)], terrain=[terrain])
    table = Drive(game, [models(game, "Ash", (5, 20), type=kind)], terrain=[terrain]).begin()
    with pytest.raises(IllegalAnswerError, match=r"cannot (climb|enter)"):
        table.game.intervene(MoveModel("ash", table["ash"].models[0].number, (13, 20)))


def test_a5_a_vehicle_jumps_over_woods_but_lands_on_no_roof():
    red = [models("code-zero", "Ash", (10, 20), type="vehicle") | {"profile": "jump_team"}]
    table = Drive("code-zero", red, terrain=[COPSE, box("building", 8, 22, 12, 28)])
    table.begin_move("ash", "special")
    assert "cannot climb" in table.refusal(path((10, 20), (10, 25)))
    table.game.answer(path((10, 20), (15, 20)))
    assert table["ash"].centre == (15, 20)


@every_game
def test_a5_a_wreck_is_rough_ground(game):
    clear = Drive(game, [models(game, "Ash", (10, 20))]).state
    wrecked = evolve(clear, wrecks=(Wreck("Anvil", Side.BLUE, (14, 20), 90, 2, 5),))
    ash, through = clear.unit("ash"), (((10, 20), (18, 20)),)
    assert manoeuvre(clear, ash, 20).cost(through) == 8
    move = manoeuvre(wrecked, ash, 20)
    assert move.cost(through) == pytest.approx(8 + 6, abs=0.01)
    assert move.cost(move.towards([(18, 20)])) < 10

    beside = evolve(ash, models=(evolve(ash.models[0], at=(14, 21.4)),))
    for state, has_cover in ((clear, False), (wrecked, True)):
        far = state.unit("far")
        assert cover_from(state.table.sight, far.bases, beside.bases, 1) == [[has_cover]]
        assert is_in_cover(state, beside) is has_cover
        assert sees(state, ash, far)


def test_a10_a_states_table_has_its_smoke_and_is_itself_again_when_that_lifts():
    clear = Drive("antares", [models("antares", "Ash", (10, 10))]).state
    smoky = evolve(clear, clouds=(Cloud((30, 30), 4, 2),))
    assert sees(clear, *clear.units)
    assert not sees(smoky, *smoky.units)
    assert evolve(smoky, clouds=()).table is clear.table
