"""The conditions on a mission: its tasks, events and pieces, and units or sides by name (M1-M4)."""

from functools import partial

from game.engine.mission_events import PieceChange
from game.engine.spelling import is_same_name
from game.engine.units import Unit, Whereabouts
from game.geometry.board import DoorState, Kind, Piece
from game.rules.conditions.context import Context, pieces_named, side_named
from game.rules.conditions.grammar import Along, Grammar, Needs, Subject
from game.rules.conditions.location import NEAR
from game.rules.conditions.places import locate
from game.rules.conditions.statuses import OF_ITS_GROUND, OF_THE_UNIT, Status
from game.rules.objectives import holder

COUNTS: Grammar[bool] = Grammar("a condition")
"""These are tried before the forms in which "all of the trucks" would be taken for a name."""
MISSION: Grammar[bool] = Grammar("a condition")

_of_the_battle = partial(MISSION.form, subject=Subject.BATTLE)
_of_named = partial(MISSION.form, subject=Subject.NAMED)


def _any_are(whereabouts: Whereabouts, ctx: Context, name: str) -> bool:
    return _so_many_are(whereabouts, ctx, 1, name)


def _so_many_are(whereabouts: Whereabouts, ctx: Context, number: float, name: str) -> bool:
    return sum(unit.whereabouts is whereabouts for unit in ctx.named(name)) >= number


def _all_are(whereabouts: Whereabouts, ctx: Context, name: str) -> bool:
    return {unit.whereabouts for unit in ctx.named(name)} == {whereabouts}


for _whereabouts, _verbs in (
    (Whereabouts.DESTROYED, ("are destroyed", "is destroyed")),
    (Whereabouts.LEFT, ("leave", "leaves", "have left", "has left")),
):
    for _number, _test in (("all", _all_are), ("N", _so_many_are)):
        _forms = [f"after {_number} of UNIT {verb}" for verb in _verbs]
        COUNTS.form(*_forms, subject=Subject.BATTLE)(partial(_test, _whereabouts))

_of_named("after UNIT leaves", "after UNIT leave", "after UNIT leaves the table")(
    partial(_any_are, Whereabouts.LEFT)
)


def _is_done(ctx: Context, name: str) -> bool:
    return any(is_same_name(each.task, name) for each in ctx.state.progress.done)


_of_the_battle("after TASK is done")(_is_done)


@_of_the_battle("after EVENT happens", "after EVENT happen", needs=Needs.SECRETS)
def _after_event(ctx: Context, name: str) -> bool:
    return ctx.has_happened(name)


def _after_change(change: PieceChange, ctx: Context, name: str) -> bool:
    return ctx.has_changed(name, change)


for _change in PieceChange:
    _of_the_battle(f"after PIECE is {_change.participle}")(partial(_after_change, _change))

_of_the_battle("TASK is done")(_is_done)


@_of_the_battle("EVENT has happened", "EVENT have happened", needs=Needs.SECRETS)
def _has_happened(ctx: Context, name: str) -> bool:
    return any(is_same_name(each.event, name) for each in ctx.state.progress.happened)


@_of_the_battle("N turns after EVENT", "N turn after EVENT", needs=Needs.SECRETS)
def _turns_after(ctx: Context, turns: float, name: str) -> bool:
    events = (each for each in ctx.state.progress.happened if is_same_name(each.event, name))
    return any(ctx.state.turn >= each.turn + turns for each in events)


def _pieces(ctx: Context, name: str) -> list[Piece]:
    """Those that are there."""
    board = ctx.state.board
    return [board.terrain[i] for i in pieces_named(board, name) if not board.terrain[i].absent]


def _door_is(state: DoorState, ctx: Context, name: str) -> bool:
    return any(each.kind is Kind.DOOR and each.state is state for each in _pieces(ctx, name))


for _state in DoorState:
    _of_the_battle(f"PIECE is {_state}")(partial(_door_is, _state))


@_of_the_battle("PIECE is gone", "PIECE is absent")
def _is_gone(ctx: Context, name: str) -> bool:
    return bool(pieces_named(ctx.state.board, name)) and not _pieces(ctx, name)


@_of_the_battle("SIDE holds PLACE", needs=Needs.ENEMY_POSITION, along=Along.HOLDING)
def _side_holds(ctx: Context, name: str, words: str) -> bool:
    side, place = side_named(ctx.state, name), locate(ctx, words)
    return bool(side and place and holder(ctx.as_placed, place.at) is side)


@_of_the_battle("SIDE has N points", "SIDE has N point")
def _side_has(ctx: Context, name: str, points: float) -> bool:
    side = side_named(ctx.state, name)
    return side is not None and ctx.state.score[side] >= points


def _side_leads(sign: int, ctx: Context, name: str) -> bool:
    side, score = side_named(ctx.state, name), ctx.state.score
    return side is not None and sign * (score[side] - score[side.other]) > 0


_of_the_battle("SIDE is winning")(partial(_side_leads, 1))
_of_the_battle("SIDE is losing")(partial(_side_leads, -1))


def _spellings(words: str) -> tuple[str, str]:
    return f"UNIT is {words}", f"UNIT are {words}"


def _on_table(ctx: Context, name: str) -> list[Unit]:
    return [unit for unit in ctx.named(name) if unit.on_table]


def _named_is(status: Status, ctx: Context, name: str) -> bool:
    return any(status(ctx.state, unit) for unit in _on_table(ctx, name))


_of_named(*_spellings("destroyed"))(partial(_any_are, Whereabouts.DESTROYED))
_of_named("UNIT has left", "UNIT have left")(partial(_any_are, Whereabouts.LEFT))
_of_named(*_spellings("on the table"))(partial(_any_are, Whereabouts.ON_TABLE))
for _words, _status in OF_THE_UNIT.items():
    _of_named(*_spellings(_words))(partial(_named_is, _status))
for _words, _status in OF_ITS_GROUND.items():
    _of_named(*_spellings(_words), needs=Needs.ENEMY_POSITION, along=Along.GROUND)(
        partial(_named_is, _status)
    )


@_of_named(
    *_spellings("within N of PLACE"),
    "UNIT within N of PLACE",
    needs=Needs.ENEMY_POSITION,
    along=Along.PLACE,
)
def _named_within(ctx: Context, name: str, inches: float, words: str) -> bool:
    place = locate(ctx, words)
    return place is not None and any(place.gap_to(u) <= inches for u in _on_table(ctx, name))


@_of_named(*_spellings("at PLACE"), needs=Needs.ENEMY_POSITION, along=Along.PLACE)
def _named_at(ctx: Context, name: str, words: str) -> bool:
    return _named_within(ctx, name, NEAR, words)
