"""Each of WarStrike's forecasts, against what the engine does with every roll of the dice."""

from random import Random

import pytest

from game.engine.answers import Move, Pass, Pick
from game.engine.questions import Roll, Window
from game.games.warstrike import RULESET
from game.games.warstrike.rules.actions import END_PHASE, HOLD_FIRE, ChooseTarget
from game.games.warstrike.rules.close_combat import Round
from game.games.warstrike.rules.state import Phase
from game.games.warstrike.rules.suppression import leadership_test
from game.geometry.movement.formations import Formation
from game.geometry.plane import shifted
from game.rules.display import display_of
from game.rules.threats import move_cost
from game.rules.wording import average, percent
from game.scenarios.loading import load_scenario
from tests.game_driver import box, line
from tests.games.enumeration import (
    assert_spreads,
    chance_that,
    endings,
    forecasting_frames,
    mean_loss,
)
from tests.games.warstrike.table import WarStrikeTable, squad

RULES = [
    {},
    {"sight": "centres"},
    {"hits_a_marker": 2},
    {"markers_to_rout": 4, "hits_a_marker": 1},
    {"hit": 3, "cover_bonus": 2, "snap_penalty": 2},
    {"first_round_bonus": 0, "attacks_lost_suppressed": 2, "close_kill": 2},
]
CASES = pytest.mark.parametrize("seed", range(2 * len(RULES)))
GROUND = [[], [box("rough", 9, 8, 15, 11)], [line("wall", (16, 11), (16, 14))]]


def field(seed, red, blue):
    """Each side has a unit far off as well, so that the game goes on."""
    red, blue = [*red, squad("Far", 2, 44, models=1)], [*blue, squad("Off", 46, 2, models=1)]
    return WarStrikeTable(red, blue, GROUND[seed % 3], rules=RULES[seed % len(RULES)])


def troops(random, name, x, y=10, models=2, **keys):
    profile = random.choice(["troops", "veterans", "conscripts", "marksmen"])
    stats = {"wounds": random.choice([1, 1, 2]), "attacks": random.randint(1, 2)}
    keys = {"nerve_markers": random.randint(0, 2), "stats": stats} | keys
    return squad(name, x, y, models, profile, **keys)


def is_settled(position):
    return not isinstance(position.question, Roll)


def assert_volley(forecast, state, ends):
    assert_spreads(forecast, state, ends)
    target = state.unit(forecast.spreads[0].unit)
    assert forecast.headline.startswith(average(mean_loss(target, ends)))
    if "suppress" in forecast.headline:
        hit = chance_that(ends, lambda there: there.unit(target.id) != target)
        assert f"{percent(hit)} to suppress" in forecast.headline

    def has_routed(there):
        return there.unit(target.id).nerve_markers >= state.rules.markers_to_rout

    routs = chance_that(ends, has_routed)
    assert (f"{percent(routs)} to rout" in forecast.headline) == bool(routs)


def test_every_frame_that_forecasts_is_tried_here():
    ours = forecasting_frames("warstrike") - {
        "moving"
    }  # Its odds are of reactions, and it has none.
    assert ours == {"choose_action", "choose_target", "choose_move", "defensive_fire", "split_fire"}


@CASES
@pytest.mark.parametrize("action", ["open_fire", "fire_and_advance"])
def test_a_volley_counts_those_who_rout(seed, action):
    random = Random(seed)
    hit_die = RULES[seed % len(RULES)].get("hits_a_marker", 6) - 1
    shaken = {"suppressed": True, "hit_die": hit_die} if seed % 2 else {"action": "get_down"}
    target = troops(random, "X", 12, models=3, **shaken)
    table = field(seed, [troops(random, "A", random.uniform(20, 30), 7, models=3)], [target])
    offered = table.game.position.forecast(Pick(action, "a"))
    table.pick(action, "a")
    position = table.game.position
    shots = {each: position.forecast(each) for each in table.question.legal() if each.target}
    assert offered == max(shots.values(), key=lambda each: each.worth)
    for pick, forecast in shots.items():
        assert_volley(forecast, table.state, endings(position.after(pick), is_settled))


@CASES
def test_defensive_fire_whole_and_split(seed):
    random = Random(seed)
    red = [troops(random, "A", 10), troops(random, "B", 14, 4)]
    table = field(seed, red, [troops(random, "X", 14, 9.5), troops(random, "Y", 19, 7)])
    table.stand("a", "b", "far")

    def has_fired(position):
        return position.state.phase is not Phase.REACTION or is_settled(position)

    position = table.game.position
    for answer in (each.at() for each in table.question.openings if each.target):
        ends = endings(position.after(answer), has_fired)
        assert_volley(position.forecast(answer), table.state, ends)
    table.react("defensive_fire", "x")
    table.pick("aim", target="a")
    position = table.game.position
    for pick in table.question.legal():
        ends = endings(position.after(pick), has_fired)
        assert_volley(position.forecast(pick), table.state, ends)


