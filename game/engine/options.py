"""Rule options and house numbers. A game subclasses `Rules`; the values are under assets/."""

from typing import Annotated, ClassVar, Literal, NamedTuple, get_args, get_type_hints

from annotated_types import Interval
from propcache.api import cached_property

from game.engine.quantities import Arc, AtLeastOne, Bonus, Chance, Count, Inches
from game.engine.records import Unitless, record
from game.engine.sides import Side
from game.geometry.movement.ground import TerrainCosts
from game.geometry.sight.limit import SightLimit


class Offer(NamedTuple):
    """Annotates a field of `Rules`, so that players can change it on the set-up screen."""

    label: str
    rule: str
    about: str
    values: tuple[object, ...] = ()
    """What to choose from, where the field's type does not say."""


@record
class Rules:
    measures_between_centres: ClassVar[bool] = False
    """As ships do. On the ground a range is from edge to edge (G2)."""

    turns: Annotated[AtLeastOne, Offer("Turns", "G16", "The turn limit.", tuple(range(1, 13)))]
    sight: Annotated[
        Literal["bases", "centres"],
        Offer("Sight", "G4", "Between any parts of two bases, or only between their centres."),
    ]
    no_reactions: Annotated[
        Literal["none", "red", "blue", "both"],
        Offer("No reactions for", "G17", "Forbid a side every reaction, to study their worth."),
    ]
    sight_range: Annotated[
        Inches,
        Offer(
            "Sight range",
            "F1",
            "Night, or a ship's sensors: nothing is seen further. 0 is no limit.",
            (0, 12, 18, 24),
        ),
    ]
    fog: Annotated[bool, Offer("Fog of war", "F4", "A unit is unknown while no enemy sees it.")]
    wipe_out: Annotated[
        bool, Offer("Win by wipe-out", "M6", "A side that has no units left loses.")
    ]
    extra_turn_chance: Annotated[
        Chance,
        Offer("Extra turn", "M6", "The chance of one more turn after the last.", (0, 0.25, 0.5)),
    ]
    coherency: Inches
    slow_cost: Annotated[float, Interval(ge=1, le=10), Unitless("multiples")]
    barricade_cost: Inches
    climb_cost: Inches
    dead_ground: Inches
    cover_distance: Inches
    objective_range: Inches
    road_speed: Annotated[float, Interval(ge=1, le=10), Unitless("multiples")]
    front_arc: Arc
    rear_arc: Arc
    indirect_penalty: Bonus
    smoke_turns: Count
    spotting_range: Inches
    open_ground_spotting: Annotated[float, Interval(ge=1, le=100), Unitless("multiples")]

    @cached_property
    def terrain_costs(self) -> TerrainCosts:
        return TerrainCosts(self.slow_cost, self.barricade_cost, self.climb_cost, self.road_speed)

    @property
    def sight_limit(self) -> SightLimit | None:
        limit = self.sight_range
        return SightLimit(limit, self.measures_between_centres) if limit else None

    def may_react(self, side: Side) -> bool:
        return self.no_reactions not in (side, "both")


def offered_options(rules: type[Rules]) -> dict[str, Offer]:
    """A game's options by name, each with the values to choose from."""
    found = {}
    for name, hint in get_type_hints(rules, include_extras=True).items():
        for offer in getattr(hint, "__metadata__", ()):
            if isinstance(offer, Offer):
                kind = get_args(hint)[0]
                values = (False, True) if kind is bool else get_args(kind)
                found[name] = offer._replace(values=offer.values or values)
    return found
