"""Deploying: a unit at a time, or the whole force."""

from functools import partial

from game.bots.bot import bot_random
from game.engine.units import Unit
from game.geometry.plane import Point
from game.match.orders.deploying import suggested_places
from game.rules.wording import count
from game.ui.battle.tools.force_deploying import ForceDeployingTool
from game.ui.battle.tools.placing import PlacingTool
from game.ui.battle.tools.tool import numbered
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

_WHOLE_FORCE = Tip(
    "Deploy all",
    (
        "Lays out all your units, for you to adjust and confirm.",
        "Each is then placed when its turn comes.",
    ),
)


class DeployingTool(PlacingTool):
    def actions(self) -> list[UiAction]:
        choices = [
            UiAction(
                f"unit {unit.id}",
                unit.name,
                partial(setattr, self.session, "selected", unit.id),
                detail=describe_makeup(unit) + ", hidden" * unit.hidden,
                is_main=unit.id == self._unit,
            )
            for unit in map(self.state.unit, self.question.units)
        ]
        return [
            *numbered(choices),
            *self.shaping_actions(),
            UiAction("place for me", "Place for me", self._place_for_me, "space"),
            UiAction("deploy all", "Deploy all", self._lay_out, "ctrl+return", tip=_WHOLE_FORCE),
        ]

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        self.session.answer(self.place_at(at))

    def _place_for_me(self) -> None:
        seen = self.session.private
        places = suggested_places(seen, bot_random(seen, self.session.match.game.bot_seed))
        self.session.answer(next(places))

    def _lay_out(self) -> None:
        self.open(ForceDeployingTool(self.session, self.question))


def describe_makeup(unit: Unit) -> str:
    models = len(unit.models)
    return count(models, "model") if unit.members else f"{models} × {unit.profile.name}"
