"""What a WarStrike position holds: profiles, squads, the rules' numbers and the phase."""

from dataclasses import KW_ONLY
from enum import StrEnum, auto
from typing import Annotated

from annotated_types import Interval

from game.engine.options import Rules
from game.engine.profiles import GroundProfile, ModelType, Weapon, Weapons
from game.engine.quantities import AtLeastOne, Bonus, Count, Inches
from game.engine.records import record
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Member, Unit
from game.rules.pace import in_proportion, pace, plain_pace

D6 = 6

Needed = Annotated[int, Interval(ge=2, le=D6)]
"""A d6 succeeds on this or more."""


class Phase(StrEnum):
    ACTION = auto()
    REACTION = auto()
    CLOSE_COMBAT = auto()
    SCORING = auto()

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


class Action(StrEnum):
    OPEN_FIRE = auto()
    ADVANCE = auto()
    AT_THE_DOUBLE = auto()
    GET_DOWN = auto()
    FALL_BACK = auto()


@record
class Gun(Weapon):
    reach: Inches
    kill: Needed = 4

    @property
    def max_range(self) -> float:
        return self.reach


@record
class Troops(GroundProfile[Gun]):
    _: KW_ONLY
    leadership: AtLeastOne
    """How many dice it rolls in a leadership test."""
    nerve: Annotated[int, Interval(ge=1, le=D6 - 1)]
    awareness: Inches
    weapon: Gun | None = None
    weapons: Weapons[Gun] | None = None
    save: Needed
    attacks: AtLeastOne
    """Dice for each model in close combat."""
    officer: bool = False


@record
class Squad(Unit[Troops]):
    profile: Troops
    members: tuple[Member[Troops], ...] = ()
    action: Action | None = None
    """The last that it took. At the Double and Get Down count until the next."""
    has_acted: bool = False
    suppressed: bool = False
    hit_die: Count = 0
    nerve_markers: Count = 0

    @property
    def officers_leadership(self) -> int:
        """The best among its living officers; 0 if it has none."""
        if not self.members:
            return self.profile.leadership if self.profile.officer and self.models else 0
        return max((each.leadership for each in self.profiles if each.officer), default=0)

    @property
    def is_officer(self) -> bool:
        return self.officers_leadership > 0

    @property
    def can_get_down(self) -> bool:
        return not self.has_type(ModelType.VEHICLE)  # A5


@record
class WarStrikeRules(Rules):
    advance: Inches
    at_the_double: Inches
    get_down_penalty: Bonus
    hits_a_marker: AtLeastOne
    fall_back: Inches
    markers_to_rout: AtLeastOne
    officer_range: Inches
    close_range: Inches
    awareness_a_marker: Inches
    hit: Needed
    awareness_penalty: Bonus
    snap_penalty: Bonus
    cover_bonus: Bonus
    close_kill: Needed
    first_round_bonus: Bonus
    attacks_lost_suppressed: Count
    rounds: AtLeastOne
    driven_back: Inches

    def awareness(self, unit: Squad) -> float:
        """A unit's current Awareness Range (WS11)."""
        return max(unit.leader.awareness - self.awareness_a_marker * unit.nerve_markers, 0)


@record
class Battle(State[Squad]):
    rules: WarStrikeRules
    units: tuple[Squad, ...]
    current: Side = Side.RED
    """Whose turn it is."""
    phase: Phase = Phase.ACTION

    def yet_to_act(self) -> list[Squad]:
        return [unit for unit in self.on_table(self.current) if not unit.has_acted]

    def can_hold(self, unit: Squad) -> bool:
        """A suppressed unit holds nothing in its own turn (WS5)."""
        return not (unit.suppressed and unit.side is self.current)

    def is_shaken(self, unit: Squad) -> bool:
        return unit.suppressed

    def has_moved(self, unit: Squad) -> bool:
        return unit.action in (Action.ADVANCE, Action.AT_THE_DOUBLE, Action.FALL_BACK)

    def advance(self, unit: Squad) -> float:
        return pace(self, unit, self.rules.advance)

    def at_the_double(self, unit: Squad) -> float:
        return in_proportion(self.rules.at_the_double, self.advance(unit), self.rules.advance)

    def forced_move(self, unit: Squad, inches: float) -> float:
        """Falling back keeps its proportion to a unit's own `move`, and uses no ability (A4)."""
        return in_proportion(inches, plain_pace(unit, self.rules.advance), self.rules.advance)

    def survivors(self, ids: tuple[str, ...]) -> list[Squad]:
        return [unit for unit in map(self.unit, ids) if unit.on_table]
