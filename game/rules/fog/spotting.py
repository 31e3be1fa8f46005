"""Which units each side knows: sight under fog, and what reveals a hidden unit (F3, F4)."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

from game.engine.events import Reveal, Revealed, Sighted
from game.engine.frames import Frames, Monitor, Step
from game.engine.records import record
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.rules.cover import conceals
from game.rules.fog.markers import clear_markers_in_view, lose_sight
from game.rules.fog.progress import moves_in_progress
from game.rules.fog.standing_sight import Watched, are_seen, finder_of, levels_aloft
from game.rules.fog.worlds import PlaceUnknown, reaches_in
from game.rules.measuring import seen_circles

_CAUSES = {
    Reveal.ATTACK: "An attack",
    Reveal.MOVE: "Moving in sight",
    Reveal.OBJECTIVE: "Being at an objective",
    Reveal.EVENT: "An event",
}


@record
class Spotting(Monitor, tag="spotting"):
    """It begins with the first turn, so that nobody can scout by deploying."""

    def check(self, step: Step, before: State) -> None:
        state = step.state
        is_same = state.clouds is before.clouds and state.rules is before.rules
        is_same = is_same and state.board is before.board
        # A unit that has given itself away may be seen to have spotted another.
        is_same = is_same and state.revealed is before.revealed
        behind = _sides_behind(state)
        is_same = is_same and state.monitors is before.monitors and _sides_behind(before) <= behind
        if not (is_same and _stand_as(state, before)):
            look(step, [side for side in Side if side not in behind])

    def secret_draws(self, ruleset: Ruleset, state: State) -> Frames:
        reaches = reaches_in(ruleset, state)
        return (PlaceUnknown(tuple(reaches.items())),) if reaches else ()


def look(step: Step, sides: Sequence[Side] = tuple(Side), watched: Iterable[str] = ()) -> None:
    """Bring what some sides know up to date with where everyone stands.

    A mover stays in sight while the enemy is asked about it, or is about to be (`watched`).
    """
    state = step.state
    watched = {*watched, *(m.unit for m in moves_in_progress(state) if m.fog.is_watched)}
    enemies = [u for u in state.on_table() if u.side.other in sides and u.id not in watched]
    found: list[tuple[Unit, Unit]] = []
    for unit in _in_doubt(state, enemies):
        reach = spotting_range(state, unit) if state.is_hidden(unit) else inf
        finder = finder_of(state, state.on_table(unit.side.other), unit, reach)
        if finder and not state.is_known(unit):
            found.append((unit, finder))
        elif not finder and state.is_known(unit):
            lose_sight(step, unit)
    # All are known before any is logged, because two units can find each other at once.
    for unit, _ in found:
        _make_known(step, unit)
    for unit, finder in found:
        _log_sighting(step, unit, finder, is_silent=state.is_hidden(unit))
    spotted = {unit.id: finder for unit, finder in found if state.is_hidden(unit)}
    for unit in (each for each in state.on_table() if each.hidden):
        known = step.state.known_enemies(unit.side) if unit.side in sides else []
        finder = finder_of(state, known, unit, spotting_range(state, unit))
        # Which spotter the enemy is told of must not depend on which of them are known (F2).
        if (spotter := spotted.get(unit.id)) and not (finder and finder.id == spotter.id):
            _log_reveal(step, unit, Reveal.SPOTTED, spotter, is_news=True, is_told=False)
            spotter = None
        if finder:
            _log_reveal(step, unit, Reveal.SPOTTED, finder, is_news=bool(spotter), is_told=True)
    for side in sides if step.state.sightings else ():
        clear_markers_in_view(step, side)


def spotting_range(state: State, unit: Unit) -> float:
    """Within this, an enemy that sees a hidden unit spots it (F3)."""
    rules = state.rules
    return rules.spotting_range * (
        1 if has_concealment(state, unit) else rules.open_ground_spotting
    )


def has_concealment(state: State, unit: Unit) -> bool:
    """Whether half or more of its models are in or against cover (F3)."""
    concealed = sum(any(conceals(state, base) for base in outline) for outline in unit.outlines)
    return 2 * concealed >= len(unit.models)


def is_exposed(state: State, unit: Unit) -> bool:
    """Whether a unit's own side can tell that the enemy knows it."""
    if unit.hidden or not state.rules.fog:
        return not unit.hidden
    return unit.on_table and bool(finder_of(state, state.known_enemies(unit.side), unit))


def if_unknown(state: State, text: str) -> str | None:
    """For an event that even a side which does not know its unit witnesses."""
    return text if state.has_fog else None


