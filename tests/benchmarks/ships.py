"""Whether Delta Vector's bots play small missions that are drawn at random (M7).

    python -m tests.benchmarks ships [-n GAMES] [--seed FIRST] [--bot BOT] [--fog] [KIND...]

Alone, Red has only rocks and the clock against it, and the figure is the goals that it meets. In a
match each mission is played from both sides against `--against`, and the figure is the score.
"""

import sys
from argparse import ArgumentParser
from random import Random
from statistics import fmean

from game.engine.sides import BySide, Side
from game.rules.goals import times_met
from tests.bundled import play_out
from tests.game_driver import box, scenario
from tests.games.delta_vector.table import ship

KINDS = "run", "task", "raid", "boom", "hold", "reach", "survive"
LEAST_ALONE = 0.9


def rocks(random, size, clear):
    """From five to nine, none within 2.5 inches of a point."""
    found, count = [], random.randint(5, 9)
    while len(found) < count:
        x, y = random.uniform(12, size[0] - 14), random.uniform(0, size[1] - 4)
        right, bottom = x + random.uniform(2, 5), y + random.uniform(2, 8)
        if not (x - 2.5 < clear[0] < right + 2.5 and y - 2.5 < clear[1] < bottom + 2.5):
            found.append(box("asteroid", x, y, right, bottom))
    return found


def mission(kind, seed, is_opposed, fog):
    random = Random(f"{kind} {seed}")
    width, height = size = random.choice([(48, 32), (56, 36), (44, 44)])
    y, their_y, place_y = (random.uniform(6, height - 6) for _ in range(3))
    place = random.uniform(20, width - 14), place_y
    hauler = {"cost": 40, "cq": 6, "wounds": random.choice([4, 6])}
    hauler |= {"thrust": random.choice([2.5, 3, 4]), "base": random.choice([1, 1.6, 2.5])}
    profiles = {"hauler": hauler, "buoy": {"cost": 1, "cq": 3, "thrust": 0}}

    def ours(name, profile, x, down, **keys):
        velocity = random.uniform(0, 4), random.uniform(-2, 2)
        return ship(name, profile, x, y + down, velocity=velocity, **keys)

    red = [ours("Scout", "escort", 8, -4), ours("Guard", "cruiser", 8, 4)]
    blue = [ship("Picket", "escort", width - 4, their_y - 2)]
    blue.append(ship("Warden", "cruiser", width - 4, their_y + 2))
    terrain, turns, tasks, goals, their_goals = rocks(random, size, place), 7, [], [], []
    task = {"name": "Work", "at": place, "units": "red", "do": 'say "Done"'}
    done = {"aim": "task", "task": "Work", "points": 7}
    if kind == "run":
        red += [ours(f"Hauler {n}", "hauler", 4, 4 * n - 2, group="haulers") for n in range(2)]
        edge = random.choice(["east", "east", "east", "north" if y > height / 2 else "south"])
        goals = [{"aim": "leave", "edge": edge, "unit": "haulers", "count": 2, "points": 10}]
        their_goals = [{"aim": "destroy", "unit": "haulers", "points": 3}]
    elif kind == "task":
        tasks, goals, turns = [task | {"actions": random.randint(1, 3)}], [done], 8
    elif kind == "raid":
        tasks, turns = [task | {"units": "Scout"}], 10
        goals = [done, {"aim": "leave", "edge": "west", "unit": "Scout", "points": 5}]
    elif kind == "boom":
        terrain = [box("asteroid", 28, 0, 30, 12), box("asteroid", 28, 20, 30, height)]
        terrain.append(box("asteroid", 28, 12, 30, 20, name="the boom"))
        tasks, turns = [task | {"at": (24, place_y), "do": "remove the boom"}], 9
        red.append(ours("Hauler", "hauler", 4, 0))
        goals = [{"aim": "leave", "edge": "east", "unit": "Hauler", "points": 10}]
    elif kind == "hold":
        goals, turns = [{"aim": "hold", "at": place, "points": 6}], random.randint(5, 6)
    elif kind == "reach":
        zone = box("", width - 9, height - 9, width, height)["points"]
        goals = [{"aim": "reach", "zone": zone, "count": 2, "points": 6}]
    else:
        red.append(ours("Envoy", "escort", 4, 0))
        blue.append(ship("Hunter", "gunboat", width - 2, their_y))
        goals = [{"aim": "survive", "unit": "Envoy", "points": 6}]
    rules = {"turns": turns, "wipe_out": False} | ({"fog": True, "sight_range": 18} if fog else {})
    blue = blue if is_opposed else [ship("Buoy", "buoy", width - 2, 2)]
    sides = {"red_side": {"goals": goals}, "blue_side": {"goals": their_goals}}
    keys = {"rules": rules, "profiles": profiles, "tasks": tasks, **sides}
    return scenario("delta-vector", red, blue, terrain, size, **keys)


def played(set_up, seed, red, blue):
    game = set_up.begin(seed)
    play_out(game, BySide(red, blue))
    return game.state


def goals_met(state):
    return fmean(bool(times_met(state, Side.RED, each)) for each in state.mission.forces.red.goals)


def match_score(set_up, seed, bot, against):
    sides = {Side.RED: (bot, against), Side.BLUE: (against, bot)}
    winners = {
        side: played(set_up, seed, *players).result.winner for side, players in sides.items()
    }
    return fmean({side: 1, None: 0.5}.get(winner, 0) for side, winner in winners.items())


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=KINDS)
    parser.add_argument("-n", "--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1001)
    parser.add_argument("--bot", default="veteran")
    parser.add_argument("--against", help="A bot or a doctrine. With none, Red plays alone.")
    parser.add_argument("--fog", action="store_true")
    given, figures = parser.parse_args(), []
    for kind in given.kinds:
        results = []
        for seed in range(given.seed, given.seed + given.games):
            set_up = mission(kind, seed, bool(given.against), given.fog)
            if given.against:
                results.append(match_score(set_up, seed, given.bot, given.against))
            else:
                results.append(goals_met(played(set_up, seed, given.bot, "veteran")))
        figures.append(fmean(results))
        print(f"{kind:<10}{figures[-1]:.0%}", flush=True)
    print(f"{'all':<10}{fmean(figures):.0%}")
    return int(fmean(figures) < (0.5 if given.against else LEAST_ALONE))


if __name__ == "__main__":
    sys.exit(main())
