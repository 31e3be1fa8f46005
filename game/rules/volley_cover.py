"""Whether a unit has cover from a volley: from terrain (G7), or from a vehicle (A5)."""

from collections.abc import Iterable, Mapping, Sequence
from math import dist

from game.engine.profiles import ModelType
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Cover
from game.geometry.footprints import Outline
from game.geometry.plane import EPSILON, Base, heading, shifted
from game.geometry.sight.cover import cover_from
from game.geometry.table_cache import table_cache
from game.geometry.zones import leg_in_circle
from game.rules.cover import vehicle_outlines

# One shot's cover is asked for by the bot that weighs it, by its odds and by its roll.
_cached_cover = table_cache(maxsize=256)(cover_from)


def has_cover_from(
    state: State, shooters: Mapping[int, Outline], target: Unit, watchers: Mapping[int, list[int]]
) -> bool:
    """Half the seen models have it, each from at least half of the shooters that see it.

    `watchers` has, by each seen model's index, the keys of those shooters.
    """
    circles = [base for outline in shooters.values() for base in outline]
    vehicles, covered = vehicle_outlines(state), 0
    for index, row in zip(watchers, _terrain_cover(state, circles, target, watchers), strict=True):
        bare = {base for base, has in zip(circles, row, strict=True) if not has}
        exposed = [each for each in watchers[index] if not bare.isdisjoint(shooters[each])]
        if vehicles and target.profiles[index].model_type is ModelType.FOOT:
            mark = target.bases[index]
            exposed = [
                i for i in exposed if not _is_screened(state, mark, shooters[i][0], vehicles)
            ]
        covered += 2 * len(exposed) <= len(watchers[index])
    return 2 * covered >= len(watchers)


def _terrain_cover(
    state: State, shooters: Sequence[Base], target: Unit, marks: Iterable[int]
) -> list[list[bool]]:
    sight, behind = state.table.sight, state.rules.cover_distance
    if not target.has_oblongs:
        bases = tuple(target.bases[each] for each in marks)
        return _cached_cover(sight, tuple(shooters), bases, behind)

    def covers(outline: Outline, shooter: Base) -> bool:
        """A low piece must be near to where the shot meets the base, and not to its middle."""
        (at, radius), apart = outline[0], dist(outline[0].centre, shooter.centre)
        crossed = filter(None, (leg_in_circle(at, shooter.centre, *each) for each in outline))
        overhang = max(leaves for _, leaves in crossed) * apart - radius
        return cover_from(sight, [shooter], outline[:1], behind + max(overhang, 0))[0][0]

    return [
        [is_in_area_cover(state, outline) or covers(outline, each) for each in shooters]
        for outline in map(target.outlines.__getitem__, marks)
    ]


def is_in_area_cover(state: State, outline: Outline) -> bool:
    """All that helps against fire from above, or a blast aimed at another unit (A8, A9)."""
    terrain = state.table.sight.terrain
    roof = terrain.roof_at(outline[0].centre)
    return any(
        piece.touched(at, at, radius + EPSILON)
        for at, radius in outline
        for piece in terrain.near(at, at, radius + EPSILON)
        if piece.traits.cover is Cover.TOUCHING and not (roof and piece.height <= roof.height)
    )


def _is_screened(state: State, mark: Base, shooter: Base, vehicles: Sequence[Outline]) -> bool:
    """As by a barricade: the line between the centres crosses a vehicle close to the mark."""
    reach = min(mark.radius + state.rules.cover_distance, dist(mark.centre, shooter.centre))
    end = shifted(mark.centre, heading(mark.centre, shooter.centre), reach)
    crosses = any(
        leg_in_circle(mark.centre, end, centre, radius)
        for outline in vehicles
        if outline[0] != shooter
        for centre, radius in outline
    )
    return crosses and not state.table.ground.roof_level(mark.centre)
