"""Holding an army's units back, in place of reserves that had a part in a mission (M2, M5)."""

from game.engine.records import evolve
from game.engine.spelling import is_same_name
from game.engine.state import State
from game.engine.units import Unit
from game.rules.conditions.context import is_named, side_named
from game.scenarios.mentions import Mention
from game.scenarios.stand_ins import StandIns


def with_reserves_held(
    before: State, state: State, call: Mention, words: str, stand_ins: StandIns, notes: list[str]
) -> State:
    """Those that `call` now brings on, by these words, wait as the old ones did."""
    old = [each for each in stand_ins.gone if each.arrives and is_named(before, each, call.words)]
    for side in dict.fromkeys(each.side for each in old):
        first = next(each for each in old if each.side is side)
        if side_named(state, words):  # That holds nobody back by itself.
            called = [stand_ins.of(each) for each in old if each.side is side and each.is_on_call]
        else:
            called = [u for u in state.units if u.side is side and is_named(state, u, words)]
        for unit_id in dict.fromkeys(each.id for each in called):
            unit = state.unit(unit_id)
            held = evolve(unit, arrives=unit.arrives or first.arrives, edge=first.edge)
            if not _can_wait(state, unit, stand_ins):
                notes.append(f"{unit.name} is needed from the start, and not held for {call.owner}")
            elif held != unit:
                state = state.having(held)
                notes.append(f"{unit.name} is held in reserve, for {call.owner} to bring on")
    return state


def _can_wait(state: State, unit: Unit, stand_ins: StandIns) -> bool:
    """At most half of an army is held back, and none that has the part of a unit that was not."""
    army = [each for each in state.units if each.side is unit.side]
    has_room = sum(bool(each.arrives) for each in army) < len(army) // 2
    return bool(unit.arrives) or (has_room and all(u.arrives for u in stand_ins.stands_for(unit)))


def with_their_edges(state: State, stand_ins: StandIns, notes: list[str]) -> State:
    """The army's own reserves come on by the edges of the old ones, one for one."""
    for old in (each for each in stand_ins.gone if each.edge and not each.is_on_call):
        army = [each for each in state.units if each.side is old.side]
        if any(each.edge is old.edge and old in stand_ins.stands_for(each) for each in army):
            continue
        free = [each for each in army if each.arrives and not each.edge]
        if unit := min(free, key=lambda u: not is_same_name(u.name, old.name), default=None):
            state = state.having(evolve(unit, edge=old.edge))
            notes.append(f"{unit.name} arrives by the {old.edge} edge, as {old.name} did")
        else:
            notes.append(f"nothing arrives by the {old.edge} edge in place of {old.name}")
    return state
