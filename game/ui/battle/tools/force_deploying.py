"""Laying out a whole force at once, to be adjusted and then deployed with one key."""

from functools import cache, lru_cache, partial

from game.bots.bot import bot_random
from game.engine.answers import Place
from game.engine.observation import Observation
from game.engine.state import State
from game.engine.table_questions import Deployment
from game.engine.units import Unit
from game.geometry.plane import Point, shifted
from game.match.orders.deploying import among, deployed, suggested_places
from game.match.orders.order import QueuedOrder
from game.rules.fog.spotting import has_concealment
from game.rules.wording import count
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.placing import PlacingTool, zone_areas
from game.ui.battle.tools.tool import Tool, unit_at
from game.ui.board.scene import Scene
from game.ui.board.shapes import Shape
from game.ui.toolkit import theme
from game.ui.toolkit.background import PLAN_WORKER, submit, wake_window
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.widgets import UiAction


class ForceDeployingTool(Tool[Deployment]):
    def __init__(self, session: BattleSession, question: Deployment) -> None:
        super().__init__(session, question)
        self.title = self.title[0], "Adjust your deployment"
        self.places: dict[str, Place] = {}
        """A worker adds them, one at a time. Each time it is a new dictionary."""
        self._placer: PlacingTool | None = None
        """For the unit that has been picked up."""
        self._is_wanted = True
        self._laid_out = lru_cache(maxsize=1)(self._with_places)
        self._is_concealed = cache(partial(has_concealment, self.state))
        self._laying_out = submit(PLAN_WORKER, self._lay_out, session.private)

    @property
    def hint(self) -> str:
        if self._placer:
            return "Let go, click or press Enter to put it down  ·  Esc puts it back"
        is_secret = self.state.rules.fog or any(self.state.unit(e).hidden for e in self.places)
        secret = f"  ·  {self.question.side.other.label} will not see where" * is_secret
        return "Drag any unit, or use Tab and the arrows" + secret

    def ready(self) -> list[str]:
        return list(self.places)

    def actions(self) -> list[UiAction]:
        if placer := self._placer:
            return [
                UiAction("put down", "Put down", self._put_down, "return", is_main=True),
                *placer.shaping_actions(),
            ]
        detail = count(len(self.places), "unit") if self._is_laid_out else "Laying out…"
        return [
            UiAction("deploy", "Deploy", self._confirm, "return", detail, is_main=True),
            UiAction("cancel", "One at a time", self.back, "escape"),
        ]

    def bind_keys(self, gui: Gui) -> None:
        gui.bind(self._confirm, "ctrl+return")

    def tab(self, step: int) -> str:
        self._put_down()
        return super().tab(step)

    def nudge(self, by: Point) -> None:
        if placer := self._placer or self._pick_up(self.session.selected):
            placer.pointer = shifted(placer.pointer or placer.home(), by)

    def turn(self, degrees: float) -> bool:
        return bool(self._placer and self._placer.turn(degrees))

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        if self._placer:
            self.drop(at)
        elif unit := self._own_at(at):
            self.session.selected = unit.id

    def pull(self, start: Point) -> bool:
        unit = self._own_at(start)
        return bool(self._placer or (unit and self._pick_up(unit.id)))

    def drag(self, at: Point) -> None:
        if self._placer:
            self._placer.pointer = at

    def drop(self, at: Point) -> None:
        self.drag(at)
        self._put_down()

    def back(self) -> bool:
        if self._placer:
            self._placer = None
        else:
            self._is_wanted = False
            self.close()
        return True

    def shapes(self) -> list[Shape]:
        return zone_areas(self.state, (self._placer or self).question)

    def proposed_state(self) -> State:
        return self._placer.state if self._placer else self._laid_out(tuple(self.places.values()))

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        if self._placer:
            self._placer.draw(scene, None)
        for unit in (each for each in scene.on_table(*self.places) if each.hidden):
            is_concealed = self._is_concealed(unit)
            words, colour = (
                ("Concealed", theme.GOOD) if is_concealed else ("In the open", theme.GOLD)
            )
            scene.callout(words, [model.at for model in unit.models], colour, theme.TINY)

    def _with_places(self, places: tuple[Place, ...]) -> State:
        return self.state.having(*(deployed(self.state, each) for each in places))

    @property
    def _is_laid_out(self) -> bool:
        if is_done := self._laying_out.done():
            self._laying_out.result()  # A fault is raised on the window's thread.
        return is_done

    def _lay_out(self, seen: Observation) -> None:
        """The bots' seed is a secret, so the enemy cannot work out where a unit would hide."""
        for place in suggested_places(seen, bot_random(seen, self.session.match.game.bot_seed)):
            if not self._is_wanted:
                return
            self.places = self.places | {place.unit: place}
            wake_window()

    def _own_at(self, at: Point) -> Unit | None:
        unit = unit_at(self.proposed_state(), at)
        return unit if unit and unit.id in self.places else None

    def _pick_up(self, unit: str) -> PlacingTool | None:
        self._laying_out.result()
        if unit not in self.places:
            return None
        others = (place for each, place in self.places.items() if each != unit)
        view = among(self.state, self.question.side, others)
        assert isinstance(view.question, Deployment)
        self._placer = PlacingTool(self.session, view.question, view)
        self.session.selected = unit
        self._placer.take_up(self.places[unit])
        return self._placer

    def _put_down(self) -> None:
        """If there is no room, it goes back to where it was."""
        placer, self._placer = self._placer, None
        if placer and placer.pointer:
            place = placer.place_at(placer.pointer)
            self.places = self.places | {place.unit: place}

    def _confirm(self) -> None:
        self._laying_out.result()
        self._put_down()
        self.session.give([QueuedOrder(unit, (place,)) for unit, place in self.places.items()])
