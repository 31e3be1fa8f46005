"""Pitfall 13: a preview is what the dice really give."""

from collections import Counter
from fractions import Fraction

import pytest

from game.engine.answers import Pass, Pick, React
from game.engine.events import Casualties
from game.engine.odds import outcomes
from game.engine.questions import Roll
from tests.rules.antares.skirmish import facing
from tests.table import box

ROUGH = [box("rough", 12, 15, 40, 30)]


def joint_losses(table, answer):
    """The chance of each pair of Ash's and Birch's losses, before any break test."""

    def losses(position):
        asked = position.question
        if isinstance(asked, Roll) and asked.rule in ("AN7", "AN23", "AN24"):
            return None
        events = (event for event, _ in position.happenings if isinstance(event, Casualties))
        lost = {event.unit: event.wounds for event in events if event.rule == "G14"}
        return lost.get("ash", 0), lost.get("birch", 0)

    return outcomes(table.game.position.after(answer), losses)


def assert_previewed(table, answer, units):
    before = table.game.cup, table.state
    spreads, joint = table.game.position.forecast(answer).spreads, joint_losses(table, answer)
    assert (table.game.cup, table.state) == before
    assert sum(joint.values()) == 1
    assert {spread.unit for spread in spreads} == units
    for spread in spreads:
        real = Counter()
        for (ash, birch), chance in joint.items():
            real[ash if spread.unit == "ash" else birch] += chance
        assert spread.chances == pytest.approx([real[lost] for lost in range(len(real))])


@pytest.mark.parametrize("order", ["run", "down"])
@pytest.mark.parametrize("profile", ["troopers", "gun_team"])
def test_pitfall_13_a_volley(order, profile):
    red = {"profile": profile, "models": 2}
    table = facing(25, red=red, blue={"order": order}, terrain=ROUGH)
    table.order("ash", "fire")
    assert_previewed(table, Pick("shoot", target="birch"), {"birch"})


@pytest.mark.parametrize("answer", [Pass(), React("go_down", "birch")])
def test_pitfall_13_taking_a_shot_standing_or_down(answer):
    table = facing(10)
    table.aim("ash", "birch")
    assert_previewed(table, answer, {"birch"})


@pytest.mark.parametrize("blue", [{}, {"pins": 2}, {"order": "ambush", "pins": 1}])
def test_pitfall_13_a_firefight_with_its_test_and_the_pin_that_a_1_sheds(blue):
    table = facing(10, blue=blue, terrain=ROUGH)
    table.aim("ash", "birch")
    assert_previewed(table, React("firefight", "birch"), {"ash", "birch"})


def test_pitfall_13_both_sides_of_a_duel_can_die():
    table = facing(10, red={"models": 1}, blue={"models": 1})
    table.aim("ash", "birch")
    kill = Fraction(6, 10) * Fraction(5, 10)
    assert joint_losses(table, React("firefight", "birch"))[1, 1] == kill * Fraction(7, 10) * kill


@pytest.mark.parametrize("at", [0.1, 0.9])
def test_pitfall_13_an_ambush_at_each_point(at):
    table = facing(25, blue={"order": "ambush"})
    table.run("ash", (10, 0))
    assert_previewed(table, React("ambush", "birch", at), {"ash"})


def test_pitfall_13_an_assault():
    table = facing(5, blue={"order": "run", "profile": "champion", "models": 1})
    table.order("ash", "assault")
    assert_previewed(table, Pick("assault", target="birch"), {"ash", "birch"})


def test_the_preview_warns_when_failing_would_destroy_the_unit():
    table = facing(10, blue={"pins": 6})
    table.aim("ash", "birch")
    lines = table.game.position.forecast(React("firefight", "birch")).lines
    assert "10% that the pins for failing destroy it" in lines
