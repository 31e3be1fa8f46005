"""Nineteen small missions, each of which can be played in all three ground games.

The bots were tuned on `TUNED`. `HELD_BACK` were written, and first played, when the tuning
was over. Red always has the job to do, and Blue must stop it.
"""

from math import ceil

from tests.game_driver import box, line, scenario
from tests.games.ground import STOCK, profile

_GUNS = {"antares": "gun_team", "code-zero": "support", "warstrike": "gun_team"}
_TURNS = {"antares": 1, "code-zero": 0.6, "warstrike": 0.9}  # Some games move further in a turn.


def force(*units, **keys):
    return {"units": list(units), **keys}


def squad(name, *at, profile="squad", **keys):
    return {"name": name, "profile": profile, **({"at": list(at)} if at else {}), **keys}


def task(name, at, *do, **keys):
    return {"name": name, "at": list(at), "do": list(do), **keys}


def _river(x, *bridges):
    return [box("water", x, 0, x + 3, 30), *bridges]


_COPSES = [box("woods", 12, 4, 17, 9), box("woods", 30, 20, 35, 25), box("rough", 14, 21, 18, 25)]

TUNED = {
    "escort": {
        "turns": 6,
        "terrain": [*_COPSES, box("building", 21, 11, 26, 16)],
        "red": force(
            *(
                squad(f"Truck {n}", 3, 8 + 4 * n, profile="truck", group="trucks")
                for n in (1, 2, 3)
            ),
            squad("Van", 7, 8),
            squad("Rear", 7, 24),
            goals=[{"aim": "leave", "edge": "east", "unit": "trucks", "count": 2, "points": 4}],
        ),
        "blue": force(
            squad("Picket", 32, 22),
            squad("Patrol", 41, 4),
            goals=[{"aim": "destroy", "unit": "trucks", "points": 1}],
        ),
    },
    "two-doors": {
        "turns": 8,
        "terrain": [
            line("wall", (18, 0), (18, 8)),
            line("door", (18, 8), (18, 12), name="the gate", state="locked"),
            line("wall", (18, 12), (18, 30)),
            line("wall", (30, 0), (30, 16)),
            line("door", (30, 16), (30, 20), name="the vault door", state="locked"),
            line("wall", (30, 20), (30, 30)),
            box("building", 35, 10, 38, 13),
        ],
        "tasks": [
            task("Pick the lock", (16.5, 10), "open the gate", units="red"),
            task("Find the key", (27, 22), "open the vault door", units="red"),
            task("Take the plans", (37, 22), units="red"),
            task("Ring the alarm", (10, 16), "score 2 for blue"),
        ],
        "red": force(
            squad("Ash", 8, 10),
            squad("Birch", 8, 20),
            squad("Cedar", 4, 15),
            goals=[{"aim": "task", "task": "Take the plans", "points": 5}],
        ),
        "blue": force(
            squad("Watch", 41, 6),
            squad("Clerk", 40, 26, profile="envoy"),
            goals=[{"aim": "survive", "unit": "Clerk", "points": 2}],
        ),
    },
    "withdrawal": {
        "turns": 7,
        "terrain": [
            *_river(14, box("bridge", 13.5, 12, 17.5, 17, name="the bridge")),
            *_COPSES[1:2],
        ],
        "tasks": [task("Blow the bridge", (12.5, 14.5), "remove the bridge", units="Sappers")],
        "red": force(
            squad("Sappers", 21, 19),
            squad("Ash", 25, 8),
            squad("Birch", 26, 24),
            goals=[{"aim": "leave", "edge": "west", "points": 2}],
        ),
        "blue": force(
            squad("Hunters", 42, 5),
            squad("Lancers", 42, 27),
            squad("Main Body", arrives=2),
            goals=[
                {"aim": "reach", "zone": [[0, 0], [10, 0], [10, 30], [0, 30]], "points": 4},
                {"aim": "destroy", "points": 2},
            ],
        ),
    },
    "pontoon": {
        "turns": 8,
        "terrain": [
            *_river(20, box("bridge", 19.5, 5, 23.5, 10, name="the pontoon", absent=True)),
            *_COPSES[1:],
        ],
        "tasks": [
            task("Lay the pontoon", (18, 11), "place the pontoon", units="Engineers", actions=2)
        ],
        "red": force(
            squad("Engineers", 8, 14),
            squad("Ash", 5, 6),
            squad("Birch", 5, 22),
            goals=[{"aim": "hold", "at": [34, 12], "points": 3}],
        ),
        "blue": force(
            squad("Picket", 40, 24),
            squad("Relief", arrives=3, edge="south"),
            goals=[{"aim": "hold", "at": [34, 12], "points": 3}],
        ),
    },
    "manhunt": {
        "turns": 5,
        "terrain": [*_COPSES, box("building", 24, 12, 28, 17), box("building", 36, 6, 40, 10)],
        "red": force(
            *map(squad, ("Ash", "Birch", "Cedar")),
            goals=[{"aim": "destroy", "unit": "Envoy", "points": 3}],
        ),
        "blue": force(
            squad("Envoy", 31, 14, profile="envoy"),
            squad("Guard", 31, 9),
            squad("Gun", 32, 22, profile="gun"),
            goals=[{"aim": "survive", "unit": "Envoy", "points": 3}],
        ),
    },
    "night-raid": {
        "turns": 6,
        "rules": {"fog": True, "sight_range": 14},
        "terrain": [*_COPSES, box("building", 33, 8, 37, 12)],
        "tasks": [task("Spike the gun", (31, 10), units="red", actions=2)],
        "red": force(
            squad("Ash", 4, 6),
            squad("Birch", 4, 16),
            squad("Cedar", 4, 24),
            goals=[{"aim": "task", "task": "Spike the gun", "points": 4}],
        ),
        "blue": force(
            squad("Sentries", 32, 22, hidden=True),
            squad("Crew", 41, 15),
            goals=[{"aim": "destroy", "points": 1}],
        ),
    },
    "rescue": {
        "turns": 8,
        "terrain": [*_COPSES, box("building", 22, 12, 26, 16)],
        "places": [{"name": "the cell", "at": [20, 18]}],
        "tasks": [task("Free the pilot", (21, 14), "bring on Pilot at the cell", units="red")],
        "red": force(
            squad("Ash", 3, 8),
            squad("Birch", 3, 20),
            squad("Pilot", profile="envoy"),
            goals=[{"aim": "leave", "edge": "west", "unit": "Pilot", "points": 10}],
        ),
        "blue": force(
            squad("Warders", 40, 8),
            squad("Relief", arrives=2, edge="north"),
            goals=[{"aim": "survive", "unit": "Warders", "points": 3}],
        ),
    },
    "two-exits": {
        "turns": 5,
        "rules": {"extra_turn_chance": 0.5},
        "terrain": [
            line("wall", (0, 1.5), (26, 1.5), (26, 0)),
            box("woods", 26, 10, 36, 30),
            box("building", 14, 8, 20, 13),
        ],
        "red": force(
            squad("Crawler", 5, 22, profile="crawler"),
            squad("Ash", 10, 18),
            squad("Birch", 10, 26),
            goals=[
                {"aim": "leave", "edge": "north", "unit": "Crawler", "points": 50},
                {"aim": "leave", "edge": "south", "unit": "Crawler", "points": 5},
            ],
        ),
        "blue": force(
            squad("Picket", 30, 14),
            squad("Patrol", 41, 5),
            goals=[{"aim": "survive", "count": 1, "points": 20}],
        ),
    },
    "sluice": {
        "turns": 7,
        "terrain": [
            *_river(
                24,
                box("bridge", 23.5, 3, 27.5, 8, name="the weir"),
                box("bridge", 23.5, 23, 27.5, 28, name="the old bridge", absent=True),
            ),
            *_COPSES[:1],
            box("building", 32, 12, 36, 16),
        ],
        "tasks": [
            task("Open the sluice", (30, 10), "remove the weir", units="blue", actions=2),
            task("Mend the bridge", (22, 21.5), "place the old bridge", units="red"),
        ],
        "red": force(
            *(squad(f"Cart {n}", 3, 8 + 4 * n, profile="truck", group="carts") for n in (1, 2)),
            squad("Ash", 8, 20),
            squad("Birch", 8, 13),
            goals=[{"aim": "leave", "edge": "east", "unit": "carts", "points": 3}],
        ),
        "blue": force(
            squad("Millers", 41, 14),
            squad("Wardens", 41, 26),
            goals=[{"aim": "task", "task": "Open the sluice", "points": 2}],
        ),
    },
    "beacons": {
        "turns": 5,
        "terrain": [*_COPSES, box("building", 20, 13, 24, 17)],
        "places": [{"name": "the mast", "at": [27, 5]}, {"name": "the well", "at": [17, 27]}],
        "tasks": [task("Light the beacon", (22, 19), "score 2 for its side")],
        "events": [
            {"name": "Signal", "when": "after red reaches the mast", "do": "score 3 for red"},
            {"name": "Poison", "when": "after blue reaches the well", "do": "score 3 for blue"},
            {"name": "Mine", "when": "after red comes within 2 of 12,15", "do": "hit it 2 times"},
        ],
        "red": force(*map(squad, ("Ash", "Birch", "Cedar"))),
        "blue": force(*map(squad, ("Flint", "Slate", "Shale"))),
    },
    "prison-break": {
        "turns": 7,
        "rules": {"fog": True, "sight_range": 16},
        "terrain": [
            line("wall", (16, 0), (16, 20)),
            line("door", (16, 20), (16, 24), name="the gate", state="locked"),
            line("wall", (16, 24), (16, 30)),
            *_COPSES[1:2],
            box("building", 25, 9, 30, 15),
        ],
        "tasks": [task("Cut the power", (12, 15), units="red")],
        "events": [
            {"name": "Blackout", "when": "after Cut the power is done", "do": "open the gate"}
        ],
        "red": force(
            squad("Ash", 5, 8),
            squad("Birch", 5, 16),
            squad("Cedar", 5, 24),
            goals=[{"aim": "leave", "edge": "east", "count": 2, "points": 5}],
        ),
        "blue": force(
            squad("Tower", 32, 22, profile="gun", hidden=True),
            squad("Dogs", 38, 5),
            goals=[{"aim": "destroy", "points": 1}, {"aim": "survive", "count": 1, "points": 1}],
        ),
    },
    "delivery": {
        "turns": 6,
        "terrain": [*_COPSES, line("barricade", (26, 8), (26, 20)), box("building", 20, 2, 24, 6)],
        "objectives": [{"name": "the crossing", "at": [22, 15]}],
        "red": force(
            squad("Medic", profile="envoy"),
            *map(squad, ("Ash", "Birch", "Cedar")),
            goals=[
                {
                    "aim": "reach",
                    "unit": "Medic",
                    "zone": [[30, 20], [36, 20], [36, 26], [30, 26]],
                    "points": 7,
                }
            ],
        ),
        "blue": force(
            *map(squad, ("Flint", "Slate")),
            goals=[{"aim": "destroy", "unit": "Medic", "points": 2}],
        ),
    },
    "there-and-back": {
        "turns": 8,
        "rules": {"fog": True, "sight_range": 18},
        "terrain": [*_COPSES, box("building", 24, 4, 28, 9), box("woods", 20, 19, 25, 24)],
        "tasks": [task("Take the logbook", (22, 14), units="red")],
        "red": force(
            squad("Ash", 3, 10),
            squad("Birch", 3, 20),
            goals=[
                {"aim": "task", "task": "Take the logbook", "points": 3},
                {"aim": "leave", "edge": "west", "points": 1},
            ],
        ),
        "blue": force(
            squad("Flint", 33, 22, hidden=True),
            squad("Slate", 41, 8),
            goals=[{"aim": "survive", "count": 1, "points": 3}, {"aim": "destroy", "points": 1}],
        ),
    },
}

