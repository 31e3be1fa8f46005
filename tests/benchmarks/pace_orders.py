"""Two people who drag their units, and take the window's offers where those are what they want.

The record stands for what a player means a unit to do. Where an offer differs, each correction is
counted. A look at an offer that is then not taken is free, as pointing is.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise, takewhile
from math import dist
from typing import NamedTuple

import pygame

from game.engine.answers import Answer, Faces, Move, Pick, Place, React
from game.engine.controller import Game
from game.engine.sides import Side
from game.geometry.plane import Point, centroid
from game.match.orders.shots import obvious
from game.rules.plotting import Plot
from game.rules.reaction_points import worth_of
from game.ui.battle.tools.carrying import is_watched
from game.ui.battle.tools.fire_plan import FirePlanTool, orders_for
from game.ui.battle.tools.ordering import OrderingTool
from game.ui.battle.tools.ship_dragging import PuttingForwardTool
from game.ui.battle.tools.tool import button_name
from game.ui.battle.tools.unit_dragging import UnitDragTool
from tests.benchmarks.pace_player import NEAR, StepByStep
from tests.benchmarks.pace_recording import is_alike


class Decision(NamedTuple):
    side: Side
    about: str
    """The unit that was being asked about, if any was."""
    answer: Answer


class Orders(StepByStep):
    def __init__(self, recording: Game) -> None:
        super().__init__(recording)
        states = (recording.start, *(each.state for each in recording.history))
        self._decisions = [
            Decision(entry.side, getattr(state.stack[0], "unit", ""), entry.answer)
            for state, entry in zip(states, recording.history, strict=False)
            if entry.answer
        ]

    def give(self, answer: Answer) -> None:
        match answer:
            case Place():
                is_given = self._deploy_all()
            case Pick() if isinstance(self.tool, OrderingTool) and not answer.target:
                is_given = self._forced_orders() or self._fire_plan() or self._drag(answer)
            case Pick():
                is_given = self._share_out()
            case React():
                is_given = self._react_with_all() or self._drag_to_react(answer)
            case _:
                is_given = False
        if not is_given:
            super().give(answer)

    @property
    def _ahead(self) -> Iterator[Decision]:
        later = self._decisions[self.game.played :]
        return (each for each in later if not isinstance(each.answer, Faces))

    @contextmanager
    def _looking(self) -> Iterator[None]:
        was_counting, self._is_counting = self._is_counting, False
        yield
        self._is_counting = was_counting

    def _pick_up(self, start: Point, goal: Point) -> None:
        self.hover(self.pixel(start))
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.pixel(start), button=1)
        self.hover(self.pixel((start[0] + 3, start[1])))
        self.hover(self.pixel(goal))
        self.settle()
        self.settle()

    def _let_go(self, goal: Point) -> None:
        self.send(pygame.MOUSEBUTTONUP, pos=self.pixel(goal), button=1)

    def _drag(self, pick: Pick) -> bool:
        unit = self.game.state.unit(pick.unit or self.tool.question.unit or self.tool.ready()[0])
        own = [each for each in self._ahead if each.side is self.player]
        rest = takewhile(lambda each: each.about == unit.id, own[1:])
        meant = [pick, *(each.answer for each in rest if not isinstance(each.answer, React))]
        goal, tool = self._goal_of(meant, unit.centre), self.tool
        if pick.task or not (pick.unit or tool.question.unit) or not unit.on_table:
            return False
        step_by_step = 1 + (self.battle.session.selected != unit.id)
        with self._looking():
            self._pick_up(unit.models[0].at, goal)
            keys = self._keys_for(meant, step_by_step) if self.tool is not tool else None
            if keys is None:
                self.battle.table.mouse.let_go()
                if self.tool is not tool:
                    self.press("escape")
                return False
        self.count()
        for key in keys:
            self.press(key)
            self.settle()
            self.settle()
        if isinstance(self.tool, UnitDragTool):
            self._choose_shot(meant)
        self._let_go(goal)
        return True

    def _goal_of(self, meant: list[Answer], start: Point) -> Point:
        fires_first = [isinstance(each, Move) for each in meant] == [False, False, True]
        for answer in meant[2:] if fires_first else meant:
            match answer:
                case Move(paths):
                    return centroid([path[-1] for path in paths])
                case Plot(end):
                    return end
                case Pick(target=target) if target and self.tool.state.unit(target).on_table:
                    return self.tool.state.unit(target).models[0].at
        return start[0] + 3, start[1]

    def _keys_for(self, meant: list[Answer], step_by_step: int) -> list[str] | None:
        """Those that make the drag give what is meant. None, if dragging would be no shorter."""
        tool = self.tool
        if not (isinstance(tool, PuttingForwardTool | UnitDragTool) and tool.goal):
            return None
        if isinstance(tool, PuttingForwardTool):
            (order,) = tool.orders(tool.goal)
            lacks_shots = not order.is_draft and any(getattr(e, "attacks", ()) for e in meant[:3])
            is_meant = _begins(meant, order.answers) and not (tool.enemy or lacks_shots)
            return [] if is_meant else None
        if not tool.order:
            return None
        first = tool.candidates.index(tool.order)
        for presses, order in enumerate(tool.candidates[first:] + tool.candidates[:first]):
            picks = order.picks[:1] if is_watched(tool.session, order) else order.picks
            last = next(iter(meant[len(picks) + bool(order.shot_first) :]), None)
            is_whole = not (is_watched(tool.session, order) or order.forced_paths)
            fits = isinstance(last, Move) if order.is_move else getattr(last, "target", "")
            if not _begins(meant, picks) or (is_whole and not fits) or getattr(last, "weapons", 0):
                continue
            if is_whole and order.is_attack and last.target != tool.enemy.id:
                continue
            return ["z"] * presses if presses < step_by_step + is_whole else None
        return None

    def _choose_shot(self, meant: list[Answer]) -> None:
        """Each player has the obvious shot follow a move, from the first time that it is wanted."""
        tool = self.tool
        if not (tool.order.is_move and tool.shots):
            return
        after = meant[len(tool.order.picks) + (not tool.order.shot_first) :]
        is_plain = not any(getattr(each, "weapons", None) for each in after)
        shots = (each for each in tool.shots[:9] if is_plain and _begins(after, each.answers))
        if (wanted := next(shots, None)) == tool.shot:
            return
        if wanted and wanted == obvious(tool.shots) and not tool.then_fires:
            self.press("c")
        else:
            self.press(str(tool.shots.index(wanted or tool.shot) + 1))

    def _forced_orders(self) -> bool:
        if not self.offers("forced orders"):
            return False
        picks = tuple(each.pick for each in self.tool.forced)
        if is_meant := _begins([each.answer for each in self._ahead], picks):
            self.press("ctrl+return")
        return is_meant

    def _share_out(self) -> bool:
        if not self.offers("share out"):
            return False
        picks = tuple(each.answers[0] for each in self.tool.shared_fire)
        if is_meant := _begins([each.answer for each in self._ahead], picks):
            self.press("ctrl+return")
        return is_meant

    def _drag_to_react(self, react: React) -> bool:
        """It saves selecting the unit first."""
        tool = self.tool
        shots = [each.answers[0] for each in tool.shots.get(react.unit, ())]
        first = next((each for each in shots if each.target == react.target), None)
        if self.offers(button_name(react)) or not (first and self._will_do(first, react)):
            return False
        unit, enemy = map(tool.state.unit, (react.unit, react.target or tool.question.unit))
        self._pick_up(unit.models[0].at, enemy.models[0].at)
        self._let_go(enemy.models[0].at)
        return True

    def _will_do(self, given: React, wanted: React) -> bool:
        """The same shot will, at any point of a move where its odds are no worse."""
        if not is_alike(given, wanted) or wanted.weapons:
            return False
        return worth_of(self.tool.forecast(given)) >= worth_of(self.tool.forecast(wanted))

    def _fire_plan(self) -> bool:
        """It is shorter only if, with some units left out, its orders are those that are meant."""
        run = list(takewhile(lambda each: each.side is self.player, self._ahead))
        if not self.offers("fire plan") or any(isinstance(e.answer, Move) for e in run[:3]):
            return False
        with self._looking():
            self.press("c")
        if not isinstance(tool := self.tool, FirePlanTool):
            return False
        meant, kept = [each.answer for each in run], []
        for order in (orders := orders_for(filter(None, tool.plan.values()))):
            if _begins(meant, order.answers):
                meant = meant[len(order.answers) :]
                kept.append(order)
        if 2 + len(orders) - len(kept) >= len(kept):
            with self._looking():
                self.press("escape")
            return False
        self.count()
        for order in (each for each in orders if each not in kept):
            self.click_table(tool.state.unit(order.unit).models[0].at)
        self.press("return")
        return True

    def _react_with_all(self) -> bool:
        if not self.offers("fire plan"):
            return False
        tool = self.tool
        offered = [each.answers[0] for each in orders_for(tool.obvious_shots)]
        run = takewhile(lambda each: isinstance(each.answer, React), self._ahead)
        meant = [each.answer for each in run if each.side is self.player][: len(offered)]
        if len(meant) < max(len(offered), 2) or not all(map(self._will_do, offered, meant)):
            return False
        self.press("ctrl+return")
        return True

    def _deploy_all(self) -> bool:
        """Two keys, and a drag for each unit that is not where it is wanted."""
        state = self.game.state
        run = takewhile(lambda each: isinstance(each.answer, Place), self._ahead)
        turns = list(run)
        meant = [each.answer for each in turns if each.side is self.player]
        hand_overs = sum(one.side is not other.side for one, other in pairwise(turns))
        if hand_overs < 3 or state.rules.fog:
            return False  # It would cost two keys, and save too few changes of player.
        self.press("ctrl+return")
        self.settle()
        for place in meant:
            now, wanted = self.tool.places[place.unit].positions, centroid(place.positions)
            if dist(centroid(now), wanted) > NEAR:
                self._pick_up(now[0], wanted)
                self._let_go(wanted)
        self.press("return")
        return True


def _begins(meant: list[Answer], given: tuple[Answer, ...]) -> bool:
    return len(meant) >= len(given) and all(map(is_alike, given, meant))
