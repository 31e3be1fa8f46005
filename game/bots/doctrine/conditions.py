"""What may follow `when`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from game.bots.doctrine.context import Case
from game.bots.doctrine.grammar import Grammar, Phrase
from game.bots.doctrine.memory import passes
from game.bots.doctrine.places import NEAR, is_at, locate
from game.bots.heuristics.destinations import is_in_cover
from game.engine.errors import InvalidInputError
from game.engine.events import Fired
from game.engine.sides import Side
from game.engine.units import Whereabouts
from game.rules.objectives import holder
from game.rules.shooting import gap_to, is_within, sees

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
    return tuple((CONDITIONS.read(part), not is_denied) for part, is_denied in parts)


def all_hold(case: Case, when: Iterable[str]) -> bool:
    return all(phrase(case) == wanted for text in when for phrase, wanted in read_conditions(text))


@CONDITIONS.form("turn N")
def _on_turn(case: Case, turn: float) -> bool:
    return case.state.turn == turn


@CONDITIONS.form("from turn N")
def _from_turn(case: Case, turn: float) -> bool:
    return case.state.turn >= turn


@CONDITIONS.form("before turn N")
def _before_turn(case: Case, turn: float) -> bool:
    return case.state.turn < turn


@CONDITIONS.form("last turn")
def _last_turn(case: Case) -> bool:
    return case.state.turn >= case.state.rules.turns


@CONDITIONS.form("enemy in sight")
def _enemy_in_sight(case: Case) -> bool:
    return any(sees(case.state, case.unit, enemy) for enemy in case.enemies)


@CONDITIONS.form("enemy in range")
def _enemy_in_range(case: Case) -> bool:
    return any(map(case.can_shoot, case.enemies))


@CONDITIONS.form("enemy in the open")
def _enemy_in_the_open(case: Case) -> bool:
    return any(not is_in_cover(case.state, each) and case.can_shoot(each) for each in case.enemies)


@CONDITIONS.form("enemy within N")
def _enemy_within(case: Case, inches: float) -> bool:
    return any(is_within(case.unit, enemy, inches) for enemy in case.enemies[:1])


@CONDITIONS.form("enemy within N of PLACE")
def _enemy_near(case: Case, inches: float, words: str) -> bool:
    place = locate(case, words)
    return place is not None and any(gap_to(each, place.at) <= inches for each in case.enemies)


@CONDITIONS.form("enemy is UNIT")
def _enemy_is(case: Case, name: str) -> bool:
    return any(case.is_named(enemy, name) for enemy in case.enemies)


@CONDITIONS.form("at PLACE")
def _at(case: Case, words: str) -> bool:
    place = locate(case, words)
    return place is not None and is_at(case, place)


@CONDITIONS.form("within N of PLACE")
def _within(case: Case, inches: float, words: str) -> bool:
    place = locate(case, words)
    return place is not None and gap_to(case.unit, place.at) <= inches


@CONDITIONS.form("in cover")
def _in_cover(case: Case) -> bool:
    return is_in_cover(case.state, case.unit)


@CONDITIONS.form("shaken")
def _shaken(case: Case) -> bool:
    return case.book.is_shaken(case.unit)


@CONDITIONS.form("at half strength", "half strength")
def _half_strength(case: Case) -> bool:
    return 2 * case.unit.wounds <= case.unit.strength * case.unit.profile.wounds


@CONDITIONS.form("under fire")
def _under_fire(case: Case) -> bool:
    shots = case.past.events(Fired)
    return any(shot.target == case.unit.id and turn >= case.state.turn - 1 for turn, shot in shots)


@CONDITIONS.form("winning")
def _winning(case: Case) -> bool:
    return case.state.score[case.unit.side] > case.state.score[case.unit.side.other]


@CONDITIONS.form("losing")
def _losing(case: Case) -> bool:
    return case.state.score[case.unit.side] < case.state.score[case.unit.side.other]


def _holder(case: Case, words: str) -> Side | None:
    place = locate(case, words)
    return holder(case.state, place.at) if place else None


@CONDITIONS.form("we hold PLACE")
def _we_hold(case: Case, words: str) -> bool:
    return _holder(case, words) is case.unit.side


@CONDITIONS.form("enemy holds PLACE")
def _enemy_holds(case: Case, words: str) -> bool:
    return _holder(case, words) is case.unit.side.other


@CONDITIONS.form("after UNIT is shot at")
def _after_shot_at(case: Case, name: str) -> bool:
    ids = {unit.id for unit in case.named(name)}
    return any(shot.target in ids for _, shot in case.past.events(Fired))


@CONDITIONS.form("after UNIT shoots")
def _after_shooting(case: Case, name: str) -> bool:
    ids = {unit.id for unit in case.named(name)}
    return any(shot.unit in ids for _, shot in case.past.events(Fired))


@CONDITIONS.form("after UNIT is destroyed")
def _after_destroyed(case: Case, name: str) -> bool:
    return any(unit.whereabouts is Whereabouts.DESTROYED for unit in case.named(name))


@CONDITIONS.form("after UNIT comes within N of PLACE")
def _after_coming(case: Case, name: str, inches: float, words: str) -> bool:
    if not (place := locate(case, words)):
        return False
    return any(
        (unit.on_table and gap_to(unit, place.at) <= inches)
        or any(passes(move, unit, place.at, inches) for move in case.past.moves(unit))
        for unit in case.named(name)
    )


@CONDITIONS.form("after UNIT reaches PLACE")
def _after_reaching(case: Case, name: str, words: str) -> bool:
    return _after_coming(case, name, NEAR, words)
