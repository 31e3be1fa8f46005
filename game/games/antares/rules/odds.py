"""The odds of a shot, an assault and a reaction, with the losses to pins and break tests."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from game.engine.answers import WeaponChoice
from game.engine.display import Forecast, Spread
from game.engine.frames import Step
from game.engine.questions import Opening
from game.engine.records import evolve
from game.engine.ruleset import Outcomes
from game.games.antares.rules.break_tests import BreakTest
from game.games.antares.rules.reactions import pin_change, reaction_test
from game.games.antares.rules.shooting import Volleys, volley
from game.games.antares.rules.stat_tests import add_pins, unit_check
from game.games.antares.rules.state import Battle, Reaction, Squad
from game.rules.abilities import use_abilities
from game.rules.attack_forecasts import completed, describe_losses, explained
from game.rules.attacks import Attack
from game.rules.casualties import destroyed
from game.rules.exchanges import Exchange, Impact
from game.rules.threats import mixed
from game.rules.wording import average, percent

_MOST_LISTED = 4  # Reactions that are described under an attack's odds.
_NEGLIGIBLE = 1e-12  # Two big squads have thousands of results, most of them far too unlikely.


class Incoming(NamedTuple):
    """The shot that waits on a reaction by its target."""

    weapons: WeaponChoice | None = None


def forecast_volley(state: Battle, attack: Attack) -> Forecast:
    return _forecast(state, attack, lambda unit: _under_fire(state, attack, unit.id))


def forecast_fight(state: Battle, fight: Exchange[Battle]) -> Forecast:
    attack = fight.attacks[0]
    theirs, ours = _outcomes_after(state, fight, (attack.target, attack.unit))
    kills = _inflicting(state.unit(attack.target), theirs, explained(state, attack))
    loss = as_loss(_inflicting(state.unit(attack.unit), ours))
    return _combined(kills, loss)._replace(worth=kills.worth + loss.worth)


def forecast_reaction(
    state: Battle,
    unit: Squad,
    reaction: Reaction,
    enemy: Squad,
    weapons: WeaponChoice | None = None,
    incoming: Incoming | None = None,
) -> Forecast:
    """The odds against an enemy that stands where the reaction will be made."""
    test, tries = reaction_test(state, unit, reaction), list(_test_results(state, unit, reaction))
    lines = [f"Test at {percent(test.chance)}: {test}" if test else "No test"]
    if fatal := sum(each.chance for each in tries if not each.state.unit(unit.id).on_table):
        lines.append(f"{percent(fatal)} that the pins for failing destroy it")
    ordered, found = evolve(unit, order=reaction.order), []
    if reaction.shoots and (attack := volley(state, ordered, enemy, weapons, is_reaction=True)):
        under = partial(outcomes_under_reaction, state, unit, reaction, enemy, weapons)
        found.append(_forecast(state, attack, under))
    # After any other effect, the waiting shot depends on what the reaction has done.
    is_known = reaction.effect in ("exchange_fire", "none")
    if incoming and is_known and (shot := volley(state, enemy, ordered, incoming.weapons)):
        outcomes = mixed(
            (_under_fire(after, _volley(after, enemy, unit, incoming.weapons), unit.id), chance)
            for after, _, chance in tries
        )
        loss = _inflicting(unit, outcomes, () if found else explained(state, shot))
        found.append(as_loss(loss._replace(blasts=tuple(each.circle for each in shot.blasts))))
    if not found:
        chance = float(test.chance) if test else 1.0
        headline = f"{percent(chance)} to pass" if test else "no test"
        return Forecast(headline, tuple(lines), worth=chance)
    forecast = _combined(*found) if found[1:] else found[0]
    return forecast._replace(lines=(*lines, *forecast.lines))


def outcomes_under_reaction(
    state: Battle,
    unit: Squad,
    reaction: Reaction,
    enemy: Squad,
    weapons: WeaponChoice | None = None,
    bystander: Squad | None = None,
) -> Outcomes:
    """What a reaction would leave of the enemy, or else of a bystander.

    A 1 sheds a pin, so not every pass shoots alike.
    """
    cases: list[tuple[Outcomes, float]] = []
    for after, passed, chance in _test_results(state, unit, reaction):
        attack = _volley(after, unit, enemy, weapons, True) if passed and reaction.shoots else None
        cases.append((_under_fire(after, attack, (bystander or enemy).id), chance))
    return mixed(cases)


def describe_reactions(
    state: Battle,
    openings: Sequence[Opening],
    enemy: Squad,
    aimed_at: str = "",
    weapons: WeaponChoice | None = None,
) -> list[str]:
    """A line for each reaction that is open against an attack, or a shot `aimed_at` a unit."""
    lines = []
    for opening in openings[:_MOST_LISTED]:
        unit, reaction = state.unit(opening.unit), state.rules.reaction(opening.reaction)
        test = reaction_test(state, unit, reaction)
        odds = f"{percent(test.chance)} to pass" if test else "no test"
        if unit.id == aimed_at and reaction.effect in ("exchange_fire", "none"):
            forecast = forecast_reaction(state, unit, reaction, enemy, None, Incoming(weapons))
            means = {each.unit: each.mean for each in forecast.spreads}
            parts = [describe_losses(unit, means[unit.id])] if unit.id in means else []
            parts += [f"lose {average(means[enemy.id])}"] if enemy.id in means else []
            odds = ", ".join(parts)
        lines.append(f"If {unit.name} tries {opening.label}: {odds}")
    return lines


def _volley(
    state: Battle,
    unit: Squad,
    target: Squad,
    weapons: WeaponChoice | None,
    is_reaction: bool = False,
) -> Attack | None:
    """Between two units as this state has them."""
    return volley(state, state.unit(unit.id), state.unit(target.id), weapons, is_reaction)


def _forecast(state: Battle, attack: Attack, outcomes_of: Callable[[Squad], Outcomes]) -> Forecast:
    target = state.unit(attack.target)
    on_target = _inflicting(target, outcomes_of(target), explained(state, attack))
    return completed(on_target, state, attack, lambda unit: spread_of(unit, outcomes_of(unit)))


def _under_fire(state: Battle, attack: Attack | None, unit: str) -> Outcomes:
    if not attack:
        return {state.unit(unit): 1.0}
    return _outcomes_after(state, Volleys((attack,)), (unit,))[0]


def _outcomes_after(
    state: Battle, exchange: Exchange[Battle], units: Sequence[str]
) -> list[Outcomes]:
    """What may be left of one unit for each attack. The exchange itself resolves each result."""
    outcomes: list[Outcomes] = [defaultdict(float) for _ in units]
    for results in product(*map(partial(_impacts, state), exchange.attacks, units)):
        impacts, shares = zip(*results, strict=True)
        if (chance := prod(shares)) < _NEGLIGIBLE:
            continue
        step = Step(state)
        if state.has_abilities:
            for attack, unit_id in product(exchange.attacks, units):
                was_hit = any(e.hits for e in impacts if (e.unit, e.by) == (unit_id, attack.unit))
                step.put(attack.with_uses_spent(step.state.unit(unit_id), was_hit))
        frames = exchange.conclude(step, impacts)
        tested = {frame.unit for frame in frames if isinstance(frame, BreakTest)}
        for unit_id, found in zip(units, outcomes, strict=True):
            unit, stands = step.state.unit(unit_id), 1.0
            if unit.id in tested and unit.on_table and unit.is_at_half_strength:
                stands = float(unit_check(step.state, unit, "command").chance)
                found[destroyed(unit)] += chance * (1 - stands)
            found[unit] += chance * stands
    return outcomes


def spread_of(unit: Squad, outcomes: Outcomes) -> Spread:
    chances = [0.0] * (unit.wounds - min(left.wounds for left in outcomes) + 1)
    for left, chance in outcomes.items():
        chances[unit.wounds - left.wounds] += chance
    return Spread(unit.id, tuple(chances))


def _impacts(state: Battle, attack: Attack, unit: str) -> Iterator[tuple[Impact, float]]:
    """Each way in which the attack may end, with its chance. One hit pins, even if it is saved."""
    for (hits, damage), chance in attack.results(state.unit(unit), most_hits=1).items():
        yield Impact(unit, attack.unit, hits, damage), chance


class _TestResult(NamedTuple):
    """One way in which a reaction's test may go."""

    state: Battle
    passed: bool
    chance: float


