"""Bringing on a reserve before its turn, or one that is on call (M2)."""

from collections.abc import Sequence

from game.engine.answers import Place
from game.engine.frames import Frames, Step
from game.engine.records import evolve
from game.engine.spelling import as_name
from game.engine.state import State
from game.engine.table_questions import Deployment
from game.engine.units import Unit, Whereabouts
from game.rules.conditions.context import IT
from game.rules.conditions.places import locate
from game.rules.deployment import Deploy, put_on_table
from game.rules.missions.when import context_for
from game.rules.moving import manoeuvre
from game.rules.placing import centred_on


def bring_on(step: Step, units: Sequence[Unit], place: str, it: str) -> Frames:
    """With a place, each forms up as near to it as it can. With none, its player deploys it."""
    waiting = [each for each in units if each.whereabouts is Whereabouts.WAITING]
    for unit in waiting:
        step.put(unit := evolve(unit, arrives=min(unit.arrives, step.state.turn)))
        if place and (placing := _placing(step.state, unit, place, it)):
            put_on_table(step, placing, "M2")
    is_left = any(not step.state.unit(each.id).on_table for each in waiting)
    return [Deploy()] * is_left


def _placing(state: State, unit: Unit, words: str, it: str) -> Place | None:
    """A place that depends on a unit, such as an edge, is taken from the table's middle."""
    width, height = state.board.size
    arriving = state.having(centred_on(unit, (width / 2, height / 2)))
    place = locate(context_for(arriving, unit.id), it if as_name(words) == IT else words)
    table = (0.0, 0.0), (width, 0.0), (width, height), (0.0, height)
    move = manoeuvre(state, unit, 0, with_unknown=True)
    question = Deployment(unit.side, "", "M2", (unit.id,), table, {unit.id: move}.__getitem__)
    return place and question.first_fit(unit.id, place.at)
