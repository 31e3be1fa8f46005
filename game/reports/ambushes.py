"""What became of each hidden unit in a battle, for its report (F3)."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from game.engine import events
from game.engine.events import Event, Reveal
from game.engine.frames import Happening
from game.engine.observation import Observation
from game.engine.state import State
from game.engine.units import Unit

_HEADLINES = {
    Reveal.ATTACK: "attacked from hiding",
    Reveal.MOVE: "was seen to move",
    Reveal.OBJECTIVE: "showed itself at an objective",
    Reveal.SPOTTED: "was spotted",
    Reveal.EVENT: "was given away by an event",
}
_FIGHTING = events.Fired, events.ReactionFailed, events.Casualties, events.Destroyed


class Ambush(NamedTuple):
    """The moment at which a hidden unit was revealed."""

    unit: Unit
    how: Reveal
    state: State
    enemy: str
    """The id of the unit that it attacked or that spotted it, if that is known."""
    log: list[Event]
    """Its revealing, and the fighting that it took part in during that turn."""

    @property
    def headline(self) -> str:
        what = _HEADLINES[self.how] if self.unit.models else "was destroyed where it hid"
        return f"{self.unit.name} {what}"


def ambushes(seen: Observation) -> list[Ambush]:
    """In the order in which they were revealed, as far as the observation tells."""
    happenings = [each for entry in seen.history for each in entry.happenings]
    found: dict[str, Ambush] = {}
    for index, (event, state) in enumerate(happenings):
        if isinstance(event, events.Revealed) and event.unit not in found:
            fighting = list(_fighting(happenings[index:], event.unit))
            shots = (each for each in fighting if isinstance(each, events.Fired))
            attacked = (each.target for each in shots if each.unit == event.unit)
            enemy = event.target or next(attacked, "") * (event.how is Reveal.ATTACK)
            unit = state.unit(event.unit)
            found[unit.id] = Ambush(unit, event.how, state, enemy, [event, *fighting])
    return list(found.values())


def never_revealed(seen: Observation) -> list[Unit]:
    revealed = {each.unit for each in seen.events() if isinstance(each, events.Revealed)}
    return [u for u in seen.start.units if seen.start.is_hidden(u) and u.id not in revealed]


def _fighting(happenings: Sequence[Happening], unit: str) -> Iterator[Event]:
    turn = happenings[0].state.turn
    for event, _ in takewhile(lambda each: each.state.turn == turn, happenings):
        if isinstance(event, _FIGHTING) and unit in (event.unit, event.target):
            yield event
