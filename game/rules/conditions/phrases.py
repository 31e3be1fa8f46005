"""The conditions that the `when` of a doctrine's rule, an ability or an event may use."""

import re
from collections.abc import Iterable
from functools import lru_cache, partial

from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.engine.units import Whereabouts
from game.rules.conditions.context import Context
from game.rules.conditions.grammar import Along, Grammar, Needs, Phrase, Subject
from game.rules.conditions.knowledge import KNOWLEDGE
from game.rules.conditions.location import NEAR
from game.rules.conditions.mission import COUNTS, MISSION
from game.rules.conditions.places import is_at, locate
from game.rules.conditions.statuses import OF_ITS_GROUND, OF_THE_UNIT, Status
from game.rules.cover import is_in_cover
from game.rules.flanks import shows_flank
from game.rules.measuring import is_within, sees
from game.rules.objectives import holder

CONDITIONS: Grammar[bool] = Grammar("a condition")

_INNER_NOT = re.compile(r"^(enemy|(?!after ).+? (?:is|are|was|has|have)) not |^(we) do not ")
_TURN_COMPARED = re.compile(r"\bturn ?(>=|<=|==|[<>=]) ?(\d{1,4})\b")
_COMPARISONS = {">=": ("from ", 0), ">": ("from ", 1), "<": ("before ", 0), "<=": ("before ", 1)}
_COMPARISONS |= dict.fromkeys(("=", "=="), ("", 0))
_SYNONYMS = {"moved": ("moving",), "at half strength": ("half strength",)}


@lru_cache(maxsize=1024)
def read_conditions(text: str) -> tuple[tuple[Phrase[bool], bool], ...]:
    """The conditions that "and" joins, each with whether it must hold or, after "not", fail."""
    text = " ".join(text.lower().split())
    if " or " in text and not CONDITIONS.match(text):
        raise InvalidInputError(f"{text!r}: there is no 'or'; write a rule for each case")
    if compared := _TURN_COMPARED.search(text):
        word, more = _COMPARISONS[compared[1]]
        meant = f"{word}turn {int(compared[2]) + more}"
        raise InvalidInputError(f"{compared[0]!r} is not a condition; did you mean {meant!r}?")
    parts = [_affirmed(part) for part in text.split(" and ")]
    if not all(CONDITIONS.match(part) for part, _ in parts):
        whole = _affirmed(text)  # The "and" may belong to a name.
        parts = [whole] if CONDITIONS.match(whole[0]) else parts
    return tuple((CONDITIONS.read(part), not is_negated) for part, is_negated in parts)


def _affirmed(text: str) -> tuple[str, bool]:
    """A condition without its "not", and whether it was negated.

    >>> _affirmed("no enemy in sight"), _affirmed("enemy is not a vehicle")
    (('enemy in sight', True), ('enemy is a vehicle', True))
    >>> _affirmed("birch is not known"), _affirmed("we do not know birch")
    (('birch is known', True), ('we know birch', True))
    """
    text, before = re.subn("^(not|no) ", "", text)
    text, inside = _INNER_NOT.subn(lambda found: f"{found[1] or found[2]} ", text, count=1)
    return text, before != inside


def all_hold(ctx: Context, when: Iterable[str]) -> bool:
    """No condition holds for a unit that has no models left."""
    for text in when:
        for phrase, wanted in read_conditions(text):
            if not ctx.unit.models or phrase(ctx) != wanted:
                return False
    return True


@CONDITIONS.form("always", subject=Subject.BATTLE)
def _always(_: Context) -> bool:
    return True


@CONDITIONS.form("reacting")
def _reacting(ctx: Context) -> bool:
    return ctx.is_reacting


@CONDITIONS.form("shooting", needs=Needs.A_FIGHT)
def _shooting(ctx: Context) -> bool:
    return ctx.is_attacking and not ctx.is_melee


@CONDITIONS.form("in melee", "in close combat", "in an assault", needs=Needs.A_FIGHT)
def _in_melee(ctx: Context) -> bool:
    return ctx.is_melee


@CONDITIONS.form("attacking", needs=Needs.A_FIGHT)
def _attacking(ctx: Context) -> bool:
    return ctx.is_attacking


