"""Defensive fire, support fire and split fire."""

import pytest

from game.engine.answers import React
from game.engine.errors import IllegalAnswerError
from game.engine.events import Fired, Reacted
from game.engine.questions import Roll, Window
from game.engine.sides import BySide, Side
from game.games.warstrike.rules.state import Phase
from game.match import saves
from game.match.match import Match
from tests.game_driver import line, unit
from tests.games.enumeration import outcomes
from tests.games.warstrike.table import WarStrikeTable, squad

DEFENSIVE, SUPPORT = "defensive_fire", "support_fire"


def attacked(*blue, red=None, terrain=(), **keys):
    """Red, at x = 10, has acted."""
    table = WarStrikeTable(red or [squad("A", 10)], list(blue), terrain, **keys)
    table.stand(*(each.id for each in table.state.on_table(Side.RED)))
    return table


def two_attackers(*others, **keys):
    red = [squad("A", 10), squad("B", 20)]
    return attacked(squad("X", 15, models=3), *others, red=red, **keys)


def test_ws7_ws8_all_tests_come_first_and_a_unit_that_passes_may_fire():
    table = attacked(
        squad("X", 15), squad("Y", 15, 5, suppressed=True), squad("Z", 15, 14, suppressed=True)
    )
    table.roll(1, 6)
    table.roll(6, 6)
    assert table.shots == {(DEFENSIVE, "x", "a"), (DEFENSIVE, "y", "a")}


def test_ws5_a_suppressed_unit_has_no_defensive_fire():
    table = attacked(squad("X", 15, suppressed=True), squad("Y", 15, 14))
    table.roll(6, 6)
    with pytest.raises(IllegalAnswerError, match=r"suppressed \(WS5\)"):
        table.react(DEFENSIVE, "x", target="a")


@pytest.mark.parametrize(("apart", "shots"), [(6, {(DEFENSIVE, "x", "a")}), (6.01, set())])
def test_ws10_enemies_within_6_inches_are_targets(apart, shots):
    assert attacked(squad("X", 11 + apart)).shots == shots


def test_ws10_no_window_opens_without_a_shot_and_the_log_says_why():
    table = attacked(squad("X", 15), terrain=[line("wall", (12, 0), (12, 48))])
    assert table.state.current is Side.BLUE
    assert "Blue had nothing to fire at" in table.log


def test_ws10_the_current_player_never_reacts():
    table = attacked(squad("X", 15))
    table.decline()
    assert (table.state.phase, table.events(Reacted)) == (Phase.CLOSE_COMBAT, [])


@pytest.mark.parametrize(
    ("apart", "markers", "fires"),
    [(12, 0, True), (12.01, 0, False), (10, 2, True), (10.01, 2, False)],
)
def test_ws11_support_fire_reaches_as_far_as_current_awareness(apart, markers, fires):
    table = attacked(squad("X", 15), squad("Y", 11 + apart, nerve_markers=markers))
    assert ((SUPPORT, "y", "a") in table.shots) is fires


@pytest.mark.parametrize(("places", "fires"), [((23, 25), True), ((25, 23), False)])
def test_ws11_awareness_is_measured_from_the_leader(places, fires):
    table = attacked(squad("X", 15), unit("Y", "troops", *((x, 10) for x in places)))
    assert ((SUPPORT, "y", "a") in table.shots) is fires


def test_ws11_only_a_unit_in_close_combat_is_an_attacker():
    red = [squad("A", 10), squad("Bystander", 22, 20)]
    table = attacked(squad("X", 15), squad("Y", 22), red=red)
    assert table.shots == {(DEFENSIVE, "x", "a"), (SUPPORT, "y", "a")}


def test_ws11_a_unit_in_close_combat_gives_no_support_fire():
    table = attacked(squad("X", 15), squad("Y", 21), red=[squad("A", 10), squad("B", 26)])
    assert table.shots == {(DEFENSIVE, "x", "a"), (DEFENSIVE, "y", "b")}


