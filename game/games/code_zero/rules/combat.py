"""A combat action and its dice: a shot, an aimed shot or melee (CZ3, CZ17)."""

from enum import StrEnum, auto

from game.engine.answers import Pick
from game.engine.dice import Check, modifiers
from game.engine.display import Forecast, Waiting
from game.engine.frames import Frames, Step, UnitActivity
from game.engine.questions import Choice, Option, Refusal
from game.engine.records import evolve, record
from game.games.code_zero.rules.state import Battle, CodeZeroRules, Team
from game.geometry.movement.charges import in_contact
from game.geometry.plane import Base
from game.rules.attacks import Attack, Exchange, Hurdle
from game.rules.measuring import nearest_first
from game.rules.shooting import LineOfFire, at_each_enemy, has_target, target_choice

SHOOT, MELEE = "shoot", "melee"
AIM = Pick("aim")


class Manner(StrEnum):
    """The kind of attack, which modifies the roll to hit."""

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


def volley(
    state: Battle, unit: Team, target: Team, manner: Manner, aloft: float | None = None
) -> Attack | None:
    """The dice that a unit would roll at a target from where both are, if it has a shot."""
    line, viewpoint = LineOfFire(state, unit, target, aloft), state.table.sight.viewpoint
    if not line.shots:
        return None
    checks, skill = list[Check](), unit.profile.skill
    for index, shot in line.shots.items():
        level = viewpoint(Base(shot.at, target.radius)).level if aloft is None else aloft
        is_higher = viewpoint(unit.bases[index]).level > level
        check = to_hit(state.rules, skill, unit.fatigue, manner, line.has_cover, is_higher)
        checks += [check] * unit.profile.weapon.shots
    return line.attack("CZ17", checks, Hurdle(to_save(target.profile.armour)))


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
        return Waiting.of(unit, f"{self.verb} {target.name}", target.id)


def cannot_fight(state: Battle, unit: Team) -> Refusal | None:
    if in_melee_with(state, unit):
        return None
    if unit.has_shot:
        return Refusal(f"{unit.name} already shot in this activation", "CZ3")
    if not has_target(state, unit):
        return Refusal(f"{unit.name} can find no enemy in sight and range", "G14")
    return None


def best_forecast(state: Battle, unit: Team, manner: Manner = Manner.PLAIN) -> Forecast | None:
    """The best that a combat action could do now. In base contact it can only be melee."""
    blows = [melee(state, unit, foe) for foe in in_melee_with(state, unit)]
    volleys = (volley(state, unit, enemy, manner) for enemy in state.on_table(unit.side.other))
    forecasts = (attack.forecast(state) for attack in blows or volleys if attack)
    return max(forecasts, key=lambda forecast: forecast.worth, default=None)


@record
class ChooseTarget(UnitActivity[Battle], tag="code_zero.choose_target"):
    doing = "picking a target"

    manner: Manner = Manner.PLAIN

    def ask(self, state: Battle) -> Choice | None:
        unit, rules = state.unit(self.unit), state.rules
        if foes := in_melee_with(state, unit):
            about = f"Every model strikes, at {rules.melee_bonus:+} to hit and with no cover."
            blows = tuple(Option(Pick(MELEE, target=e.id), e.name, about, "CZ17") for e in foes)
            return Choice(unit.side, f"Whom will {unit.name} fight?", "CZ17", blows, unit=unit.id)

        about = "Each model that sees the target and has it in range shoots."
        options = at_each_enemy(state, unit, SHOOT, about, "CZ17")
        if unit.actions:
            about = f"Make it a long action: {rules.aimed_bonus:+} to hit, and no second action."
            options.append(Option(AIM, "Aim", about, "CZ17"))
        kind = "an aimed shot by " if self.manner is Manner.AIMED else ""
        prompt = f"Pick a target for {kind}{unit.name}"
        choice = target_choice(state, unit, prompt, "CZ17", options)
        return choice if next(choice.legal(), None) else None

    def run(self, step: Step[Battle]) -> Frames:
        step.lapse(step.state.unit(self.unit), "had no target in sight and range")
        return ()

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        unit = step.state.unit(self.unit)
        if answer == AIM:
            step.put(unit, actions=0)
            step.note(unit, "took aim, as a long action", "CZ3")
            return (evolve(self, manner=Manner.AIMED),)
        attack = self.attack(step.state, answer)
        assert attack, "only a target that can be hit is accepted"
        if answer.action == MELEE:
            step.note(unit, f"fought {step.state.unit(answer.target).name} in melee", "CZ17")
            return (Strike((attack,), "fighting"),)
        step.put(unit, has_shot=True)
        return (Strike((attack,), "shooting at"),)

    def attack(self, state: Battle, pick: Pick) -> Attack | None:
        unit, target = state.unit(self.unit), state.unit(pick.target)
        if pick.action == MELEE:
            return melee(state, unit, target)
        return volley(state, unit, target, self.manner)

    def forecast(self, state: Battle, answer: Pick) -> Forecast | None:
        if answer == AIM:
            return best_forecast(state, state.unit(self.unit), Manner.AIMED)
        attack = self.attack(state, answer)
        return attack.forecast(state) if attack else None
