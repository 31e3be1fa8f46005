"""Missions made at random for all four games, from every form of `when` and `do` (M1-M6)."""

from random import Random

from game.engine.errors import InvalidInputError
from game.engine.questions import Roll
from game.formats.documents import Document
from game.rules.conditions.grammar import Needs
from game.rules.conditions.phrases import CONDITIONS
from game.rules.missions.actions import CarryOut
from game.rules.missions.events import Happen
from game.rules.missions.working import DoWork
from game.scenarios.loading import scenario_from
from tests.fog.battles import GAMES, MIXES, under
from tests.game_driver import box, line
from tests.games.ground import STOCK
from tests.random_games import play, reopened

_WIDTH, _HEIGHT = 30, 24
_EVENTS = [f"Event {number}" for number in range(6)]
_TASKS = "Dig", "Signal"
_DOORS = "the gate", "the hatch"
_GROUND = [
    box("water", 13, 0, 17, _HEIGHT, name="the river"),
    box("bridge", 12, 3, 18, 11, name="the bridge"),
    box("bridge", 12, 14, 18, 21, name="the pontoon", absent=True),
    box("woods", 6, 15, 11, 21, name="the wood"),
    box("building", 20, 2, 24, 6, name="the mill", climbable=True),
    box("building", 8, 7, 11, 10, name="the rockfall", absent=True),
    line("wall", (21, 10), (21, 13), name="the wall"),
    line("barricade", (19, 8), (19, 12), name="the wire"),
    line("door", (21, 13), (21, 17), name="the gate", state="locked"),
    line("door", (6, 4), (6, 12), name="the hatch", state="open"),
]
_SPACE = [
    box("asteroid", 13, 9, 17, 13, name="the rock"),
    box("asteroid", 8, 3, 20, 7, name="the debris", absent=True),
    box("nebula", 10, 15, 20, 21, name="the cloud"),
    line("door", (22, 8), (22, 16), name="the gate", state="open"),
    line("door", (7, 8), (7, 16), name="the hatch"),
]
_COMMON = (
    "after UNIT comes within N of PLACE",
    "after UNIT comes within N of PLACE",
    "UNIT is within N of PLACE",
    "after UNIT shoots",
    "after EVENT happens",
    "after TASK is done",
    "from turn N",
)
_SETTINGS = "sight_range = 9", "sight_range = 0", "fog = true", "fog = false", "turns = 2"


