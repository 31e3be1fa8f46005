"""The odds of a shot, an assault and a reaction, with the losses to pins and break tests."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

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
from game.rules.attacks import Attack, Exchange, describe_losses
from game.rules.casualties import destroyed
from game.rules.threats import mixed
from game.rules.wording import average, percent

_MOST_LISTED = 4  # Reactions that are described under an attack's odds.
_NEGLIGIBLE = 1e-12  # Two big squads have thousands of results, most of them far too unlikely.


def forecast_volley(state: Battle, attack: Attack) -> Forecast:
    (outcomes,) = outcomes_after(state, Volleys((attack,)))
    return _inflicting(state.unit(attack.target), outcomes, attack.explained())


def forecast_fight(state: Battle, fight: Exchange[Battle]) -> Forecast:
    attack, (theirs, ours) = fight.attacks[0], outcomes_after(state, fight)
    kills = _inflicting(state.unit(attack.target), theirs, attack.explained())
    loss = as_loss(_inflicting(state.unit(attack.unit), ours))
    return _combined(kills, loss)._replace(worth=kills.worth + loss.worth)


def forecast_reaction(
    state: Battle, unit: Squad, reaction: Reaction, enemy: Squad, is_shot_at: bool = False
) -> Forecast:
    """The odds against an enemy that stands where the reaction will be made."""
    test, tries = reaction_test(state, unit, reaction), list(_test_results(state, unit, reaction))
    lines = [f"Test at {percent(test.chance)}: {test}" if test else "No test"]
    if fatal := sum(each.chance for each in tries if not each.state.unit(unit.id).on_table):
        lines.append(f"{percent(fatal)} that the pins for failing destroy it")
    ordered, found = evolve(unit, order=reaction.order), []
    if reaction.shoots and (attack := volley(state, ordered, enemy)):
        outcomes = outcomes_under_reaction(state, unit, reaction, enemy)
        found.append(_inflicting(enemy, outcomes, attack.explained()))
    # After any other effect, the waiting shot depends on what the reaction has done.
    is_shot_known = is_shot_at and reaction.effect in ("exchange_fire", "none")
    if is_shot_known and (incoming := volley(state, enemy, ordered)):
        outcomes = mixed((_under_fire(e.state, enemy.id, unit.id), e.chance) for e in tries)
        found.append(as_loss(_inflicting(unit, outcomes, () if found else incoming.explained())))
    if not found:
        chance = float(test.chance) if test else 1.0
        headline = f"{percent(chance)} to pass" if test else "no test"
        return Forecast(headline, tuple(lines), worth=chance)
    forecast = _combined(*found) if found[1:] else found[0]
    return forecast._replace(lines=(*lines, *forecast.lines))


def outcomes_under_reaction(
    state: Battle, unit: Squad, reaction: Reaction, enemy: Squad
) -> Outcomes:
    """What a reaction would leave of the enemy. A 1 sheds a pin, so not every pass shoots alike."""
    cases: list[tuple[Outcomes, float]] = []
    for after, passed, chance in _test_results(state, unit, reaction):
        fires = passed and reaction.shoots
        cases.append((_under_fire(after, unit.id, enemy.id) if fires else {enemy: 1.0}, chance))
    return mixed(cases)


def describe_reactions(
    state: Battle, openings: Sequence[Opening], enemy: Squad, aimed_at: str = ""
) -> list[str]:
    """A line for each reaction that is open against an attack, or a shot `aimed_at` a unit."""
    lines = []
    for opening in openings[:_MOST_LISTED]:
        unit, reaction = state.unit(opening.unit), state.rules.reaction(opening.reaction)
        test = reaction_test(state, unit, reaction)
        odds = f"{percent(test.chance)} to pass" if test else "no test"
        if unit.id == aimed_at and reaction.effect in ("exchange_fire", "none"):
            spreads = forecast_reaction(state, unit, reaction, enemy, is_shot_at=True).spreads
            odds = ", ".join(
                describe_losses(unit, s.mean) if s.unit == unit.id else f"lose {average(s.mean)}"
                for s in reversed(spreads)
            )
        lines.append(f"If {unit.name} tries {opening.label}: {odds}")
    return lines


def outcomes_after(state: Battle, exchange: Exchange[Battle]) -> list[Outcomes]:
    """What may be left of each attack's target. The exchange itself resolves each result."""
    outcomes: list[Outcomes] = [defaultdict(float) for _ in exchange.attacks]
    for results in product(*(_results(state, attack) for attack in exchange.attacks)):
        attacks, shares = zip(*results, strict=True)
        if (chance := prod(shares)) < _NEGLIGIBLE:
            continue
        step = Step(state)
        frames = evolve(exchange, attacks=attacks).run(step)
        tested = {frame.unit for frame in frames if isinstance(frame, BreakTest)}
        for attack, found in zip(attacks, outcomes, strict=True):
            unit, stands = step.state.unit(attack.target), 1.0
            if unit.id in tested and unit.on_table and unit.is_at_half_strength:
                stands = float(unit_check(step.state, unit, "command").chance)
                found[destroyed(unit)] += chance * (1 - stands)
            found[unit] += chance * stands
    return outcomes


def _under_fire(state: Battle, shooter: str, target: str) -> Outcomes:
    unit = state.unit(target)
    attack = volley(state, state.unit(shooter), unit)
    return outcomes_after(state, Volleys((attack,)))[0] if attack else {unit: 1.0}


def spread_of(unit: Squad, outcomes: Outcomes) -> Spread:
    chances = [0.0] * (unit.wounds - min(left.wounds for left in outcomes) + 1)
    for left, chance in outcomes.items():
        chances[unit.wounds - left.wounds] += chance
    return Spread(unit.id, tuple(chances))


def _results(state: Battle, attack: Attack) -> Iterator[tuple[Attack, float]]:
    """Each way in which the attack may end, with its chance. A hit that is saved still pins."""
    misses = attack.chance_of_no_hit
    yield evolve(attack, hits=0), misses
    for wounds, chance in enumerate(attack.spread(state).chances):
        yield evolve(attack, hits=wounds or 1, wounds=wounds), chance - misses * (not wounds)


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
        add_pins(step, unit.id, pins, "AN7")
        yield _TestResult(step.state, passed, ways / results.total())


def _inflicting(unit: Squad, outcomes: Outcomes, lines: Sequence[str] = ()) -> Forecast:
    spread = spread_of(unit, outcomes)
    if lost := sum(chance for left, chance in outcomes.items() if not left.on_table):
        lines = [*lines, f"{percent(lost)} that {unit.name} falls or flees to the last model"]
    return Forecast(describe_losses(unit, spread.mean), tuple(lines), (spread,), spread.mean)


def as_loss(forecast: Forecast) -> Forecast:
    """An attack's odds as its target's player sees them."""
    return forecast._replace(headline=f"lose {average(forecast.worth)}", worth=-forecast.worth)


def _combined(kills: Forecast, loss: Forecast) -> Forecast:
    headline = f"{kills.headline}, {loss.headline}"
    return Forecast(headline, kills.lines + loss.lines, kills.spreads + loss.spreads, kills.worth)
