"""The kinds of mover, and the terrain as each of them finds it (A5)."""

from dataclasses import replace
from enum import Enum, auto

import shapely
from propcache.api import cached_property

from game.geometry.board import Kind, Passability
from game.geometry.movement.roads import Roads
from game.geometry.shapes import polygons_in
from game.geometry.terrain import Feature, Terrain


class Mobility(Enum):
    """How a whole unit moves. It is barred wherever any of its models is."""

    FOOT = auto()
    MOUNTED = auto()
    VEHICLE = auto()
    ESCORTED = auto()
    """Vehicles with other models, which keep them from using roads."""

    @property
    def climbs(self) -> bool:
        return self is Mobility.FOOT

    @property
    def uses_roads(self) -> bool:
        return self is Mobility.VEHICLE

    @property
    def barred(self) -> tuple[Kind, ...]:
        """The kinds of terrain that foot may enter, and it may not."""
        if self is Mobility.FOOT:
            return ()
        return (Kind.DOOR,) if self is Mobility.MOUNTED else (Kind.DOOR, Kind.WOODS)

    def refusal(self, feature: Feature, is_on_top: bool = False) -> "TypeFault | None":
        """Why a piece stops it, if that piece need not have stopped foot."""
        who = "a mounted model" if self is Mobility.MOUNTED else "a vehicle"
        if feature.kind in self.barred:
            return TypeFault(
                f"{who} cannot {'enter' if feature.traits.is_area else 'pass'} {feature}"
            )
        if feature.kind is Kind.BUILDING and is_on_top and not self.climbs:
            return TypeFault(f"{who} cannot climb or stand on {feature}")
        return None


class TypeFault(str):
    """The reason for a refusal that is due to the kind of mover, and so cites A5."""

    __slots__ = ()


class RestrictedTerrain(Terrain):
    """For a mover that is not on foot: what bars it blocks, and nothing can be climbed.

    Woods and rough ground end at the side of any of `roads`.
    """

    def __init__(self, whole: Terrain, mobility: Mobility, roads: Roads | None) -> None:
        self._whole, self._mobility, self._roads = whole, mobility, roads
        features: list[Feature] = []
        for each in whole.features:
            shape = each.shape
            if roads and each.traits.movement is Passability.SLOW:
                shape = shapely.MultiPolygon(polygons_in(shape - roads.surface))
            if not shape.is_empty:
                feature = Feature(len(features), replace(each.piece, climbable=False), shape)
                if feature.kind in mobility.barred:
                    feature.traits = feature.traits._replace(movement=Passability.BLOCKS)
                features.append(feature)
        super().__init__(whole.size, features)

    @cached_property
    def joined(self) -> Terrain:
        return RestrictedTerrain(self._whole.joined, self._mobility, self._roads)
