"""Whether the lines between bases' centres are clear, for many pairs at once (G4, G7)."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property

from game.geometry.arrays import Flags, Indexes, as_points, cross
from game.geometry.plane import Base
from game.geometry.sight.viewpoints import Viewpoint

if TYPE_CHECKING:
    from game.geometry.sight.line_of_sight import LineOfSight

_TOUCHES = 1e-12  # A centre line that passes an edge's end by this little is blocked.


class Targets:
    """Bases with what is known of them on one board. Keep it, to look at them from many places."""

    def __init__(self, sight: "LineOfSight", bases: Sequence[Base]) -> None:
        self._sight, self.bases = sight, bases
        self.points = as_points([base.centre for base in bases])

    @cached_property
    def outcodes(self) -> NDArray[np.uint8]:
        return self._sight.blockers.outcodes(self.points)

    @cached_property
    def viewpoints(self) -> tuple[dict[Viewpoint, int], Indexes]:
        """A number for each distinct viewpoint, and for each base that of its own."""
        numbers: dict[Viewpoint, int] = {}
        each = [numbers.setdefault(v, len(numbers)) for v in map(self._sight.viewpoint, self.bases)]
        return numbers, np.array(each)


def clear_centre_lines(
    sight: "LineOfSight", watchers: Sequence[Base], targets: Sequence[Base] | Targets
) -> Flags:
    blockers, eyes = sight.blockers, as_points([base.centre for base in watchers])
    if isinstance(targets, Targets):
        ours, theirs = blockers.outcodes(eyes), targets.outcodes
    else:
        targets = Targets(sight, targets)
        codes = blockers.outcodes(np.concatenate([eyes, targets.points]))  # One call is quicker.
        ours, theirs = codes[: len(eyes)], codes[len(eyes) :]
    marks, run = targets.points, blockers.end - blockers.start
    may_cross = (ours[:, None] & theirs) == 0
    watcher, target, edge = np.unravel_index(may_cross.ravel().nonzero()[0], may_cross.shape)
    line, tip = marks[target] - eyes[watcher], blockers.start[edge] - eyes[watcher]
    crosses = cross(line, tip) * cross(line, tip + run[edge]) <= _TOUCHES
    watcher, target, edge = watcher[crosses], target[crosses], edge[crosses]
    clear = np.ones((len(eyes), len(marks)), dtype=np.bool_)
    if sight.limit:
        clear &= sight.limit.between(watchers, targets.bases)
    if sight.smoke:
        clear &= ~sight.smoke.blocks_lines(eyes[:, None], marks)
    if not len(edge):
        return clear
    pairs, row = _viewpoint_pairs(sight, watchers, targets, watcher, target)
    rows = np.array([blockers.blocking(sight.filters.between(*pair)) for pair in pairs])
    blocked = rows[row, edge]
    clear[watcher[blocked], target[blocked]] = False
    # Only two bases in one concave piece have more than one filter.
    for index, (one, other) in enumerate(pairs):
        if one.reentry and other.reentry and one.opened & other.opened:
            here = (row == index) & ~blocked
            for (i, j), count in Counter(zip(watcher[here], target[here], strict=True)).items():
                if count > 1 and clear[i, j]:
                    crossed = edge[(watcher == i) & (target == j)]
                    masks = sight.masks_between(watchers[i], targets.bases[j])
                    clear[i, j] = any(not mask[crossed].any() for mask in masks)
    return clear


def _viewpoint_pairs(
    sight: "LineOfSight",
    watchers: Sequence[Base],
    targets: Targets,
    watcher: Indexes,
    target: Indexes,
) -> tuple[list[tuple[Viewpoint, Viewpoint]], Indexes]:
    """The distinct pairs of viewpoints among some pairs of bases, and each pair's index."""
    numbers, theirs = targets.viewpoints
    numbers = numbers.copy()
    ours = [numbers.setdefault(each, len(numbers)) for each in map(sight.viewpoint, watchers)]
    one, other = np.array(ours)[watcher], theirs[target]
    heights = [each.level for each in numbers]
    if sight.viewpoints.has_dead_ground(min(heights), max(heights)):
        levels = np.array(heights)
        for bases, index, number, above in (
            (watchers, watcher, one, levels[other]),
            (targets.bases, target, other, levels[one]),
        ):
            lower = (levels[number] < above).nonzero()[0]
            asked = list(zip(index[lower].tolist(), above[lower].tolist(), strict=True))
            towards = {(i, to): sight.viewpoint_towards(bases[i], to) for i, to in set(asked)}
            number[lower] = [numbers.setdefault(towards[each], len(numbers)) for each in asked]
    known, codes = list(numbers), one * len(numbers) + other
    used = sorted(set(codes.tolist()))
    pairs = [(known[code // len(known)], known[code % len(known)]) for code in used]
    return pairs, np.searchsorted(used, codes)
