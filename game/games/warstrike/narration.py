"""How WarStrike's events are told: phases, and each unit's action, test or close combat."""

from collections.abc import Mapping
from typing import ClassVar

from game.engine.events import Aside, Event, Moved, Note, Rolled
from game.engine.narration import Role
from game.engine.state import State
from game.rules.narration import Narrator


class WarStrikeNarrator(Narrator):
    roles: ClassVar[Mapping[tuple[type[Event], str], Role]] = {
        (Note, "WS1"): Role.HEADING,
        (Note, "WS2"): Role.DEED,
        (Note, "A5"): Role.DEED,
        (Aside, "WS7"): Role.HEADING,
        (Rolled, "WS8"): Role.OPENING,
        (Rolled, "WS9"): Role.OPENING,
        (Note, "WS16"): Role.RESULT,
        (Moved, "WS16"): Role.RESULT,
    }
    surprises: ClassVar[Mapping[str, str]] = {"WS10": "Defensive fire"}

    def role(self, event: Event, state: State) -> Role:
        is_combat = (
            event.rule == "WS16" and not event.unit and event.text.startswith("Close combat")
        )
        return Role.OPENING if is_combat else super().role(event, state)
