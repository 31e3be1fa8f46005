"""The ideas that the ground games share, each where it holds and where it does not."""

from random import Random

import pytest

from game.bots.reasons.reason import Idea
from game.engine.answers import Pass, Pick, Smoke
from game.engine.position import Position
from game.engine.questions import Window
from game.engine.records import evolve
from game.engine.sides import Side
from game.rules.fog.contact import GO_ON, HALT
from game.scenarios.loading import load_scenario
from game.training.explanations import describe_answer
from game.training.ideas import explain, find_fault
from tests.game_driver import box, column_of, line, unit
from tests.games.ground import (
    GroundTable,
    every_game,
    every_game_that_pauses_moves,
    on_watch,
    profile,
    weapon,
)
from tests.training.ideas.reading import by, drawn, fault, why

WELL = [{"name": "the well", "at": (26, 50)}]


def gunners(game, shots=6, reach=24):
    return {"gun": profile(game, weapon(game, "Gun", reach, shots=shots))}


def squad(name, x, y, count=3, kind="plain", **keys):
    return unit(name, kind, *column_of(count, x, y), **keys)


@every_game
def test_a_move_onto_an_empty_objective_takes_it(game):
    table = GroundTable(game, [unit("Ash", "plain", (20, 50))], [], objectives=WELL)
    table.move("ash")
    onto, short = by(table, (4, 0)), by(table, (1, 0))
    assert str(why(table, onto)).startswith(
        "Take the objective: Ash will hold the well, for 1 point"
    )
    assert describe_answer(table.game.position, onto) == "Ash: Move onto the well"
    assert why(table, short).idea is Idea.ADVANCE
    assert str(fault(table, short, onto)) == (
        "Ground given up: Ash could have taken the well, worth 1 point a turn."
    )
    assert fault(table, onto, short) is None


@pytest.mark.parametrize("game", ["antares", "code-zero"])
def test_a_move_onto_the_enemys_objective_only_denies_it(game):
    red, blue = [unit("Ash", "plain", (20, 50))], [unit("Oak", "plain", (28, 50))]
    table = GroundTable(game, red, blue, objectives=WELL)
    table.move("ash")
    reason = why(table, by(table, (4, 0)))
    assert (reason.idea, reason.threats) == (Idea.DENY, ("oak",))


@every_game
def test_an_order_has_the_idea_of_the_move_that_follows_it(game):
    table = drawn(GroundTable(game, [unit("Ash", "plain", (19.5, 50))], [], objectives=WELL))
    order = Pick("move" if game == "code-zero" else "advance", "ash")
    assert why(table, order).idea is Idea.TAKE


@every_game
def test_cover_is_named_only_if_it_takes_fire_off_the_unit(game):
    def table_with(*blue):
        mill = box("building", 22, 52, 26, 58, name="the mill")
        table = GroundTable(game, [squad("Ash", 20, 50, 1)], blue, [mill], profiles=gunners(game))
        table.move("ash")
        return table

    table = table_with(unit("Oak", "gun", (40, 50)))
    hide, stay = by(table, (0.5, 3.9)), by(table, (0, -2))
    reason = why(table, hide)
    assert (reason.idea, reason.threats) == (Idea.COVER, ("oak",))
    assert "Behind the mill, no known enemy has a shot" in reason.text
    assert describe_answer(table.game.position, hide) == "Ash: Move behind the mill"
    assert why(table, stay).idea is not Idea.COVER
    assert "in the open, under the guns of Oak" in fault(table, stay, hide).text
    assert why(table_with(unit("Oak", "gun", (90, 50))), hide).idea is not Idea.COVER


@every_game
@pytest.mark.parametrize(("facing", "is_flank"), [(0, True), (270, False)])
def test_a6_a_flank_is_named_only_on_a_weak_side(game, facing, is_flank):
    profiles = gunners(game) | {
        "tank": profile(game, tough=True, type="vehicle", flank=3, wounds=6)
    }
    red, blue = [unit("Ash", "gun", (20, 50))], [unit("Hulk", "tank", (32, 50), facing=facing)]
    table = GroundTable(game, red, blue, profiles=profiles)
    table.aim("ash")
    reason = why(table, table.shot_at("hulk"))
    assert (reason.idea is Idea.FLANK) == is_flank
    assert reason.threats == ("hulk",)
    assert table.odds("hulk").headline in reason.text


