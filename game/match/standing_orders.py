"""Answering for a player who has said in advance what each unit is to do (F6).

A player who is behind the curtain can be asked only by bringing it down, which the enemy sees. So
whether that happens depends only on the units that the enemy knows, unless the player insists.
"""

from collections.abc import Iterator, Sequence

from game.bots.candidate import Candidate
from game.engine.answers import Pass, Pick, React
from game.engine.position import Position, waiting
from game.engine.questions import Choice, Opening, Window
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.geometry.plane import Base, Path
from game.geometry.stretches import Stretches, intersection, merged
from game.geometry.zones import in_range
from game.match.seating import Asking, Seating, StandingOrder
from game.rules.fog.spotting import is_exposed
from game.rules.reaction_points import best_point, worth_of


def standing_answer(view: Position, seating: Seating, is_away: bool = False) -> Candidate | None:
    """None if the player must be asked. `is_away` says that the player is behind the curtain."""
    match view.question:
        case Window(openings=[_, *_]) as window:
            return _reaction(view, window, seating, is_away)
        case Choice(is_routine=True) as choice:
            return _routine_choice(view, choice, seating, is_away)
    return None


def not_holding_fire(window: Window, seating: Seating) -> list[Opening]:
    return [
        each
        for each in window.openings
        if seating.standing_order(each.unit) is not StandingOrder.HOLD_FIRE
    ]


def can_be_asked(state: State, window: Window, seating: Seating, is_away: bool) -> bool:
    """Whether the orders leave a reaction about which asking would give nothing away."""
    allowed = _allowed(state, window, seating)
    return any(not is_away or _is_expected(state, window, each) for each in allowed)


def asking_and_unasked(
    state: State, window: Window, seating: Seating, is_away: bool
) -> tuple[list[Opening], list[Opening]]:
    """The openings of the units that would ask their player, and of those that would not."""
    asking, unasked = list[Opening](), list[Opening]()
    for each in _allowed(state, window, seating):
        order = seating.standing_order(each.unit)
        asks = order is StandingOrder.ASK and (not is_away or _is_expected(state, window, each))
        (asking if asks or order is StandingOrder.ALWAYS_ASK else unasked).append(each)
    return asking, unasked


def ordered_reaction(
    view: Position, openings: Sequence[Opening], seating: Seating
) -> Candidate | None:
    """The one of these that is made first by standing order, if any shows a gain."""
    if not (gaining := gains(view, openings, seating)):
        return None
    # Whoever wants the earliest point must go first, or its chance goes by (G11).
    first = min(gaining, key=lambda each: (each.at, -gaining[each]))
    is_ranged = seating.standing_order(first.unit) is StandingOrder.WITHIN
    where = f'within {seating.range_of(first.unit):g}"' if is_ranged else "at the best point"
    return Candidate(first, gaining[first], f"its standing order is to react {where}")


def is_secret_chance(view: Position) -> bool:
    """Whether the enemy could not expect this question, since it is only for unseen units."""
    match view.question:
        case Window(openings=openings):
            units = [each.unit for each in openings]
        case Choice(unit=unit) as choice if unit and (choice.is_routine or choice.is_of_weapon):
            units = [unit]
        case _:
            return False
    return not any(_is_seen(view.state, each) for each in units)


def _reaction(view: Position, window: Window, seating: Seating, is_away: bool) -> Candidate | None:
    state, order = view.state, seating.standing_order
    if not (openings := list(_allowed(state, window, seating))):
        return Candidate(Pass(), 0, "its standing order is to hold fire")
    if any(order(each.unit) is StandingOrder.ALWAYS_ASK for each in openings):
        return None
    asking, _ = asking_and_unasked(state, window, seating, is_away)
    asks_without_gain = seating.side_orders[window.side].asks_without_gain
    if (asking and asks_without_gain) or gains(view, asking, seating):
        return None
    if reaction := ordered_reaction(view, openings, seating):
        return reaction
    if asks_without_gain and can_be_asked(state, window, seating, is_away):
        return None
    return Candidate(Pass(), 0, "its standing order lets a chance go if the odds show no gain")


