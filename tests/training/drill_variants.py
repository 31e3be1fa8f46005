"""The bundled drills mirrored, turned, shifted and re-armed, and a player who obeys advice."""

import re
import tomllib
from functools import cache
from random import Random

from game.bots.bot import HUMAN
from game.bots.loading import SCENARIO
from game.engine.errors import InvalidInputError
from game.engine.sides import BySide
from game.formats.documents import Document
from game.formats.folders import SCENARIOS
from game.geometry.footprints import bearing, direction
from game.match.match import Match
from game.match.seats import consult
from game.scenarios.loading import scenario_from

VARIANTS = "as-set", "mirrored", "turned", "shifted", "re-armed"

_WAYS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_POINT = re.compile(r"([\d.]+),([\d.]+)")
_SHIFT = 1.0  # Inches.


@cache
def variant(name, kind, seed=0):
    """Each seed shifts or re-arms a drill in its own way. Only `as-set` keeps its solution."""
    random = Random(seed)
    while True:
        data = tomllib.loads((SCENARIOS / f"{name}.toml").read_text("utf-8"))
        width, height = data["map"]["size"]
        if kind != "as-set":
            del data["drill"]["solution"]
        if kind == "mirrored":
            data = _moved(data, lambda x, y, width=width: (width - x, y))
        elif kind == "turned":
            data = _moved(data, lambda x, y, height=height: (height - y, x))
            data["map"]["size"] = height, width
        elif kind == "shifted":
            _shift(data, random)
        elif kind == "re-armed":
            _rearm(data, random)
        try:
            return scenario_from(Document(f"{name}.toml", data), {})
        except InvalidInputError:
            if kind != "shifted":  # A shift may put a model in a wall.
                raise


def _moved(value, to, key=""):
    """Every place and direction in a scenario's data, after a reflection or a rotation."""

    def turned(way):
        return tuple(end - start for start, end in zip(to(0, 0), to(*way), strict=True))

    match key, value:
        case "at" | "points" | "positions" | "zone", [int() | float() as x, y]:
            return to(x, y)
        case "velocity", _:
            return turned(value)
        case "facing", _:
            return bearing((0, 0), turned(direction(value)))
        case "edge", _:
            return next(name for name, way in _WAYS.items() if way == turned(_WAYS[value]))
        case "do", _:
            return _POINT.sub(lambda m: "{:g},{:g}".format(*to(*map(float, m.groups()))), value)
        case _, dict():
            return {name: _moved(each, to, name) for name, each in value.items()}
        case _, list():
            return [_moved(each, to, key) for each in value]
    return value


def _shift(data, random):
    """The player's units. To move a gun by an inch may leave a drill with no solution."""
    for unit in data["red"]["units"]:
        dx, dy = (random.uniform(-_SHIFT, _SHIFT) for _ in "xy")
        if "at" in unit:
            unit["at"] = unit["at"][0] + dx, unit["at"][1] + dy
        if "positions" in unit:
            unit["positions"] = [(x + dx, y + dy) for x, y in unit["positions"]]


def _rearm(data, random):
    """Other costs, and more shots for some weapons."""
    for profile in data["profiles"].values():
        if "cost" in profile:
            profile["cost"] = round(profile["cost"] * random.uniform(0.7, 1.4))
    guns = [each["weapon"] for each in data["profiles"].values() if "weapon" in each]
    for weapon in guns + data["rules"].get("weapons", []):
        if weapon.get("shots", 1) > 1:
            weapon["shots"] += random.randint(0, 2)


def attempt(scenario, seed, answer):
    """A whole attempt, in which `answer` is given the player's observations."""
    side = scenario.drill.side
    match = Match.begin(scenario, BySide(SCENARIO, SCENARIO).having(side, HUMAN), seed)
    game = match.game
    while question := game.question:
        if question.side is side:
            game.answer(answer(game.observe(side)))
        else:
            game.answer(consult(match.bot(question.side), game).answer)
    return match
