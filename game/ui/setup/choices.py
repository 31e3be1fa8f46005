"""The battle that is being set up, and the choices that are remembered for the next one."""

from contextlib import suppress
from dataclasses import field, replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from game.bots.bot import HUMAN
from game.bots.loading import SCENARIO
from game.editor.armies.library import FileVersion, read_listed
from game.engine.errors import InvalidInputError, SnapfireError
from game.engine.options import offered_options
from game.engine.records import adapter, as_data, evolve, record
from game.engine.sides import BySide, Side
from game.formats.folders import BOARDS, SCENARIOS, saves_folder
from game.formats.library import named, own_files, toml_files
from game.formats.locking import amending, rebased
from game.formats.text import capitalised
from game.games import ruleset_named, rulesets
from game.geometry.board import Board
from game.match.match import Match
from game.match.seating import Seating
from game.scenarios.armies import Armies
from game.scenarios.boards import load_board
from game.scenarios.bundled import bundled_of_kind
from game.scenarios.loading import Scenario, load_scenario
from game.scenarios.opponents import Opponent, opponents
from game.scenarios.quick_battle import GROUND, setting_of, skirmish
from game.scenarios.rosters import Roster, RosterBuilder
from game.scenarios.settings import rules_with

_OPPONENT = "veteran"
_NO_ARMIES = BySide("", "")


@record
class SetupChoices:
    format: int = 1
    game: str = ""
    battle: str = ""
    map: str = ""
    """The name of the map of a skirmish, which was chosen in place of the battle."""
    ground: int = 0
    """Which stretch of that map was chosen, counted from 1; or 0 for the best."""
    players: BySide[str] = BySide(HUMAN, _OPPONENT)
    seating: Seating = Seating()
    practice: bool = False
    options: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By game."""
    rosters: dict[str, Roster] = field(default_factory=dict)
    """By game and battle."""
    armies: dict[str, BySide[str]] = field(default_factory=dict)
    """By game: the file of the army that each side fields in place of a battle's own force."""


@cache
def _battles(game: str) -> list[Scenario]:
    """A game that comes with no battle gets a quick one, on the first map that suits it."""
    if paths := bundled_of_kind("battle").get(game):
        return sorted(map(load_scenario, paths), key=lambda each: each.models)
    ruleset, boards = ruleset_named(game), map(load_board, toml_files(BOARDS).values())
    return [skirmish(next(each for each in boards if setting_of(each) == ruleset.setting), ruleset)]


def _with_options(scenario: Scenario, options: dict[str, Any]) -> Scenario:
    rules = rules_with(scenario.state.rules, {f"rules.{k}": v for k, v in options.items()})
    return replace(scenario, state=evolve(scenario.state, rules=rules))


def _path() -> Path:
    return saves_folder() / "settings" / "set-up.json"


