"""The conditions on what a side knows: who is hidden, who is known, and who was last seen where."""

from game.engine.units import Unit
from game.rules.conditions.context import AN_ENEMY, Context
from game.rules.conditions.grammar import Along, Grammar, Needs, Subject
from game.rules.conditions.places import locate
from game.rules.measuring import distance_between, gap_to

KNOWLEDGE: Grammar[bool] = Grammar("a condition")


@KNOWLEDGE.form("hidden", "it is hidden", needs=Needs.SECRETS)
def _hidden(ctx: Context) -> bool:
    return ctx.state.is_hidden(ctx.unit)


@KNOWLEDGE.form("exposed", "it is exposed", "it is known", needs=Needs.SECRETS)
def _exposed(ctx: Context) -> bool:
    return ctx.is_known(ctx.unit)


@KNOWLEDGE.form("unseen", "it is unseen", "it is unknown", needs=Needs.SECRETS)
def _unseen(ctx: Context) -> bool:
    return not _exposed(ctx)


@KNOWLEDGE.form("enemy known", "enemy is known", needs=Needs.SECRETS)
def _enemy_known(ctx: Context) -> bool:
    return _named_known(ctx, AN_ENEMY)


@KNOWLEDGE.form("enemy unknown", "enemy is unknown", needs=Needs.SECRETS)
def _enemy_unknown(ctx: Context) -> bool:
    return bool(ctx.unknown())


@KNOWLEDGE.form("enemy hidden", "enemy is hidden", needs=Needs.SECRETS)
def _enemy_hidden(ctx: Context) -> bool:
    return _named_hidden(ctx, AN_ENEMY)


@KNOWLEDGE.form("UNIT is known", "we know UNIT", needs=Needs.SECRETS, subject=Subject.NAMED)
def _named_known(ctx: Context, name: str) -> bool:
    return any(ctx.is_known(each) for each in ctx.named(name))


@KNOWLEDGE.form("UNIT is unknown", needs=Needs.SECRETS, subject=Subject.NAMED)
def _named_unknown(ctx: Context, name: str) -> bool:
    friends = (each for each in ctx.named(name) if each.side is ctx.unit.side and each.on_table)
    return bool(ctx.unknown(name)) or not all(ctx.is_known(each) for each in friends)


@KNOWLEDGE.form("UNIT is hidden", needs=Needs.SECRETS, subject=Subject.NAMED)
def _named_hidden(ctx: Context, name: str) -> bool:
    return any(ctx.state.is_hidden(each) and each.models for each in ctx.named(name))


@KNOWLEDGE.form("enemy last seen within N", "enemy was last seen within N", needs=Needs.SECRETS)
def _enemy_last_seen(ctx: Context, inches: float) -> bool:
    return _last_seen(ctx, AN_ENEMY, inches)


@KNOWLEDGE.form(
    "enemy last seen within N of PLACE",
    "enemy was last seen within N of PLACE",
    needs=Needs.SECRETS,
)
def _enemy_last_seen_near(ctx: Context, inches: float, words: str) -> bool:
    return _last_seen_near(ctx, AN_ENEMY, inches, words)


@KNOWLEDGE.form("UNIT was last seen within N", "UNIT last seen within N", needs=Needs.SECRETS)
def _last_seen(ctx: Context, name: str, inches: float) -> bool:
    return any(distance_between(ctx.unit, each) <= inches for each in ctx.marked(name))


@KNOWLEDGE.form(
    "UNIT was last seen within N of PLACE",
    "UNIT last seen within N of PLACE",
    needs=Needs.SECRETS,
    subject=Subject.NAMED,
)
def _last_seen_near(ctx: Context, name: str, inches: float, words: str) -> bool:
    place = locate(ctx, words)
    return place is not None and any(gap_to(each, place.at) <= inches for each in ctx.marked(name))


@KNOWLEDGE.form("enemy seen this turn", "enemy was seen this turn", needs=Needs.SECRETS)
def _enemy_seen_this_turn(ctx: Context) -> bool:
    return _seen_lately(ctx, AN_ENEMY, 0)


@KNOWLEDGE.form(
    "enemy seen in the last N turns", "enemy was seen in the last N turns", needs=Needs.SECRETS
)
def _enemy_seen_lately(ctx: Context, turns: float) -> bool:
    return _seen_lately(ctx, AN_ENEMY, turns)


@KNOWLEDGE.form(
    "UNIT was seen in the last N turns",
    "UNIT seen in the last N turns",
    needs=Needs.SECRETS,
    subject=Subject.NAMED,
)
def _seen_lately(ctx: Context, name: str, turns: float) -> bool:
    seen = (_turn_last_seen(ctx, each) for each in ctx.named(name))
    return any(turn is not None and turn >= ctx.state.turn - turns for turn in seen)


def _turn_last_seen(ctx: Context, unit: Unit) -> int | None:
    if ctx.is_known(unit):
        return ctx.state.turn
    sighting = ctx.state.sighting(unit.id)
    return sighting.turn if sighting else None


@KNOWLEDGE.form(
    "after UNIT is seen",
    "after UNIT is spotted",
    "after UNIT are seen",
    "after UNIT are spotted",
    needs=Needs.SECRETS,
    subject=Subject.NAMED,
    along=Along.SIGHT,
)
def _after_seen(ctx: Context, name: str) -> bool:
    return any(ctx.has_been_seen(each) for each in ctx.named(name))


@KNOWLEDGE.form(
    "after UNIT is revealed", "after UNIT are revealed", needs=Needs.SECRETS, subject=Subject.NAMED
)
def _after_revealed(ctx: Context, name: str) -> bool:
    return any(each.id in ctx.state.revealed for each in ctx.named(name))