def _allowed(state: State, window: Window, seating: Seating) -> Iterator[Opening]:
    """The openings that the orders leave, each cut to its unit's range."""
    for opening in not_holding_fire(window, seating):
        enemy = opening.target or window.unit
        if not enemy or seating.standing_order(opening.unit) is not StandingOrder.WITHIN:
            yield opening
            continue
        paths = window.paths if enemy == window.unit else ()
        unit, inches = state.unit(opening.unit), seating.range_of(opening.unit)
        near = _within(state, unit, state.unit(enemy), paths, inches)
        if stretches := intersection(opening.stretches, near):
            yield opening._replace(stretches=stretches)


def _within(state: State, unit: Unit, enemy: Unit, paths: Sequence[Path], far: float) -> Stretches:
    """Where an enemy is within a range, as the game measures it (G2). It may have no paths."""
    share = 0 if state.rules.measures_between_centres else 1
    # An oblong is taken to keep its facing, so each of its circles goes beside its middle's path.
    routes = paths or [(model.at, model.at) for model in enemy.models]
    moving = [
        (tuple((x + at[0] - model.at[0], y + at[1] - model.at[1]) for x, y in path), radius)
        for model, outline, path in zip(enemy.models, enemy.outlines, routes, strict=True)
        for at, radius in outline
    ]
    return merged(
        stretch
        for path, radius in moving
        for centre, own in unit.circles
        for stretch in in_range(path, radius * share, Base(centre, own * share), far)
    )


def gains(view: Position, openings: Sequence[Opening], seating: Seating) -> dict[React, float]:
    """Each unit's best reaction with what it gains over a pass, if it gains anything."""
    if not openings:
        return {}
    points = [
        each.at()
        if seating.standing_order(each.unit) is StandingOrder.WITHIN
        else best_point([each], view.forecast)
        for each in openings
    ]
    worths = {each: worth_of(view.forecast(each)) for each in points}
    passing = worth_of(view.forecast(Pass()))
    best = {each.unit: each for each in sorted(points, key=worths.__getitem__)}.values()
    return {each: worths[each] - passing for each in best if worths[each] > passing}


def _is_expected(state: State, window: Window, opening: Opening) -> bool:
    """Whether the enemy can tell that this reaction is open, so that asking gives nothing away.

    It must know the unit that would react, and be able to tell that its own has been seen.
    """
    enemy = opening.target or window.unit
    if not state.has_fog or _is_aimed_at(state, opening.unit):
        return True
    if not (enemy and _is_seen(state, opening.unit)):
        return False
    if window.paths:
        return True
    unseen = (each for each in state.on_table(window.side) if not is_exposed(state, each))
    public = state.having(*(evolve(each, whereabouts=Whereabouts.UNKNOWN) for each in unseen))
    return is_exposed(public, state.unit(enemy))


def _is_seen(state: State, unit: str) -> bool:
    return not state.has_fog or is_exposed(state, state.unit(unit)) or _is_aimed_at(state, unit)


def _is_aimed_at(state: State, unit: str) -> bool:
    """Only a known unit can be, even if whoever sees it is not known (F3)."""
    return any(line.target == unit for line in waiting(state))


def _routine_choice(
    view: Position, choice: Choice, seating: Seating, is_away: bool
) -> Candidate | None:
    asking = seating.side_orders[choice.side].routine
    if asking is Asking.ALWAYS or seating.standing_order(choice.unit) is StandingOrder.ALWAYS_ASK:
        return None
    if asking is Asking.IF_SEEN and not (is_away and is_secret_chance(view)):
        return None
    reason = "its standing orders make this choice unless set to ask"
    return Candidate(usual_choice(view, choice), 0, reason)


def usual_choice(view: Position, choice: Choice) -> Pick:
    """The option with the best odds or, of equals, the first."""
    return max(choice.legal(), key=lambda each: worth_of(view.forecast(each)))
