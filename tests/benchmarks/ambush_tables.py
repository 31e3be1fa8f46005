"""Tables built round an ambush, on which both sides are the same but for their smoke.

Each is drawn for Red. Blue's half is the same, turned half way round the middle of the table.
"""

from typing import Any, NamedTuple

from game.engine.sides import Side
from game.geometry.plane import Point
from game.scenarios.loading import Scenario
from tests.game_driver import box, line, scenario
from tests.games.ground import STOCK, on_watch, weapon

_GUNS = {"antares": "gun_team", "code-zero": "support", "warstrike": "gun_team"}
_RIFLES = {
    "antares": {"name": "Rifle", "ranges": [20, 30, 50], "strike": 1},
    "code-zero": {"name": "Rifle", "range": 24},
    "warstrike": {"name": "Rifle", "reach": 24, "shots": 2},
}


class AmbushTable(NamedTuple):
    size: Point
    terrain: list[dict[str, Any]]
    objectives: list[Point]
    squads: list[Point]
    """Each is a leader, who carries any smoke, and four rifles."""
    guns: list[Point]
    """Stock gun teams, dug in: they cannot move, have 3 wounds, and in Antares begin in Ambush."""


TABLES = {
    # Each side's objective lies past the mouth of an alley, with the enemy's gun at its far end.
    "alleys": AmbushTable(
        (44, 40),
        [
            box("building", 0, 7, 16, 33),
            box("building", 16, 30, 23, 33),
            box("building", 21, 10, 22, 30),
        ],
        [(28, 3.5)],
        [(9, 3.5), (3.5, 3.5)],
        [(25.5, 12)],
    ),
    # Each side's objective is in the open, under a gun that lies in rubble across the table.
    "fields": AmbushTable(
        (44, 32),
        [
            box("building", 7, 9, 12, 15),
            box("building", 20, 12, 24, 16),
            box("rough", 4, 26, 10, 31),
        ],
        [(19, 26)],
        [(4, 10), (4, 16)],
        [(14, 2)],
    ),
    # Each side's objective is in a broad street, which the other's gun sweeps from a barricade.
    "boulevard": AmbushTable(
        (40, 60),
        [
            box("building", 6, 0, 15, 4),
            box("building", 6, 11, 15, 49),
            box("building", 15, 28, 20, 32),
            line("barricade", (16, 35), (24, 35)),
        ],
        [(24, 7.5)],
        [(9, 7.5), (3, 7.5)],
        [(20, 33.8)],
    ),
    # Each side has far to go over open ground, under a gun at the limit of a rifle's range.
    "moor": AmbushTable(
        (56, 40),
        [box("building", 0, 15, 12, 18), box("building", 23, 14, 28, 26)],
        [(25, 8)],
        [(9, 9), (4, 9)],
        [(42, 8)],
    ),
    # Each side's objective is in the open, under two guns that are beyond a rifle's range.
    "ridge": AmbushTable(
        (64, 44),
        [box("building", 0, 14, 13, 17), box("building", 29, 4, 32, 40)],
        [(24, 7)],
        [(8, 8), (3, 8)],
        [(42, 7), (46, 8)],
    ),
}


def ambush_scenario(game: str, name: str, with_smoke: Side | None) -> Scenario:
    table = TABLES[name]

    def turned(at: Point) -> Point:
        return table.size[0] - at[0], table.size[1] - at[1]

    def force(side: Side) -> list[dict[str, Any]]:
        place = turned if side is Side.BLUE else tuple
        leader = "smoke_leader" if side is with_smoke else "leader"
        members = [{"profile": leader}, {"profile": STOCK[game], "models": 4}]
        squads = [
            {"name": f"{side.label} Squad {number}", "members": members, "at": place(at)}
            for number, at in enumerate(table.squads, 1)
        ]
        guns = [
            {"name": f"{side.label} Gun {number}", "profile": "dug_in", "at": place(at)}
            for number, at in enumerate(table.guns, 1)
        ]
        return squads + [each | on_watch(game) for each in guns]

    grenade = weapon(game, "Smoke grenade", reach=10, smoke=5, loads=2)
    profiles = {
        "leader": {"like": STOCK[game], "weapons": [_RIFLES[game]]},
        "smoke_leader": {"like": STOCK[game], "weapons": [_RIFLES[game], grenade]},
        "dug_in": {"like": _GUNS[game], "move": 0, "wounds": 3},
    }
    mirrored = [each | {"points": [*map(turned, each["points"])]} for each in table.terrain]
    places = [*table.objectives, *map(turned, table.objectives)]
    objectives = [{"name": f"objective {n}", "at": at} for n, at in enumerate(places, 1)]
    terrain = [*table.terrain, *mirrored]
    return scenario(
        game, *map(force, Side), terrain, table.size, profiles=profiles, objectives=objectives
    )
