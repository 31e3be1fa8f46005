"""On a table whose routes are slow, the window does not wait for them."""

from threading import Event

import shapely

from game.ui.battle.tools import background_planning
from game.ui.battle.tools.background_planning import BackgroundPlanner


def test_a_quick_plan_is_shown_at_once():
    survey = BackgroundPlanner(shapely.Point, str.upper)
    survey.finish()
    assert [survey.plan(each) for each in "ab"] == ["A", "B"]


def test_slow_plans_trail_the_pointer_and_catch_up_with_it(monkeypatch):
    monkeypatch.setattr(background_planning, "_SLOW_REACH", -1)
    go, planned = Event(), []
    survey = BackgroundPlanner(
        shapely.Point, lambda goal: go.wait(10) and (planned.append(goal) or goal)
    )
    survey.finish()
    assert [survey.plan(each) for each in "abc"] == [None] * 3
    go.set()
    for _ in range(2):
        survey.finish()
        shown = survey.plan("c")
    assert (shown, planned) == ("c", ["a", "c"])