class BattleSetup:
    """Whatever of the last choices no longer makes sense is dropped without a word."""

    def __init__(self) -> None:
        self.choices = SetupChoices()
        with suppress(OSError, ValidationError):
            self.choices = adapter(SetupChoices).validate_json(_path().read_bytes())
        self._stored = as_data(self.choices)
        self._opened: list[Scenario] = []
        self._last_with_options: tuple[object, object, Scenario | None] = None, None, None
        last = self.choices
        try:
            battles = self.battles(last.game)
        except SnapfireError:
            battles = self.battles(next(iter(rulesets())))
        self.choose(next((each for each in battles if each.name == last.battle), battles[0]))
        with suppress(SnapfireError):
            if path := named(BOARDS).get(last.map):
                self.skirmish_on(load_board(path), last.map)
                if last.ground:
                    self.fight_on(last.ground)
            elif self.scenario.name != last.battle and last.battle.lower() in own_files(SCENARIOS):
                self.open(load_scenario(own_files(SCENARIOS)[last.battle.lower()]))

    def remember(self) -> None:
        """The forces and options that another window has chosen for other battles stay."""
        old, new = self._stored, as_data(self.choices)
        with suppress(SnapfireError), amending(_path(), SetupChoices) as stored:
            by_name = ("options", "rosters", "armies")
            stored |= new | {k: rebased(stored.get(k, {}), old[k], new[k]) for k in by_name}
        self._stored = new

    def change(self, **changes: Any) -> None:
        self.choices = evolve(self.choices, **changes)

    def battles(self, game: str) -> list[Scenario]:
        """The bundled ones, the smallest first, and then any that the player has opened."""
        return [*_battles(game), *(each for each in self._opened if each.ruleset.name == game)]

    def open(self, scenario: Scenario) -> None:
        """With the forces that its file now gives, since its author may have changed them."""
        self._opened = [*(each for each in self._opened if each.name != scenario.name), scenario]
        self.choose(scenario)
        self.set_roster(self.builder.roster)

    def skirmish_on(self, board: Board, name: str = "") -> None:
        """Under the game that is chosen, unless that is not of the map's setting."""
        games = (self.scenario.ruleset, *rulesets().values())
        self.choose(skirmish(board, next(g for g in games if g.setting == setting_of(board))))
        self.change(map=name)

    @property
    def battle(self) -> Scenario:
        """As it was chosen, with its own forces."""
        return self.builder.scenario

    @property
    def is_skirmish(self) -> bool:
        return all(each is not self.battle for each in self.battles(self.choices.game))

    def change_game(self, game: str) -> None:
        """A skirmish keeps its map and its ground, if that game can be played there."""
        last, board, ruleset = self.choices, self.scenario.state.board, ruleset_named(game)
        if self.is_skirmish and ruleset.setting == setting_of(board):
            self.choose(skirmish(board, ruleset, {GROUND: last.ground} if last.ground else {}))
            self.change(map=last.map, ground=last.ground)
        else:
            self.choose(self.battles(game)[0])

    def fight_on(self, ground: int) -> None:
        """Move the skirmish to another stretch of its map."""
        name, scenario = self.choices.map, self.scenario
        self.choose(skirmish(scenario.state.board, scenario.ruleset, {GROUND: ground}))
        self.change(map=name, ground=ground)

    def choose(self, scenario: Scenario) -> None:
        self.builder = RosterBuilder(scenario)
        self.change(game=scenario.ruleset.name, battle=scenario.name, map="", ground=0)
        roster = self.choices.rosters.get(self._key)
        if not roster or self.builder.refusal(roster):
            roster = self.builder.roster
        self.set_roster(roster)

    def set_roster(self, roster: Roster) -> None:
        self.roster, self.without_armies = roster, self.builder.scenario_with(roster)
        self._field_armies()
        others = {key: each for key, each in self.choices.rosters.items() if key != self._key}
        self.change(rosters=others | ({self._key: roster} if roster != self.builder.roster else {}))

    def field(self, side: Side, army: Path | None) -> None:
        """In every battle of this game, until another is chosen. None is the battle's own force."""
        game, armies = self.choices.game, self.choices.armies
        files = armies.get(game, _NO_ARMIES).having(side, str(army.absolute()) if army else "")
        self.change(armies=armies | {game: files})
        self._field_armies()

    def field_in_its_game(self, army: Path, side: Side | None = None) -> None:
        """Unless a side is given, it is the first that a person plays."""
        listed = read_listed(FileVersion.of(army))
        if not listed.army:
            raise InvalidInputError(listed.problem)
        if listed.army.ruleset.name != self.choices.game:
            self.change_game(listed.army.ruleset.name)
        humans = (each for each in Side if self.choices.players[each] == HUMAN)
        self.field(side or next(humans, Side.RED), army)

    def look_at_armies(self) -> None:
        """An army's file may have been changed, in the builder or elsewhere."""
        if self._army_files() != self._fielded_files:
            self._field_armies()

    def points(self, side: Side) -> float:
        army = self.armies[side].army if side in self.armies else None
        units = (each for each in self.scenario.state.units if each.side is side)
        return army.points if army else sum(each.full_value for each in units)

    def models_in(self, battle: Scenario) -> int:
        """With the armies that are chosen, in one of this game's battles."""
        if battle is self.battle:
            return self.scenario.models
        armies = {side: each.army for side, each in self.armies.items() if each.army}
        own = sum(unit.strength for unit in battle.state.units if unit.side not in armies)
        return own + sum(each.models for each in armies.values())

    def look_for_opponents(self) -> None:
        """A doctrine's file may have been written or mended since the last look."""
        found = ({each.name: each for each in opponents(self.scenario, s)} for s in Side)
        self.opponents: BySide[dict[str, Opponent]] = BySide(*found)

    def player(self, side: Side) -> str:
        """The one who was chosen, or a stand-in for a bot that cannot play this battle."""
        who, bots = self.choices.players[side], self.opponents[side]
        if who == HUMAN or (who in bots and not bots[who].problem):
            return who
        return SCENARIO if SCENARIO in bots else _OPPONENT

    def seat(self, side: Side, who: str) -> None:
        self.change(players=self.choices.players.having(side, who))

    @property
    def seating(self) -> Seating:
        return self.choices.seating

    @seating.setter
    def seating(self, seating: Seating) -> None:
        self.change(seating=seating)

    @property
    def options(self) -> dict[str, Any]:
        """Those that differ from the scenario's own."""
        rules = self.without_armies.state.rules
        offers = offered_options(type(rules))
        return {
            name: offers[name].values[offers[name].values.index(value)]
            for name, value in self.choices.options.get(self.choices.game, {}).items()
            if name in offers and value in offers[name].values and value != getattr(rules, name)
        }

    def set_options(self, options: dict[str, Any]) -> None:
        self.change(options=self.choices.options | {self.choices.game: options})
        if self.armies:  # Their stand-ins and notes depend on the turns and on secret objectives.
            self._field_armies()

    @property
    def with_options(self) -> Scenario:
        """With the forces and the options as they have been chosen. It is drawn in every frame."""
        scenario, options, made = self._last_with_options
        if not made or scenario is not self.scenario or options != self.options:
            made = _with_options(self.scenario, self.options)
            self._last_with_options = self.scenario, self.options, made
        return made

    def ready(self) -> Scenario:
        if self.refusal:
            raise InvalidInputError(self.refusal)
        return self.with_options

    def match(self, seed: int | None) -> Match:
        scenario, seating = self.ready(), self.choices.seating
        players = BySide(*map(self.player, Side))
        names = (seating.names[side].strip() if players[side] == HUMAN else "" for side in Side)
        real_dice = seating.real_dice and HUMAN in (players.red, players.blue)
        seating = Seating(BySide(*names), real_dice, coach=seating.coach)
        return Match.begin(scenario, players, seed, seating, self.choices.practice)

    def _army_files(self) -> dict[Side, FileVersion]:
        """Those that still exist."""
        files = self.choices.armies.get(self.choices.game, _NO_ARMIES)
        versions = {side: FileVersion.of(Path(files[side])) for side in Side if files[side]}
        return {side: each for side, each in versions.items() if each.stamp}

    def _field_armies(self) -> None:
        """If they cannot fight this battle they stay chosen, and `refusal` says why."""
        self._fielded_files = self._army_files()
        self.armies = {side: read_listed(each) for side, each in self._fielded_files.items()}
        self.scenario = self.without_armies
        problems = (each.problem.partition("\n")[0] for each in self.armies.values())
        self.refusal = next(filter(None, problems), "")
        if not self.refusal:
            armies = {side: each.army for side, each in self.armies.items() if each.army}
            try:
                self.scenario = self._with_armies(armies) if armies else self.scenario
            except SnapfireError as error:
                self.refusal = capitalised(str(error))
        self.look_for_opponents()

    def _with_armies(self, armies: Armies) -> Scenario:
        """Fielded for the options that are chosen, though it keeps its own until it is `ready`."""
        battle, options = self.without_armies, self.options
        own = {name: getattr(battle.state.rules, name) for name in options}
        return _with_options(_with_options(battle, options).with_armies(armies), own)

    @property
    def _key(self) -> str:
        return f"{self.choices.game}/{self.choices.battle}"
