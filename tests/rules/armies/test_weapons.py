"""A3, A7, A8 and A9: a choice of weapons, arcs, blasts and indirect fire."""

import pytest

from game.engine.answers import Pick, React, WeaponChoice
from game.engine.errors import IllegalAnswerError
from game.engine.events import BlastLanded, Fired
from game.engine.questions import Roll
from game.geometry.plane import Base
from tests.game_driver import box, line, unit
from tests.games.antares.table import AntaresTable
from tests.games.ground import (
    GroundTable,
    every_game,
    every_game_that_pauses_moves,
    mixed,
    on_watch,
    profile,
    weapon,
)


def armed(game, *weapons, blue=((20, 20),), friends=(), terrain=(), facing=90, **keys):
    """Ash, one model at (10, 20), and Birch."""
    ash, birch = unit("Ash", "own", (10, 20), facing=facing), unit("Birch", "plain", *blue)
    profiles = {"own": profile(game, *weapons, **keys)}
    return GroundTable(game, [ash, *friends], [birch], terrain, profiles=profiles)


def arsenal(game):
    return (
        weapon(game, "Rifle"),
        weapon(game, "Burst", 12, shots=2),
        weapon(game, "Rocket", shots=4, loads=1),
    )


@every_game
@pytest.mark.parametrize(("x", "fired"), [(20, "Burst"), (30, "Rifle")])
def test_a3_a_model_fires_its_best_weapon_that_has_no_loads(game, x, fired):
    table = armed(game, *arsenal(game), blue=[(x, 20)])
    table.aim("ash")
    assert table.odds("birch").weapons == (fired,)
    table.game.answer(table.shot_at("birch"))
    assert isinstance(table.question, Roll), "the choice never adds a question"
    table.all_dice(False)
    assert f"Ash shot at Birch with {fired}" in table.log


@every_game
def test_a3_the_player_may_choose_another_until_its_loads_are_spent(game):
    table = armed(game, *arsenal(game))
    table.shoot("ash", "birch", fire=["Rocket"])
    table.dice(False, False, False, False)
    table.finish_turn()
    if game == "code-zero":  # Blue begins the even turns.
        table.pick("idle", "birch")
        table.pick("end_round")
    table.aim("ash")
    with pytest.raises(IllegalAnswerError, match="Rocket has no loads left"):
        table.game.answer(table.shot_at("birch", fire=["Rocket"]))


@every_game
@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"fire": ["Burst"]}, "range to Birch is too long"),
        ({"fire": ["Rokcet"]}, "did you mean 'Rocket'"),
        ({"hold": ["Rifle", "Rocket"]}, "no weapon would be left"),
        ({"fire": ["Rifle"], "hold": ["Rifle"]}, "both fired and held"),
    ],
)
def test_a3_a_weapon_that_cannot_be_chosen_is_refused_with_the_cause(game, choice, cause):
    table = armed(game, *arsenal(game), blue=[(30, 20)])
    table.aim("ash")
    with pytest.raises(IllegalAnswerError, match=cause):
        table.game.answer(table.shot_at("birch", **choice))


def test_a3_holding_fire_takes_no_weapon():
    table = armed("antares", *arsenal("antares"))
    table.aim("ash")
    with pytest.raises(IllegalAnswerError, match="no weapon can be chosen"):
        table.game.answer(Pick("hold_fire", weapons=WeaponChoice()))


@every_game
def test_a3_a_vehicle_fires_all_that_bear_or_those_that_are_named(game):
    table = armed(game, *arsenal(game), weapon(game, "Pistol", 4), type="vehicle")
    table.aim("ash")
    assert table.odds("birch").weapons == ("Rifle", "Burst", "Rocket")
    assert table.odds("birch", fire=["Burst"]).weapons == ("Burst",)
    assert table.odds("birch", hold=["Rocket"]).weapons == ("Rifle", "Burst")