@every_game
@pytest.mark.parametrize(("wounds", "is_focus"), [(1, True), (3, False)])
def test_focus_fire_is_on_a_unit_that_is_nearly_dead(game, wounds, is_focus):
    profiles = gunners(game, shots=8) | {"ogre": profile(game, wounds=3)}
    red, blue = [unit("Ash", "gun", (20, 50))], [unit("Oak", "ogre", (30, 50))]
    table = GroundTable(game, red, blue, profiles=profiles)
    table.aim("ash")
    seen = table.game.observe(Side.RED)
    hurt = evolve(table["oak"], models=(evolve(table["oak"].models[0], wounds=wounds),))
    seen = evolve(seen, position=Position.of(seen.state.having(hurt)))
    assert (explain(seen, table.shot_at("oak")).idea is Idea.FOCUS) == is_focus


@every_game
def test_a10_smoke_is_a_screen_only_between_a_gun_and_a_friend(game):
    profiles = gunners(game) | {"pots": profile(game, weapon(game, "Pots", smoke=5))}
    red = [unit("Ash", "pots", (20, 58)), squad("Elm", 20, 50, 1)]
    table = GroundTable(game, red, [unit("Oak", "gun", (40, 50))], profiles=profiles)
    table.aim("ash")
    table.pick("smoke")
    reason = why(table, Smoke((25, 50)))
    assert (reason.idea, reason.threats, reason.friends) == (Idea.SCREEN, ("oak",), ("elm",))
    assert why(table, Smoke((12, 66))).idea is not Idea.SCREEN


def street(game, blue=("gun",), runner_at=(20, 56)):
    """A gun looks down a street that Envoy must cross. Mule stands at the corner."""
    profiles = gunners(game) | {"envoy": profile(game, cost=90), "mule": profile(game, cost=10)}
    red = [unit("Envoy", "envoy", runner_at), unit("Mule", "mule", (21, 50))]
    guns = [
        unit(f"Gun {n + 1}", k, (25 + 1.5 * n, 38), **on_watch(game)) for n, k in enumerate(blue)
    ]
    houses = [box("building", 8, 30, 23, 48), box("building", 28, 30, 40, 48)]
    goals = {"goals": [{"aim": "leave", "unit": "Envoy", "edge": "east"}]}
    rules = {"turns": 12}
    return GroundTable(game, red, guns, houses, True, profiles, rules, red_side=goals)


@every_game_that_pauses_moves
def test_bait_names_the_gun_and_the_friend_that_it_spares(game):
    table = street(game)
    table.move("mule")
    reason = why(table, by(table, (3.5, 0)))
    assert (reason.idea, reason.threats, reason.friends) == (Idea.BAIT, ("gun-1",), ("envoy",))
    assert reason.text.endswith("can cross safely.")
    assert why(table, by(table, (-3, 0))).idea is not Idea.BAIT, "no gun sees that move"


@every_game_that_pauses_moves
def test_it_is_no_bait_if_no_dearer_friend_must_pass(game):
    table = street(game, runner_at=(45, 80))
    table.move("mule")
    reason = why(table, by(table, (3.5, 0)))
    assert reason.idea is not Idea.BAIT
    assert "Gun 1 may react, and take" in reason.text
    table = street(game)
    table.move("envoy")
    assert why(table, by(table, (4, 0))).idea is not Idea.BAIT


@every_game_that_pauses_moves
def test_bait_does_not_promise_safety_while_another_gun_watches(game):
    table = street(game, blue=("gun", "gun"))
    table.move("mule")
    moves = (by(table, (inches / 10, 0)) for inches in range(40))
    threats = (
        (move, table.game.ruleset.threats_to_move(table.state, table["mule"], move))
        for move in moves
    )
    one = next(move for move, found in threats if len(found) == 1)
    assert "need fear only" in why(table, one).text
    assert why(table, by(table, (4, 0))).text.endswith("can cross safely."), "it draws both"


@every_game_that_pauses_moves
def test_a_move_into_a_reaction_is_faulted_by_the_guns_name(game):
    table = street(game)
    table.move("envoy")
    reason = fault(table, by(table, (4, 0)), by(table, (-1, 0)))
    assert (reason.idea, reason.threats) == (Idea.EXPOSED, ("gun-1",))
    assert reason.text.startswith(
        f"Gun 1 could use {'Ambush' if game == 'antares' else 'Snapfire'}"
    )


def yard(game, watches=True):
    """A wall hides the ground south of it from a gun that sees the straight way east."""
    gun = unit("Gun", "gun", (22, 36), **on_watch(game) if watches else {})
    walls = [line("wall", (19, 30), (19, 49)), line("wall", (18.2, 51), (40, 51), name="the dyke")]
    goals = {"goals": [{"aim": "leave", "unit": "Ash", "edge": "east"}]}
    red, rules = [unit("Ash", "plain", (17, 50))], {"turns": 12}
    table = GroundTable(game, red, [gun], walls, watches, gunners(game), rules, red_side=goals)
    drawn(table).pick("run" if game == "antares" else "move", "ash")
    if isinstance(table.question, Window):
        table.decline()
    return table


