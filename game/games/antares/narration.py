"""How Antares' events are told: a die, an order, and all that follows from it."""

from collections.abc import Mapping
from typing import ClassVar

from game.engine.events import Aside, Event, Moved, Note, Rolled
from game.engine.narration import Defence, FireStyle, Moment, MomentKind, Role
from game.engine.state import State
from game.rules.narration import Narrator


class AntaresNarrator(Narrator):
    roles: ClassVar[Mapping[tuple[type[Event], str], Role]] = {
        (Aside, "AN1"): Role.PRELUDE,
        (Note, "AN2"): Role.OPENING,
        (Note, "AN19"): Role.OPENING,
        (Rolled, "AN20"): Role.OPENING,
        (Moved, "AN24"): Role.RESULT,
    }
    surprises: ClassVar[Mapping[str, str]] = {"AN18": "Ambush"}
    small_arms = FireStyle.PLASMA
    save = Defence.SHIELD

    def role(self, event: Event, state: State) -> Role:
        match event:
            case Note(rule="AN24") if " assaulted " in event.text:
                return Role.DEED
            case Note(rule="AN2") if " got the order: " not in event.text:
                return Role.RESULT
            case Note(rule="AN4") if " shed " in event.text:
                return Role.DETAIL
            case Note(rule="AN20") if event.text.endswith(" stayed Down"):
                return Role.OPENING
        return super().role(event, state)

    def moment(self, event: Event, state: State) -> Moment | None:
        if isinstance(event, Aside) and event.rule == "AN1" and event.side:
            return Moment(MomentKind.DRAW, f"{event.side.label}'s die")
        return super().moment(event, state)