def test_ws12_at_the_double_bars_both_kinds_of_fire_but_not_the_test():
    keys = {"action": "at_the_double"}
    table = attacked(
        squad("X", 15, suppressed=True, **keys), squad("Y", 22, **keys), squad("Z", 15, 14)
    )
    table.roll(1, 1)
    assert not table["x"].suppressed
    assert {unit: rule for unit, (rule, _) in table.barred.items()} == {"x": "WS12", "y": "WS12"}


def test_ws12_the_bar_lasts_only_until_the_units_next_action():
    table = WarStrikeTable([squad("A", 10)], [squad("X", 30)], first="blue")
    table.pick("at_the_double", "x")
    table.move_by((-8, 0))
    table.end_phase()
    table.stand("x")
    table.pick("advance", "a")
    table.move_by((6, 0))
    table.pick("hold_fire")
    assert table.shots == {(DEFENSIVE, "x", "a")}


def test_ws13_every_unit_is_listed_with_its_targets_or_a_reason():
    table = attacked(
        squad("X", 15),
        squad("Far", 40),
        squad("Hidden", 10, 20),
        squad("Short", 20, 4, stats={"weapon": {"reach": 5}}),
        terrain=[line("wall", (0, 18), (20, 18))],
    )
    assert table.offered == {(DEFENSIVE, "x")}
    assert table.barred == {
        "far": ("WS11", 'no attacker within 12" of the leader'),
        "hidden": ("WS13", "no shot: there is no sight of A"),
        "short": ("WS13", "no shot: the range to A is too long"),
    }


def test_ws13_it_is_snap_fire_once_each_in_the_reacting_players_order():
    table = attacked(squad("X", 15), squad("Y", 22, models=3))
    table.react(SUPPORT, "y", target="a")
    assert table.needs == (3, 4)
    table.attack()
    assert table.barred == {"y": ("WS13", "already fired in this phase")}
    table.react(DEFENSIVE, "x", target="a")
    assert table.needs == (2, 4)
    table.attack()
    assert table.state.phase is Phase.CLOSE_COMBAT
    fired = [(each.unit, each.reaction) for each in table.events(Reacted)]
    assert fired == [("y", SUPPORT), ("x", DEFENSIVE)]


def test_ws13_passing_is_asked_once():
    table = attacked(squad("X", 15), squad("Y", 22))
    table.decline()
    assert table.state.phase is Phase.CLOSE_COMBAT


def test_ws13_targets_stay_fixed_when_casualties_open_the_range():
    red = [unit("A", "troops", (8, 10), (10, 10))]
    table = attacked(squad("X", 17), squad("Y", 22), red=red)
    table.react(DEFENSIVE, "x", target="a")
    table.attack(1, 1)
    assert table.shots == {(SUPPORT, "y", "a")}
    table.decline()
    assert table.state.current is Side.BLUE, "the survivor is too far off for a close combat"


def test_ws13_a_destroyed_target_is_offered_to_nobody_else():
    red = [squad("A", 10, models=1), squad("B", 10, 40)]
    table = attacked(squad("X", 15), squad("Y", 22), squad("Z", 15, 40), red=red)
    table.react(DEFENSIVE, "x", target="a")
    table.attack(1, 1)
    assert table.shots == {(DEFENSIVE, "z", "b")}
    assert table.barred["y"][0] == "G13"


def test_ws13_unsplit_fire_takes_one_answer():
    table = two_attackers()
    table.react(DEFENSIVE, "x", target="b")
    assert table.needs == (3, 4)


def test_ws13_a_split_is_all_declared_before_a_die_is_rolled():
    table = two_attackers()
    table.react(DEFENSIVE, "x")
    for target in "aba":
        assert not isinstance(table.question, Roll)
        table.pick("aim", target=target)
    assert table.needs == (2, 4)
    table.attack(1)
    assert table.needs == (1, 4)
    table.attack(1)
    firers = [start for each in table.events(Fired) for start, _ in each.lines]
    assert sorted(firers) == table.places("x"), "no model fires twice"
    assert table["a"].suppressed
    assert table["b"].suppressed