def random_mission(number):
    """The games take turns, and then the mixes of night, fog and hidden units; half have none."""
    place, game = divmod(number, len(GAMES))
    random = Random(number)
    while True:
        try:
            data = _Mission(random, GAMES[game]).data()
            scenario = scenario_from(Document(f"mission-{number}", data), {})
        except InvalidInputError as error:
            if not any(each in str(error) for each in ("no room", "cannot stand", "no 'it'")):
                raise
        else:
            return under(scenario, MIXES[place // 2 % len(MIXES) * (place % 2)], random)


class _Mission:
    def __init__(self, random, game):
        self.random, self.game = random, game
        self.terrain = _SPACE if game == "delta-vector" else _GROUND
        self.units = {side: [self._unit(side, i) for i in range(4)] for side in ("red", "blue")}

    def data(self):
        random = self.random
        rules = {"turns": 3, "wipe_out": random.random() < 0.6}
        return {
            "ruleset": self.game,
            "map": {"size": [_WIDTH, _HEIGHT], "terrain": self.terrain},
            "rules": rules | {"extra_turn_chance": random.choice([0, 0.5, 1])},
            "places": [{"name": "the cross", "at": self._point()}],
            "objectives": [{"at": self._point()}],
            "events": [self._event(name) for name in _EVENTS],
            "tasks": [self._task(name) for name in _TASKS],
            "red": self._side("red", "west"),
            "blue": self._side("blue", "east"),
        }

    def _point(self):
        return [round(self.random.uniform(3, each - 3), 1) for each in (_WIDTH, _HEIGHT)]

    def _unit(self, side, index):
        """The first two stand on the table, the third deploys or arrives, and the last waits."""
        random = self.random
        unit = {"name": f"{side} {index}", "group": f"{side} van" * (index < 2)}
        if self.game == "delta-vector":
            unit |= {
                "profile": random.choice(["escort", "cruiser"]),
                "squadron": "Grey" * (index < 2),
            }
            unit["velocity"] = [random.uniform(-3, 3), random.uniform(-3, 3)]
        elif random.random() < 0.25:
            stats = {"type": "vehicle", "base": [1.5, 3], "wounds": 3}
            unit |= {"profile": STOCK[self.game], "models": 1, "stats": stats}
        else:
            jumps = {"jump_pack": True} if self.game == "code-zero" and index == 1 else {}
            unit |= {"profile": STOCK[self.game], "models": random.randint(1, 3), "stats": jumps}
        if self.game == "antares" and index == 1:
            unit["order"] = "ambush"
        if index < 2:
            return unit | {"at": self._point()}
        edge = {"edge": random.choice(["north", "south"])} if random.random() < 0.5 else {}
        return unit | edge | {"arrives": random.choice([0, 2]) if index == 2 else 3}

    def _side(self, side, edge):
        enemy, random = "blue" if side == "red" else "red", self.random
        goals = [
            {"aim": "leave", "edge": edge, "unit": f"{side} van", "count": random.randint(0, 2)},
            {"aim": "destroy", "unit": f"{enemy} van", "count": random.randint(0, 2)},
            {"aim": "survive", "count": random.randint(0, 2)},
            {"aim": "task", "task": random.choice(_TASKS), "ends_game": random.random() < 0.1},
        ]
        return {"edge": edge, "units": self.units[side], "goals": random.sample(goals, 2)}

    def _event(self, name):
        random = self.random
        when = [self._condition() for _ in range(random.choice([1, 1, 2]))]
        keys = {"chance": random.choice([1, 1, 0.7]), "repeats": random.random() < 0.5}
        return {"name": name, "when": when, "do": self._effects(), **keys}

    def _task(self, name):
        """It is where a unit begins, so that even random play comes to it."""
        unit = self.random.choice(self.random.choice([*self.units.values()])[:2])
        actions = self.random.randint(1, 2)
        return {"name": name, "at": unit["at"], "actions": actions, "do": self._effects()}

    def _condition(self):
        forms = [each for each in CONDITIONS.offered(Needs.A_FIGHT) if each != "reacting"]
        form = self.random.choice(self.random.choice([_COMMON, forms]))
        return "not " * (self.random.random() < 0.1) + self._filled(form)

    def _effects(self):
        random = self.random
        forms = [
            'say "Look out!"',
            'say "Now!" to SIDE',
            "hit it 2 times",
            "hit it 2 times",
            "hit UNIT 1 times",
            "reveal UNIT",
            "bring on SIDE 3",
            "bring on SIDE 3 at PLACE",
            *["remove PIECE", "place PIECE"] * 2,
            f"{random.choice(['open', 'shut', 'lock'])} {random.choice(_DOORS)}",
            "score 1 for SIDE",
            f"set rules.{random.choice(_SETTINGS)}",
            *["end the game"] * (random.random() < 0.1),
        ]
        return [self._filled(each) for each in random.sample(forms, random.randint(1, 3))]

    def _filled(self, form):
        pieces = [each["name"] for each in self.terrain]
        blanks = {
            "N": "123",
            "UNIT": ["red", "blue", "red", "blue", "red van", "blue van", "red 0", "blue 2"],
            "PLACE": [*pieces, "the cross", "Dig", "centre", "east edge", "blue van", "15,7"],
            "PIECE": pieces,
            "SIDE": ["red", "blue"],
            "TASK": _TASKS,
            "EVENT": _EVENTS,
        }
        return " ".join(self.random.choice(blanks.get(word, [word])) for word in form.split())


def is_in_an_event(game):
    return any(isinstance(each, Happen | CarryOut | DoWork) for each in game.state.stack)


def soak_mission(number, veteran=0.0):
    """Play one. It is saved in the middle of each event and task, and must go on alike."""
    unsaved = None

    def between(game):
        nonlocal unsaved
        if unsaved:
            unsaved.answer(game.history[-1].answer)
            assert unsaved.history[-1] == game.history[-1], "an opened save went on otherwise"
        if game.question and not isinstance(game.question, Roll):
            assert game.observe(game.question.side.other).question
        unsaved = game if is_in_an_event(game) else None
        return reopened(game) if unsaved else game

    game = random_mission(number).begin(number, rolls_dice=False)
    return play(game, number, between, veteran, shown=0.05)