def public_name(state: State, unit: Unit, otherwise: str) -> str:
    """For a line that both sides read, about a unit whose part in it may be a secret."""
    return otherwise if state.can_be_unknown(unit) else unit.name


def reveal(step: Step, unit_id: str, how: Reveal, is_told: bool = True) -> None:
    """End a unit's hiding for good. Without `is_told`, its own side cannot tell that it has."""
    state, unit = step.state, step.state.unit(unit_id)
    is_news = state.is_hidden(unit)
    if not (is_news or (is_told and unit.hidden)):
        return
    step.change(revealed=_with(state.revealed, unit_id))
    is_seen = not state.rules.fog or how is Reveal.MOVE
    if is_news and (is_seen or finder_of(state, state.on_table(unit.side.other), unit)):
        _make_known(step, unit)
        _log_sighting(step, unit, None, is_silent=True)
    _log_reveal(step, unit, how, None, is_news, is_told)


def disclose(step: Step, unit_id: str, finder: Unit | None = None) -> None:
    """Make a unit known to its enemy, whoever sees it as they stand."""
    state, unit = step.state, step.state.unit(unit_id)
    if not state.is_known(unit):
        _make_known(step, unit)
        _log_sighting(step, unit, finder, is_silent=state.is_hidden(unit))
        if state.is_hidden(unit):
            _log_reveal(step, unit, Reveal.SPOTTED, finder, is_news=True, is_told=True)


def _sides_behind(state: State) -> set[Side]:
    """A side that has yet to be shown part of its move learns nothing from that part (F6)."""
    return {state.unit(m.unit).side for m in moves_in_progress(state) if m.fog.shown_models}


def _in_doubt(state: State, units: list[Unit]) -> list[Unit]:
    """Those that may have come into sight or gone out of it. Under fog, few have."""
    if not state.rules.fog:
        return list(filter(state.is_hidden, units))
    aloft = levels_aloft(state)
    standing = [each for each in state.on_table() if each.id not in aloft]
    eyes = {side: [seen_circles(state, u) for u in standing if u.side is side] for side in Side}
    plain = [each for each in units if not (state.is_hidden(each) or each.id in aloft)]
    cases = [Watched(seen_circles(state, u), eyes[u.side.other], state.is_known(u)) for u in plain]
    seen = zip(plain, cases, are_seen(state.table, cases), strict=True)
    # One that no unit on the ground sees may yet be seen from the air.
    settled = {u.id for u, case, sees in seen if sees == case.is_expected and (sees or not aloft)}
    return [each for each in units if each.id not in settled]


def _stand_as(state: State, before: State) -> bool:
    return state.units is before.units or all(
        now.models is was.models and now.whereabouts is was.whereabouts
        for now, was in zip(state.units, before.units, strict=True)
    )


def _with(ids: tuple[str, ...], unit_id: str) -> tuple[str, ...]:
    """In order, so that the order in which they came gives nothing away."""
    return tuple(sorted({*ids, unit_id}))


def _make_known(step: Step, unit: Unit) -> None:
    state = step.state
    step.change(
        revealed=_with(state.revealed, unit.id) if unit.hidden else state.revealed,
        in_sight=_with(state.in_sight, unit.id) if state.rules.fog else (),
        sightings=tuple(each for each in state.sightings if each.unit != unit.id),
    )


def _log_sighting(step: Step, unit: Unit, finder: Unit | None, is_silent: bool) -> None:
    text = f"{finder.name} sighted {unit.name}" if finder else f"{unit.name} came into sight"
    about: dict[str, Any] = {"unit": unit.id, "target": finder.id if finder else ""}
    step.emit(Sighted("" if is_silent else text, "F4", side=unit.side.other, secret=True, **about))


def _log_reveal(
    step: Step, unit: Unit, how: Reveal, finder: Unit | None, is_news: bool, is_told: bool
) -> None:
    """`is_news` if the enemy learns of it now, and `is_told` if the unit's own side does."""
    if is_told:
        step.change(revealed=_with(step.state.revealed, unit.id))
        step.put(step.state.unit(unit.id), hidden=False)
    text = f"{_CAUSES.get(how, 'A wreck')} gave {unit.name} away"
    text = f"{finder.name} spotted {unit.name}" if finder else text
    side, is_secret = unit.side if is_told else unit.side.other, not (is_news and is_told)
    about: dict[str, Any] = {"unit": unit.id, "target": finder.id if finder else ""}
    step.emit(Revealed(text, "F3", side=side, secret=is_secret, how=how, **about))
