"""Setting up a battle: the game, the scenario, the forces, the players and the rule options."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.editor.armies.draft import is_army_file
from game.engine.names import names_in_state
from game.engine.sides import Side
from game.formats.side_names import SideNames
from game.match import saves
from game.match.loading import is_map
from game.match.match import Match
from game.match.naming import force_names
from game.scenarios.boards import load_board
from game.scenarios.loading import load_scenario
from game.ui import loading
from game.ui.app import App, Screen
from game.ui.battle.mission_dialog import MissionDialog
from game.ui.lab.screen import Lab
from game.ui.manual.screen import ManualScreen
from game.ui.setup.armies import ArmyChooser
from game.ui.setup.battle_list import BattleList
from game.ui.setup.choices import BattleSetup
from game.ui.setup.forces import ForceEditor
from game.ui.setup.form import SetupForm
from game.ui.setup.preview import draw_preview, mission_preview
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.widgets import UiAction, back_button, button, button_row

_LIST, _FORM, _MARGIN, _FOOT = 290, 330, 28, 46
_FORCES_TIP = Tip("Forces", ("Add, remove, resize, rename and hide each side's units.",))
_TEST_TIP = Tip("Is it balanced?", ("Bots play it many times, as it is set up here.",))


class SetupScreen(Screen):
    takes_armies = True

    def __init__(self, app: App, play: Callable[[Match], None]) -> None:
        super().__init__(app)
        self._play = play
        self.setup = BattleSetup()
        self._battles, self._form = BattleList(app, self.setup), SetupForm(app, self.setup)

    @loading.saying("Reading the file")
    def drop_file(self, path: Path) -> None:
        """It may be a save, an army, a scenario or a map."""
        if saves.is_save(path):
            self._play(saves.load(path))
        elif is_army_file(path):
            self.field(path)
        elif is_map(path):
            self.setup.skirmish_on(load_board(path))
        else:
            self._battles.open(load_scenario(path))

    def field(self, army: Path, side: Side | None = None) -> None:
        """Come back to this screen, with that army chosen."""

        def go() -> None:
            self.setup.field_in_its_game(army, side)
            self.app.back_to(self)

        self.app.leave(go)

    def update(self, seconds: float) -> bool:
        self.setup.look_at_armies()
        return False

    def close(self) -> None:
        self.setup.remember()

    def names(self) -> Iterable[str]:
        players = self.setup.choices.seating.names
        return (players.red, players.blue, *names_in_state(self.setup.scenario.state))

    @property
    def sides(self) -> SideNames:
        return force_names(self.setup.scenario.state)

    def draw(self, gui: Gui) -> None:
        area = gui.area.inflate(-2 * _MARGIN, -2 * _MARGIN)
        top, height = area.top + 60, area.height - 60 - _FOOT - 12
        middle = FRect(area.left + _LIST + _MARGIN, top, 0, height)
        middle.width = area.right - _FORM - _MARGIN - 4 - middle.left
        gui.box(gui.area, theme.NIGHT)
        gui.text("New battle", (area.left, area.top + 16), theme.TITLE, bold=True)
        self._battles.draw_tabs(gui, FRect(middle.left, area.top, area.right - middle.left, 36))
        self._battles.draw(gui, FRect(area.left, top, _LIST, height))
        draw_preview(gui, middle, self.setup, self._offer_armies, self._open_mission)
        form = FRect(area.right - _FORM, top, _FORM, height)
        gui.box(FRect(form.left - 16, top - 12, _FORM + 36, height + 14), theme.PANEL, 10)
        self._form.draw(gui, form)

        foot = area.bottom - _FOOT
        refusal = self.setup.refusal
        start = UiAction(
            "start", "Start the battle", self._start, "return", "", refusal, is_main=True
        )
        button(gui, FRect(area.right - _FORM, foot, _FORM, _FOOT), start)
        back_button(gui, (area.left, foot), _FOOT, self.app.pop)
        button_row(gui, FRect(middle.left, foot, middle.width, _FOOT), self._actions(), widest=204)

    def _actions(self) -> list[UiAction]:
        app, setup = self.app, self.setup
        changed = "" if setup.roster == setup.builder.roster else "You have changed them"
        return [
            UiAction("forces", "Change forces", self._edit_forces, "f", changed, tip=_FORCES_TIP),
            UiAction(
                "test", "Test this scenario", self._test, "t", "", setup.refusal, tip=_TEST_TIP
            ),
            UiAction("rules", "Rules", app.opener(ManualScreen, setup.choices.game), "f2"),
        ]

    def _edit_forces(self) -> None:
        setup = self.setup
        armies = {side: each.army for side, each in setup.armies.items() if each.army}
        self.app.push(ForceEditor(self.app, setup.builder, setup.roster, setup.set_roster, armies))

    def _offer_armies(self, side: Side) -> None:
        self.app.push(ArmyChooser(self.app, self.setup, side, partial(self.field, side=side)))

    def _open_mission(self) -> None:
        self.app.push(MissionDialog(self.app, mission_preview(self.setup)))

    @loading.saying("Opening the lab")
    def _test(self) -> None:
        self.app.push(Lab(self.app, self.setup.ready()))

    @loading.saying("Setting out the battle")
    def _start(self) -> None:
        self._play(self.setup.match(self._form.seed))
