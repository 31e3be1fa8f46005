"""Opening whatever the user names: a scenario, a map or a save."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from game.bots.bot import HUMAN
from game.bots.doctrine.files import is_doctrine
from game.bots.loading import SCENARIO
from game.engine.errors import InvalidInputError, suggest
from game.engine.records import as_key
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.formats.documents import Document
from game.formats.folders import ARMIES, BOARDS, SCENARIOS, saves_folder
from game.formats.library import find, named, opened
from game.formats.overrides import Settings
from game.games import ruleset_named
from game.importers.detection import refuse_foreign
from game.match import saves
from game.match.match import Match
from game.match.replay import playable_from_view
from game.match.save_folder import find_save, own_games
from game.match.viewpoints import Viewpoint
from game.scenarios.armies import Armies, army_called
from game.scenarios.boards import board_in
from game.scenarios.file_keys import steps_of
from game.scenarios.file_kinds import is_army, is_scenario
from game.scenarios.loading import Scenario, scenario_from
from game.scenarios.quick_battle import skirmish, under_ruleset
from game.scenarios.settings import set_rules


def locate(name: str, what: str = "scenario or save", *more: Path) -> Path:
    """A path, the name of a bundled or a user's file, or the name of a save in the saves folder."""
    if (path := find_save(name)) and not Path(name).is_file():
        return opened(path)
    try:
        path = find(name, what, SCENARIOS, BOARDS, *more)
    except InvalidInputError:
        # Whatever reads the file will say that it is an army.
        if not (path := named(ARMIES).get(name.strip().lower()) or army_called(name)):
            raise
    refuse_foreign(path)
    return path


def is_map(path: Path) -> bool:
    return not saves.is_save(path) and _holds_a_map(Document.read(path))


def _holds_a_map(document: Document) -> bool:
    return not (is_scenario(document.data) or is_army(document.data) or is_doctrine(document))


def new_match(scenario: Scenario, seed: int | None = None) -> Match:
    """A hotseat game or, for a drill, one against its own enemy."""
    players, drill = BySide(HUMAN, HUMAN), scenario.drill
    players = players.having(drill.side.other, SCENARIO) if drill else players
    return Match.begin(scenario, players, seed)


def open_match(
    name: str | Document,
    seed: int | None,
    settings: Settings,
    ruleset: str | None = None,
    warn: Callable[[str], object] = lambda _: None,
    armies: Armies | None = None,
) -> Match:
    """A save where it stands, or a new game. `warn` is given each of its notes."""
    if ruleset or armies or not isinstance(name, str) or not saves.is_save(path := locate(name)):
        match = new_match(scenario := open_scenario(name, settings, ruleset, armies), seed)
    else:
        match = saves.load(path)
        scenario = _with_settings(match.scenario_from(match.game.state), settings)
        if settings:
            match.game.resume_from(scenario.state)
    for note in scenario.notes:
        warn(note)
    return match


def open_save(name: str) -> Match:
    try:
        path = locate(name, "save")
    except InvalidInputError:
        if Path(name).suffix or len(Path(name).parts) > 1:
            raise
        names = [each.stem for each in own_games()]
        hint = suggest(name, names) if names else "it has none yet"
        raise InvalidInputError(f"there is no save {name!r} in {saves_folder()}; {hint}") from None
    if not saves.is_save(path):
        raise InvalidInputError(f"{path}: is not a save; a game must be played before it is shown")
    return saves.load(path)


def open_scenario(
    name: str | Document,
    settings: Settings,
    ruleset: str | None = None,
    armies: Armies | None = None,
) -> Scenario:
    """A scenario; a save, as one that begins where it stands; or a map, under a rule set.

    A map needs no `ruleset` if it is given an army, whose game is then played.
    """
    what = "map or scenario" if ruleset else "scenario or save"
    source = locate(name, what) if isinstance(name, str) else deepcopy(name)
    if isinstance(source, Path) and not saves.is_save(source):
        source = Document.read(source)
    game = ruleset_named(ruleset) if ruleset else None
    if isinstance(source, Document) and _holds_a_map(source):
        if own := game or next((each.ruleset for each in (armies or {}).values()), None):
            return skirmish(board_in(source), own, settings, armies)
        raise InvalidInputError(
            f"{source.name}: is a map, not a scenario; add --ruleset NAME for a quick battle on it"
        )
    if game:
        return _with_stock_forces(name, game, settings, armies)
    if isinstance(source, Document):
        return scenario_from(source, settings, armies)
    if armies:
        raise InvalidInputError(f"{source}: a save keeps its units; field an army in a scenario")
    return _as_scenario(saves.load(source), settings)


def _with_stock_forces(
    name: str | Document, game: Ruleset, settings: Settings, armies: Armies | None
) -> Scenario:
    """A mission is taken over as a whole, so its own keys are set before that (M10)."""
    scenario = open_scenario(name, {})
    own = {k: v for k, v in settings.items() if scenario.is_mission and _is_of_a_mission(k)}
    others = {key: value for key, value in settings.items() if key not in own}
    return under_ruleset(open_scenario(name, own) if own else scenario, game, others, armies)


def _is_of_a_mission(key: str) -> bool:
    steps = (step for step in map(as_key, steps_of(key)) if step not in tuple(Side))
    return next(steps, "") in ("goals", "events", "tasks", "places", "briefing")


def _as_scenario(match: Match, settings: Settings) -> Scenario:
    """It holds no more than an export may (F9). Each game that begins there draws the rest."""
    scenario = _with_settings(match.scenario_from(match.game.state), settings)
    side = Viewpoint.to_export(match).side
    known = scenario.state.seen_by(side)
    return replace(scenario, state=playable_from_view(scenario.ruleset, known, side))


def _with_settings(scenario: Scenario, settings: Settings) -> Scenario:
    if not settings:
        return scenario
    state, notes = set_rules(scenario.ruleset, scenario.state, settings)
    return replace(scenario, state=state, notes=tuple(notes))
