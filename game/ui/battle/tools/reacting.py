"""A reaction window. On a paused move the player slides ghosts along it to choose the point."""

from functools import cache, partial
from math import copysign, dist, hypot

from propcache.api import cached_property
from pygame import FRect

from game.engine.answers import Pass, React
from game.engine.position import waiting
from game.engine.questions import Opening, Window
from game.engine.units import Unit
from game.geometry.plane import Point, heading, length, point_at
from game.geometry.stretches import merged, nearest
from game.match.standing_orders import not_holding_fire
from game.rules.placing import along
from game.rules.reaction_points import best_point
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.pass_offers import pass_offers, why_asked
from game.ui.battle.tools.tool import Tool, button_name, numbered, sentence
from game.ui.battle.tools.weapons import WeaponPicker
from game.ui.board.facing import draw_quarters
from game.ui.board.lines_of_fire import with_seen_over
from game.ui.board.ribbons import draw_ribbon, lead_path
from game.ui.board.scene import Scene
from game.ui.board.templates import draw_blasts
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.widgets import UiAction

_ALL_AT_ONCE = 5  # With more openings than this, only the selected unit's are listed.


class ReactingTool(Tool[Window]):
    def __init__(self, session: BattleSession, question: Window) -> None:
        super().__init__(session, question)
        self._wanted = not_holding_fire(question, session.match.seating) or list(question.openings)
        self._units = list(dict.fromkeys(opening.unit for opening in self._wanted))
        self._reactor = session.selected = self._units[0]
        self._open = merged(each for opening in self._wanted for each in opening.stretches)
        has_length = any(map(length, question.paths))  # After a halt it has none (F5).
        self._slides = has_length and self._open[0][0] < self._open[-1][1]
        self.at = question.done
        """The fraction of the move at which the ghosts stand."""
        self.favoured = ""
        """The button whose odds and line of fire are shown while the mouse is on none."""
        self._hovered = ""
        self._picker = WeaponPicker(question.weapons, self.forecast)
        self._why_not = cache(self.refusal)
        self._armed = ""
        """The shot that was last pointed at, whose weapons stay on show."""
        if self._slides:
            self._to_best()

    @property
    def hint(self) -> str:
        are_hidden = len(self._wanted) > _ALL_AT_ONCE and len(self._units) > 1
        return "Click a unit or press Tab to see its reactions" if are_hidden else ""

    def ready(self) -> list[str]:
        return self._units

    def actions(self) -> list[UiAction]:
        actions = numbered([self._action(opening) for opening in self._openings()])
        if any(each.forecast and each.forecast.is_best_weapon for each in actions):
            actions.append(self._weapon_switch())
        if self._slides:
            about = Tip("Best point", ("Slide to where the selected unit's odds are best.",))
            actions.append(UiAction("best", "Best point", self._to_best, "b", tip=about))
        forecast = self.forecast(Pass())
        until = (
            "during this move" if any(map(length, self.question.paths)) else "during this action"
        )
        until = "unless it comes into sight anew" if self.state.has_fog else until
        about_passing = f"You will not be asked again {until}." * bool(self.question.paths)
        act, detail = partial(self.session.answer, Pass()), forecast.headline if forecast else ""
        tip = self.tip("Pass", about_passing, "G11", forecast)
        return [*actions, UiAction("pass", "Pass", act, "space", detail, tip=tip)]

    @cached_property
    def longer_passes(self) -> list[UiAction]:
        return pass_offers(self.session) if self.session.takes_standing_orders else []

    @cached_property
    def why_asked(self) -> str:
        return why_asked(self.session, self.view)

    def weapons(self) -> tuple[str, list[UiAction]]:
        opening = self._leading
        if toggles := self._picker.toggles(self._plain(opening)):
            self._armed = _name(opening)
            if self._hovered == self._armed:
                self.session.selected = opening.unit
        return f"of {self.state.unit(opening.unit).name}", toggles

    def odds(self) -> Tip | None:
        tips = {each.name: each.tip for each in self.actions() if each.tip and each.tip.forecast}
        names = self._hovered, self.favoured, _name(self._leading)
        return tips.get(next((each for each in names if each in tips or each == "pass"), ""))

    def grab(self, at: Point) -> bool:
        if not self._slides:
            return False
        near = min(dist(at, point_at(path, self._fraction_at(at))) for path in self.question.paths)
        return near < 2

    def drag(self, at: Point) -> None:
        self._slide(self._fraction_at(at))

    def nudge(self, by: Point) -> None:
        if self._slides:
            # The ghosts go the way of the key; one across the path steps as the slider does.
            x, y = heading(self._lead[0], self._lead[-1])
            along = (by[0] * x + by[1] * y) / hypot(*by)
            way = copysign(1, along if abs(along) > 0.3 else by[0] - by[1])
            there = self.at + way * hypot(*by) / 4 / length(self._lead)
            is_onward, now = there > self.at, self.at
            ahead = [each for each in self._open if (each[1] > now if is_onward else each[0] < now)]
            self.at = nearest(ahead or self._open, there)

    def remark(self, unit: Unit) -> Tip | None:
        barred = self._barred.get(unit.id)
        return Tip(unit.name, (barred,)) if barred else None

    def draw_under(self, scene: Scene) -> None:
        if self.question.paths:
            mover = self.state.unit(self.question.unit)
            draw_ribbon(scene, self.question.paths, mover, self._open, self.question.done)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        self._hovered = hovered.name if hovered else ""
        opening = self._leading
        enemy = opening.target or self.question.unit
        if not enemy or not (target := self.state.unit(enemy)).on_table:
            return
        answer = self._answer(opening)
        if self.question.paths and enemy == self.question.unit:
            target = along(target, self.question.paths, answer.at)
            if answer.at > self.question.done:
                scene.ghosts(target)
        else:
            scene.halo(target, theme.GOLD)
        unit, aimed_at = self.state.unit(opening.unit), target
        if self._aimed_at and not self.question.paths:
            unit, target = target, self.state.unit(self._aimed_at)
        forecast = self._action(opening).forecast
        # A steal is no shot, and may be made by a unit that sees nothing.
        if self._aimed_at or self.question.paths or not forecast or forecast.spreads:
            draw_quarters(scene, target)
            scene.line_of_fire(unit, target, theme.side_colour(unit.side))
        draw_blasts(scene, self.state.unit(opening.unit), aimed_at, forecast)
        if self._slides and forecast:
            places = [model.at for model in target.models]
            scene.callout(f"{opening.label} here: {forecast.headline}", places, theme.GOLD)

    def draw_extra(self, gui: Gui, rect: FRect) -> bool:
        if not self._slides:
            return False
        width = min(rect.width - 20, 240)
        track = FRect(rect.right - width - 10, rect.centery - 3, width, 6)
        inches = self.at * max(map(length, self.question.paths))  # As the log measures it.
        words = f'Drag the ghosts or use the arrow keys: {inches:.1f}"'
        if rect.width > 340:
            at = track.left - 14, rect.centery
            gui.text(words, at, theme.SMALL, theme.DIM, align=1, room=rect.width - 264)
        gui.box(track, theme.LINE, 3)
        for start, end in self._open:
            left, span = track.left + start * track.width, max((end - start) * track.width, 2)
            gui.box(FRect(left, track.top, span, 6), self.colour)
        gui.circle((track.left + self.at * track.width, track.centery), 7, theme.WHITE)
        grip = track.inflate(16, 18)
        gui.add(Control("point", grip, drag=lambda at: self._slide((at[0] - track.left) / width)))
        return True

    @property
    def _leading(self) -> Opening:
        """The reaction under the mouse, the favoured one, or the selected unit's first."""
        listed = {_name(each): each for each in self._openings()}
        first = next(each for each in listed.values() if each.unit == self._reactor)
        armed = listed.get(self._armed)
        first = armed if armed and armed.unit == self._reactor else first
        return listed.get(self._hovered) or listed.get(self.favoured, first)

    @cached_property
    def _lead(self) -> tuple[Point, ...]:
        return lead_path(self.question.paths)

    @cached_property
    def _aimed_at(self) -> str:
        """The target of the attack that is waiting for this window, if one is."""
        lines = (line for line in waiting(self.state) if line.unit == self.question.unit)
        return next((line.target for line in lines), "")

    @cached_property
    def _barred(self) -> dict[str, str]:
        barred = self.question.barred()
        return {each.unit: sentence(f"{each.reason} ({each.rule})") for each in barred}

    def _openings(self) -> list[Opening]:
        if self.session.selected in self._units:
            self._reactor = self.session.selected
        are_few = len(self._wanted) <= _ALL_AT_ONCE
        return [each for each in self._wanted if are_few or each.unit == self._reactor]

    def _plain(self, opening: Opening) -> React:
        return opening.at(nearest(opening.stretches, self.at))

    def _answer(self, opening: Opening) -> React:
        return self._picker.armed(self._plain(opening))

    def _action(self, opening: Opening) -> UiAction:
        answer, unit = self._answer(opening), self.state.unit(opening.unit)
        refusal = self._why_not(answer) if answer.weapons else ""
        forecast = None if refusal else self.forecast(answer)
        if forecast and (enemy := opening.target or self.question.unit):
            caught = self.state.unit(enemy)
            if self.question.paths and enemy == self.question.unit:
                caught = along(caught, self.question.paths, answer.at)
            forecast = with_seen_over(forecast, self.state, unit, caught)
        label = opening.label
        if opening.target and (target := self.state.unit(opening.target).name) not in label:
            label += f" at {target}"
        details = (unit.name * (len(self._units) > 1), forecast.headline if forecast else "")
        return UiAction(
            _name(opening),
            label,
            partial(self.session.answer, answer),
            detail=": ".join(filter(None, details)),
            refusal=refusal,
            tip=self.tip(f"{unit.name}: {label}", opening.about, opening.rule, forecast),
            unit=unit.id,
            forecast=forecast,
        )

    def _weapon_switch(self) -> UiAction:
        seat = self.session.runner.human_seats[self.question.side]
        asks = seat.picks_weapons
        about = Tip("Weapon", ("React with the weapon that has the best odds, or be asked which.",))
        switch = partial(setattr, seat, "picks_weapons", not asks)
        return UiAction("weapon", "Weapon", switch, "f", "Ask me" if asks else "Best", tip=about)

    def _slide(self, fraction: float) -> None:
        self.at = nearest(self._open, fraction)

    def _fraction_at(self, at: Point) -> float:
        fractions = (step / 200 for step in range(201))
        return min(fractions, key=lambda each: dist(at, point_at(self._lead, each)))

    def _to_best(self) -> None:
        own = [each for each in self._openings() if each.unit == self._reactor]
        sliding = [each for each in own if each.stretches[0][0] < each.stretches[-1][1]] or own
        self.at = best_point(sliding, self.forecast).at


def _name(opening: Opening) -> str:
    return button_name(opening.at(0))
