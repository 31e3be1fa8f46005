"""Questions whose answers all come to the same, which are not put to a person."""

from collections.abc import Iterator
from itertools import islice, product

import shapely

from game.bots.candidate import Candidate
from game.engine.answers import Answer, Pass
from game.engine.identity_cache import identity_cache
from game.engine.position import Position
from game.engine.questions import Choice, Roll, Window
from game.engine.ruleset import Ruleset
from game.geometry.plane import length
from game.geometry.stretches import nearest
from game.rules.plotting import Plot, Plotting
from game.rules.reaction_points import points_and_ends

_SAMPLES = 12


def foregone_answer(view: Position) -> Candidate | None:
    """None if the player has a real choice."""
    match view.question:
        case Choice() as choice:
            return _only_choice(view, choice)
        case Window() as window if _is_harmless(view, window):
            return Candidate(Pass(), 0, "not asked, since no answer could do or prevent any harm")
        case Plotting() as plotting if not (plotting.thrust or _has_a_shot(plotting)):
            return Candidate(Plot(plotting.drift), 0, "not asked, with no move and no shot left")
    return None


@identity_cache
def is_certain(roll: Roll) -> bool:
    """Whether every throw of its dice has the same result."""
    if roll.checks:
        return all(check.chance in (0, 1) for check in roll.checks)
    return roll.cases is not None and len(roll.cases()) == 1


def _only_choice(view: Position, choice: Choice) -> Candidate | None:
    """Which weapons to fire is a choice too, and a blast is never laid unseen (A3, A8)."""
    pick, *others = islice(choice.legal(), 2)
    if others or sum(not refusal for refusal in choice.weapons(pick).values()) > 1:
        return None
    if (forecast := view.forecast(pick)) and forecast.blasts:
        return None
    return Candidate(pick, 0, "not asked, since it was the only choice")


def _is_harmless(view: Position, window: Window) -> bool:
    if not Ruleset.of(view.state).is_only_about_damage(view.state):
        return False
    forecasts = filter(None, map(view.forecast, _answers(view, window)))
    return not any(any(spread.means) for each in forecasts for spread in each.spreads)


def _answers(view: Position, window: Window) -> Iterator[Answer]:
    """Along a move, these include the point of closest approach, where range counts least."""
    yield Pass()
    lines = [shapely.LineString(path) for path in window.paths if length(path)]
    for opening in window.openings:
        place = shapely.Point(view.state.unit(opening.unit).centre)
        closest = (each.project(place, normalized=True) for each in lines)
        yield from (opening.at(nearest(opening.stretches, each)) for each in closest)
        yield from map(opening.at, points_and_ends(opening.stretches, _SAMPLES))


def _has_a_shot(plotting: Plotting) -> bool:
    loaded = [index for index, weapon in enumerate(plotting.weapons) if not weapon.refusal]
    return any(plotting.arc(plotting.drift, *each) for each in product(loaded, plotting.targets))