@every_game_that_pauses_moves
def test_dead_ground_is_a_way_round_a_gun_that_could_react(game):
    table = yard(game)
    behind = by(table, (0, 2), (6, 2))
    reason = why(table, behind)
    assert (reason.idea, reason.threats) == (Idea.DEAD_GROUND, ("gun",))
    assert reason.text.endswith("behind the dyke.")
    assert why(table, by(table, (8, 0))).idea is Idea.EXIT
    assert why(table, by(table, (-6, 0))).idea is not Idea.DEAD_GROUND, "it runs away"
    assert why(yard(game, watches=False), behind).idea is not Idea.DEAD_GROUND


def crossing(game, second=None):
    """Red's gun watches as Blue's Mule comes out of a wood."""
    profiles = gunners(game, reach=30) | {"lord": profile(game, cost=200)}
    blue = [unit("Mule", "plain", (50, 30))] + [unit("Lord", "lord", second)] * bool(second)
    red = [unit("Gun", "gun", (46, 48), **on_watch(game))]
    rough, goals = box("rough", 49, 28, 53, 32), {"goals": [{"aim": "leave", "edge": "west"}]}
    keys = {"first": "blue", "blue_side": goals, "rules": {"turns": 12}}
    table = GroundTable(game, red, blue, [rough], True, profiles, **keys)
    table.move("mule")
    table.move_by((-2.4, 0))
    return table


@every_game_that_pauses_moves
def test_g11_holding_fire_is_named_only_if_the_later_point_is_better(game):
    table = crossing(game)
    early, late = table.reaction("gun", 0.05), table.reaction("gun", 1.0)
    assert why(table, late).idea is Idea.WAIT
    assert why(table, early).idea is not Idea.WAIT
    assert fault(table, early, late).idea is Idea.TOO_SOON
    assert fault(table, Pass(), late).idea is Idea.MISSED_CHANCE


@every_game_that_pauses_moves
def test_a_pass_names_a_better_target_only_if_one_will_come_by(game):
    table = crossing(game, second=(56, 34))
    assert why(table, Pass()).threats == ("lord",)
    assert "nothing for Lord" in fault(table, table.reaction("gun", 1.0), Pass()).text
    assert why(crossing(game, second=(95, 5)), Pass()).threats == ("mule",)


def woods(game, lair=(33, 50)):
    profiles = gunners(game, reach=4)
    red, blue = (
        [unit("Ash", "plain", (24, 50))],
        [unit("Oak", "gun", lair, hidden=True, **on_watch(game))],
    )
    copse = [box("woods", 32, 47, 38, 53, name="the copse"), box("woods", 70, 10, 76, 16)]
    rules = {"spotting_range": 6}
    table = GroundTable(game, red, blue, copse, True, profiles, rules)
    drawn(table).pick({"antares": "run", "code-zero": "move"}[game], "ash")
    if isinstance(table.question, Window):
        table.decline()
    return table


@every_game_that_pauses_moves
def test_f2_a_reason_is_the_same_wherever_an_unknown_enemy_is(game):
    near, far = (why(table, by(table, (6, 0))) for table in (woods(game), woods(game, (73, 13))))
    assert near == far
    assert "oak" not in near.threats


@every_game_that_pauses_moves
def test_f5_a_halt_is_for_the_fire_that_going_on_would_draw(game):
    table = woods(game)
    table.move_by((6, 0))
    reason = why(table, HALT)
    assert (reason.idea, reason.threats) == (Idea.HALT, ("oak",))
    assert reason.text.endswith("and here, nothing.")
    assert fault(table, GO_ON, HALT).threats == ("oak",)


@pytest.mark.parametrize("name", ["dark-street", "wadi-convoy", "last-bridge", "silent-running"])
def test_any_answer_can_be_explained_and_names_only_what_is_known(name):
    game, random = load_scenario(name).begin(seed=1), Random(1)
    for step in range(60):
        seen = game.observe(game.question.side)
        taken, other = (seen.question.any_answer(random) for _ in range(2))
        if step % 3 == 0:
            known = {each.id for each in seen.state.known_enemies(seen.side)}
            own = {each.id for each in seen.state.on_table(seen.side)}
            for reason in filter(None, (explain(seen, taken), find_fault(seen, taken, other))):
                assert {*reason.threats} <= known
                assert {*reason.friends} <= own
            assert describe_answer(seen.position, taken)
        game.answer(taken)
        if not game.question:
            break
