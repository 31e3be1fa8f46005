"""Seeded cases for the readers: a sound file of each kind, damaged, read and played a little."""

import gzip
import json
import os
import shutil
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import tomlkit

from game.bots.doctrine.bot import DoctrineBot
from game.bots.ladder import BOTS
from game.bots.loading import SCENARIO, load_bot
from game.cli.file_checks import check_file
from game.engine.errors import SnapfireError
from game.engine.sides import BySide, Side
from game.formats.folders import ARMIES, BOARDS, DOCTRINES, EXAMPLE_SAVES, SCENARIOS, packs_folder
from game.formats.key_paths import get, replaced
from game.formats.library import opened
from game.geometry.plane import Base
from game.geometry.table import table_for
from game.importers.conversion import import_map
from game.match import saves
from game.match.match import Match
from game.match.packing import gathered, packed
from game.match.seats import consult
from game.reports.mission_summary import (
    ending_section,
    goal_sections,
    reserve_section,
    scoring_section,
    task_section,
)
from game.reports.roster import roster_page
from game.scenarios.armies import army_catalogue, load_army
from game.scenarios.boards import load_board
from game.scenarios.bundled import bundled_of_kind
from game.scenarios.loading import load_scenario
from game.scripting.situations.reading import SITUATIONS
from game.scripting.situations.running import run_file
from tests.formats.mangling import mangled_bytes, mangled_data, mangled_text, nudged
from tests.formats.pack_mangling import mangled_pack
from tests.match.mission_saves import mission_saves
from tests.packs import write_scattered_raid
from tests.paths import COLUMN, MISSION, PLATOON, TESTS

_DECISIONS = 6
_MISSION_DECISIONS = 16  # Enough for its first events to happen.
_MISSION_PARTS = [("history",), ("playbook",), ("start", "mission"), ("state", "board", "terrain")]
_MISSION_PARTS += [("state", key) for key in ("mission", "progress", "stack", "monitors")]
_MISSION_PARTS += [("state", "mission", key) for key in ("events", "tasks")]
_SCRIPTED = BySide(SCENARIO, SCENARIO)
_SAVE = EXAMPLE_SAVES / "ambush.json"
_SCATTERED = Path("raid.toml")  # It stands for the scenario that `tests.packs` writes.


@cache
def samples():
    scenarios = {path: tomllib.loads(path.read_text("utf-8")) for path in SCENARIOS.glob("*.toml")}

    def of_kind(kind):
        return [path for path, data in scenarios.items() if data.get("kind", "battle") == kind]

    found = {
        "map": BOARDS.glob("*.toml"),
        "scenario": [*of_kind("battle"), PLATOON],
        "army": [*ARMIES.glob("*.toml"), COLUMN],
        "drill": of_kind("drill"),
        "tutorial": of_kind("tutorial"),
        "doctrine": DOCTRINES.glob("*.toml"),
        "situation": SITUATIONS.glob("*.toml"),
        "save": (TESTS / "match/saves/format-1").glob("*.json*"),
        "import": (TESTS / "importers/foreign").iterdir(),
        "mission": [MISSION, *(path for path, data in scenarios.items() if "events" in data)],
        "mission-save": [MISSION],
        "pack": [SCENARIOS / "crossroads-patrol.toml", min(ARMIES.iterdir()), _SAVE, _SCATTERED],
    }
    return {kind: sorted(paths) for kind, paths in found.items()}


def write_case(kind, seed, folder):
    random = Random(f"{kind} {seed}")
    sample = random.choice(samples()[kind])
    if kind == "pack":
        suffix, data = ".snapfire", mangled_pack(_members(sample), random, _mangled)
    elif kind == "mission-save":
        suffix, data = ".json", _mangled_save(random.choice([*mission_saves().values()]), random)
    elif sample.suffix == ".gz":
        suffix = sample.with_suffix("").suffix
        data = _mangled(gzip.decompress(sample.read_bytes()).decode(), suffix, random)
    else:
        suffix, data = sample.suffix, _mangled(sample.read_text("utf-8"), sample.suffix, random)
    (path := folder / f"{kind}-{seed}{suffix}").write_bytes(data)
    return path


@cache
def _members(sample):
    if sample != _SCATTERED:
        return gathered(sample, sample.stem).files
    with TemporaryDirectory() as home, patch.dict(os.environ, SNAPFIRE_SAVES=f"{home}/saves"):
        return gathered(write_scattered_raid(Path(home)), sample.stem).files


