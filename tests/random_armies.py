"""Armies made at random, with every key of the rules A1 to A11."""

from random import Random

from game.engine.errors import InvalidInputError
from game.engine.records import as_data
from game.formats.documents import Document
from game.scenarios.generator import Style, generate
from game.scenarios.loading import scenario_from
from tests.games.ground import GAMES, STOCK, weapon

_CONDITIONS = (
    "reacting",
    "not shaken",
    "in cover",
    "stationary",
    "under fire",
    "enemy is a vehicle",
    "in melee",
    "enemy within 12",
)
_MODIFIED = "to_hit", "to_be_hit", "save", "test", "reaction", "move", "range", "shots"
_ABILITIES = 3


def _some(random, chance, **choices):
    """Each key, with that chance, set to one of its values."""
    return {
        key: random.choice(values) for key, values in choices.items() if random.random() < chance
    }


def random_abilities(random):
    def ability():
        modify = {name: random.choice([-1, 1, 2]) for name in random.sample(_MODIFIED, 2)}
        conditions = _CONDITIONS[:2] if "range" in modify else _CONDITIONS
        return {"modify": modify} | _some(random, 0.4, when=conditions, aura=[4, 9], uses=[1, 2])

    return {f"knack_{number}": ability() for number in range(_ABILITIES)}


def _ability_keys():
    return [[f"knack_{number}"] for number in range(_ABILITIES)]


def random_weapon(random, game, name, most_shots=3):
    keys = {"shots": random.randint(1, most_shots)}
    keys |= _some(random, 0.25, arc=[45, 90, 180, 270], min_range=[3, 6], loads=[1, 2])
    keys |= _some(random, 0.15, indirect=[True], abilities=_ability_keys())
    keys |= random.choice([{}, {}, {}, {"blast": random.choice([1, 3, 5])}, {"smoke": 5}])
    own = {"antares": {"strike": random.randint(0, 3)}, "warstrike": {"kill": random.randint(2, 5)}}
    return weapon(game, name, random.choice([8, 18, 30]), **keys, **own.get(game, {}))


def random_profile(random, game, most_shots=3, types=("foot", "foot", "mounted", "vehicle")):
    names = random.sample(["Rifle", "Gun", "Launcher"], random.choice([0, 1, 1, 1, 2, 2, 3]))
    saves = {"antares": "resist", "code-zero": "armour", "warstrike": "save"}
    return {
        "like": STOCK[game],
        "type": random.choice(types),
        "weapons": [random_weapon(random, game, name, most_shots) for name in names],
        saves[game]: random.randint(3, 6),
        **_some(random, 0.4, base=[0.8, 1.6, [1, 2], [2, 3.5]], move=[0, 3, 8], wounds=[2, 3]),
        **_some(random, 0.3, flank=[1, 2], rear=[3], abilities=_ability_keys()),
    }


def army_scenario(number):
    """Two random armies on a generated table, which is tried again if they do not fit on it."""
    random, game = Random(number), GAMES[number % len(GAMES)]
    while True:
        try:
            return scenario_from(Document(f"armies-{number}", _battle(random, game)), {})
        except InvalidInputError as error:
            if "no room" not in str(error):
                raise


def _battle(random, game):
    profiles = {f"kind_{number}": random_profile(random, game) for number in range(6)}

    def random_unit():
        kinds = random.sample(sorted(profiles), random.randint(1, 3))
        return {"members": [{"profile": each, "models": random.randint(1, 2)} for each in kinds]}

    style = random.choice([each for each in Style if each.setting == "ground"])
    width, height = random.randint(30, 40), random.randint(26, 32)
    board = as_data(generate(style, (width, height), random.randrange(1000)))
    return {
        "ruleset": game,
        "map": board | {"roads": [{"points": [[0, height / 2], [width, height / 3]]}]},
        "rules": {"turns": 3, "sight": random.choice(["bases", "bases", "centres"])},
        "objectives": [{"at": [width / 2, height / 2]}],
        "abilities": random_abilities(random),
        "profiles": profiles,
        "red": {"edge": "west", "units": [random_unit() for _ in range(3)]},
        "blue": {"edge": "east", "units": [random_unit() for _ in range(3)]},
    }
