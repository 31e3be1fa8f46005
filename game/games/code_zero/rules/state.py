"""What a Code Zero position holds: profiles, teams, the rules' numbers and Activation Points."""

from dataclasses import KW_ONLY, field
from functools import lru_cache
from typing import Annotated, Self

from annotated_types import Interval

from game.engine.mission import Goal
from game.engine.options import Offer, Rules
from game.engine.profiles import GroundProfile, Weapon, Weapons
from game.engine.quantities import AtLeastOne, Bonus, Count, Inches
from game.engine.records import Unitless, evolve, record
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.engine.units import Member, Unit
from game.rules.pace import pace

ACTIONS = 2
"""The short actions in an activation (CZ3)."""


@record
class Gun(Weapon):
    range: Inches
    pierce: Count = 0
    """Taken from the Armour of what it hits (CZ17)."""

    @property
    def max_range(self) -> float:
        return self.range


@record
class Troops(GroundProfile[Gun]):
    _: KW_ONLY
    move: Inches = field()  # Required, since the game has no ordinary move.
    skill: Count
    armour: Count
    weapon: Gun | None = None
    weapons: Weapons[Gun] | None = None
    attacks: AtLeastOne = 1
    """Dice for each model in melee."""
    jump_pack: bool = False


@record
class Team(Unit[Troops]):
    profile: Troops
    members: tuple[Member[Troops], ...] = ()
    fatigue: Count = 0
    activations: Count = 0
    """So far this turn, steals included."""
    has_snapfired: bool = False
    """In this round."""
    actions: Count = 0
    """The short actions that it has yet to begin, while it is activated."""
    has_shot: bool = False
    """In this activation."""
    idles: bool = False
    """Its player has settled that its moves will go nowhere, which the enemy does not know."""
    has_moved: bool = False
    """In its present or latest activation of this turn."""

    @property
    def can_jump(self) -> bool:
        """Every model must have a jump pack (A1)."""
        return all(each.jump_pack for each in self.profiles)


@record
class CodeZeroRules(Rules):
    steal_needs_sight: Annotated[
        bool, Offer("Steals need sight", "CZ11", "Some unit must see the one that is activating.")
    ]
    secret_objectives: Annotated[
        bool, Offer("Secret objectives", "CZ18", "Each side draws a goal that the other can't see.")
    ]
    most_ap: AtLeastOne
    fresh_activations: Count
    fatigue_penalty: Bonus
    fatigue_inches: Inches
    least_move: Inches
    long_move: Annotated[float, Interval(ge=1, le=10), Unitless("multiples")]
    jump: Inches
    cover_penalty: Bonus
    snapfire_penalty: Bonus
    high_ground_bonus: Bonus
    aimed_bonus: Bonus
    melee_bonus: Bonus
    secret_points: Count

    def ap_from(self, unit: Team) -> int:
        """What a unit gives its side at the start of a turn (CZ1)."""
        return min(len(unit.models), self.most_ap)

    def is_overworked(self, unit: Team) -> bool:
        """Whether one more activation this turn would add Fatigue (CZ4)."""
        return unit.activations >= self.fresh_activations


@record
class Battle(State[Team]):
    rules: CodeZeroRules
    units: tuple[Team, ...]
    ap: BySide[Count] = BySide(0, 0)
    round: int = 0
    active: Side = Side.RED
    """Whose round it is. A steal does not change it."""
    has_stolen: BySide[bool] = BySide(False, False)
    """Whether each side has used this round's free steal (CZ13)."""
    secrets: BySide[Goal | None] = BySide(None, None)

    def short_move(self, unit: Team) -> float:
        """Fatigue never takes a move under `least_move` (CZ4, CZ15)."""
        rules, move = self.rules, pace(self, unit, unit.profile.move)
        return max(move - unit.fatigue * rules.fatigue_inches, min(rules.least_move, move))

    def is_shaken(self, unit: Team) -> bool:
        return unit.fatigue > 0

    def has_moved(self, unit: Team) -> bool:
        return unit.has_moved

    def seen_by(self, side: Side | None) -> Self:
        if self.result:
            return self
        secrets = _own_secret(self.secrets, side)
        known = super().seen_by(side)
        known = known if secrets == self.secrets else evolve(known, secrets=secrets)
        idlers = [evolve(u, idles=False) for u in known.units if u.idles and u.side is not side]
        return known.having(*idlers) if idlers else known


@lru_cache(maxsize=8)  # So that the states of an observed history share one.
def _own_secret(secrets: BySide[Goal | None], side: Side | None) -> BySide[Goal | None]:
    return BySide(*(secrets[each] if each is side else None for each in Side))
