import pytest

from game.engine.answers import Pick, Place, Smoke
from game.engine.errors import IllegalAnswerError
from game.engine.events import Casualties, Moved, Reveal, Revealed, Rolled
from game.engine.table_questions import Deployment
from game.geometry.plane import least_gap
from tests.game_driver import box, line, unit
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.games.ground import GroundTable, every_game, profile, weapon
from tests.rules.fog.views import BLUE, RED, events, knows, log, view

ASH = unit("Ash", "plain", (10, 20))


def lurking(game, x, in_cover=True, others=(), terrain=(), **keys):
    """Ash at 10,20, and Birch hidden on the same line."""
    wood = [box("rough", x - 0.4, 19, x + 2, 21)] * in_cover
    blue = [unit("Birch", "plain", (x, 20), hidden=True), *others]
    return GroundTable(game, [ASH], blue, [*wood, *terrain], **keys)


def how(table):
    return [(event.unit, event.how) for event in table.events(Revealed)]


@every_game
def test_f2_the_list_is_known_but_not_the_place_or_the_state(game):
    tokens = {
        "antares": {"pins": 2},
        "code-zero": {"fatigue": 1},
        "warstrike": {"suppressed": True},
    }
    blue = [unit("Birch", "plain", (40, 20), (40, 22), hidden=True, **tokens[game])]
    table = GroundTable(game, [ASH], blue)
    birch = view(table).unit("birch")
    assert (birch.name, birch.profile, len(birch.models)) == ("Birch", table["birch"].profile, 2)
    assert not birch.on_table
    assert {model.at for model in birch.models} == {(0, 0)}
    assert not any(getattr(birch, token) for token in tokens[game])
    assert view(table, BLUE).unit("birch") == table["birch"]
    assert not table.game.observe(RED).start.unit("birch").on_table


@every_game
@pytest.mark.parametrize(
    ("x", "in_cover", "is_spotted"),
    [(17, True, True), (17.01, True, False), (29, False, True), (29.01, False, False)],
)
def test_f3_it_is_spotted_within_six_inches_in_cover_and_eighteen_without(
    game, x, in_cover, is_spotted
):
    table = lurking(game, x, in_cover)
    assert knows(table, RED, "birch") is is_spotted
    assert how(table) == [("birch", Reveal.SPOTTED)] * is_spotted


@every_game
@pytest.mark.parametrize("kind", ["wall", "barricade"])
def test_f3_being_against_cover_is_enough(game, kind):
    table = lurking(game, 20, in_cover=False, terrain=[line(kind, (21.4, 15), (21.4, 25))])
    assert not knows(table, RED, "birch")


@every_game
def test_f3_nobody_is_spotted_through_a_wall(game):
    assert not knows(
        lurking(game, 13, terrain=[line("wall", (11.5, 10), (11.5, 30))]), RED, "birch"
    )


@every_game
def test_f3_an_unknown_unit_cannot_be_targeted(game):
    table = lurking(game, 20, others=[unit("Fir", "plain", (20, 30))])
    table.aim("ash")
    assert "birch" not in {option.pick.target for option in table.question.options}
    with pytest.raises(IllegalAnswerError, match="is not a choice"):
        table.game.answer(table.shot_at("birch"))


@every_game
def test_f3_attacking_reveals_it_for_good(game):
    red = [unit("Ash", "plain", (10, 20), hidden=True)]
    table = GroundTable(game, red, [unit("Birch", "plain", (32, 20))])
    table.aim("ash")
    assert "Ash" not in log(table, BLUE)
    table.game.answer(table.shot_at("birch"))
    assert how(table) == [("ash", Reveal.ATTACK)]
    assert "An attack gave Ash away" in log(table, BLUE)
    table.all_dice(False)
    table.finish_turn()
    assert view(table, BLUE).unit("ash").centre == (10, 20)


@every_game
def test_f3_laying_smoke_counts_as_an_attack(game):
    red, smoker = (
        [unit("Ash", "plain", (10, 20), hidden=True)],
        profile(game, weapon(game, smoke=3)),
    )
    table = GroundTable(game, red, [unit("Birch", "plain", (40, 20))], profiles={"plain": smoker})
    table.aim("ash")
    table.pick("smoke")
    table.game.answer(Smoke((14, 25)))
    assert how(table) == [("ash", Reveal.ATTACK)]


@every_game
def test_f3_it_is_revealed_where_it_moves_into_sight_and_not_before(game):
    walls = [line("wall", (12, 0), (12, 22)), line("wall", (0, 60), (100, 60))]
    red = [unit("Ash", "plain", (10, 19), hidden=True)]
    table = GroundTable(
        game, red, [unit("Birch", "plain", (40, 22))], walls, rules={"sight": "centres"}
    )
    table.move("ash")
    table.move_by((0, 4))
    assert how(table) == [("ash", Reveal.MOVE)]
    (seen,) = events(table, BLUE, Moved)
    assert seen.paths[0][0] == pytest.approx((10, 22), abs=0.02)
    assert seen.paths[0][-1] == (10, 23)
    assert seen.text == "Blue saw Ash move"


