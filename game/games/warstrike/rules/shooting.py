"""Shooting: the dice of a volley, its odds, and the suppression after it (WS15)."""

from collections.abc import Sequence

from game.engine.answers import WeaponChoice
from game.engine.dice import Check, shared_check
from game.engine.display import Forecast, Spread
from game.engine.frames import Frames, Step
from game.engine.records import record
from game.games.warstrike.rules.state import (
    D6,
    Action,
    Battle,
    Gun,
    Phase,
    Squad,
    Troops,
    WarStrikeRules,
)
from game.games.warstrike.rules.suppression import hits_to_rout, take_hits
from game.rules.attack_forecasts import completed, describe_losses, explained
from game.rules.attacks import Attack
from game.rules.exchanges import Exchange, Impact
from game.rules.hits import Hurdle, Hurdles
from game.rules.measuring import is_near
from game.rules.missions.hazards import Hazard
from game.rules.shooting import LineOfFire, Shot
from game.rules.volleys import FireRules, build_volley
from game.rules.wording import count, percent


def d6(name: str, needed: int, *terms: tuple[str, int]) -> Check:
    return shared_check(name, needed, *terms, sides=D6, high=True)


def is_aware_of(rules: WarStrikeRules, unit: Squad, target: Squad) -> bool:
    """Awareness is measured from the unit leader (WS11)."""
    return is_near(target, unit.outlines[0], rules.awareness(unit))


def shots_of(gun: Gun, snap: bool) -> int:
    return max(gun.shots // 2, 1) if snap else gun.shots


def to_hit(rules: WarStrikeRules, gun: Gun, target: Squad, snap: bool, aware: bool) -> Check:
    return d6(
        "Hit",
        rules.hit,
        ("beyond Awareness", -rules.awareness_penalty * (not aware)),
        ("Get Down", -rules.get_down_penalty * (target.action is Action.GET_DOWN)),
        ("snap fire", -rules.snap_penalty * (snap and gun.shots == 1)),
    )


def hurdles(rules: WarStrikeRules, victim: Troops, kill: int, cover: bool) -> Hurdles:
    save = d6("Save", victim.save, ("cover", rules.cover_bonus * cover))
    return Hurdle(save), Hurdle(d6("Kill", kill), is_save=False)


def volley(
    state: Battle, unit: Squad, target: Squad, snap: bool, weapons: WeaponChoice | None = None
) -> Attack | None:
    """The dice that a unit would roll at a target in its own action, if it has a shot."""
    return _volley(state, unit, target, LineOfFire(state, unit, target), snap, weapons)


def reaction_line(
    state: Battle, unit: Squad, target: Squad, firers: frozenset[int] | None = None
) -> LineOfFire:
    return LineOfFire(state, unit, target, is_reaction=True, firers=firers)


def reaction_volley(
    state: Battle,
    unit: Squad,
    target: Squad,
    weapons: WeaponChoice | None = None,
    firers: frozenset[int] | None = None,
) -> Attack | None:
    """The defensive fire of a unit, or of some of its models. It is always snap fire (WS13)."""
    return _volley(state, unit, target, reaction_line(state, unit, target, firers), True, weapons)


def _volley(
    state: Battle,
    unit: Squad,
    target: Squad,
    line: LineOfFire,
    snap: bool,
    weapons: WeaponChoice | None,
) -> Attack | None:
    if not line.shots:
        return None
    rules, aware = state.rules, is_aware_of(state.rules, unit, target)

    def dice(shot: Shot, *_: object) -> list[Check]:
        return [to_hit(rules, shot.weapon, target, snap, aware)] * shots_of(shot.weapon, snap)

    def after_hit(gun: Gun, victim: Troops, has_cover: bool) -> Hurdles:
        return hurdles(rules, victim, gun.kill, has_cover)

    return build_volley(line, FireRules("WS15", dice, after_hit), weapons)


def losses_under(state: Battle, attack: Attack, unit: Squad) -> tuple[Spread, float]:
    """The wounds that a volley takes, which are all of them if it routs, and the chance of that."""
    enough = hits_to_rout(state.rules, unit)
    if len(attack.to_hit) < enough and not attack.blasts:
        return attack.spread(state), 0
    chances, routs = [0.0] * (unit.wounds + 1), 0.0
    for (hits, damage), chance in attack.results(unit, enough).items():
        is_routed = hits >= enough and len(damage) < unit.wounds
        chances[unit.wounds if is_routed else len(damage)] += chance
        routs += chance * is_routed
    while not chances[-1]:
        chances.pop()
    return Spread(unit.id, tuple(chances)), routs


def cost_of_suppression(state: Battle) -> float:
    """Roughly, as a share of a unit's worth. An attacker takes no test before its fight (WS14)."""
    return 0.5 if state.phase is Phase.REACTION else 0.15


def forecast_volley(state: Battle, attack: Attack) -> Forecast:
    target, lines = state.unit(attack.target), explained(state, attack)
    spread, routs = losses_under(state, attack, target)
    headline = describe_losses(target, spread.mean)
    suppression = 0 if target.suppressed else 1 - attack.chance_of_no_hit
    if routs:
        headline += f", {percent(routs)} to rout"
        enough = count(hits_to_rout(state.rules, target), "hit")
        lines += (f"{enough} would rout it, and the odds count those who flee as lost (WS6)",)
    elif not target.suppressed:
        headline += f", {percent(suppression)} to suppress"
    setback = suppression * cost_of_suppression(state)
    on_target = Forecast(headline, lines, (spread,), spread.mean, setback=setback)
    return completed(on_target, state, attack, lambda unit: losses_under(state, attack, unit)[0])


@record
class Volleys(Exchange[Battle], tag="warstrike.volleys"):
    """One unit's fire, at one target or split between several."""

    def aftermath(self, step: Step[Battle], impacts: Sequence[Impact]) -> Frames:
        for each in impacts:
            take_hits(step, step.state.unit(each.unit), each.hits, each.by)
        return ()


@record
class WarStrikeHazard(Hazard[Battle], tag="warstrike.hazard"):
    """As an ordinary weapon's hits in the open, which also suppress (M2)."""

    @classmethod
    def hurdles(cls, state: Battle, profile: Troops) -> Hurdles:
        return hurdles(state.rules, profile, Gun.kill, cover=False)

    def conclude(self, step: Step[Battle], impact: Impact) -> Frames:
        return Volleys(()).conclude(step, [impact])
