"""What stands on the table, as plain data: units, their models, terrain, smoke and wrecks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from game.engine import profiles, units
from game.engine.records import adapter, added_fields, as_data
from game.engine.state import State
from game.geometry.board import Kind, Piece
from game.geometry.plane import Point
from game.rules.abilities import uses_left
from game.rules.armament import loads_left

_LEFT_OUT_IF_UNSET = "weapon", "weapons", "move"


@dataclass(frozen=True, kw_only=True)
class Model:
    kind: str
    """The key of its profile."""
    at: Point | None
    facing: float
    wounds: int
    profile: Mapping[str, Any] = field(repr=False)
    weapons: tuple[Mapping[str, Any], ...] = field(repr=False)
    """The stats of each, whichever key its profile has them under."""
    loads: Mapping[str, int] = field(repr=False)
    """What is left of each limited weapon, by its name."""


@dataclass(frozen=True, kw_only=True)
class Unit:
    id: str
    name: str
    side: str
    group: str | None = field(default=None, repr=False)
    status: str
    """`waiting`, `on_table`, `destroyed` or `left`; or, for an enemy, `unknown` (F10)."""
    hidden: bool = field(repr=False)
    """It was set up hidden, and the viewer does not know it to have been revealed."""
    last_seen: Point | None = field(repr=False)
    """Where an unknown enemy's marker stands."""
    last_seen_turn: int | None = field(repr=False)
    """When an unknown enemy was last seen, even if its marker has gone."""
    positions: tuple[Point, ...] = field(repr=False)
    """Of its models on the table, the leader first."""
    facings: tuple[float, ...] = field(repr=False)
    centre: Point | None = field(repr=False)
    models: int = field(repr=False)
    wounds: int = field(repr=False)
    """Those that its models have left, together."""
    members: tuple[Model, ...] = field(repr=False)
    """Each living model, the leader first."""
    profile: Mapping[str, Any] = field(repr=False)
    """Its leader's stats, by their keys in a scenario file."""
    abilities: Mapping[str, int | None] = field(repr=False)
    """The uses left of each, by its key; None for no limit."""
    tokens: Mapping[str, Any] = field(repr=False)
    """What its game keeps for it, such as `pins`, `fatigue` or `velocity`."""


@dataclass(frozen=True, kw_only=True)
class Terrain:
    kind: str
    points: tuple[Point, ...]
    height: float
    name: str = field(default="", repr=False)
    state: str | None = field(default=None, repr=False)
    """Of a door: `shut`, `open` or `locked`."""


@dataclass(frozen=True, kw_only=True)
class Road:
    points: tuple[Point, ...]
    width: float


@dataclass(frozen=True, kw_only=True)
class Cloud:
    at: Point
    diameter: float
    last_turn: int


@dataclass(frozen=True, kw_only=True)
class Wreck:
    name: str
    side: str
    at: Point
    facing: float
    base: tuple[float, float]


def shown_unit(state: State, unit: units.Unit) -> Unit:
    """`state` is a side's view, which has an unknown enemy's models as they were last seen."""
    sighting = state.sighting(unit.id) if _is_unknown(unit) else None
    stats = [_stats(member.profile) for member, _ in unit.makeup]
    return Unit(
        id=unit.id,
        name=unit.name,
        side=unit.side.value,
        group=unit.group or None,
        status=unit.whereabouts.value,
        hidden=state.is_hidden(unit) if state.result else unit.hidden,
        last_seen=state.last_seen(unit.id) if sighting else None,
        last_seen_turn=sighting.turn if sighting else None,
        positions=tuple(model.at for model in unit.models if unit.on_table),
        facings=tuple(model.facing for model in unit.models if unit.on_table),
        centre=unit.centre if unit.on_table else None,
        models=len(unit.models),
        wounds=unit.wounds,
        members=tuple(_shown_model(unit, each, stats[each.member]) for each in unit.models),
        profile=stats[unit.models[0].member if unit.models else 0],
        abilities={each.key: uses_left(unit, each) for each in unit.abilities},
        tokens={} if _is_unknown(unit) else own_fields(unit, units.Unit),
    )


def shown_terrain(piece: Piece) -> Terrain:
    return Terrain(
        kind=piece.kind.value,
        points=piece.points,
        height=piece.height,
        name=piece.name,
        state=piece.state.value if piece.kind is Kind.DOOR else None,
    )


def own_fields(record: Any, base: type) -> dict[str, Any]:
    """Those that a game has added to one of the engine's records."""
    own = set(added_fields(type(record), base))
    return dict(adapter(type(record)).dump_python(record, mode="json", include=own))


def _is_unknown(unit: units.Unit) -> bool:
    return unit.whereabouts is units.Whereabouts.UNKNOWN


def _shown_model(unit: units.Unit, model: units.Model, stats: dict[str, Any]) -> Model:
    member, _ = unit.makeup[model.member]
    armament = member.profile.armament
    weapons = [stats["weapon"]] if "weapon" in stats else stats.get("weapons", ())
    return Model(
        kind=member.kind,
        at=model.at if unit.on_table else None,
        facing=0.0 if _is_unknown(unit) else model.facing,
        wounds=model.wounds,
        profile=stats,
        weapons=tuple(weapons) if armament else (),
        loads={w.name: loads_left(model, slot, w) for slot, w in enumerate(armament) if w.loads},
    )


def _stats(profile: profiles.Profile) -> dict[str, Any]:
    stats = as_data(profile) | {"picture": PurePath(profile.picture).name}
    return {k: v for k, v in stats.items() if v is not None or k not in _LEFT_OUT_IF_UNSET}
