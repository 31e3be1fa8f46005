"""Setting up a battle: the game, the scenario, the players, the rule options and the seed."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pygame
import shapely
from pygame import FRect

from game.bots import BOTS, HUMAN
from game.engine.controller import Game
from game.engine.options import offered_options
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.files import saves
from game.files.folders import BOARDS, bundled
from game.files.opening import is_map
from game.files.overrides import with_settings
from game.files.saves import Match
from game.files.scenarios import Scenario, bundled_scenarios, load_board, load_scenario
from game.files.skirmish import skirmish
from game.rules import rulesets
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.board import pieces
from game.ui.board.backdrop import draw_thumbnail
from game.ui.board.scene import Scene
from game.ui.controls import Control, Sheet, Tip
from game.ui.theme import DIM, GAP, SMALL
from game.ui.widgets import Action, button, heading, picker

_LIST, _FORM, _MARGIN = 250, 330, 28
_ROW = 33


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    return f"{value:g}" if isinstance(value, float) else str(value).replace("_", " ").capitalize()


class SetUp(Screen):
    def __init__(self, app: App, play: Callable[[Match], None]) -> None:
        super().__init__(app)
        self._play = play
        self._scenarios = bundled_scenarios()
        self._scenario = self._scenarios[0]
        boards = {path: load_board(path) for path in bundled(BOARDS).values()}
        self._maps = {path: board.name for path, board in boards.items() if board.mat != "space"}
        self._map = Path()
        self._players = BySide(HUMAN, "veteran")
        self._settings: dict[str, Any] = {}
        self._practice = False
        self._seed = str(secrets.randbelow(10**6))
        self._has_typed = False
        self._first_option = 0

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.open(Path(event.file))

    def open(self, path: Path) -> None:
        """A file dropped on the window: a save, a scenario or a map."""
        if saves.is_save(path):
            self._play(saves.load(path))
        elif is_map(path):
            self._skirmish_on(path)
        else:
            self._scenarios.append(load_scenario(path))
            self._choose(self._scenarios[-1])

    def draw(self, sheet: Sheet) -> None:
        area = sheet.area.inflate(-2 * _MARGIN, -2 * _MARGIN)
        sheet.box(sheet.area, theme.NIGHT)
        sheet.text("New battle", (area.left, area.top + 16), theme.TITLE, bold=True)
        left = area.left + _LIST + _MARGIN
        for name, ruleset in rulesets().items():
            if first := next((each for each in self._scenarios if each.ruleset is ruleset), None):
                tip = Tip(ruleset.title, (ruleset.tagline, ruleset.credit))
                is_chosen = ruleset is self._scenario.ruleset
                tab = Action(
                    f"game {name}",
                    ruleset.title,
                    partial(self._choose, first),
                    tip=tip,
                    is_main=is_chosen,
                )
                button(sheet, FRect(left, area.top, 132, 36), tab)
                left += 132 + GAP
        top, height = area.top + 60, area.height - 60
        self._draw_list(sheet, FRect(area.left, top, _LIST, height))
        middle = FRect(
            area.left + _LIST + _MARGIN, top, area.width - _LIST - _FORM - 2 * _MARGIN, height
        )
        self._draw_preview(sheet, middle)
        self._draw_form(sheet, FRect(area.right - _FORM, top, _FORM, height))

    def _draw_list(self, sheet: Sheet, rect: FRect) -> None:
        ruleset = self._scenario.ruleset
        y = sheet.paragraph(ruleset.tagline, rect.topleft, rect.width, SMALL, DIM) + 14
        for each in [each for each in self._scenarios if each.ruleset is ruleset][-6:]:
            row, (width, depth) = FRect(rect.left, y, rect.width, 56), each.state.board.size
            is_on = sheet.add(Control(f"scenario {each.name}", row, partial(self._choose, each)))
            is_chosen = each is self._scenario
            fill = theme.HOVER if is_on else theme.RAISED if is_chosen else theme.PANEL
            sheet.box(row, fill, 8, theme.GOLD if is_chosen else None)
            sheet.text(
                each.state.mission.title, (row.left + 14, y + 19), bold=True, room=row.width - 28
            )
            sheet.text(
                f'{each.models} models  ·  {width:g}" × {depth:g}"',
                (row.left + 14, y + 39),
                SMALL,
                DIM,
            )
            y += 62
        if ruleset.setting == "ground":
            self._draw_any_map(sheet, FRect(rect.left, y + 8, rect.width, _ROW - 4))
        button(
            sheet,
            FRect(rect.left, rect.bottom - 46, 130, 46),
            Action("back", "Back", self.app.pop, "escape"),
        )

    def _draw_any_map(self, sheet: Sheet, rect: FRect) -> None:
        about = "A quick battle between stock forces. To use your own map, drop it on the window."
        is_chosen = self._scenario not in self._scenarios
        picker(
            sheet,
            rect,
            "Any map",
            list(self._maps),
            self._map if is_chosen else Path(),
            self._skirmish_on,
            about,
            lambda path: self._maps.get(path, "Choose").removeprefix("The "),
        )

    def _skirmish_on(self, path: Path) -> None:
        board = load_board(path)
        self._scenario, self._map = skirmish(board, self._scenario.ruleset), path
        self._maps[path] = board.name

    def _draw_preview(self, sheet: Sheet, rect: FRect) -> None:
        state = self._scenario.state
        width, depth = state.board.size
        height = min(rect.width * depth / width, rect.height - 215)
        picture = FRect(rect.topleft, (height * width / depth, height))
        camera = draw_thumbnail(sheet, state.board, picture.scale_by(1 / 0.97))
        scene = Scene(sheet, camera, self._scenario.ruleset, state)
        for side in Side:
            if any(unit.side is side and not unit.on_table for unit in state.units):
                scene.area(
                    shapely.Polygon(state.mission.forces[side].zone), theme.side_colour(side), 0.2
                )
        with sheet.clipped(picture):
            pieces.draw_objectives(scene)
            pieces.draw_units(scene, {})
        y = (
            sheet.paragraph(
                state.mission.about, (rect.left, picture.bottom + 14), rect.width, most=4
            )
            + 12
        )
        for index, side in enumerate(Side):
            x, room = rect.left + index * rect.width / 2, rect.width / 2 - 16
            units = [unit for unit in state.units if unit.side is side]
            title = (
                f"{state.mission.forces[side].name}, {sum(u.full_value for u in units):g} points"
            )
            sheet.text(title, (x, y + 10), colour=theme.side_colour(side), bold=True, room=room)
            names = ", ".join(
                f"{u.name} ({u.strength})" if u.strength > 1 else u.name for u in units
            )
            sheet.paragraph(
                names, (x, y + 22), room, SMALL, DIM, most=max(int((rect.bottom - y - 22) / 17), 1)
            )

    def _draw_form(self, sheet: Sheet, rect: FRect) -> None:
        def row(y: float) -> FRect:
            return FRect(rect.left, y, rect.width, _ROW - 4)

        heading(sheet, "Players", (rect.left, rect.top + 6))
        y = rect.top + 18
        for side in Side:
            who = self._players[side]
            about = BOTS[who].about if who in BOTS else "Two humans share this PC in hotseat."
            picker(
                sheet,
                row(y),
                side.label,
                [HUMAN, *BOTS],
                who,
                partial(self._seat, side),
                about,
                _shown,
            )
            y += _ROW
        about = "Undo may rewind past dice and the opponent's decisions. The log marks it."
        practise = partial(setattr, self, "_practice")
        picker(
            sheet, row(y), "Practice game", (False, True), self._practice, practise, about, _shown
        )
        self._draw_seed(sheet, row(y + _ROW))

        heading(sheet, "Rule options", (rect.left, y + 2 * _ROW + 16))
        y += 2 * _ROW + 28
        rules = self._scenario.state.rules
        options = list(offered_options(type(rules)).items())
        fits = int((rect.bottom - 56 - y) / _ROW)
        fits -= len(options) > fits
        for name, offer in options[self._first_option :][:fits]:
            key = f"rules.{name}"
            value, choose = (
                self._settings.get(key, getattr(rules, name)),
                partial(self._settings.__setitem__, key),
            )
            picker(
                sheet,
                row(y),
                offer.label,
                offer.values,
                value,
                choose,
                f"{offer.about} ({offer.rule})",
                _shown,
            )
            y += _ROW
        if len(options) > fits:
            following = self._first_option + fits if self._first_option + fits < len(options) else 0
            button(
                sheet,
                row(y),
                Action("more", "More options", partial(setattr, self, "_first_option", following)),
            )
        start = Action("start", "Start the battle", self._start, "return", is_main=True)
        button(sheet, FRect(rect.left, rect.bottom - 46, rect.width, 46), start)

    def _draw_seed(self, sheet: Sheet, rect: FRect) -> None:
        field = FRect(rect.right - 150, rect.top, 150, rect.height)
        tip = Tip(
            "Seed", ("The same seed and choices give the same dice. Type digits to change it.",)
        )
        is_on = sheet.add(Control("seed", field, partial(self._type, ""), tip=tip))
        sheet.text("Seed", rect.midleft, colour=DIM)
        sheet.box(field, theme.NIGHT, 6, theme.GOLD if is_on or self._has_typed else theme.LINE)
        sheet.text(self._seed + "|" * self._has_typed, field.center, bold=True, align=0.5)
        for key in (*"0123456789", "backspace"):
            sheet.bind(partial(self._type, key), key)

    def _type(self, key: str) -> None:
        typed = self._seed if self._has_typed else ""
        self._seed, self._has_typed = (typed[:-1] if key == "backspace" else typed + key)[:12], True

    def _seat(self, side: Side, who: str) -> None:
        self._players = self._players.having(side, who)

    def _choose(self, scenario: Scenario) -> None:
        if scenario.ruleset is not self._scenario.ruleset:
            self._settings, self._first_option = {}, 0
        self._scenario = scenario

    def _start(self) -> None:
        state = self._scenario.state
        rules = with_settings({"rules": state.rules}, self._settings)["rules"]
        game = Game.begin(self._scenario.ruleset, evolve(state, rules=rules), int(self._seed or 0))
        game.practice = self._practice
        self._play(Match(game, self._players))
