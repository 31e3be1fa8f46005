"""What each side learns along a move: where the enemy sees it, and where it finds one (F3-F5)."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, filterfalse, pairwise
from typing import NamedTuple

from propcache.api import cached_property

from game.engine.events import Moved, Reveal
from game.engine.frames import Step
from game.engine.profiles import LONGEST_BASE
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.movement.charges import in_contact
from game.geometry.movement.manoeuvre import CONTACT, Paths
from game.geometry.plane import length, part
from game.geometry.sight.line_of_sight import Mover
from game.geometry.stretches import Stretch, Stretches, covers, intersection, merged
from game.rules.fields_of_fire import fields_of_view, within_range
from game.rules.fog.markers import clear_markers, lose_sight
from game.rules.fog.moving_sight import MovingSight
from game.rules.fog.spotting import disclose, look, reveal, spotting_range
from game.rules.fog.standing_sight import edge_to_edge
from game.rules.measuring import is_within
from game.rules.placing import after_part, along

_PAST = 1e-4  # As a fraction of the move: enough to be surely beyond the edge of sight.


class Discovery(NamedTuple):
    """A point at which the mover's side learns something."""

    at: float
    found: tuple[str, ...]
    """The unknown enemies that it finds there. If none, it finds that it is hidden no more."""


@dataclass(frozen=True)
class Travel:
    """A unit's paths, and the sight between it and each enemy along them."""

    state: State
    unit: Unit
    paths: Paths
    level: float | None = None

    def seen(self, start: float) -> Stretches:
        """From a fraction on, the stretches over which the enemy knows the mover."""
        rest, state = ((start, 1.0),), self.state
        if not state.rules.fog and not state.is_hidden(self.unit):
            return rest
        if self._sight.leaders_see_from(start):
            return rest
        enemies = state.on_table(self.unit.side.other)
        views = intersection(merged(chain(*self._sight.views(enemies))), rest)
        return views if state.rules.fog or not views else ((views[0][0], 1.0),)

    def discovery(self, start: float, met: Collection[str]) -> Discovery | None:
        """The next, from a fraction on. The enemies in `met` are no news."""
        state, side, rest = self.state, self.unit.side, [(start, 1.0)]
        firsts = self.found_on(rest[0], met)
        watched = chain(*self._sight.views(state.known_enemies(side))) if self.unit.hidden else ()
        at = min(
            chain(firsts.values(), (a for a, _ in intersection([*watched], rest))), default=None
        )
        if at is None:
            return None
        return Discovery(at, tuple(enemy for enemy, first in firsts.items() if first <= at))

    def found_on(self, stretch: Stretch, met: Collection[str] = ()) -> dict[str, float]:
        """The unknown enemies that it finds on a stretch, and the point where it finds each."""
        state, side = self.state, self.unit.side
        enemies = [e for e in state.on_table(side.other) if not (state.is_known(e) or e.id in met)]
        return {
            enemy.id: stretches[0][0]
            for enemy, found in zip(enemies, self._finds(enemies), strict=True)
            if (stretches := intersection(found, [stretch]))
        }

    def go(self, step: Step, whole: Moved) -> bool:
        """Make a part of the move, in pieces that the enemy sees all or nothing of.

        Returns whether it has now missed any of the move.
        """
        seen, start, end = self.seen(whole.start), whole.start, whole.end
        points = sorted({start, end, *(at for at in chain(*seen) if start < at < end)})
        is_partly_seen = whole.is_partly_seen
        for first, last in pairwise(points if points[1:] else (start, end)):
            self._keep_sight(step, first, last, is_seen := covers(seen, (first + last) / 2))
            is_partly_seen |= not is_seen
            piece = evolve(whole, start=first, end=last, is_partly_seen=is_partly_seen)
            if last < end:
                piece = evolve(piece, text="", facings=(), is_withheld=True, withheld_from=None)
            elif not whole.is_withheld and whole.withheld_from is None:
                piece = evolve(piece, withheld_from=start)
            step.put(after_part(step.state.unit(self.unit.id), self.paths, last, piece.facings))
            step.emit(piece)
        # The enemy is told alike whether or not the mover is about to find something here (F6).
        if covers(seen, end):
            if not whole.is_withheld and self.knows_it_is_seen(step.state, (end, end)):
                reveal(step, self.unit.id, Reveal.MOVE)
            self._keep_sight(step, end, end, is_seen=True)
        return is_partly_seen

    def take_stock(self, step: Step, stretch: Stretch, found: Iterable[str] = ()) -> None:
        """What the mover's side learns on being shown a stretch, at whose end the mover stands."""
        unit, (start, end) = step.state.unit(self.unit.id), stretch
        pairs = zip(self.paths, unit.bases, strict=True)
        swept = [Mover(part(path, start, end), base.radius, self.level) for path, base in pairs]
        look(step)
        for enemy in found:
            disclose(step, enemy, unit)
        clear_markers(step, unit.side, swept)
        if self.knows_it_is_seen(step.state, (end, end)):
            reveal(step, unit.id, Reveal.MOVE)

    def knows_it_is_seen(self, state: State, stretch: Stretch) -> bool:
        """Whether the mover is hidden, and somewhere in sight of an enemy that its side knows."""
        known = state.known_enemies(self.unit.side) if self.unit.hidden else []
        return any(intersection(each, [stretch]) for each in self._sight.views(known))

    def _keep_sight(self, step: Step, first: float, last: float, is_seen: bool) -> None:
        unit = step.state.unit(self.unit.id)
        if is_seen:
            reveal(step, unit.id, Reveal.MOVE, is_told=False)
            disclose(step, unit.id)
        elif step.state.is_known(unit):
            lose_sight(step, along(unit, self.paths, min(first + _PAST, last)))

    @cached_property
    def _sight(self) -> MovingSight:
        return MovingSight(self.state, self.unit, self.paths, self.level)

    def _finds(self, enemies: Sequence[Unit]) -> list[Stretches]:
        """For each unknown enemy, where the mover would see it, spot it or run into it."""
        state, hidden = self.state, list(filter(self.state.is_hidden, enemies))
        ranges = [(e, edge_to_edge(state, spotting_range(state, e), e, self.unit)) for e in hidden]
        others = list(filterfalse(state.is_hidden, enemies))
        found = fields_of_view(state, ranges, self.unit, self.paths, self.level)
        found += self._sight.views(others)
        views = dict(zip((each.id for each in (*hidden, *others)), found, strict=True))
        return [merged((*views[each.id], *self._touches(each))) for each in enemies]

    def _touches(self, enemy: Unit) -> Iterator[Stretch]:
        """A unit in the air touches another only where it lands."""
        unit, swing = self.unit, self.unit.radius * LONGEST_BASE * self.unit.has_oblongs
        if not is_within(unit, enemy, max(map(length, self.paths)) + swing + CONTACT):
            return
        for start, end in within_range(enemy, CONTACT / 2, unit, self.paths):
            there = along(unit, self.paths, start).circles
            if (not self.level or end == 1) and in_contact(self.state.table, there, enemy.circles):
                yield start, end


def travel_without_pause(step: Step, whole: Moved) -> None:
    """A forced move still finds whatever it passes, and is seen wherever it can be.

    Its side is told at the end, since a break in the move would show the enemy what it knew (F6).
    """
    travel = Travel(step.state, step.state.unit(whole.unit), whole.paths)
    stretch = whole.start, whole.end
    travel.go(step, whole)
    travel.take_stock(step, stretch, travel.found_on(stretch))
    if any(travel.knows_it_is_seen(each, stretch) for each in (travel.state, step.state)):
        reveal(step, whole.unit, Reveal.MOVE)
