"""The dice of a shot and of a melee (CZ17)."""

from enum import StrEnum, auto

from game.engine.dice import Check, modifiers
from game.engine.display import Waiting
from game.engine.records import record
from game.games.code_zero.rules.state import Battle, CodeZeroRules, Team
from game.geometry.movement.charges import in_contact
from game.geometry.plane import Base
from game.rules.attacks import Attack, Exchange, Hurdle
from game.rules.shooting import LineOfFire, nearest_first


class Manner(StrEnum):
    PLAIN = auto()
    AIMED = auto()
    SNAPFIRE = auto()
    MELEE = auto()


def to_hit(
    rules: CodeZeroRules,
    skill: int,
    fatigue: int,
    manner: Manner,
    cover: bool = False,
    is_higher: bool = False,
) -> Check:
    terms = modifiers(
        ("aimed", rules.aimed_bonus * (manner is Manner.AIMED)),
        ("melee", rules.melee_bonus * (manner is Manner.MELEE)),
        ("high ground", rules.high_ground_bonus * is_higher),
        ("snapfire", -rules.snapfire_penalty * (manner is Manner.SNAPFIRE)),
        ("cover", -rules.cover_penalty * cover),
        ("Fatigue", -rules.fatigue_penalty * fatigue),
    )
    return Check("Skill", skill, terms)


def to_save(armour: int) -> Check:
    return Check("Armour", armour)


def line_of_fire(state: Battle, unit: Team, target: Team, aloft: float | None = None) -> LineOfFire:
    return LineOfFire(state, unit, target, unit.profile.weapon.range, aloft)


def volley(
    state: Battle, unit: Team, target: Team, manner: Manner, aloft: float | None = None
) -> Attack | None:
    """The dice that a unit would roll at a target from where both are, if it has a shot."""
    line, viewpoint = line_of_fire(state, unit, target, aloft), state.table.sight.viewpoint
    if not line.shots:
        return None
    checks: list[Check] = []
    for index, shot in line.shots.items():
        level = viewpoint(Base(shot.at, target.radius)).level if aloft is None else aloft
        is_higher = viewpoint(unit.bases[index]).level > level
        check = to_hit(
            state.rules, unit.profile.skill, unit.fatigue, manner, line.has_cover, is_higher
        )
        checks += [check] * unit.profile.weapon.shots
    save = Hurdle(to_save(target.profile.armour))
    return Attack(
        unit.id, target.id, "CZ17", tuple(checks), (save,), line.victims, lines=line.lines
    )


def in_melee_with(state: Battle, unit: Team) -> list[Team]:
    enemies = state.on_table(unit.side.other)
    return [enemy for enemy in enemies if in_contact(state.table, unit.bases, enemy.bases)]


def melee(state: Battle, unit: Team, target: Team) -> Attack:
    """Once one model is in base contact, the whole unit strikes."""
    check = to_hit(state.rules, unit.profile.skill, unit.fatigue, Manner.MELEE)
    checks = (check,) * (unit.profile.attacks * len(unit.models))
    save = Hurdle(to_save(target.profile.armour))
    return Attack(unit.id, target.id, "CZ17", checks, (save,), nearest_first(target, unit))


@record
class Strike(Exchange[Battle], tag="code_zero.strike"):
    verb: str

    def waiting(self, state: Battle) -> Waiting:
        unit, target = state.unit(self.attacks[0].unit), state.unit(self.attacks[0].target)
        return Waiting(unit.side, f"{unit.name}: {self.verb} {target.name}", unit.id, target.id)