def _of_the_unit(status: Status, ctx: Context) -> bool:
    return status(ctx.state, ctx.unit)


def _of_an_enemy(status: Status, ctx: Context) -> bool:
    return any(status(ctx.state, enemy) for enemy in ctx.enemies)


def _spellings(status: str, *subjects: str) -> list[str]:
    return [subject + each for each in (status, *_SYNONYMS.get(status, ())) for subject in subjects]


for _words, _status in (OF_THE_UNIT | OF_ITS_GROUND).items():
    _along = Along.GROUND if _words in OF_ITS_GROUND else Along.NOTHING
    CONDITIONS.form(*_spellings(_words, "", "it is "), along=_along)(partial(_of_the_unit, _status))


@CONDITIONS.form("in the open", "it is in the open", along=Along.GROUND)
def _in_the_open(ctx: Context) -> bool:
    return not is_in_cover(ctx.state, ctx.unit)


@CONDITIONS.form("friend within N", "a friend within N", along=Along.RANGE)
def _friend_within(ctx: Context, inches: float) -> bool:
    return any(is_within(ctx.unit, friend, inches) for friend in ctx.friends)


@CONDITIONS.form("turn N", subject=Subject.BATTLE)
def _on_turn(ctx: Context, turn: float) -> bool:
    return ctx.state.turn == turn


@CONDITIONS.form("from turn N", subject=Subject.BATTLE)
def _from_turn(ctx: Context, turn: float) -> bool:
    return ctx.state.turn >= turn


@CONDITIONS.form("before turn N", subject=Subject.BATTLE)
def _before_turn(ctx: Context, turn: float) -> bool:
    return ctx.state.turn < turn


@CONDITIONS.form("first turn", subject=Subject.BATTLE)
def _first_turn(ctx: Context) -> bool:
    return ctx.state.turn <= 1


@CONDITIONS.form("last turn", subject=Subject.BATTLE)
def _last_turn(ctx: Context) -> bool:
    return ctx.state.turn >= ctx.state.rules.turns


@CONDITIONS.form(
    "enemy in sight", "enemy is in sight", needs=Needs.ENEMY_POSITION, along=Along.SIGHT
)
def _enemy_in_sight(ctx: Context) -> bool:
    return any(sees(ctx.state, ctx.unit, enemy) for enemy in ctx.enemies)


@CONDITIONS.form(
    "enemy in range",
    "enemy is in range",
    needs=Needs.ENEMY_POSITION,
    along=Along.SIGHT | Along.RANGE,
)
def _enemy_in_range(ctx: Context) -> bool:
    return any(map(ctx.can_shoot, ctx.enemies))


@CONDITIONS.form(
    "enemy in the open",
    "enemy is in the open",
    needs=Needs.ENEMY_POSITION,
    along=Along.SIGHT | Along.RANGE | Along.GROUND,
)
def _enemy_in_the_open(ctx: Context) -> bool:
    return any(not is_in_cover(ctx.state, each) and ctx.can_shoot(each) for each in ctx.enemies)


@CONDITIONS.form(
    "enemy shows its flank",
    "enemy shows a flank",
    needs=Needs.ENEMY_POSITION,
    along=Along.SIGHT | Along.RANGE,
)
def _enemy_shows_its_flank(ctx: Context) -> bool:
    flanked = (each for each in ctx.enemies if shows_flank(ctx.state, each, ctx.unit))
    return any(map(ctx.can_shoot, flanked))


@CONDITIONS.form(
    "enemy within N", "enemy is within N", needs=Needs.ENEMY_POSITION, along=Along.RANGE
)
def _enemy_within(ctx: Context, inches: float) -> bool:
    return any(is_within(ctx.unit, enemy, inches) for enemy in ctx.enemies[:1])


@CONDITIONS.form(
    "enemy within N of PLACE",
    "enemy is within N of PLACE",
    needs=Needs.ENEMY_POSITION,
    along=Along.PLACE,
)
def _enemy_near(ctx: Context, inches: float, words: str) -> bool:
    place = locate(ctx, words)
    return place is not None and any(place.gap_to(each) <= inches for each in ctx.enemies)


@CONDITIONS.form("enemy is UNIT")
def _enemy_is(ctx: Context, name: str) -> bool:
    return any(ctx.is_named(enemy, name) for enemy in ctx.enemies)