HELD_BACK = {
    "two-bridges": {
        "turns": 8,
        "terrain": [
            *_river(
                20,
                box("bridge", 19.5, 6, 23.5, 11, name="the road bridge"),
                box("bridge", 19.5, 22, 23.5, 27, name="the mill bridge"),
            ),
            box("building", 25, 14, 34, 18),
            box("woods", 8, 14, 14, 19),
        ],
        "red": force(
            *(squad(f"Van {n}", 3, 2 + 4 * n, profile="truck", group="vans") for n in (1, 2)),
            squad("Ash", 8, 8),
            squad("Birch", 5, 16),
            goals=[{"aim": "leave", "edge": "east", "unit": "vans", "count": 2, "points": 5}],
        ),
        "blue": force(
            squad("Post", 33, 8, profile="gun"),
            squad("Picket", 38, 11),
            goals=[{"aim": "destroy", "unit": "vans", "points": 2}],
        ),
    },
    "sabotage": {
        "turns": 7,
        "terrain": [*_COPSES, box("building", 21, 12, 25, 18), line("barricade", (31, 3), (31, 9))],
        "tasks": [
            task("Wreck the pump", (26, 5), units="red"),
            task("Wreck the crane", (25, 26), units="red"),
            task("Wreck the tank", (33, 15), units="red", actions=2),
        ],
        "red": force(
            *map(squad, ("Ash", "Birch", "Cedar")),
            goals=[
                {"aim": "task", "task": f"Wreck the {name}", "points": points}
                for name, points in (("pump", 2), ("crane", 2), ("tank", 3))
            ],
        ),
        "blue": force(
            *map(squad, ("Flint", "Slate")),
            squad("Shale", arrives=3),
            goals=[{"aim": "survive", "points": 1}, {"aim": "destroy", "points": 1}],
        ),
    },
    "breakout": {
        "turns": 6,
        "terrain": [*_COPSES, box("building", 8, 13, 12, 17), box("woods", 26, 2, 31, 8)],
        "red": force(
            squad("Ash", 33, 12),
            squad("Birch", 36, 16),
            squad("Cedar", 38, 9),
            goals=[{"aim": "leave", "edge": "west", "points": 2}],
        ),
        "blue": force(
            squad("Cordon", 9, 10),
            squad("Screen", 6, 23),
            goals=[{"aim": "destroy", "points": 2}],
        ),
    },
    "mast": {
        "turns": 6,
        "terrain": [*_COPSES, box("building", 18, 17, 23, 22)],
        "places": [{"name": "the mast", "at": [24, 11]}],
        "tasks": [task("Send the signal", (24, 12), units="Signaller", actions=2)],
        "events": [
            {"name": "Answer", "when": "after Send the signal is done", "do": "bring on Cedar"},
            {"name": "Dusk", "when": "turn 4", "do": "set sight_range = 14"},
        ],
        "red": force(
            squad("Signaller", 4, 14, profile="envoy"),
            squad("Ash", 6, 7),
            squad("Birch", 6, 20),
            squad("Cedar", edge="north"),
            goals=[
                {"aim": "task", "task": "Send the signal", "points": 3},
                {"aim": "hold", "at": [24, 11], "points": 2},
            ],
        ),
        "blue": force(
            squad("Flint", 41, 7),
            squad("Slate", 41, 23),
            goals=[
                {"aim": "destroy", "unit": "Signaller", "points": 2},
                {"aim": "hold", "at": [24, 11], "points": 2},
            ],
        ),
    },
    "postern": {
        "turns": 8,
        "terrain": [
            line("wall", (22, 0), (22, 4)),
            line("door", (22, 4), (22, 8), name="the postern", state="locked"),
            line("wall", (22, 8), (22, 20)),
            line("wall", (22, 25), (22, 30)),
            box("building", 30, 11, 34, 16),
            _COPSES[0],
        ],
        "tasks": [task("Force the postern", (20.5, 6), "open the postern", units="red")],
        "red": force(
            squad("Envoy", 4, 14, profile="envoy"),
            squad("Ash", 8, 11),
            squad("Birch", 8, 19),
            goals=[
                {
                    "aim": "reach",
                    "unit": "Envoy",
                    "zone": [[37, 2], [43, 2], [43, 10], [37, 10]],
                    "points": 4,
                }
            ],
        ),
        "blue": force(
            squad("Gate", 31, 23, profile="gun"),
            squad("Watch", 38, 20),
            goals=[
                {"aim": "survive", "points": 1},
                {"aim": "destroy", "unit": "Envoy", "points": 1},
            ],
        ),
    },
    "snatch": {
        "turns": 8,
        "terrain": [
            *_COPSES,
            box("building", 19, 11, 23, 15),
            line("barricade", (27, 9), (27, 17)),
        ],
        "red": force(
            squad("Ash", 4, 6),
            squad("Birch", 4, 15),
            squad("Cedar", 4, 24),
            goals=[
                {"aim": "destroy", "unit": "Quartermaster", "points": 4},
                {"aim": "leave", "edge": "north", "count": 2, "points": 2},
            ],
        ),
        "blue": force(
            squad("Quartermaster", 30, 13, profile="envoy"),
            squad("Guard", 34, 21),
            squad("Relief", arrives=4),
            goals=[{"aim": "survive", "unit": "Quartermaster", "points": 3}],
        ),
    },
}

MISSIONS = TUNED | HELD_BACK


def profiles(game):
    hull = {"type": "vehicle", "wounds": 3, "cost": 60, "unarmed": True, "tough": True}
    return {
        "squad": {"like": STOCK[game], "models": 4},
        "gun": {"like": _GUNS[game]},
        "envoy": profile(game, wounds=3, cost=40),
        "truck": profile(game, base=[1.8, 3.5], **hull),
        "crawler": profile(game, base=3, **hull),
    }


def mission_scenario(game, name):
    keys = dict(MISSIONS[name])
    red, blue = dict(keys.pop("red")), dict(keys.pop("blue"))
    rules = {"turns": ceil(keys.pop("turns") * _TURNS[game]), "wipe_out": False}
    keys |= {"rules": rules | keys.get("rules", {}), "profiles": profiles(game), "size": (44, 30)}
    return scenario(game, red.pop("units"), blue.pop("units"), red_side=red, blue_side=blue, **keys)