def _mangled_save(text, random):
    """Most of a save is its units, so the damage is aimed at the parts that a mission adds."""
    data = json.loads(text)
    *path, key = where = random.choice(_MISSION_PARTS)
    if random.random() < 0.5:
        new = replaced(data, path, mangled_data(get(data, path), random, key))
        return json.dumps(new).encode()
    part = json.dumps(get(data, where))
    return json.dumps(replaced(data, where, "@")).replace('"@"', nudged(part, random)).encode()


def _mangled(text, suffix, random):
    way = random.randrange(10)
    if way == 0:
        return mangled_bytes(text.encode(), random)
    if way <= 2:
        return mangled_text(text, random).encode()
    if way <= 4 and suffix != ".tmx":
        return _restructured(text, suffix == ".toml", random).encode()
    for _ in range(random.choice([1, 1, 2, 4])):
        text = nudged(text, random)
    return text.encode()


def _restructured(text, is_toml, random):
    data = tomllib.loads(text) if is_toml else json.loads(text)
    for _ in range(random.choice([1, 1, 3])):
        data = mangled_data(data, random, random.choice(list(data))) if data else data
    if not is_toml:
        return json.dumps(data)
    return tomlkit.dumps(json.loads(json.dumps(data).replace("null", "{}")))


def refusal(kind, path):
    """Our own error's message, or nothing if the file is taken. Any other exception is a fault."""
    try:
        _use(kind, path)
    except SnapfireError as error:
        return str(error)
    return ""


def _use(kind, path):
    match kind:
        case "map":
            _look_across(load_board(path))
        case "import":
            import_map(path, out := path.parent / "imported" / "map.toml", force=True)
            _look_across(load_board(out))
        case "scenario":
            _play(load_scenario(path).begin(seed=1), BOTS["random"])
        case "army":
            roster_page(army := load_army(path))
            battle = min(bundled_of_kind("battle")[army.ruleset.name])
            _play(load_scenario(battle, {}, {Side.RED: army}).begin(seed=1), BOTS["random"])
        case "drill":
            scenario = load_scenario(path)
            is_scripted = scenario.playbook.has_doctrine(Side.BLUE)
            _play(
                scenario.begin(seed=1),
                DoctrineBot(scenario.playbook) if is_scripted else BOTS["random"],
            )
        case "doctrine":
            scenario = load_scenario("cross-the-street")
            _play(scenario.begin(seed=1), load_bot(str(path), scenario.playbook, scenario.names()))
        case "save":
            _play(saves.load(path).game, BOTS["random"])
        case "situation":
            _run_situation(path)
        case "mission":
            _try_mission(load_scenario(path))
        case "mission-save":
            _play_mission(saves.load(path))
        case "pack":
            _open_pack(path)
        case _:
            check_file(str(path))


def _try_mission(scenario):
    """With its own forces, and then with an army in place of each."""
    _play_mission(Match.begin(scenario, _SCRIPTED, seed=1))
    army = load_army(army_catalogue(scenario.ruleset).armies[0].path)
    with suppress(SnapfireError):  # It may have no room.
        _play(scenario.with_armies(dict.fromkeys(Side, army)).begin(seed=1), BOTS["random"])


def _play_mission(match):
    """Describe each position, as a replay would, and see that the game can still be saved."""
    game = match.game
    for _ in range(_MISSION_DECISIONS):
        game.roll()
        if game.question:
            is_small = len(game.state.units) < 8  # A larger one's bots would take the time.
            bot = match.bot(game.question.side) if is_small else BOTS["random"]
            game.answer(consult(bot, game).answer)
    for entry in game.history:
        goal_sections(game.ruleset, entry.state)
        task_section(entry.state), reserve_section(entry.state)
        scoring_section(game.ruleset, entry.state), ending_section(entry.state)
    for side in Side:
        game.observe(side)
    try:
        saves.loads(saves.dumps(match))
    except SnapfireError as error:
        raise AssertionError(error) from None


def _open_pack(path):
    """One that is refused writes nothing, and one that opens can be packed again."""
    shutil.rmtree(packs_folder(), ignore_errors=True)
    try:
        file = opened(path)
    except SnapfireError:
        assert not packs_folder().exists()
        raise
    assert file.is_relative_to(packs_folder())
    check_file(str(path))
    packed(file, path)


def _run_situation(path):
    if error := run_file(path).error:
        raise SnapfireError(error)


def _look_across(board):
    table_for(board).sight.sees(Base((0.5, 0.5), 0.5), Base(board.size, 0.5))


def _play(game, bot):
    for _ in range(_DECISIONS):
        if game.question:
            game.answer(consult(bot, game).answer)
