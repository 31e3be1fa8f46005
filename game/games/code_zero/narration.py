"""How Code Zero's events are told: rounds, activations, and the steals that interrupt them."""

from collections.abc import Mapping
from typing import ClassVar

from game.engine.events import Aside, Event, Note
from game.engine.narration import FireStyle, Role
from game.rules.narration import Narrator


class CodeZeroNarrator(Narrator):
    roles: ClassVar[Mapping[tuple[type[Event], str], Role]] = {
        (Note, "CZ1"): Role.DETAIL,
        (Aside, "CZ2"): Role.HEADING,
        (Note, "CZ3"): Role.DEED,
        (Note, "CZ5"): Role.OPENING,
        (Note, "CZ17"): Role.DEED,
    }
    surprises: ClassVar[Mapping[str, str]] = {"CZ10": "Initiative stolen", "CZ12": "Chain reaction"}
    small_arms = FireStyle.PULSE