@every_game
def test_a3_in_a_squad_a_load_is_spent_only_when_asked_for_or_nothing_else_bears(game):
    profiles = {"hunter": profile(game, weapon(game, "Rocket", 40, loads=2))}
    ash = mixed("Ash", ("plain", (10, 20)), ("hunter", (10, 22)))
    blue = [unit("Birch", "plain", (20, 20)), unit("Fir", "plain", (45, 22))]
    table = GroundTable(game, [ash], blue, profiles=profiles)
    table.aim("ash")
    assert table.odds("birch").weapons == ("Rifle",)
    assert table.odds("birch", fire=["Rocket"]).weapons == ("Rifle", "Rocket")
    assert table.odds("fir").weapons == ("Rocket",)


@every_game
def test_a3_an_unarmed_unit_cannot_be_told_to_shoot(game):
    with pytest.raises(IllegalAnswerError, match="no model of Ash has a weapon"):
        armed(game, unarmed=True).aim("ash")


@every_game_that_pauses_moves
def test_a3_a_reaction_may_name_its_weapon(game):
    birch = unit("Birch", "own", (20, 20), **on_watch(game))
    profiles = {"own": profile(game, *arsenal(game))}
    table = GroundTable(game, [unit("Ash", "plain", (10, 20))], [birch], (), True, profiles)
    table.move("ash")
    table.move_by((0, 3))
    table.game.answer(table.reaction("birch", 0.5, fire=("Rocket",)))
    table.dice(False, False, False, False)
    assert table["birch"].models[0].spent == (2,)


def test_a3_each_side_of_a_firefight_keeps_its_own_choice():
    profiles = {"own": profile("antares", *arsenal("antares"))}
    red, blue = [unit("Ash", "own", (10, 20))], [unit("Birch", "own", (20, 20))]
    table = GroundTable("antares", red, blue, (), True, profiles)
    table.shoot("ash", "birch", fire=["Rocket"])
    table.game.answer(React("firefight", "birch", weapons=WeaponChoice(("Rifle",))))
    table.roll(2)
    table.dice(False, False, False, False)
    table.dice(False)
    assert [each.text.split()[-1] for each in table.events(Fired)] == ["Rocket", "Rifle"]


def test_a3_defensive_fire_may_name_its_weapon():
    profiles = {"own": profile("warstrike", *arsenal("warstrike"))}
    red, blue = [unit("Ash", "plain", (15, 20))], [unit("Birch", "own", (20, 20))]
    table = GroundTable("warstrike", red, blue, (), True, profiles)
    table.pick("end_phase")
    table.game.answer(React("defensive_fire", "birch", 0, "ash", WeaponChoice(("Rocket",))))
    table.dice(False, False)
    assert table["birch"].models[0].spent == (2,)


@every_game
@pytest.mark.parametrize(("y", "bears"), [(30, True), (30.7, True), (30.72, False)])
def test_a7_a_target_is_in_an_arc_if_any_of_its_base_is(game, y, bears):
    table = armed(game, weapon(game, "Hull gun", arc=90), blue=[(20, y)])
    if bears:
        table.shoot("ash", "birch")
        assert table.question.prompt == "Roll to hit for Ash"
    else:
        with pytest.raises(IllegalAnswerError, match="outside the arc of Hull gun"):
            table.aim("ash")


@every_game
def test_a7_nothing_inside_the_least_range_can_be_shot_or_fall(game):
    mortar = weapon(game, "Mortar", min_range=10)
    with pytest.raises(IllegalAnswerError, match='inside the least range of Mortar, 10"'):
        armed(game, mortar, blue=[(20.9, 20)]).aim("ash")
    table = armed(game, mortar, blue=[(22, 21), (21, 20), (19.5, 20)])
    table.shoot("ash", "birch")
    table.dice(True)
    table.wound(True)
    assert table.places("birch") == [(22, 21), (19.5, 20)]


def crossing(game, gun, start, run):
    """Ash moves past Birch, who looks west from (30, 20)."""
    birch = unit("Birch", "own", (30, 20), facing=270, **on_watch(game))
    ash = unit("Ash", "plain", start, stats={"move": 20})
    fir = unit("Fir", "plain", (start[0] - 3, start[1]), **on_watch(game))
    table = GroundTable(game, [ash], [birch, fir], (), True, {"own": profile(game, gun)})
    table.move("ash")
    table.move_by(run)
    return table