def _test_results(state: Battle, unit: Squad, reaction: Reaction) -> Iterator[_TestResult]:
    results = Counter([(True, 0)])
    if test := reaction_test(state, unit, reaction):
        faces = range(1, test.sides + 1)
        results = Counter((test.passes(f), pin_change(test.passes(f), f)) for f in faces)
    for (passed, pins), ways in results.items():
        step = Step(state)
        step.put(unit, order=reaction.order if passed else unit.order)
        use_abilities(step, test.abilities if test else ())
        add_pins(step, unit.id, pins, "AN7")
        yield _TestResult(step.state, passed, ways / results.total())


def _inflicting(unit: Squad, outcomes: Outcomes, lines: Sequence[str] = ()) -> Forecast:
    spread = spread_of(unit, outcomes)
    if lost := sum(chance for left, chance in outcomes.items() if not left.on_table):
        lines = [*lines, f"{percent(lost)} that {unit.name} falls or flees to the last model"]
    return Forecast(describe_losses(unit, spread.mean), tuple(lines), (spread,), spread.mean)


def as_loss(forecast: Forecast) -> Forecast:
    """An attack's odds as its target's player sees them."""
    headline = f"lose {average(forecast.spreads[0].mean)}"
    return forecast._replace(headline=headline, worth=-forecast.worth, weapons=())


def _combined(kills: Forecast, loss: Forecast) -> Forecast:
    # A unit that its own blast would hit is shown only under the enemy's fire.
    spreads = tuple({each.unit: each for each in kills.spreads + loss.spreads}.values())
    return kills._replace(
        headline=f"{kills.headline}, {loss.headline}",
        lines=kills.lines + loss.lines,
        spreads=spreads,
        blasts=kills.blasts + loss.blasts,
    )
