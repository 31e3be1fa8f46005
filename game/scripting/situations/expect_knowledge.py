"""Expectations of what a side knows: who is known, hidden, or last seen somewhere (F10)."""

import re

from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import rounded
from game.scripting.script.terms import POINT, format_points, unit_named, unit_or_side
from game.scripting.situations.context import ScriptContext, Statement, StatementError
from game.scripting.situations.values import compare


def describe_knowledge(state: State, unit: Unit) -> str:
    """What a unit's enemy knows of it, and why."""
    enemy, sighting = unit.side.other.label, state.sighting(unit.id)
    if state.is_known(unit):
        if not state.can_be_unknown(unit):
            return f"{enemy} knows {unit.name}, which was never hidden, and there is no fog"
        why = "is in sight" if state.rules.fog and unit.on_table else "has been revealed"
        why = why if unit.on_table else "it saw go"
        return f"{enemy} knows {unit.name}, which {why}"
    if state.is_hidden(unit) or not sighting:
        why = "is hidden" if state.is_hidden(unit) else "it has never seen"
        return f"{enemy} does not know {unit.name}, which {why}"
    where = f"at {format_points(rounded(sighting.centre, 2))} in turn {sighting.turn}"
    gone = "" if sighting.is_marked else "; that place has since been seen to be empty"
    return f"{enemy} does not know {unit.name}, which it last saw {where}{gone}"


class ExpectKnows(Statement):
    """`expect Red knows Birch`, or `expect Red does not know Birch`."""

    pattern = r"expect (.+?) (do(?:es)?(?: not|n['\u2019]t) )?knows? (.+)"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        who = unit_or_side(start.state, found[1])
        self.side = who if isinstance(who, Side) else who.side
        self.unit, self.is_wanted = unit_named(start.state, found[3]).id, not found[2]

    def run(self, ctx: ScriptContext) -> None:
        unit = ctx.state.unit(self.unit)
        if ctx.state.knows(self.side, unit.id) != self.is_wanted:
            own = f"{unit.name} is {self.side.label}'s own unit"
            is_own = unit.side is self.side
            raise StatementError(own if is_own else describe_knowledge(ctx.state, unit))


class ExpectHidden(Statement):
    """`expect Birch is hidden`; also `revealed`, `known` and `unknown`, each with `not`."""

    pattern = r"expect (.+?) (?:is|are) (not )?(hidden|revealed|known|unknown)"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.unit = unit_named(start.state, found[1]).id
        self.word, self.is_wanted = found[3].lower(), not found[2]

    def run(self, ctx: ScriptContext) -> None:
        state, unit = ctx.state, ctx.state.unit(self.unit)
        facts = {
            "hidden": state.is_hidden(unit),
            "revealed": unit.id in state.revealed,
            "known": state.is_known(unit),
            "unknown": not state.is_known(unit),
        }
        if facts[self.word] != self.is_wanted:
            actual = f"{unit.name} is {'not ' * self.is_wanted}{self.word}"
            raise StatementError(f"{actual}: {describe_knowledge(state, unit)}")


class ExpectLastSeen(Statement):
    """`expect Birch was last seen at 20,14`, which is where its marker stands (F4)."""

    pattern = rf"expect (.+?) (?:(?:was|were|is) )?last seen at ({POINT})"

    def __init__(self, found: re.Match[str], start: ScriptContext) -> None:
        self.unit, self.place = unit_named(start.state, found[1]).id, found[2]

    def run(self, ctx: ScriptContext) -> None:
        at = ctx.state.last_seen(self.unit)
        if not (at and compare(list(at), "=", self.place, ctx.state)):
            raise StatementError(describe_knowledge(ctx.state, ctx.state.unit(self.unit)))


STATEMENTS = ExpectHidden, ExpectLastSeen, ExpectKnows