@every_game
def test_f3_moving_out_of_sight_or_standing_still_reveals_nothing(game):
    walls = [line("wall", (12, 0), (12, 40)), line("wall", (0, 60), (100, 60))]
    for terrain, step in ((walls, (0, 4)), ([], (0, 0))):
        red = [unit("Ash", "plain", (10, 20), hidden=True)]
        table = GroundTable(game, red, [unit("Birch", "plain", (40, 20))], terrain)
        table.move("ash")
        table.move_by(step)
        assert not knows(table, BLUE, "ash")
        assert "Ash" not in log(table, BLUE)


@every_game
@pytest.mark.parametrize(("x", "is_revealed"), [(42, True), (45, False)])
def test_f3_holding_an_objective_reveals_it_when_that_is_scored(game, x, is_revealed):
    table = lurking(game, 40, objectives=[{"name": "the well", "at": (x, 20)}])
    assert not knows(table, RED, "birch")
    table.finish_turn()
    assert how(table) == [("birch", Reveal.OBJECTIVE)] * is_revealed
    assert table.state.score.blue == is_revealed


@every_game
def test_f3_contesting_an_objective_reveals_it_too(game):
    keys = {"objectives": [{"name": "the well", "at": (12.5, 20)}], "rules": {"spotting_range": 1}}
    table = lurking(game, 15, **keys)
    if game == "warstrike":
        table.pick("end_phase")
    else:
        table.finish_turn()
    assert how(table) == [("birch", Reveal.OBJECTIVE)]
    assert table.state.score.red == 0


@every_game
def test_f3_a_blast_hits_it_and_the_firer_is_none_the_wiser(game):
    mortar = {"plain": profile(game, weapon(game, blast=4))}
    table = lurking(game, 22, others=[unit("Fir", "plain", (22, 21.5))], profiles=mortar)
    table.aim("ash")
    assert [each.unit for each in table.odds("fir").spreads] == ["fir"]
    table.game.answer(table.shot_at("fir"))
    table.all_dice(True)
    table.wound(False)
    table.wound(True)
    assert not table["birch"].on_table
    assert not knows(table, RED, "birch")
    assert "Birch" not in log(table, RED)
    assert len(events(table, RED, Rolled)) == 2
    assert [each.unit for each in events(table, BLUE, Casualties)] == ["birch"]


@every_game
def test_f3_a_side_is_not_told_that_an_unknown_enemy_has_spotted_its_unit(game):
    red = [unit("Ash", "plain", (10, 20), hidden=True)]
    blue = [unit("Birch", "plain", (22, 20), hidden=True)]
    table = GroundTable(game, red, blue, [box("rough", 21, 19, 24, 21)])
    assert knows(table, BLUE, "ash")
    assert view(table, RED).unit("ash").hidden
    assert view(table, RED).revealed == ()
    assert "spotted" not in log(table, RED)


@every_game
def test_f3_it_is_set_up_in_secret_and_nobody_spots_while_deploying(game):
    zone = [(0, 0), (50, 0), (50, 50), (0, 50)]
    red = [{"name": "Ash", "profile": "plain", "hidden": True}]
    keys = {"red_side": {"zone": zone}, "blue_side": {"zone": zone}}
    table = GroundTable(game, red, [{"name": "Birch", "profile": "plain"}], **keys)
    table.game.answer(Place("ash", ((20, 20),)))
    assert isinstance(table.question, Deployment)
    assert "Ash" not in log(table, BLUE)
    table.game.answer(Place("birch", ((20, 20),)))
    assert 0 <= least_gap(table["ash"].circles, table["birch"].circles) < 0.5
    assert knows(table, BLUE, "ash")


@pytest.mark.parametrize(("x", "is_spotted"), [(16, True), (16.01, False)])
def test_f3_a_ship_in_a_nebula_is_spotted_between_centres(x, is_spotted):
    red, blue = [ship("Ash", "escort", 10, 20)], [ship("Birch", "escort", x, 20, hidden=True)]
    table = DeltaVectorTable(red, blue, [box("nebula", 15, 15, 25, 25)])
    assert knows(table, RED, "birch") is is_spotted


def test_f3_a_hidden_ship_is_named_in_the_initiative_roll_and_cannot_be_attacked():
    red, blue = [ship("Ash", "escort", 10, 20)], [ship("Birch", "escort", 20, 20, hidden=True)]
    table = DeltaVectorTable(red, blue, [box("nebula", 19, 15, 25, 25)])
    table.roll(3, 10)
    assert Pick("force", target="birch") in table.question.legal()
    table.pick("activate")
    assert table.question.targets == ()
    with pytest.raises(IllegalAnswerError, match="not an enemy on the table"):
        table.plot(("birch", 0))
