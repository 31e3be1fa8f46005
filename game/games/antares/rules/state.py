"""What an Antares position holds: profiles, squads, the rules' numbers and the bag."""

from dataclasses import KW_ONLY
from enum import StrEnum, auto
from typing import Annotated, Literal

from game.engine.options import Offer, Rules
from game.engine.profiles import GroundProfile, ModelType, Weapon, Weapons
from game.engine.quantities import AtLeastOne, Bonus, Count, Inches
from game.engine.records import Keyword, as_key, record
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Member, Unit
from game.rules.pace import in_proportion, pace


class Order(StrEnum):
    FIRE = auto()
    ADVANCE = auto()
    RUN = auto()
    AMBUSH = auto()
    RALLY = auto()
    DOWN = auto()


@record
class Gun(Weapon):
    ranges: tuple[Inches, Inches, Inches]
    """Effective, long and extreme."""
    strike: Count = 0

    @property
    def max_range(self) -> float:
        return max(self.ranges)


@record
class Troops(GroundProfile[Gun]):
    _: KW_ONLY
    accuracy: Count
    strength: Count
    resist: Count
    initiative: Count
    command: AtLeastOne
    weapon: Gun | None = None
    weapons: Weapons[Gun] | None = None
    attacks: AtLeastOne = 1
    """Dice for each model in an assault."""
    assault_strike: Count = 0
    character: Literal["none", "leader", "hero"] = "none"


@record
class Squad(Unit[Troops]):
    profile: Troops
    members: tuple[Member[Troops], ...] = ()
    order: Order | None = None
    pins: Count = 0

    @property
    def can_go_down(self) -> bool:
        """A vehicle cannot choose to, and is not protected if a failed test puts it Down (A5)."""
        return not self.has_type(ModelType.VEHICLE)

    @property
    def is_hugging_ground(self) -> bool:
        return self.order is Order.DOWN and self.can_go_down

    @property
    def is_at_half_strength(self) -> bool:
        return 2 * len(self.models) <= self.strength


@record
class Reaction:
    """A trigger, conditions, a test, the order given and an effect (AN22)."""

    name: Keyword
    label: str
    trigger: Literal["move", "assault", "shot"]
    order: Order
    effect: Literal["shoot", "exchange_fire", "run", "none"]
    test: Literal["initiative", "command", "none"] = "initiative"
    who: Literal["target", "any"] = "target"
    """For an assault or a shot: only its target, or any unit that sees the attacker."""
    units: tuple[Keyword, ...] | None = None
    """The profiles or units that have it; all of them, if it is left out."""
    needs_order: Order | None = None
    enemy_orders: tuple[Order, ...] = tuple(Order)
    over: Inches | None = None
    within: Inches | None = None
    to_cover: bool = False
    """Its run must end out of the enemy's sight, in cover from it or further from it (AN13)."""
    about: str = ""
    rule: str = "AN22"

    @property
    def shoots(self) -> bool:
        return self.effect in ("shoot", "exchange_fire")

    @property
    def is_ambush(self) -> bool:
        return self.trigger == "move" and self.needs_order is Order.AMBUSH

    def names(self, unit: Squad) -> bool:
        """Whether `units` lists this unit, its group or one of its profiles."""
        kinds = (member.kind for member, _ in unit.makeup)
        return not {as_key(unit.id), as_key(unit.group), *kinds}.isdisjoint(self.units or ())


@record
class AntaresRules(Rules):
    test_every_order: Annotated[
        bool, Offer("Test every order", "AN4", "All units take order tests, not only pinned ones.")
    ]
    ambush_reaction_moves: Annotated[
        bool, Offer("Ambush reaction moves", "AN9", "Escape! and Run to Cover can be ambushed.")
    ]
    one_ambush_per_move: Annotated[
        bool, Offer("One ambush a move", "AN18", "Only one ambusher may spring on each move.")
    ]
    advance: Inches
    run: Inches
    rally_die: AtLeastOne
    character_range: Inches
    aimed_bonus: Bonus
    long_range_penalty: Bonus
    extreme_range_penalty: Bonus
    cover_bonus: Bonus
    separation: Inches
    reactions: tuple[Reaction, ...]

    def reaction(self, name: str) -> Reaction:
        return next(reaction for reaction in self.reactions if reaction.name == name)


@record
class Battle(State[Squad]):
    rules: AntaresRules
    units: tuple[Squad, ...]

    def is_shaken(self, unit: Squad) -> bool:
        return unit.pins > 1  # One pin is shed by the next order's test (AN4).

    def has_moved(self, unit: Squad) -> bool:
        return unit.order in (Order.ADVANCE, Order.RUN)

    def advance(self, unit: Squad) -> float:
        return pace(self, unit, self.rules.advance)

    def run(self, unit: Squad, is_reaction: bool = False) -> float:
        usual = self.rules.advance
        return in_proportion(self.rules.run, pace(self, unit, usual, is_reaction), usual)

    def without_orders(self, side: Side) -> list[Squad]:
        """A side has one die in the bag for each of these (AN1)."""
        return [unit for unit in self.on_table(side) if unit.order is None]
