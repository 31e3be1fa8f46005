"""The route of a unit on an assignment, when the enemy overlooks it (M7)."""

from game.bots.heuristics.destinations import assign_destinations
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.positioning import PlaceRater
from game.bots.missions.duties import duties
from game.bots.missions.duty import Role
from game.bots.strategy import strategy_of
from game.engine.sides import Side
from tests.benchmarks.mission_tables import squad, task
from tests.bots.missions.play import EAST, RIVER, mission
from tests.game_driver import box, line
from tests.games.ground import every_game

NEAR, FAR = box("bridge", 19.5, 6, 23.5, 11), box("bridge", 19.5, 18, 23.5, 23)
SCREEN = line("wall", (23.5, 15), (44, 15))
GUARDS = [squad("Post", 30, 5), squad("Picket", 30, 12), squad("Patrol", 36, 8)]
TRUCK = squad("Truck", 4, 9, profile="truck")
RAID = {"tasks": [task("Raid", (26, 9), "score 5 for red", units="red")]}
SIGNAL = {"events": [{"name": "Signal", "when": "after red reaches 40,9", "do": "score 5 for red"}]}


def first_rater(set_up):
    game = set_up.begin(1)
    state, unit = game.state, game.state.on_table(Side.RED)[0]
    firepower = Firepower(strategy_of(game.ruleset).gunnery(state, Side.RED))
    return PlaceRater(firepower, unit, assign_destinations(state, Side.RED)[unit.id])


def takes_the_far_bridge(game, blue, turns):
    terrain = [RIVER, NEAR, FAR, SCREEN]
    route = first_rater(mission(game, [TRUCK], [EAST], terrain, blue, rules={"turns": turns})).route
    return route[-1][1] > 15


@every_game
def test_m7_a_runner_goes_round_by_the_bridge_that_is_not_guarded(game):
    assert takes_the_far_bridge(game, GUARDS, 12)
    assert not takes_the_far_bridge(game, [], 12)


def test_m7_with_no_time_for_a_detour_it_takes_the_guarded_bridge():
    assert not takes_the_far_bridge("antares", GUARDS, 4)


@every_game
def test_m7_a_unit_that_would_not_come_through_fights_first(game):
    def urgency(blue):
        set_up = mission(game, [squad("Ash", 4, 9)], blue=blue, rules={"turns": 9}, **SIGNAL)
        return first_rater(set_up).assignment.urgency

    assert (urgency(GUARDS), urgency([])) == (0, 1)


def test_m7_with_no_time_to_fight_it_goes_through_the_fire():
    set_up = mission("antares", [squad("Ash", 4, 9)], blue=GUARDS, rules={"turns": 4}, **SIGNAL)
    assert first_rater(set_up).assignment.urgency == 1


@every_game
def test_m7_a_spare_unit_is_sent_to_a_task_that_the_enemy_may_contest(game):
    red = [squad("Ash", 4, 9), squad("Birch", 4, 15), squad("Cedar", 4, 21)]
    state = mission(game, red, blue=GUARDS, **RAID).begin(1).state
    assert [each.role for each in duties(state, Side.RED).values()].count(Role.WORK) == 2
