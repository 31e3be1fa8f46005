"""Answering a reaction window for a player who has said in advance what each unit is to do."""

from game.bots.candidate import Candidate
from game.engine.answers import Pass
from game.engine.position import Position
from game.engine.questions import Opening, Window
from game.match.seating import Seating, StandingOrder
from game.rules.reaction_points import best_point, worth_of


def not_holding_fire(window: Window, seating: Seating) -> list[Opening]:
    return [
        each
        for each in window.openings
        if seating.standing_order(each.unit) is not StandingOrder.HOLD_FIRE
    ]


def standing_answer(view: Position, seating: Seating) -> Candidate | None:
    """None if the player must be asked: a unit is set to ask, or odds cannot settle it."""
    window = view.question
    if not (isinstance(window, Window) and window.openings and seating.standing_orders):
        return None
    openings = not_holding_fire(window, seating)
    if not openings:
        return Candidate(Pass(), 0, "its standing order is to hold fire")
    if any(seating.standing_order(each.unit) is StandingOrder.ASK for each in openings):
        return None
    points = [best_point([each], view.forecast) for each in openings]
    worths = {each: worth_of(view.forecast(each)) for each in points}
    passing = worth_of(view.forecast(Pass()))
    best = {each.unit: each for each in sorted(points, key=worths.__getitem__)}.values()
    if not (gaining := [each for each in best if worths[each] > passing]):
        return None
    # Whoever wants the earliest point must go first, or its chance goes by (G11).
    first = min(gaining, key=lambda each: (each.at, -worths[each]))
    return Candidate(first, worths[first], "its standing order is to react at the best point")
