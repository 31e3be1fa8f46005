"""Reading a situation file. Its set-up is a scenario's, or a save's."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.engine.controller import Game
from game.engine.errors import InvalidInputError, closest
from game.engine.records import as_key, record
from game.formats.documents import Document
from game.formats.folders import SCENARIOS
from game.formats.library import find
from game.formats.overrides import overlaid
from game.formats.problems import Problem, unknown_key
from game.match import saves
from game.rules.wording import count
from game.scenarios.loading import Scenario, load_scenario, scenario_from
from game.scripting.script.parsing import ScriptLine, read_script
from game.scripting.situations.context import ScriptContext, Statement
from game.scripting.situations.statements import read_statement

SITUATIONS = SCENARIOS.with_name("situations")

_DEFAULTS = {
    "first": "red",
    "map": {"size": [48, 48]},
    "red": {"edge": "west"},
    "blue": {"edge": "east"},
}


@record
class _FileWithStart:
    """A situation whose `start` key names a scenario or a save, or holds a save."""

    start: str
    name: str = ""
    about: str = ""


@dataclass(frozen=True)
class Situation:
    title: str
    start: ScriptContext
    lines: tuple[ScriptLine[Statement], ...]

    @property
    def summary(self) -> str:
        return f"a situation for {self.start.ruleset.title} of {count(len(self.lines), 'line')}"


def is_situation(path: Path) -> bool:
    return not saves.is_save(path) and "script" in Document.read(path).data


def load_situation(path: Path) -> Situation:
    if saves.is_save(path):
        raise InvalidInputError(f"{path}: is a save; 'snapfire export' makes a situation of it")
    document = Document.read(path)
    script, title = _script(document), str(document.data.get("name") or path.stem)
    set_up = _set_up_from_start if "start" in document.data else _own_set_up
    scenario = set_up(document)
    position = Game.begin(scenario.ruleset, scenario.state, seed=0, rolls_dice=False).position
    start = ScriptContext(scenario.ruleset, position, [event for event, _ in position.happenings])
    read = partial(read_statement, start=start)
    lines = read_script(script, read, str(path), _first_line(document))
    if not lines:
        raise document.error([Problem(("script",), "is empty; write one step on each line")])
    return Situation(title, start, lines)


def _script(document: Document) -> str:
    script = document.data.pop("script", None)
    if isinstance(script, str):
        return script
    if script is not None:
        cause = "must be text between two lines of ''', with one step on each line"
        raise document.error([Problem(("script",), cause)])
    for where in document.lines:
        if where[-1] == "script":
            raise document.error([Problem(where, "must stand above the first [table] heading")])
        if len(where) == 1 and closest(str(where[0]), ["script"]):
            raise document.error([unknown_key(where, ["script"])])
    raise document.error([Problem((), "has no script, so it is not a situation")])


def _first_line(document: Document) -> int:
    """TOML drops a line break that comes straight after the opening quotes."""
    number = document.lines.get(("script",), 1)
    return number + document.text.split("\n")[number - 1].endswith(('"""', "'''"))


def _own_set_up(document: Document) -> Scenario:
    document.data = overlaid(_DEFAULTS, document.data)
    if as_key(str(document.data["first"])) == "roll":
        del document.data["first"]
    return scenario_from(document, {})


def _set_up_from_start(document: Document) -> Scenario:
    document.check_format()
    file = document.as_record(_FileWithStart, document.data)
    with document.errors_at("start"):
        if file.start.lstrip().startswith("{"):
            game = saves.loads(file.start, "the save", Path(document.name).parent).game
        else:
            path = find(file.start, "scenario", SCENARIOS, beside=Path(document.name).parent)
            if not saves.is_save(path):
                return load_scenario(path)
            game = saves.load(path).game
    return Scenario(game.ruleset, game.state)
