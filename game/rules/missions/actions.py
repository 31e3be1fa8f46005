"""Carrying out what an event or a task does (M2)."""

from typing import Any

from game.engine import events
from game.engine.events import Note
from game.engine.frames import Frame, Frames, Step
from game.engine.mission_events import Message
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.engine.state import Ending, State
from game.engine.units import Unit
from game.rules.conditions.context import IT, PRONOUNS
from game.rules.fog.spotting import disclose, if_unknown, look, reveal
from game.rules.missions.effects import (
    BOTH,
    ITS_SIDE,
    BringOn,
    ChangePiece,
    Effect,
    EndGame,
    Hit,
    Reveal,
    Say,
    Score,
    SetRule,
    effects_of,
    side_meant,
)
from game.rules.missions.hazards import hazard
from game.rules.missions.reserves import bring_on
from game.rules.missions.rule_changes import set_rule
from game.rules.missions.terrain import change_terrain
from game.rules.missions.when import context_for
from game.rules.objectives import score
from game.rules.victory import end_game


def is_public(effect: Effect) -> bool:
    """Whether both sides witness it, whichever units they know (F2)."""
    if isinstance(effect, Say):
        return effect.to == BOTH
    return not isinstance(effect, Hit)


@record
class CarryOut(Frame[State], tag="carry_out"):
    """One effect at a time, each finished before the next. `unit` is "it", if there is one."""

    name: str
    do: tuple[str, ...]
    unit: str = ""
    is_public: bool = True
    """Both sides hear what it says, even if one does not know its unit."""
    others: tuple[str, ...] = ()
    """More units that are "it", for a hit or for being revealed."""

    def run(self, step: Step[State]) -> Frames:
        if not self.do:
            return ()
        (effect,) = effects_of(step.state, self.do[:1])
        return *self._apply(step, effect), evolve(self, do=self.do[1:])

    def seen_by(self, state: State, side: Side | None) -> Frames:
        return ()

    def _apply(self, step: Step[State], effect: Effect) -> Frames:
        state = step.state
        match effect:
            case Say():
                step.emit(self._message(state, effect))
            case BringOn():
                return bring_on(step, self._named(state, effect.unit), effect.place, self.unit)
            case Reveal():
                _reveal(step, [each for each in self._named(state, effect.unit) if each.on_table])
            case Hit():
                struck = (each for each in self._named(state, effect.unit) if each.on_table)
                return [hazard(state, each, self.name, int(effect.times)) for each in struck]
            case ChangePiece():
                return change_terrain(step, effect.piece, effect.change)
            case Score():
                if side := self._side(state, effect.side):
                    score(step, side, effect.points, self.name, "M2")
            case SetRule():
                set_rule(step, effect.key, effect.value)
            case EndGame():
                step.emit(Note(f"{self.name} ended the game", "M2"))
                end_game(step, Ending.EVENT)
        return ()

    def _named(self, state: State, words: str) -> list[Unit]:
        if as_name(words) == IT and self.unit:
            return [state.unit(each) for each in (self.unit, *self.others)]
        is_about_nobody = not self.unit and as_name(words) in PRONOUNS
        return [] if is_about_nobody else context_for(state, self.unit).named(words)

    def _side(self, state: State, words: str) -> Side | None:
        return side_meant(state, words, state.unit(self.unit).side if self.unit else None)

    def _message(self, state: State, say: Say) -> Message:
        hearer, text = self._side(state, say.to), f"“{say.words}”"
        side = hearer or self._side(state, ITS_SIDE)
        unseen = if_unknown(state, text) if hearer or self.is_public else None
        about: dict[str, Any] = {"side": side, "unit": self.unit, "secret": bool(hearer)}
        return Message(text, "M2", if_unknown=unseen, words=say.words, **about)


def _reveal(step: Step, units: list[Unit]) -> None:
    """Under fog, one that no enemy sees leaves a marker (F4)."""
    if step.state.has_fog:
        for unit in units:
            reveal(step, unit.id, events.Reveal.EVENT)
            disclose(step, unit.id)
        look(step)
