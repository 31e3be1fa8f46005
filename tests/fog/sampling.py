"""The point of contact and the stretches that are witnessed, against sampling along the move.

Sight comes from `brute_force`, which tries single lines and shares no code with the game's. It is
asked about bases 1% smaller and 1% larger, and the game must lie between the two answers.
"""

from collections import Counter
from itertools import pairwise, product
from math import inf
from random import Random

import numpy as np

from game.engine.answers import Move
from game.engine.events import Moved, Sighted
from game.engine.witnessing import witnessed
from game.geometry.plane import Base, least_gap, length, lerp, part
from game.rules.measuring import seen_outlines
from game.rules.placing import along
from tests.fog import oracle
from tests.fog.moves import manner_of, paths_of, random_move, unopposed
from tests.geometry.sight import brute_force

STEP = 0.05
"""Inches between samples."""
MARGIN = 0.005
"""Inches to either side of each point that the game gives, where there is a sample too."""
_TOUCHING = 0.01
_GRAZING = 1e-5  # A route may run along a wood so closely that rounding says whether it touches.


class DisagreementError(AssertionError):
    pass


class SampledMove:
    def __init__(self, number):
        self.game, self.answer = game, answer = random_move(number)
        self.state, self.paths = game.state, paths_of(game, answer)
        self.mover = game.state.unit(game.question.unit)
        (self.enemy,) = game.state.on_table(self.mover.side.other)
        self.level = manner_of(game, answer)[1]
        self.inches, self.counts = max(map(length, self.paths)), Counter()

    def check(self):
        """Raises `DisagreementError`, or returns what was counted."""
        if self.inches < 1:
            return self.counts
        found, seen, end = self._outcome(self.answer)
        if not self.state.is_known(self.enemy):
            self._check_contact(found, end)
        if self.state.rules.fog or self.state.is_hidden(self.mover):
            self._check_witnessed(seen, end)
        if isinstance(self.answer, Move) and self.game.question.can_bend:
            self._check_waypoints(found, seen)
        self.counts.update(["moves", *self._kinds()] if self.counts else [])
        return self.counts

    def _outcome(self, answer):
        """The fraction at which the enemy is found, those that it witnesses, and the last."""
        entries = unopposed(self.game, answer).history[len(self.game.history) :]
        found, seen, end = None, [], 0.0
        for happening in (each for entry in entries for each in entry.happenings):
            event = happening.event
            if isinstance(event, Moved):
                if event.start != end:  # It is backing away from a base that it has run into.
                    break
                end = event.end
                for shown, _ in witnessed([happening], self.enemy.side):
                    assert shown.paths == tuple(part(p, event.start, end) for p in event.paths)
                    seen.append((event.start, end))
            elif isinstance(event, Sighted) and event.unit == self.enemy.id and found is None:
                found = end
        return found, seen, end

    def _check_contact(self, found, end):
        is_hidden = self.state.is_hidden(self.enemy)
        reach = oracle.spotting_range(self.state, self.enemy) if is_hidden else inf
        until = end if found is None else found
        for at in self._samples(0, until):
            self._expect(False, at, reach, f"found at {found}")
        if found is not None and found < 1:
            self._expect(True, found + MARGIN / self.inches, reach, f"found at {found}")
            self.counts["contacts"] += 1

    def _check_witnessed(self, seen, end):
        points = sorted({0.0, end, *(at for each in seen for at in each)})
        for start, stop in pairwise(points):
            is_seen = any(a <= start and stop <= b for a, b in seen)
            if is_seen and not self.state.rules.fog:  # From there on it is revealed for good.
                self._expect(
                    True, min(start + MARGIN / self.inches, 1), inf, f"witnessed over {seen}"
                )
                assert seen[-1][1] == end
                break
            for at in self._samples(start, stop):
                self._expect(is_seen, at, inf, f"witnessed over {seen}")
        self.counts["partly seen moves"] += 0 < sum(b - a for a, b in seen) < end - 1e-9

    def _check_waypoints(self, found, seen):
        random = Random(1)

        def with_waypoints(path):
            shares = sorted(random.random() for _ in range(3))
            legs = pairwise(path)
            return (*(lerp(a, b, each) for a, b in legs for each in (0, *shares)), path[-1])

        paths = tuple(map(with_waypoints, self.paths))
        again, seen_again, _ = self._outcome(Move(paths, self.answer.facings))
        ours, theirs = (
            [-1 if f is None else f, *np.ravel(s)] for f, s in ((found, seen), (again, seen_again))
        )
        if len(ours) != len(theirs) or not np.allclose(ours, theirs, rtol=0, atol=1e-6):
            raise DisagreementError(f"with waypoints, {ours} became {theirs}")
        self.counts["moves again with waypoints"] += 1

    def _samples(self, start, end):
        margin = MARGIN / self.inches
        count = int((end - start) * self.inches / STEP) + 2
        return np.linspace(start + margin, end - margin, count) if end - start > 2 * margin else ()

    def _expect(self, is_seen, at, reach, claim):
        self.counts["samples"] += 1
        mover = along(self.mover, self.paths, float(at))
        tries = (6, 24, 120) if is_seen else (10,)
        if any(self._sees(mover, reach, is_seen, each) for each in tries) != is_seen:
            raise DisagreementError(f"{claim}, but at {at:.4f} it is {'not ' * is_seen}seen")

    def _sees(self, mover, reach, is_generous, samples):
        """A spotting range is between the nearest parts of two bases, and need not be in sight."""
        state, slack = self.state, MARGIN if is_generous else -MARGIN
        moving = seen_outlines(state, mover) if self.level is None else mover.outlines
        for eyes, marks in product(seen_outlines(state, self.enemy), moving):
            if is_generous and least_gap(eyes, marks) <= _TOUCHING + MARGIN:
                return True
            ranges = {(a, b): oracle.apart(state, a, b) - slack for a, b in product(eyes, marks)}
            pairs = (pair for pair in ranges if ranges[pair] <= (state.rules.sight_range or inf))
            if min(ranges.values()) <= reach and any(
                self._has_line(*pair, is_generous, samples) for pair in pairs
            ):
                return True
        return False

    def _has_line(self, eye, mark, is_generous, samples):
        rules, scale = self.state.rules, 1.01 if is_generous else 0.99
        bases = [Base(at, r + (_GRAZING if is_generous else -_GRAZING)) for at, r in (eye, mark)]
        return brute_force.sees(
            self.state.board.terrain,
            *bases,
            *((0, 1) if rules.sight == "centres" else (scale, samples)),
            dead_ground=rules.dead_ground,
            clouds=[each.circle for each in self.state.clouds],
            aloft=self.level,
        )

    def _kinds(self):
        state, mover, enemy = self.state, self.mover, self.enemy
        pieces = brute_force.ground(state.board.terrain)
        there = along(mover, self.paths).bases
        is_hidden = state.is_hidden(enemy)
        kinds = {
            "fog": state.rules.fog,
            "night": state.rules.sight_range,
            "smoke": state.clouds,
            "hidden in cover": is_hidden and oracle.is_concealed(state, enemy),
            "hidden in the open": is_hidden and not oracle.is_concealed(state, enemy),
            "levels": any(
                brute_force.level(pieces, b) for b in (*enemy.bases, *mover.bases, *there)
            ),
            "squads": len(mover.models) > 1,
            "oblongs": mover.has_oblongs or enemy.has_oblongs,
            "jumps": self.level is not None,
            "ships": state.board.mat == "space",
            "centres": state.rules.sight == "centres",
        }
        return [f"with {name}" for name, is_so in kinds.items() if is_so]
