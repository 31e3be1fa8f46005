"""The conditions that a rule's `when` may use."""

import re
from collections.abc import Iterable
from functools import lru_cache

from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.grammar import Grammar, Phrase
from game.bots.doctrine.memory import passes_near
from game.bots.doctrine.places import NEAR, is_at, locate
from game.bots.heuristics.cover import is_in_cover
from game.engine.errors import InvalidInputError
from game.engine.events import Fired
from game.engine.sides import Side
from game.engine.units import Whereabouts
from game.rules.measuring import gap_to, is_within, sees
from game.rules.objectives import holder

CONDITIONS: Grammar[bool] = Grammar("a condition")


@lru_cache(maxsize=1024)
def read_conditions(text: str) -> tuple[tuple[Phrase[bool], bool], ...]:
    """The conditions that "and" joins, each with whether it must hold or, after "not", fail."""
    text = " ".join(text.lower().split())
    if " or " in text and not CONDITIONS.match(text):
        raise InvalidInputError(f"{text!r}: there is no 'or'; write a rule for each case")
    parts = [re.subn("^(not|no) ", "", part) for part in text.split(" and ")]
    if not all(CONDITIONS.match(part) for part, _ in parts):
        whole = re.subn("^(not|no) ", "", text)  # The "and" may belong to a name.
        parts = [whole] if CONDITIONS.match(whole[0]) else parts
    return tuple((CONDITIONS.read(part), not is_negated) for part, is_negated in parts)


def all_hold(ctx: UnitContext, when: Iterable[str]) -> bool:
    return all(phrase(ctx) == wanted for text in when for phrase, wanted in read_conditions(text))


@CONDITIONS.form("turn N")
def _on_turn(ctx: UnitContext, turn: float) -> bool:
    return ctx.state.turn == turn


@CONDITIONS.form("from turn N")
def _from_turn(ctx: UnitContext, turn: float) -> bool:
    return ctx.state.turn >= turn


@CONDITIONS.form("before turn N")
def _before_turn(ctx: UnitContext, turn: float) -> bool:
    return ctx.state.turn < turn


@CONDITIONS.form("last turn")
def _last_turn(ctx: UnitContext) -> bool:
    return ctx.state.turn >= ctx.state.rules.turns


@CONDITIONS.form("enemy in sight")
def _enemy_in_sight(ctx: UnitContext) -> bool:
    return any(sees(ctx.state, ctx.unit, enemy) for enemy in ctx.enemies)


@CONDITIONS.form("enemy in range")
def _enemy_in_range(ctx: UnitContext) -> bool:
    return any(map(ctx.can_shoot, ctx.enemies))


@CONDITIONS.form("enemy in the open")
def _enemy_in_the_open(ctx: UnitContext) -> bool:
    return any(not is_in_cover(ctx.state, each) and ctx.can_shoot(each) for each in ctx.enemies)


@CONDITIONS.form("enemy within N")
def _enemy_within(ctx: UnitContext, inches: float) -> bool:
    return any(is_within(ctx.unit, enemy, inches) for enemy in ctx.enemies[:1])


@CONDITIONS.form("enemy within N of PLACE")
def _enemy_near(ctx: UnitContext, inches: float, words: str) -> bool:
    place = locate(ctx, words)
    return place is not None and any(gap_to(each, place.at) <= inches for each in ctx.enemies)


@CONDITIONS.form("enemy is UNIT")
def _enemy_is(ctx: UnitContext, name: str) -> bool:
    return any(ctx.is_named(enemy, name) for enemy in ctx.enemies)


@CONDITIONS.form("at PLACE")
def _at(ctx: UnitContext, words: str) -> bool:
    place = locate(ctx, words)
    return place is not None and is_at(ctx, place)


@CONDITIONS.form("within N of PLACE")
def _within(ctx: UnitContext, inches: float, words: str) -> bool:
    place = locate(ctx, words)
    return place is not None and gap_to(ctx.unit, place.at) <= inches


@CONDITIONS.form("in cover")
def _in_cover(ctx: UnitContext) -> bool:
    return is_in_cover(ctx.state, ctx.unit)


@CONDITIONS.form("shaken")
def _shaken(ctx: UnitContext) -> bool:
    return ctx.vocabulary.is_shaken(ctx.unit)


@CONDITIONS.form("at half strength", "half strength")
def _half_strength(ctx: UnitContext) -> bool:
    return 2 * ctx.unit.wounds <= ctx.unit.strength * ctx.unit.profile.wounds


@CONDITIONS.form("under fire")
def _under_fire(ctx: UnitContext) -> bool:
    shots = ctx.memory.events(Fired)
    return any(shot.target == ctx.unit.id and turn >= ctx.state.turn - 1 for turn, shot in shots)


@CONDITIONS.form("winning")
def _winning(ctx: UnitContext) -> bool:
    return ctx.state.score[ctx.unit.side] > ctx.state.score[ctx.unit.side.other]


@CONDITIONS.form("losing")
def _losing(ctx: UnitContext) -> bool:
    return ctx.state.score[ctx.unit.side] < ctx.state.score[ctx.unit.side.other]


def _holder(ctx: UnitContext, words: str) -> Side | None:
    place = locate(ctx, words)
    return holder(ctx.state, place.at) if place else None


@CONDITIONS.form("we hold PLACE")
def _we_hold(ctx: UnitContext, words: str) -> bool:
    return _holder(ctx, words) is ctx.unit.side


@CONDITIONS.form("enemy holds PLACE")
def _enemy_holds(ctx: UnitContext, words: str) -> bool:
    return _holder(ctx, words) is ctx.unit.side.other


@CONDITIONS.form("after UNIT is shot at")
def _after_shot_at(ctx: UnitContext, name: str) -> bool:
    ids = {unit.id for unit in ctx.named(name)}
    return any(shot.target in ids for _, shot in ctx.memory.events(Fired))


@CONDITIONS.form("after UNIT shoots")
def _after_shooting(ctx: UnitContext, name: str) -> bool:
    ids = {unit.id for unit in ctx.named(name)}
    return any(shot.unit in ids for _, shot in ctx.memory.events(Fired))


@CONDITIONS.form("after UNIT is destroyed")
def _after_destroyed(ctx: UnitContext, name: str) -> bool:
    return any(unit.whereabouts is Whereabouts.DESTROYED for unit in ctx.named(name))


@CONDITIONS.form("after UNIT comes within N of PLACE")
def _after_coming(ctx: UnitContext, name: str, inches: float, words: str) -> bool:
    if not (place := locate(ctx, words)):
        return False
    return any(
        (unit.on_table and gap_to(unit, place.at) <= inches)
        or any(passes_near(move, unit, place.at, inches) for move in ctx.memory.moves(unit))
        for unit in ctx.named(name)
    )


@CONDITIONS.form("after UNIT reaches PLACE")
def _after_reaching(ctx: UnitContext, name: str, words: str) -> bool:
    return _after_coming(ctx, name, NEAR, words)
