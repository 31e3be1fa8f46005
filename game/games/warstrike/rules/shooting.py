"""Shooting: the dice of a volley, its odds, and the suppression after it (WS15)."""

from collections.abc import Collection, Iterator, Sequence
from math import prod

from game.engine.dice import Check, modifiers
from game.engine.display import Forecast, Spread
from game.engine.frames import Frames, Step
from game.engine.odds import binomial, poisson_binomial
from game.engine.records import evolve, record
from game.games.warstrike.rules.state import D6, Action, Battle, Squad, WarStrikeRules
from game.games.warstrike.rules.suppression import hits_to_rout, take_hits
from game.geometry.plane import EPSILON, least_gap
from game.rules.attacks import Attack, Exchange, Hurdle, describe_losses
from game.rules.shooting import LineOfFire
from game.rules.wording import count, percent


def d6(name: str, needed: int, *terms: tuple[str, int]) -> Check:
    return Check(name, needed, modifiers(*terms), D6, high=True)


def is_aware_of(rules: WarStrikeRules, unit: Squad, target: Squad) -> bool:
    """Awareness is measured from the unit leader (WS11)."""
    return least_gap(unit.bases[:1], target.bases) <= rules.awareness(unit) + EPSILON


def shots_each(unit: Squad, snap: bool) -> int:
    shots = unit.profile.weapon.shots
    return max(shots // 2, 1) if snap else shots


def to_hit(rules: WarStrikeRules, unit: Squad, target: Squad, snap: bool, aware: bool) -> Check:
    return d6(
        "Hit",
        rules.hit,
        ("beyond Awareness", -rules.awareness_penalty * (not aware)),
        ("Get Down", -rules.get_down_penalty * (target.action is Action.GET_DOWN)),
        ("snap fire", -rules.snap_penalty * (snap and unit.profile.weapon.shots == 1)),
    )


def hurdles(rules: WarStrikeRules, target: Squad, kill: int, cover: bool) -> tuple[Hurdle, ...]:
    save = d6("Save", target.profile.save, ("cover", rules.cover_bonus * cover))
    return Hurdle(save), Hurdle(d6("Kill", kill), is_save=False)


def volley(
    state: Battle, unit: Squad, target: Squad, snap: bool, models: Collection[int] | None = None
) -> Attack | None:
    """The dice that a unit, or some of its models, would roll at a target, if it has a shot."""
    firers = tuple(each for each in unit.models if models is None or each.number in models)
    if not firers:
        return None
    line, rules = LineOfFire(state, evolve(unit, models=firers), target), state.rules
    if not line.shots:
        return None
    check = to_hit(rules, unit, target, snap, is_aware_of(rules, unit, target))
    dice = [check] * (len(line.shots) * shots_each(unit, snap))
    after = hurdles(rules, target, unit.profile.weapon.kill, line.has_cover)
    return line.attack("WS15", dice, *after)


def hits_and_wounds(attack: Attack) -> Iterator[tuple[int, int, float]]:
    """Each number of hits, each number of those that wound, and the chance of both."""
    through = prod(hurdle.lets_through for hurdle in attack.hurdles)
    for hits, chance in enumerate(poisson_binomial(attack.hit_chances)):
        for wounds, share in enumerate(binomial(hits, through)):
            yield hits, wounds, chance * share


def losses_under(state: Battle, attack: Attack) -> tuple[Spread, float]:
    """The wounds that a volley takes, which are all of them if it routs, and the chance of that."""
    target, spread = state.unit(attack.target), attack.spread(state)
    enough, most = hits_to_rout(state.rules, target), len(spread.chances) - 1
    if len(attack.to_hit) < enough:
        return spread, 0
    chances, routs = [0.0] * (target.wounds + 1), 0.0
    for hits, wounds, chance in hits_and_wounds(attack):
        is_routed = hits >= enough and min(wounds, most) < target.wounds
        chances[target.wounds if is_routed else min(wounds, most)] += chance
        routs += chance * is_routed
    return Spread(target.id, tuple(chances)), routs


def forecast_volley(state: Battle, attack: Attack) -> Forecast:
    target, lines = state.unit(attack.target), attack.explained()
    spread, routs = losses_under(state, attack)
    headline = describe_losses(target, spread.mean)
    if routs:
        headline += f", {percent(routs)} to rout"
        enough = count(hits_to_rout(state.rules, target), "hit")
        lines += (f"{enough} would rout it, and the odds count those who flee as lost (WS6)",)
    elif not target.suppressed:
        headline += f", {percent(1 - attack.chance_of_no_hit)} to suppress"
    return Forecast(headline, lines, (spread,), spread.mean)


@record
class Volleys(Exchange[Battle], tag="warstrike.volleys"):
    """One unit's fire, at one target or split between several."""

    def aftermath(self, step: Step[Battle], losses: Sequence[int]) -> Frames:
        for attack in self.attacks:
            take_hits(step, step.state.unit(attack.target), attack.hits or 0, attack.unit)
        return ()