def closing_in(seed):
    random = Random(seed)
    mover = troops(random, "A", 6, models=2 + seed % 2)
    blue = [
        troops(random, "X", 17, 8, suppressed=seed % 4 > 0),
        troops(random, "Y", 15, 4, models=1, suppressed=seed % 3 == 0),
        troops(random, "Z", 21, 7, models=1, suppressed=seed % 2 == 0),
        squad("Chief", 24, 10, 1, "officer", suppressed=True, nerve_markers=seed % 2),
    ]
    table = field(seed, [mover], blue)
    table.pick("at_the_double", "a")
    return table, Move(tuple((m.at, shifted(m.at, (6.5, 0))) for m in table["a"].models))


def all_fire_at(mover, order):
    def decide(position):
        if isinstance(position.question, Window):
            shots = {each.unit: each for each in position.question.openings if each.target == mover}
            return next((shots[each].at() for each in order if each in shots), Pass())
        return HOLD_FIRE if isinstance(position.state.stack[0], ChooseTarget) else END_PHASE

    return decide


def has_reacted(position):
    state = position.state
    return state.phase is Phase.CLOSE_COMBAT or state.current is not state.first


def assert_cost(position, move):
    mover = position.state.unit(position.question.unit)
    cost = move_cost(mover, RULESET.threats(position.state, mover, move.paths))
    order = [each.threat.unit for each in sorted(cost.costs, key=lambda each: each.at)]
    moved = position.after(move)
    ends = endings(moved, has_reacted, all_fire_at(mover.id, order))
    assert cost.wounds == pytest.approx(mean_loss(mover, ends), abs=1e-5)
    worst = cost.costs[0]
    alone = endings(moved, has_reacted, all_fire_at(mover.id, [worst.threat.unit]))
    assert worst.wounds == pytest.approx(mean_loss(mover, alone))
    return cost


@CASES
def test_the_cost_of_a_move_is_what_all_who_can_fire_would_take(seed):
    table, move = closing_in(seed)
    assert len(assert_cost(table.game.position, move).costs) > 1


def test_pin_them_first_weighs_each_threat_by_its_test():
    drill = load_scenario("pin-them-first")
    game = drill.begin(1)
    for unit, target in (("guns", "garrison"), ("rifles", "nest")):
        game.answer(Pick("open_fire", unit))
        game.answer(Pick("fire", target=target))
    game.answer(Pick("advance", "stormers"))
    stormers, move = game.state.unit("stormers"), game.question.propose((24, 15), Formation.KEEP)
    cost = move_cost(stormers, RULESET.threats(game.state, stormers, move.paths))
    assert ["17%" in each.threat.label for each in cost.costs] == [True, True]
    assert cost.wounds == pytest.approx(0.697, abs=0.001)
    assert all(each.wounds < len(stormers.models) / 6 for each in cost.costs)


@CASES
def test_the_first_round_of_the_combat_that_a_move_joins(seed):
    random = Random(seed)

    def few(name, x, y, models, **keys):
        stats = {"wounds": random.choice([1, 1, 2]), "attacks": 2 if keys else 1}
        return squad(name, x, y, models, stats=stats, **keys)

    blue = [few("X", 17, 9, 2 - seed % 2, suppressed=True), few("Y", 15, 5, 1)]
    table = field(
        seed, [few("A", 6, 10, 1 + seed % 2), *[few("B", 13, 2, 1)] * (seed % 4 == 0)], blue
    )
    table.stand(*["b"] * (seed % 4 == 0))
    table.pick("at_the_double", "a")
    move = Move(tuple((m.at, shifted(m.at, (6.5, 0))) for m in table["a"].models))
    forecast = table.game.position.forecast(move)

    def has_fought(position):
        top = position.state.stack[0]
        is_first = isinstance(top, Round) and top.combat.number == 1
        return has_reacted(position) and not is_first

    ends = endings(table.game.position.after(move), has_fought, all_fire_at("a", []))
    assert_spreads(forecast, table.state, ends)
    lost = sum(mean_loss(each, ends) for each in table.state.on_table(table["a"].side))
    assert forecast.headline.endswith(f"lose {average(lost)}")


@pytest.mark.parametrize("markers", [0, 1, 2])
@pytest.mark.parametrize("own", [0, 1])
def test_the_chance_of_a_test_on_the_card_and_from_the_odds_command(markers, own):
    stats = {"leadership": 4}
    chief = squad(
        "Chief", 33, 10, 1, "officer", suppressed=True, nerve_markers=markers, stats=stats
    )
    table = WarStrikeTable(
        [squad("A", 2)], [chief, squad("X", 30, suppressed=True, nerve_markers=own)]
    )
    ends = endings(table.game.position.after(END_PHASE), has_reacted)
    passes = chance_that(ends, lambda state: not state.unit("x").suppressed)
    assert passes == pytest.approx(leadership_test(table.state, table["x"]).chance)
    assert f"test: {percent(passes)}" in display_of(RULESET).card(table.state, table["x"]).lines[0]
    given = {"leadership": [4 - markers], "nerve": [2], "markers": [own]}
    assert RULESET.odds["leadership"].work_out(None, given)["pass"] == pytest.approx(passes)
