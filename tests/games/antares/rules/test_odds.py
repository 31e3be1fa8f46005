"""Every figure that is shown is what the dice really give, break tests and all."""

from fractions import Fraction
from random import Random

import pytest

from game.bots.strategy import strategy_of
from game.engine.answers import Move, Pass, Pick, React
from game.engine.questions import Roll, Window
from game.games.antares.rules.assaults import Fight
from game.games.antares.rules.state import Order
from game.geometry.plane import shifted
from game.rules.wording import average, percent
from tests.games.antares.table import AntaresTable, facing, squad
from tests.games.enumeration import (
    TERRAIN,
    assert_threats_are_true,
    assert_true,
    ends,
    forces,
    forecasting_frames,
    mean_loss,
    passing,
)

SEEDS = range(12)
PROFILES = [("troopers", 3), ("scouts", 3), ("gun_team", 1), ("captain", 2), ("champion", 1)]
OWN_REACTIONS = [
    {"name": "snap", "label": "Snap", "trigger": "move", "effect": "shoot", "order": "fire"},
    {"name": "duck", "label": "Duck", "trigger": "shot", "effect": "none", "order": "down"},
    {"name": "draw", "label": "Draw", "trigger": "shot", "effect": "shoot", "order": "advance"}
    | {"who": "any", "test": "command"},
]


def varied(seed, **rules):
    """Ash has been given no order yet, and Red's die has been drawn."""
    random = Random(seed)

    def tokens(name):
        order = random.choice([None, None, "ambush", "ambush", "down"])
        keys = {"pins": random.choice([0, 0, 1, 2, 5])}
        return keys | ({"order": order} if order and name in ("Birch", "Fir") else {})

    rules = {"reactions": OWN_REACTIONS if seed % 2 else OWN_REACTIONS[1:2], **rules}
    table = AntaresTable(*forces(random, PROFILES, tokens), terrain=TERRAIN, rules=rules)
    if isinstance(table.question, Roll):
        table.roll(1)
    return table


def obeying(table, action):
    """Whether Ash could be given the order."""
    if table.question.refusal(Pick(action, "ash")):
        return False
    table.pick(action, "ash")
    if isinstance(table.question, Roll):
        table.roll(1)
    return True


def targets(table):
    return [pick for pick in table.question.legal() if pick.target]


def is_drawing(position):
    return isinstance(position.question, Roll) and position.question.rule == "AN1"


def is_fighting(position):
    return is_drawing(position) or any(isinstance(each, Fight) for each in position.state.stack)


def assert_previewed(position, answer, is_over=is_drawing):
    forecast, found = position.forecast(answer), ends(position.after(answer), passing, is_over)
    assert_true(forecast, position.state, found)
    for spread in forecast.spreads:
        unit = position.state.unit(spread.unit)
        gone = sum(chance for state, chance in found.items() if not state.unit(unit.id).on_table)
        line = f"that {unit.name} falls or flees to the last model"
        shown = [each.split()[0] for each in forecast.lines if each.endswith(line)]
        assert shown in [[percent(gone * each)] * bool(gone) for each in (1, 1 - 1e-9, 1 + 1e-9)]
    return forecast


def assert_reaction_previewed(position, opening, at=None, is_over=is_drawing):
    answer = opening.at(at)
    forecast, reaction = position.forecast(answer), position.state.rules.reaction(opening.reaction)
    if forecast.spreads:
        assert_previewed(position, answer, is_over)
    elif forecast.headline != "no test":
        tested = position.after(answer)
        found = ends(tested, is_over=lambda here: here is not tested)
        orders = {state: state.unit(opening.unit).order for state in found}
        passes = sum(found[state] for state in found if orders[state] is reaction.order)
        assert forecast.headline == f"{percent(passes)} to pass"


def test_every_frame_that_forecasts_is_compared_here():
    compared = "give_order choose_target take_aim choose_move moving choose_assault charging"
    assert forecasting_frames("antares") == {*compared.split(), "may_recover"}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_volley_and_every_answer_to_it(seed):
    table = varied(seed)
    assert obeying(table, "fire")
    choosing = table.game.position
    for pick in targets(table):
        forecast, aiming = assert_previewed(choosing, pick), choosing.after(pick)
        assert ("if no reaction" in forecast.headline) == isinstance(aiming.question, Window)
        if isinstance(aiming.question, Window):
            assert_previewed(aiming, Pass())
            for opening in aiming.question.openings:
                assert_reaction_previewed(aiming, opening)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_order_is_obeyed_as_often_as_it_says_and_fire_shows_its_best_target(seed):
    position = varied(seed).game.position
    for pick in position.question.legal():
        forecast, given = position.forecast(pick), position.after(pick)
        if position.state.unit(pick.unit).pins and pick.action != Order.DOWN:
            found = ends(given, is_over=lambda here, given=given: here is not given)
            obeys = sum(c for each, c in found.items() if each.unit(pick.unit).order != Order.DOWN)
            assert forecast.headline == f"{percent(obeys)} obeys"
        elif pick.action == Order.FIRE:
            shots = filter(None, map(given.forecast, given.question.legal()))
            assert forecast == max(shots, key=lambda shot: shot.worth)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_threats_to_a_run_and_each_reaction_along_it(seed):
    table = varied(seed, one_ambush_per_move=False)
    assert obeying(table, "run")
    move = table.question.propose((24, 13))
    assert_threats_are_true(table.game.ruleset, table.game.position, move, is_drawing)
    table.game.answer(move)
    for opening in table.question.openings if isinstance(table.question, Window) else ():
        for at in opening.stretches[0][0], opening.stretches[-1][1]:
            assert_reaction_previewed(table.game.position, opening, at)


