"""How Delta Vector's events are told: the roll for the initiative, and the activation it gives."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from game.engine.events import Aside, Event, Fired, Note, Rolled
from game.engine.narration import Defence, FireStyle, Role, Shot
from game.engine.state import State
from game.games.delta_vector.rules.state import Battle
from game.rules.narration import Narrator

_STYLES = {"beam": FireStyle.BEAM, "kinetic": FireStyle.SLUG, "missile": FireStyle.MISSILE}


class DeltaVectorNarrator(Narrator):
    roles: ClassVar[Mapping[tuple[type[Event], str], Role]] = {
        (Aside, "DV6"): Role.PRELUDE,
        (Note, "DV6"): Role.OPENING,
        (Note, "DV7"): Role.OPENING,
    }
    surprises: ClassVar[Mapping[str, str]] = {"DV13": "Offensive fire"}

    def shots(self, event: Fired, state: State) -> Iterator[Shot]:
        assert isinstance(state, Battle)
        ship = state.unit(event.unit)
        named = event.text.removeprefix(ship.name).removesuffix(_target_name(event, state))
        carried = [*dict.fromkeys(state.weapons(ship))]
        for weapon in [each for each in carried if each.label.lower() in named] or carried[:1]:
            for start, end in event.lines:
                yield Shot(start, end, _STYLES[weapon.kind], weapon.shots)

    def defence(self, roll: Rolled) -> Defence:
        return Defence.POINT_DEFENCE if roll.rule == "DV23" else Defence.SHIELD


def _target_name(event: Event, state: State) -> str:
    return str(state.unit(event.target).name) if event.target else ""
