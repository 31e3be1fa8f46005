"""On a table whose routes are slow, the window does not wait for them."""

from threading import Event

import shapely

from game.ui.tools import surveying
from game.ui.tools.surveying import Survey


def test_a_quick_plan_is_shown_at_once():
    survey = Survey(shapely.Point, str.upper)
    survey.finish()
    assert [survey.plan(each) for each in "ab"] == ["A", "B"]


def test_slow_plans_trail_the_pointer_and_catch_up_with_it(monkeypatch):
    monkeypatch.setattr(surveying, "_SLOW_REACH", -1)
    go, planned = Event(), []
    survey = Survey(shapely.Point, lambda goal: go.wait(10) and (planned.append(goal) or goal))
    survey.finish()
    assert [survey.plan(each) for each in "abc"] == [None] * 3
    go.set()
    for _ in range(2):
        survey.finish()
        shown = survey.plan("c")
    assert (shown, planned) == ("c", ["a", "c"])
