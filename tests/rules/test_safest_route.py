"""The safest route."""

from math import dist

import pytest

from game.geometry.movement.formations import Formation
from game.rules.safest_route import SafestRoutes
from tests.game_driver import GameDriver, box, unit

GOAL = 24, 22


def planning(terrain):
    """A lone runner in front of a wall, whose way to the right an ambusher sees through a gap."""
    red = [unit("Runner", "troopers", (17, 22))]
    blue = [unit("Watcher", "troopers", (20.5, 4), order="ambush")]
    table = GameDriver("antares", red, blue, terrain)
    table.game.rolls_dice = True
    table.game.roll()
    table.pick("run", "runner")

    def threats(paths):
        return table.game.ruleset.threats(table.state, table["runner"], paths)

    return table.question, SafestRoutes(table.question, threats)


STREET = [box("building", 10, 12, 20, 20), box("building", 21, 12, 31, 20)]
KIOSK = box("building", 19, 22.7, 22, 23.2)


def test_it_goes_round_behind_cover_and_ends_in_the_same_place():
    question, routes = planning([*STREET, KIOSK])
    shortest, safest = question.propose(GOAL, Formation.KEEP), routes.to(GOAL, Formation.KEEP)
    question.check(safest)
    assert (routes.exposure(shortest)[0], routes.exposure(safest)[0]) == (1, 0)
    assert dist(safest.paths[0][-1], GOAL) < 0.01


@pytest.mark.parametrize("goal", [GOAL, (14, 26), (40, 22)])
def test_it_is_legal_and_never_more_exposed_than_the_shortest(goal):
    question, routes = planning(STREET)
    safest = routes.to(goal, Formation.KEEP)
    question.check(safest)
    assert routes.exposure(safest) <= routes.exposure(question.propose(goal, Formation.KEEP))