@every_game_that_pauses_moves
def test_a7_a_reactions_stretch_is_where_sight_range_and_arc_all_hold(game):
    table = crossing(game, weapon(game, arc=90, min_range=5), (25, 10), (0, 20))
    in_arc, too_near = 5 + 0.5 * 2**0.5, 11**0.5
    ends = [(10 + y) / 20 for y in (-in_arc, -too_near, too_near, in_arc)]
    assert [end for on in table.stretches("birch") for end in on] == pytest.approx(ends, abs=1e-4)


@every_game_that_pauses_moves
@pytest.mark.parametrize(
    ("keys", "start", "cause"),
    [({"arc": 90}, (36, 15), "outside the arc"), ({"min_range": 12}, (25, 15), "least range")],
)
def test_a7_why_not_names_the_blind_side(game, keys, start, cause):
    table = crossing(game, weapon(game, **keys), start, (0, 10))
    (barred,) = (each for each in table.question.barred() if each.unit == "birch")
    assert (cause in barred.reason, barred.rule) == (True, "A7")


CROWD = [(22, 20), (20, 20), (20, 21.9), (20, 23.5)]


@every_game
def test_a8_the_first_hit_lays_the_circle_and_hits_every_model_that_it_touches(game):
    elm = unit("Elm", "plain", (20, 18.2))
    table = armed(game, weapon(game, blast=3, shots=3), blue=CROWD, friends=[elm])
    table.aim("ash")
    odds = table.odds("birch")
    assert odds.blasts == (Base((20, 20), 1.5),)
    assert [each.unit for each in odds.spreads] == ["birch", "elm"]
    assert "on friends" in odds.headline
    table.game.answer(table.shot_at("birch"))
    table.dice(False, True, True)
    assert [(each.at, each.diameter) for each in table.events(BlastLanded)] == [((20, 20), 3)]
    table.wound(False, False, True)
    assert table.question.prompt == "Roll to save for Elm"
    table.wound(True)
    table.wound(True)  # The second hit is an ordinary one.
    assert table.places("birch") == [(22, 20), (20, 23.5)]
    assert not table["elm"].on_table


@every_game
def test_a8_a_blast_that_misses_does_nothing(game):
    table = armed(game, weapon(game, blast=3), blue=CROWD)
    table.shoot("ash", "birch")
    table.dice(False)
    assert (len(table["birch"].models), table.events(BlastLanded)) == (4, [])


@every_game
def test_a8_a_wall_keeps_a_blast_out(game):
    wall = line("wall", (18, 19.1), (23, 19.1))
    elm = unit("Elm", "plain", (20, 18.2))
    table = armed(game, weapon(game, blast=3), friends=[elm], terrain=[wall])
    table.aim("ash")
    assert [each.unit for each in table.odds("birch").spreads] == ["birch"]


@every_game
def test_a8_each_such_weapon_lays_its_own_circle(game):
    guns = weapon(game, "Cannon", blast=2), weapon(game, "Howitzer", blast=3)
    table = armed(game, *guns, blue=CROWD, type="vehicle")
    table.shoot("ash", "birch")
    table.dice(True, True)
    assert len(table.question.dice) == 1 + 3


def test_a8_a_blast_pins_or_suppresses_every_unit_that_it_hits():
    for game, token, value in (("antares", "pins", 1), ("warstrike", "suppressed", True)):
        elm = unit("Elm", "plain", (20, 18.2), (20, 17))
        table = armed(game, weapon(game, blast=3), blue=CROWD, friends=[elm])
        table.shoot("ash", "birch")
        for _ in range(3):
            table.all_dice(True)
        assert getattr(table["elm"], token) == getattr(table["birch"], token) == value


