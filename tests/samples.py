"""A map, a scenario and games in progress that use most of what a file can hold."""

from game.engine.sides import BySide
from game.match.match import Match
from tests.games.antares.table import PASS, AntaresTable, facing, squad, street

MAP = """\
format = 1
name = "Alley"
size = [48, 48]

[[terrain]]
kind = "building"
height = 1
climbable = true
points = [[8, 18], [23, 18], [23, 24], [8, 24]]

[[terrain]]
kind = "wall"
points = [[25, 18], [40, 18]]

[[roads]]
width = 4
points = [[0, 26], [48, 26]]
"""

SCENARIO = """\
format = 1
name = "Raid"
ruleset = "antares"
map = "alley.toml"
first = "red"
objectives = [{ name = "the street", at = [24, 26] }]

[rules]
turns = 2

[[rules.reactions]]
name = "duck"
label = "Duck"
trigger = "move"
units = ["guards"]
within = 12
order = "down"
effect = "none"

[profiles.guards]
like = "troopers"
accuracy = 6
weapon = { ranges = [10, 20, 30] }

[red]
edge = "west"
goals = [{ aim = "destroy", unit = "Watch", points = 2 }, { aim = "hold", at = [30, 30] }]
units = [
    { name = "Raiders", profile = "scouts", at = [5, 30], formation = "line", pins = 1 },
    { name = "Second Wave", profile = "troopers", models = 2, arrives = 2 },
]

[blue]
edge = "east"
zone = [[40, 0], [48, 0], [48, 48], [40, 48]]
goals = [{ aim = "leave", edge = "north" }, { aim = "reach", zone = [[0, 0], [9, 0], [9, 9]] }]

[[blue.units]]
name = "Watch"
profile = "guards"
positions = [[24, 10], [24, 8.5]]
order = "ambush"
stats = { resist = 7 }
"""


def write_samples(folder, board=MAP, scenario=SCENARIO):
    (folder / "alley.toml").write_text(board)
    (folder / "raid.toml").write_text(scenario)
    return folder / "alley.toml", folder / "raid.toml"


def hotseat(table):
    return Match(table.game, BySide("human", "human"))


def paused_move():
    """Ash is crossing the street, and Blue is asked whether to spring Birch's ambush."""
    table = street(rules={"turns": 2})
    table.run("ash", (10, 0))
    return table


def ambushed_escape():
    """An assault waits for an Escape!, which waits for an ambush, whose saves are still to roll."""
    red = [squad("Ash", 5, 20), squad("Elm", 20, 5, order="ambush")]
    table = AntaresTable(
        red, [squad("Birch", 12, 20)], rules={"ambush_reaction_moves": True, "turns": 2}
    )
    table.assault("ash", "birch")
    table.react("escape", "birch")
    table.roll(PASS)
    table.move_by((3, 0))
    table.react("ambush", "elm", at=0.5)
    table.roll(2, 2, 10)
    return table


def firefight_test():
    """Birch has declared a Firefight, and its Initiative is still to roll."""
    table = facing(10, rules={"turns": 2})
    table.aim("ash", "birch")
    table.react("firefight", "birch")
    return table