@pytest.mark.parametrize(("one_only", "pins"), [(False, 0), (False, 7), (True, 0)])
def test_several_ambushes_allow_for_the_pins_and_the_losses_of_those_before(one_only, pins):
    blue = [squad(name, 25, y, 2, order="ambush") for name, y in (("Birch", 20), ("Fir", 30))]
    red = [squad("Ash", 5, 20, pins=pins), squad("Elm", 1, 1, 1)]
    table = AntaresTable(red, blue, rules={"one_ambush_per_move": one_only})
    table.order("ash", "run")
    if pins:
        table.roll(1)
    move = Move(tuple((at, shifted(at, (10, 0))) for at, _ in table["ash"].bases))
    assert assert_threats_are_true(table.game.ruleset, table.game.position, move, is_drawing) == 2


@pytest.mark.parametrize(
    "seed", [each for each in range(24) if varied(each)["birch"].centre[0] < 23]
)
def test_an_assault_and_every_answer_to_it(seed):
    table = varied(seed)
    assert obeying(table, "assault")
    choosing, pick = table.game.position, targets(table)[0]
    forecast, charging = assert_previewed(choosing, pick), choosing.after(pick)
    assert ("if no reaction" in forecast.headline) == isinstance(charging.question, Window)
    for opening in charging.question.openings if isinstance(charging.question, Window) else ():
        assert_reaction_previewed(charging, opening, opening.stretches[-1][1], is_fighting)


@pytest.mark.parametrize("pins", [0, 3, 7])
def test_a_recover_test(pins):
    table = AntaresTable([squad("Ash", 5, 5, pins=pins, order="down")], [squad("Birch", 40, 5)])
    table.idle("birch")
    testing = table.game.position.after(Pick("recover"))
    found = ends(testing, is_over=lambda here: here is not testing)
    passes = sum(chance for state, chance in found.items() if state.unit("ash").order is None)
    assert table.game.position.forecast(Pick("recover")).headline == f"{percent(passes)} to pass"


def test_the_shooter_is_told_what_each_reaction_would_make_of_the_shot():
    table = facing(10, blue={"pins": 1})
    table.order("ash", "fire")
    position, shoot = table.game.position, Pick("shoot", target="birch")

    def real(reaction, unit):
        found = ends(position.after(shoot).after(React(reaction, "birch")), is_over=is_drawing)
        return average(mean_loss(position.state.unit(unit), found))

    assert position.forecast(shoot).lines[-2:] == (
        f"If Birch tries Firefight: {real('firefight', 'birch')} kills, "
        f"lose {real('firefight', 'ash')}",
        f"If Birch tries Go Down!: {real('go_down', 'birch')} kills",
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_veteran_gives_the_figure_that_the_player_would_see(seed):
    table = varied(seed)
    assert obeying(table, "fire")
    choosing = table.game.position
    for position in choosing, choosing.after(targets(table)[0]):
        if isinstance(position.question, Roll):
            continue
        for answer, _, reason, _ in strategy_of(table.game.ruleset).candidates(position, Random(0)):
            if "expect" in reason:
                kills = " ".join(position.forecast(answer).headline.split()[:2]).rstrip(",")
                assert f" {kills} on " in reason


def test_an_assault_on_a_hero_counts_wounds():
    table = facing(5, blue={"order": "run", "profile": "champion", "models": 1})
    table.order("ash", "assault")
    forecast = assert_previewed(table.game.position, Pick("assault", target="birch"))
    assert "wounds, lose" in forecast.headline


def test_both_sides_of_a_duel_can_die():
    table = facing(10, red={"models": 1}, blue={"models": 1})
    table.aim("ash", "birch")
    found = ends(table.game.position.after(React("firefight", "birch")), is_over=is_drawing)
    both = sum(c for s, c in found.items() if s.unit("ash").wounds == s.unit("birch").wounds == 0)
    kill = Fraction(6, 10) * Fraction(5, 10)
    assert both == kill * Fraction(7, 10) * kill


def test_the_preview_warns_when_failing_would_destroy_the_unit():
    table = facing(10, blue={"pins": 6})
    table.aim("ash", "birch")
    lines = assert_previewed(table.game.position, React("firefight", "birch")).lines
    assert "10% that the pins for failing destroy it" in lines


@pytest.mark.parametrize("pins", [1, 4, 7])
def test_the_odds_command_agrees_with_the_tests_that_are_really_taken(pins):
    table = facing(25, red={"pins": pins}, blue={"pins": pins})

    def chance(roll, stat):
        odds = table.game.ruleset.odds[roll]
        return percent(odds.work_out(table.state.rules, {"stat": [stat], "pins": [pins]})["pass"])

    table.roll(1)
    assert (
        table.game.position.forecast(Pick("fire", "ash")).headline == f"{chance('order', 8)} obeys"
    )
    assert obeying(table, "fire")
    table.pick("shoot", target="birch")
    running = table.opening("run_to_cover", "birch")
    assert_reaction_previewed(table.game.position, running)
    assert table.game.position.forecast(running.at()).headline == f"{chance('reaction', 7)} to pass"
