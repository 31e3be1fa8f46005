"""Answering a reaction window for a player who has said in advance what each unit is to do."""

from game.bots.candidate import Candidate
from game.engine.answers import Pass
from game.engine.position import Position
from game.engine.questions import Opening, Window
from game.match.seating import Seating, Standing
from game.rules.best_point import best_point, worth_of

LABELS = {
    Standing.ASK: "Ask me before reacting",
    Standing.BEST_POINT: "React at the best point",
    Standing.HOLD_FIRE: "Hold fire",
}


def wanted(window: Window, seating: Seating) -> list[Opening]:
    return [
        each for each in window.openings if seating.standing(each.unit) is not Standing.HOLD_FIRE
    ]


def standing_answer(view: Position, seating: Seating) -> Candidate | None:
    """None if the player must be asked: a unit is set to ask, or odds cannot settle it."""
    window = view.question
    if not isinstance(window, Window) or not window.openings:
        return None
    openings = wanted(window, seating)
    if not openings:
        return Candidate(Pass(), 0, "its standing order is to hold fire")
    if any(seating.standing(each.unit) is Standing.ASK for each in openings):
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
