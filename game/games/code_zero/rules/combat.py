"""A combat action and its dice: a shot, an aimed shot or melee (CZ3, CZ17)."""

from enum import StrEnum, auto

from game.engine.answers import Pick, WeaponChoice
from game.engine.dice import Check, shared_check
from game.engine.display import Forecast, Waiting
from game.engine.events import Reveal
from game.engine.frames import Frames, Step, UnitActivity
from game.engine.questions import Choice, Option, Refusal
from game.engine.records import evolve, record
from game.games.code_zero.rules.state import Battle, CodeZeroRules, Gun, Team, Troops
from game.geometry.movement.charges import in_contact
from game.rules.attack_building import melee_attack
from game.rules.attack_forecasts import forecast_attack
from game.rules.attacks import Attack
from game.rules.exchanges import Exchange
from game.rules.fog.spotting import reveal
from game.rules.hits import Hurdle, Hurdles
from game.rules.missions.hazards import Hazard
from game.rules.shooting import LineOfFire, Shot
from game.rules.smoke import SMOKE, LaySmoke, can_lay_smoke, smoke_options
from game.rules.targeting import at_each_enemy, has_target, no_target_refusal, target_choice
from game.rules.volleys import FireRules, build_volley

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
    return shared_check(
        "Skill",
        skill,
        ("aimed", rules.aimed_bonus * (manner is Manner.AIMED)),
        ("melee", rules.melee_bonus * (manner is Manner.MELEE)),
        ("high ground", rules.high_ground_bonus * is_higher),
        ("snapfire", -rules.snapfire_penalty * (manner is Manner.SNAPFIRE)),
        ("cover", -rules.cover_penalty * cover),
        ("Fatigue", -rules.fatigue_penalty * fatigue),
    )


def to_save(armour: int, pierce: int = 0) -> Check:
    return shared_check("Armour", armour, ("pierce", -pierce))


def volley(
    state: Battle,
    unit: Team,
    target: Team,
    manner: Manner,
    aloft: float | None = None,
    weapons: WeaponChoice | None = None,
) -> Attack | None:
    """The dice that a unit would roll at a target from where both are, if it has a shot."""
    viewpoint = state.table.sight.viewpoint

    def dice(shot: Shot, troops: Troops, has_cover: bool) -> list[Check]:
        mark = next(base for base in target.bases if base.centre == shot.at)
        level = viewpoint(mark).level if aloft is None else aloft
        is_higher = not shot.is_indirect and viewpoint(unit.bases[shot.ready.model]).level > level
        check = to_hit(state.rules, troops.skill, unit.fatigue, manner, has_cover, is_higher)
        return [check] * int(shot.weapon.shots)

    def hurdles(gun: Gun, victim: Troops, _: bool) -> Hurdles:
        return _save(victim, gun.pierce)

    line = LineOfFire(state, unit, target, aloft, is_reaction=manner is Manner.SNAPFIRE)
    return build_volley(line, FireRules("CZ17", dice, hurdles), weapons)


def _save(troops: Troops, pierce: int = 0) -> Hurdles:
    return (Hurdle(to_save(troops.armour, pierce)),)


def in_melee_with(state: Battle, unit: Team) -> list[Team]:
    enemies = state.known_enemies(unit.side)
    return [enemy for enemy in enemies if in_contact(state.table, unit.circles, enemy.circles)]


def melee(state: Battle, unit: Team, target: Team) -> Attack:
    """Once one model is in base contact, the whole unit strikes."""

    def dice(troops: Troops) -> list[Check]:
        return [to_hit(state.rules, troops.skill, unit.fatigue, Manner.MELEE)] * troops.attacks

    return melee_attack(state, unit, target, "CZ17", dice, lambda _, victim: _save(victim))


@record
class Strike(Exchange[Battle], tag="code_zero.strike"):
    verb: str

    def waiting(self, state: Battle) -> Waiting:
        unit, target = state.unit(self.attacks[0].unit), state.unit(self.attacks[0].target)
        return Waiting.of(unit, f"{self.verb} {target.name}", target.id)


@record
class CodeZeroHazard(Hazard[Battle], tag="code_zero.hazard"):
    @classmethod
    def hurdles(cls, state: Battle, profile: Troops) -> Hurdles:
        return _save(profile)


def cannot_fight(state: Battle, unit: Team) -> Refusal | None:
    if in_melee_with(state, unit):
        return None
    if unit.has_shot:
        return Refusal(f"{unit.name} already shot in this activation", "CZ3")
    if not (can_lay_smoke(unit) or has_target(state, unit)):
        return no_target_refusal(state, unit, f"{unit.name} can find no enemy in sight and range")
    return None


def best_forecast(state: Battle, unit: Team, manner: Manner = Manner.PLAIN) -> Forecast | None:
    """The best that a combat action could do now. In base contact it can only be melee."""
    blows = [melee(state, unit, foe) for foe in in_melee_with(state, unit)]
    volleys = (volley(state, unit, enemy, manner) for enemy in state.known_enemies(unit.side))
    forecasts = (forecast_attack(state, attack) for attack in blows or volleys if attack)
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
        smoke = smoke_options(unit) if self.manner is Manner.PLAIN else []
        if unit.actions and (not smoke or has_target(state, unit)):
            about = f"Make it a long action: {rules.aimed_bonus:+} to hit, and no second action."
            options.append(Option(AIM, "Aim", about, "CZ17"))
        kind = "an aimed shot by " if self.manner is Manner.AIMED else ""
        prompt = f"Pick a target for {kind}{unit.name}"
        choice = target_choice(state, unit, prompt, "CZ17", options + smoke)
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
        if answer == SMOKE:
            step.put(unit, has_shot=True)
            return (LaySmoke(unit.id),)
        attack = self.attack(step.state, answer)
        assert attack, "only a target that can be hit is accepted"
        reveal(step, unit.id, Reveal.ATTACK)
        unit = step.state.unit(unit.id)
        if answer.action == MELEE:
            step.note(unit, f"fought {step.state.unit(answer.target).name} in melee", "CZ17")
            return (Strike((attack,), "fighting"),)
        step.put(unit, has_shot=True)
        return (Strike((attack,), "shooting at"),)

    def attack(self, state: Battle, pick: Pick) -> Attack | None:
        if not pick.target:
            return None
        unit, target = state.unit(self.unit), state.unit(pick.target)
        if pick.action == MELEE:
            return melee(state, unit, target)
        return volley(state, unit, target, self.manner, weapons=pick.weapons)

    def forecast(self, state: Battle, answer: Pick) -> Forecast | None:
        if answer == AIM:
            return best_forecast(state, state.unit(self.unit), Manner.AIMED)
        attack = self.attack(state, answer)
        return forecast_attack(state, attack) if attack else None