for _words, _status in (OF_THE_UNIT | OF_ITS_GROUND).items():
    _needs = Needs.ENEMY_POSITION if _words in OF_ITS_GROUND else Needs.NOTHING
    _forms = _spellings(_words, "enemy ", "enemy is ")
    _along = Along.GROUND if _words in OF_ITS_GROUND else Along.NOTHING
    CONDITIONS.form(*_forms, needs=_needs, along=_along)(partial(_of_an_enemy, _status))


@CONDITIONS.form("at PLACE", "it is at PLACE", along=Along.HOLDING)
def _at(ctx: Context, words: str) -> bool:
    place = locate(ctx, words)
    return place is not None and is_at(ctx, place)


@CONDITIONS.form("within N of PLACE", "it is within N of PLACE", along=Along.PLACE)
def _within(ctx: Context, inches: float, words: str) -> bool:
    place = locate(ctx, words)
    return place is not None and place.gap_to(ctx.unit) <= inches


@CONDITIONS.form("it is UNIT")
def _it_is(ctx: Context, name: str) -> bool:
    return ctx.is_named(ctx.unit, name)


@CONDITIONS.form("under fire", "it is under fire")
def _under_fire(ctx: Context) -> bool:
    turn = ctx.last_shot_at(ctx.unit)
    return turn is not None and turn >= ctx.state.turn - 1


@CONDITIONS.form("winning")
def _winning(ctx: Context) -> bool:
    return ctx.state.score[ctx.unit.side] > ctx.state.score[ctx.unit.side.other]


@CONDITIONS.form("losing")
def _losing(ctx: Context) -> bool:
    return ctx.state.score[ctx.unit.side] < ctx.state.score[ctx.unit.side.other]


def _holder(ctx: Context, words: str) -> Side | None:
    place = locate(ctx, words)
    return holder(ctx.as_placed, place.at) if place else None


@CONDITIONS.form("we hold PLACE", needs=Needs.ENEMY_POSITION, along=Along.HOLDING)
def _we_hold(ctx: Context, words: str) -> bool:
    return _holder(ctx, words) is ctx.unit.side


@CONDITIONS.form("enemy holds PLACE", needs=Needs.ENEMY_POSITION, along=Along.HOLDING)
def _enemy_holds(ctx: Context, words: str) -> bool:
    return _holder(ctx, words) is ctx.unit.side.other


CONDITIONS.include(COUNTS)


@CONDITIONS.form("after UNIT is shot at", "after UNIT are shot at", subject=Subject.NAMED)
def _after_shot_at(ctx: Context, name: str) -> bool:
    return any(map(ctx.was_shot_at, ctx.named(name)))


@CONDITIONS.form("after UNIT shoots", "after UNIT shoot", subject=Subject.NAMED)
def _after_shooting(ctx: Context, name: str) -> bool:
    return ctx.has_fired(name)


@CONDITIONS.form("after UNIT is destroyed", "after UNIT are destroyed", subject=Subject.NAMED)
def _after_destroyed(ctx: Context, name: str) -> bool:
    return any(unit.whereabouts is Whereabouts.DESTROYED for unit in ctx.named(name))


@CONDITIONS.form(
    "after UNIT comes within N of PLACE",
    "after UNIT come within N of PLACE",
    needs=Needs.PAST_MOVES,
    subject=Subject.NAMED,
    along=Along.PLACE,
)
def _after_coming(ctx: Context, name: str, inches: float, words: str) -> bool:
    if not (place := locate(ctx, words)):
        return False
    return any(
        (unit.on_table and place.gap_to(unit) <= inches) or ctx.has_come_within(unit, place, inches)
        for unit in ctx.named(name)
    )


@CONDITIONS.form(
    "after UNIT reaches PLACE",
    "after UNIT reach PLACE",
    needs=Needs.PAST_MOVES,
    subject=Subject.NAMED,
    along=Along.PLACE,
)
def _after_reaching(ctx: Context, name: str, words: str) -> bool:
    return _after_coming(ctx, name, NEAR, words)


CONDITIONS.include(KNOWLEDGE)
CONDITIONS.include(MISSION)
