"""The set-up screen's choice of a game, and of one of its battles or any map."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from game.engine.errors import SnapfireError
from game.formats.folders import BOARDS, SCENARIOS, own_folder
from game.formats.lengths import Verbatim
from game.formats.library import named, own_files
from game.games import broken_games, rulesets
from game.geometry.battlefields import Battlefield
from game.geometry.board import Board
from game.rules.wording import count
from game.scenarios.boards import load_board
from game.scenarios.loading import Scenario, load_scenario
from game.scenarios.quick_battle import grounds, setting_of
from game.ui.app import App
from game.ui.board.backdrop import draw_thumbnail
from game.ui.board.layers import Placing
from game.ui.board.previews import draw_small_table
from game.ui.board.shapes import Area
from game.ui.setup.choices import BattleSetup
from game.ui.setup.preview import sight_range_word
from game.ui.setup.random_table import RandomTable
from game.ui.toolkit import theme
from game.ui.toolkit.chooser import Chooser, ChooserItem
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.widgets import UiAction, button_row

_TAB, _PICTURE = 132, 58


class _Entry(NamedTuple):
    name: str
    title: str
    about: str
    act: Callable[[], object]
    is_chosen: bool = False
    board: Board | None = None
    icon: str = ""
    """For one that has no board to show."""


class BattleList:
    def __init__(self, app: App, setup: BattleSetup) -> None:
        self._app, self._setup = app, setup
        self.list = RowList("battles", 55, gap=5)

    def draw_tabs(self, gui: Gui, rect: FRect) -> None:
        tabs = [
            UiAction(
                f"game {name}",
                ruleset.title,
                partial(self._choose_game, name),
                tip=Tip(ruleset.title, (*filter(None, (ruleset.tagline, ruleset.credit)),)),
                is_main=ruleset is self._setup.scenario.ruleset,
            )
            for name, ruleset in rulesets().items()
        ]
        for number, tab in enumerate(tabs, start=1):
            gui.bind(tab.act, str(number))
        tabs += (
            UiAction(f"broken game {name}", name, lambda: None, refusal=problem)
            for name, problem in broken_games().items()
        )
        button_row(gui, rect, tabs, widest=_TAB)

    def draw(self, gui: Gui, rect: FRect) -> None:
        ruleset = self._setup.scenario.ruleset
        top = gui.paragraph(ruleset.tagline, rect.topleft, rect.width, theme.SMALL, theme.DIM)
        below = FRect(rect.left, top + 14, rect.width, rect.bottom - top - 14)
        for entry, row in self.list.rows(gui, below, [*self._entries()]):
            draw_row(gui, Control(entry.name, row, entry.act), entry.is_chosen)
            picture = FRect(row.left + 5, row.top + 5, _PICTURE, row.height - 10)
            if entry.board:
                draw_small_table(gui, entry.board, picture)
            else:
                gui.icon(entry.icon, picture.center, 20, theme.FAINT)
            left, title = picture.right + 10, Verbatim(entry.title)
            room = row.right - left - 6
            size = gui.size_to_fit(title, room, theme.SMALL, bold=True)
            gui.text(title, (left, row.top + 17), size, bold=True, room=room)
            gui.text(entry.about, (left, row.top + 36), theme.SMALL, theme.DIM, room=room)

    def _entries(self) -> Iterator[_Entry]:
        setup, chosen = self._setup, self._setup.battle
        for each in setup.battles(chosen.ruleset.name):
            name, title = f"scenario {each.name}", each.state.mission.title
            about = f"{setup.models_in(each)} models  ·  {_size(each.state.board)}{_kind_of(each)}"
            yield _Entry(
                name, title, about, partial(setup.choose, each), each is chosen, each.state.board
            )
        about = (
            Verbatim(chosen.state.board.name)
            if setup.is_skirmish
            else "A skirmish between like forces"
        )
        yield _Entry(
            "any map", "Any map…", about, self._offer_maps, setup.is_skirmish, icon="place"
        )
        if setup.is_skirmish and len(fields := grounds(chosen.state.board)) > 1:
            about = f"{count(len(fields), 'part')} of this map to choose from"
            yield _Entry("ground", "Other ground…", about, self._offer_grounds, icon="rings")
        generate = self._app.opener(RandomTable, chosen.ruleset.setting, setup.skirmish_on)
        yield _Entry("random", "A random table…", "Made from a seed", generate, icon="die")
        yield _Entry(
            "own",
            "Your scenarios…",
            "Files that you have written",
            self._offer_scenarios,
            icon="book",
        )

    def _choose_game(self, name: str) -> None:
        if name != self._setup.choices.game:
            self._setup.change_game(name)
            self.list.reveal(0)

    def _offer_maps(self) -> None:
        entries = filter(None, (self._map_entry(*each) for each in named(BOARDS).items()))
        foot = f"Drop a map's file on the set-up screen, or keep it in {own_folder(BOARDS)}"
        chosen = f"map {self._setup.choices.map}"
        self._app.push(Chooser(self._app, "Choose a map", list(entries), chosen, foot))

    def _map_entry(self, name: str, path: Path) -> ChooserItem | None:
        try:
            board = load_board(path)
        except SnapfireError as error:
            return ChooserItem.refused(f"map {name}", path.name, str(error))
        if setting_of(board) != self._setup.scenario.ruleset.setting:
            return None
        about = f"{_size(board)}  ·  {count(len(board.terrain), 'piece')} of terrain"
        act = partial(self._setup.skirmish_on, board, name)
        return ChooserItem(f"map {name}", board.name, about, act, picture=partial(_draw_map, board))

    def _offer_grounds(self) -> None:
        board, entries = self._setup.scenario.state.board, []
        for number, field in enumerate(grounds(board), start=1):
            left, top, right, bottom = field.ground.bounds
            title = "Indoors" if field.is_indoors else "Open ground"
            size = f'{right - left:.0f}" × {bottom - top:.0f}"'
            about = f"{size}  ·  {self._app.lengths.area(field.ground.area)}"
            act = partial(self._setup.fight_on, number)
            picture = partial(_draw_ground, board, field)
            entries.append(ChooserItem(f"ground {number}", title, about, act, picture=picture))
        chosen = f"ground {self._setup.choices.ground or 1}"
        self._app.push(Chooser(self._app, "Where is the battle fought?", entries, chosen))

    def _offer_scenarios(self) -> None:
        entries = [self._scenario_entry(*each) for each in own_files(SCENARIOS).items()]
        foot = f"Drop a scenario's file on the set-up screen, or keep it in {own_folder(SCENARIOS)}"
        self._app.push(Chooser(self._app, "Your scenarios", entries, footer=foot))

    def _scenario_entry(self, name: str, path: Path) -> ChooserItem:
        try:
            scenario = load_scenario(path)
        except SnapfireError as error:
            return ChooserItem.refused(f"own {name}", path.name, str(error))
        mission, picture = scenario.state.mission, partial(_draw_map, scenario.state.board)
        act, game = partial(self.open, scenario), scenario.ruleset.title
        return ChooserItem(f"own {name}", mission.title, mission.about, act, game, picture)

    def open(self, scenario: Scenario) -> None:
        self._setup.open(scenario)
        self.list.reveal(len(self._setup.battles(scenario.ruleset.name)))


def _kind_of(battle: Scenario) -> str:
    """That it is a mission, or else what most limits a player's knowledge in it."""
    state = battle.state
    kinds = {
        "Mission": state.mission.events or state.mission.tasks,
        "Fog": state.rules.fog,
        "Ambush": state.has_fog,
        sight_range_word(battle.ruleset): state.rules.sight_range,
    }
    return next((f"  ·  {word}" for word, is_so in kinds.items() if is_so), "")


def _size(board: Board) -> str:
    return f'{board.size[0]:g}" × {board.size[1]:g}"'


def _draw_map(board: Board, gui: Gui, rect: FRect) -> None:
    draw_thumbnail(gui, board, rect)


def _draw_ground(board: Board, field: Battlefield, gui: Gui, rect: FRect) -> None:
    camera = draw_thumbnail(gui, board, rect)
    Area(field.ground, theme.GOLD, 0.55).paint(gui, Placing.of(gui, camera))