def test_ws13_the_rest_of_a_split_can_follow_the_last_model():
    table = attacked(squad("X", 15, models=5), red=[squad("A", 10), squad("B", 20)])
    table.react(DEFENSIVE, "x")
    table.pick("aim", target="a")
    table.pick("aim", target="b")
    table.pick("the_rest")
    assert table.needs == (1, 4)
    table.attack()
    assert table.needs == (4, 4)


def test_ws13_a_model_that_sees_one_target_is_not_asked():
    wall = [line("wall", (15, 0), (15, 48))]
    blue = unit("X", "troops", (14, 10), (16, 10))
    table = attacked(blue, red=[squad("A", 10), squad("B", 20)], terrain=wall)
    table.react(DEFENSIVE, "x")
    table.attack(1)
    table.attack()
    assert (table["a"].suppressed, table["b"].suppressed) == (True, False)


def test_ws13_a_lone_model_cannot_split():
    table = attacked(squad("X", 15, models=1), red=[squad("A", 10), squad("B", 20)])
    assert table.shots == {(DEFENSIVE, "x", "a"), (DEFENSIVE, "x", "b")}


def test_ws14_attackers_that_are_hit_take_no_test_and_fight_suppressed():
    table = attacked(squad("X", 15))
    table.react(DEFENSIVE, "x", target="a")
    table.attack(1)
    assert table["a"].suppressed
    assert (table.state.phase, table.needs) == (Phase.CLOSE_COMBAT, (2, 3))


@pytest.mark.parametrize(("barred", "fires"), [("blue", False), ("both", False), ("red", True)])
def test_g17_no_reactions_forbids_the_fire_but_not_the_test(barred, fires):
    table = attacked(squad("X", 15, suppressed=True), rules={"no_reactions": barred})
    table.roll(1, 1)
    assert isinstance(table.question, Window) is fires


def test_the_preview_of_defensive_fire_is_its_real_odds():
    position = attacked(squad("X", 15, models=3)).game.position
    react = React(DEFENSIVE, "x", target="a")

    def result(at):
        if at.state.phase is Phase.REACTION and at.question:
            return None
        return 2 - at.state.unit("a").wounds, at.state.unit("a").suppressed

    forecast, played = position.forecast(react), outcomes(position.after(react), result)
    lost = [sum(chance for (n, _), chance in played.items() if n == dead) for dead in range(3)]
    assert forecast.spreads[0].chances == pytest.approx(list(map(float, lost)))
    assert f"{float(1 - played[0, False]):.0%} to suppress" in forecast.headline


def test_a_save_anywhere_in_defensive_fire_plays_on_alike():
    steps = [
        lambda table: table.roll(1, 6),
        lambda table: table.react(DEFENSIVE, "x"),
        *(lambda table, at=at: table.pick("aim", target=at) for at in "abb"),
        *(lambda table, face=face: table.roll_all(face) for face in (6, 1, 6, 1)),
        lambda table: table.react(SUPPORT, "y", target="b"),
        lambda table: table.roll_all(1),
    ]
    straight, saved = (two_attackers(squad("Y", 30, suppressed=True)) for _ in range(2))
    for step in steps:
        match = Match(saved.game, BySide("human", "human"))
        saved.game = saves.loads(saves.dumps(match)).game
        saved.game.rolls_dice = False
        step(saved)
        step(straight)
        assert (saved.state, saved.log) == (straight.state, straight.log)
    assert saved.state.phase is Phase.CLOSE_COMBAT


def test_undo_takes_back_a_split_but_not_a_roll():
    table = two_attackers(squad("Y", 30))
    before = table.state
    table.react(DEFENSIVE, "x")
    table.game.undo(Side.BLUE)
    assert table.state == before
    table.react(DEFENSIVE, "x", target="a")
    table.attack()
    assert "dice" in table.game.undo_refusal(Side.BLUE)
