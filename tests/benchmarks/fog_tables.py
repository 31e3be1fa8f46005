"""Tables on which Blue defends, hidden or in the open, against a stronger Red from the west.

The bots were not tuned on them.
"""

from game.scenarios.loading import Scenario
from tests.game_driver import box, line, scenario

SPACE = "delta-vector"
_ATTACKERS = {
    "antares": ("troopers", "troopers", "scouts", "gun_carrier"),
    "code-zero": ("fireteam", "fireteam", "recon", "gun_carrier"),
    "warstrike": ("troops", "troops", "motor_scouts", "gun_carrier"),
    SPACE: ("cruiser", "escort", "gunboat", "escort"),
}
_DEFENDERS = {
    "antares": ("troopers", "gun_team", "troopers"),
    "code-zero": ("fireteam", "support", "fireteam"),
    "warstrike": ("troops", "gun_team", "veterans"),
    SPACE: ("cruiser", "gunboat", "missile_boat"),
}
_SIZE = 60, 36
_KILLS = {"aim": "destroy", "points": 2}


def _units(game: str, is_red: bool, hidden: bool = False, places=()) -> list[dict]:
    side = "Red" if is_red else "Blue"
    units = [
        {"name": f"{side} {number}", "profile": profile, "hidden": hidden}
        for number, profile in enumerate((_ATTACKERS if is_red else _DEFENDERS)[game], 1)
    ]
    return [each | {"at": at} for each, at in zip(units, places, strict=True)] if places else units


def _terrain(game: str, cover, solid, fences=()) -> list[dict]:
    if game == SPACE:
        return [*(box("nebula", *e) for e in cover), *(box("asteroid", *e) for e in solid)]
    pieces = [*(box("woods", *each) for each in cover), *(box("building", *e) for e in solid)]
    return pieces + [line("barricade", *each) for each in fences]


def column(game: str, hidden: bool) -> Scenario:
    """Red escorts its fourth unit the length of the table, past an ambush in three woods."""
    woods = [(16, 4, 23, 10), (29, 25, 37, 31), (36, 5, 44, 11), (46, 24, 52, 30), (12, 27, 18, 32)]
    terrain = _terrain(game, woods, [(24, 1, 28, 5), (52, 4, 56, 8)])
    red = _units(game, True, places=[(4, 14), (4, 22), (9, 14), (8, 19)])
    blue = _units(game, False, hidden, [(33, 27), (40, 9), (49, 26)])
    leaving = {"aim": "leave", "unit": "Red 4", "edge": "east", "points": 3}
    goals = {"red_side": {"goals": [leaving, _KILLS]}, "blue_side": {"goals": [_KILLS]}}
    return scenario(game, red, blue, terrain, _SIZE, rules={"turns": 6}, **goals)


def farm(game: str, hidden: bool) -> Scenario:
    """Blue deploys as it likes in the eastern half, and Red must hold the yard at the end."""
    woods = [(33, 3, 40, 9), (35, 26, 42, 33), (48, 8, 54, 13), (14, 24, 19, 30)]
    fences = [((45, 15), (45, 22)), ((47, 26), (54, 26))]
    terrain = _terrain(game, woods, [(51, 16, 56, 21), (18, 6, 23, 11)], fences)
    red = {"zone": _band(0, 8), "goals": [{"aim": "hold", "at": (42, 18), "points": 3}, _KILLS]}
    blue = {"zone": _band(32, 60), "goals": [_KILLS]}
    forces = _units(game, True), _units(game, False, hidden)
    return scenario(game, *forces, terrain, _SIZE, red, blue, rules={"turns": 6})


def _band(left: float, right: float) -> list[tuple[float, float]]:
    return [(left, 0), (right, 0), (right, _SIZE[1]), (left, _SIZE[1])]


TABLES = column, farm
