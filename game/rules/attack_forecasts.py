"""An attack's odds in words: the headline, and a line for each roll, blast and ability."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import TypeVar

from game.engine.display import Forecast, Spread
from game.engine.state import State
from game.engine.units import Unit
from game.rules.attacks import Attack
from game.rules.hits import Hurdle
from game.rules.wording import average, count, listed, percent

U = TypeVar("U", bound=Unit)


def describe_losses(target: Unit, mean: float) -> str:
    """What a unit loses on average, as its attacker counts it."""
    return f"{average(mean)} {'wounds' if target.full_wounds > target.strength else 'kills'}"


def describe_mean(state: State, attack: Attack) -> str:
    """The expected losses in words, for a bot's reason."""
    target = state.unit(attack.target)
    return f"{describe_losses(target, attack.spread(state).mean)} on {target.name}"


def forecast_attack(state: State, attack: Attack) -> Forecast:
    """For a game in which an attack takes wounds and does nothing more."""
    spread = attack.spread(state)
    headline = describe_losses(state.unit(attack.target), spread.mean)
    on_target = Forecast(headline, explained(state, attack), (spread,), spread.mean)
    return completed(on_target, state, attack, lambda unit: attack.spread(state, unit.id))


def completed(
    on_target: Forecast, state: State[U], attack: Attack, spread_of: Callable[[U], Spread]
) -> Forecast:
    """The odds against the target, with the weapons, the blasts and the losses of bystanders."""
    weapons = tuple(dict.fromkeys(each.name for each in attack.dice if each.name))
    if not attack.blasts:
        return on_target._replace(weapons=weapons) if weapons else on_target
    side = state.unit(attack.unit).side
    spreads = [spread_of(state.unit(each)) for each in attack.bystanders]
    enemies = [each.mean for each in spreads if state.unit(each.unit).side is not side]
    friends = [each.mean for each in spreads if state.unit(each.unit).side is side]
    headline = on_target.headline
    headline += f", {average(sum(enemies))} on others" if enemies else ""
    headline += f", {average(sum(friends))} on friends" if friends else ""
    return on_target._replace(
        headline=headline,
        spreads=(*on_target.spreads, *spreads),
        worth=on_target.worth + sum(enemies) - sum(friends),
        blasts=tuple(dict.fromkeys(each.circle for each in attack.blasts)),
        weapons=weapons,
    )


def explained(state: State, attack: Attack) -> tuple[str, ...]:
    """A line for each roll, with its modifiers."""
    alike = Counter((each.name, check) for each in attack.dice for check in each.to_hit)
    lines = [
        f"{name and name + ', '}{count(dice, 'die', 'dice')} at {percent(check.chance)}: {check}"
        for (name, check), dice in alike.items()
    ]
    # The other abilities are named among their rolls' modifiers.
    extras = (m for _, check in alike for m in check.abilities if m.modifies in ("shots", "range"))
    lines += dict.fromkeys(map(str, extras))
    lines += ["Each hit is rolled again"] if attack.again else []
    return *lines, *dict.fromkeys(_blast_lines(state, attack)), *_hurdle_lines(state, attack)


def _blast_lines(state: State, attack: Attack) -> Iterator[str]:
    for each in attack.dice:
        if blast := attack.effects[each.effect].blast:
            touched = Counter(state.unit(victim.unit).name for victim in blast.victims)
            models = listed([f"{count(n, 'model')} of {name}" for name, n in touched.items()])
            yield f'{each.name or "The first hit"}: a {blast.diameter:g}" blast on {models}'


def _hurdle_lines(state: State, attack: Attack) -> Iterator[str]:
    """Each different roll once, with the weapons and the models that it is for, if not all."""
    weapons: dict[Hurdle, dict[str, None]] = defaultdict(dict)
    models: dict[Hurdle, dict[str, None]] = defaultdict(dict)
    for each in attack.dice:
        effect = attack.effects[each.effect]
        for hurdle in effect.hurdles:
            weapons[hurdle][each.name] = None
        for victim in (*effect.exceptions, *(effect.blast.victims if effect.blast else ())):
            for hurdle in (one for one in victim.hurdles if one not in effect.hurdles):
                weapons[hurdle][each.name] = None
                models[hurdle][_name_of(state, attack, victim.unit, victim.model)] = None
    every = {each.name for each in attack.dice}
    for hurdle, names in weapons.items():
        who = f" by {listed(list(models[hurdle]))}" if models[hurdle] else ""
        against = f" against {listed(list(names))}" if names.keys() != every else ""
        if hurdle.is_save:
            yield f"Saved{who}{against} at {percent(hurdle.check.chance)}: {hurdle.check}"
        else:
            with_what = against.replace("against", "with", 1)
            yield f"Wounds{with_what} at {percent(hurdle.check.chance)}: {hurdle.check}"


def _name_of(state: State, attack: Attack, unit_id: str, number: int) -> str:
    unit = state.unit(unit_id)
    if unit_id != attack.target:
        return str(unit.name)
    model = next((each for each in unit.models if each.number == number), None)
    return str(unit.profile_of(model).name if model and unit.members else "some")