@every_game
def test_a8_by_default_a_model_does_not_choose_a_blast_that_costs_its_friends_more(game):
    guns = weapon(game, "Grenade", blast=3), weapon(game, "Rifle")
    elm = unit("Elm", "plain", (20, 18.2), (21.5, 19))
    assert_fires(armed(game, *guns, friends=[elm]), "Rifle")
    assert_fires(armed(game, *guns[::-1], blue=CROWD), "Grenade")


def assert_fires(table, name):
    table.aim("ash")
    assert table.odds("birch").weapons == (name,)


HOUSE = box("building", 14, 15, 16, 25)
SPOTTER = unit("Elm", "dummy", (20, 40))


@every_game
def test_a9_indirect_fire_needs_a_friend_that_sees_and_is_at_minus_two(game):
    mortar = weapon(game, indirect=True)
    with pytest.raises(IllegalAnswerError):
        armed(game, mortar, terrain=[HOUSE, line("wall", (0, 60), (100, 60))]).aim("ash")
    table = armed(game, mortar, terrain=[HOUSE], friends=[SPOTTER])
    table.shoot("ash", "birch")
    assert table.terms[0]["indirect"] == -2
    assert "cover" not in table.terms[0]


@every_game
def test_a9_it_has_no_penalty_at_what_it_sees_itself(game):
    table = armed(game, weapon(game, indirect=True))
    table.shoot("ash", "birch")
    assert "indirect" not in table.terms[0]


@every_game_that_pauses_moves
def test_a9_it_never_fires_at_a_move(game):
    table = crossing(game, weapon(game, indirect=True), (25, 10), (0, 20))
    (barred,) = (each for each in table.question.barred() if each.unit == "birch")
    assert (table.stretches("birch"), barred.rule) == ((), "A9")


def test_a9_it_gives_no_firefight_and_no_defensive_fire():
    def table_for(game):
        profiles = {"own": profile(game, weapon(game, indirect=True))}
        red, blue = [unit("Ash", "plain", (15, 20))], [unit("Birch", "own", (20, 20))]
        return GroundTable(game, red, blue, (), True, profiles)

    antares, warstrike = table_for("antares"), table_for("warstrike")
    antares.shoot("ash", "birch")
    assert antares.offered == {("go_down", "birch")}
    warstrike.pick("end_phase")
    assert "Birch could not fire: no shot: an indirect weapon never fires" in warstrike.log


def test_a7_an_antares_ambusher_logs_that_the_move_was_on_its_blind_side():
    gun = {"weapon": {"name": "Gun", "arc": 90}}
    birch = unit("Birch", "troopers", (30, 20), facing=90, order="ambush", stats=gun)
    table = AntaresTable([unit("Ash", "troopers", (20, 15))], [birch])
    table.run("ash", (0, 10))
    assert "Birch stayed in Ambush: Ash would stay outside the arc of Gun" in table.log


@every_game_that_pauses_moves
def test_a7_the_stretch_of_one_weapon_is_exact_however_short(game):
    guns = weapon(game), weapon(game, "Pistol", 4.0001)
    birch = unit("Birch", "own", (30, 20), **on_watch(game))
    ash = unit("Ash", "plain", (25, 10), stats={"move": 20})
    table = GroundTable(game, [ash], [birch], (), True, {"own": profile(game, *guns)})
    table.move("ash")
    table.move_by((0, 20))
    (stretch,) = table.question.stretches_with(
        table.question.openings[0], WeaponChoice(("Pistol",))
    )
    assert stretch == pytest.approx((0.4984, 0.5016), abs=1e-4)
    table.game.answer(table.reaction("birch", stretch[0], fire=("Pistol",)))


def test_a9_a_run_to_cover_from_indirect_fire_must_escape_the_spotters():
    profiles = {"own": profile("antares", weapon("antares", reach=40, indirect=True))}
    red = [unit("Ash", "own", (10, 20)), unit("Elm", "dummy", (35, 40))]
    table = GroundTable("antares", red, [unit("Birch", "plain", (35, 20))], [HOUSE], True, profiles)
    table.shoot("ash", "birch")
    table.react("run_to_cover", "birch")
    table.roll(2)
    with pytest.raises(IllegalAnswerError, match="the run must end"):
        table.move_by((-5, 0))
