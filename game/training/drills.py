"""Drills: grading an attempt, and remembering the best one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import NonNegativeInt, ValidationError

from game.bots.bot import HUMAN
from game.bots.loading import SCENARIO
from game.engine.errors import SnapfireError
from game.engine.events import Casualties, Event, Reacted, Reveal, Revealed, Umpired
from game.engine.records import adapter, as_data, as_key, record
from game.engine.sides import Side
from game.engine.state import State
from game.formats.folders import SCENARIOS, saves_folder
from game.formats.library import named
from game.formats.locking import amending
from game.formats.reading import read_text
from game.match.match import Match
from game.scenarios.drill import LOSSES, REACTIONS, REVEALED, SPOTTED, TURNS, WOUNDS, Drill, Merit
from game.scenarios.loading import Catalogue, Scenario, catalogue, load_scenario


class MeritResult(NamedTuple):
    """A merit, with its count in one attempt."""

    merit: Merit
    tally: int

    @property
    def is_met(self) -> bool:
        return self.tally >= self.merit.at_least and not self.is_lost

    @property
    def is_lost(self) -> bool:
        """Counts only rise, so one that is too high stays so."""
        return self.merit.at_most is not None and self.tally > self.merit.at_most


@dataclass(frozen=True)
class Grade:
    is_won: bool
    merits: tuple[MeritResult, ...]

    @property
    def stars(self) -> int:
        """One for winning, and then one for each merit."""
        return 1 + sum(result.is_met for result in self.merits) if self.is_won else 0


def drill_of(source: Scenario | Match) -> Drill:
    assert source.drill
    return source.drill


def most_stars(drill: Drill) -> int:
    return 1 + len(drill.merits)


def list_drills() -> Catalogue:
    """The bundled drills and the user's, by game and in the order in which to take them."""
    found, problems = catalogue("drill")
    return Catalogue(sorted(found, key=_list_order), problems)


def _list_order(scenario: Scenario) -> tuple[str, bool, int, str]:
    number = drill_of(scenario).number
    return scenario.ruleset.name, not number, number, scenario.name


def grade(drill: Drill, state: State, events: Sequence[Event]) -> Grade:
    """An attempt so far, or a finished one."""
    is_won = state.result is not None and state.result.winner is drill.side
    merits = (MeritResult(each, _count(each, drill.side, state, events)) for each in drill.merits)
    return Grade(is_won, tuple(merits))


def grade_of(match: Match) -> Grade:
    return grade(drill_of(match), match.game.state, [*match.game.events()])


def _count(merit: Merit, player: Side, state: State, events: Sequence[Event]) -> int:
    what = as_key(merit.count)
    side = player if merit.of == "player" else player.other
    ids = {unit.id for unit in state.units if unit.side is side}
    if what == TURNS:
        return state.turn
    if what == LOSSES:
        return sum(unit.strength - len(unit.models) for unit in state.units if unit.id in ids)
    if what == WOUNDS:
        return sum(e.wounds for e in events if isinstance(e, Casualties) and e.unit in ids)
    if what in (REVEALED, SPOTTED):
        # A unit's own side may learn of it only later, by another way. The first is what counts.
        ways = {e.unit: e.how for e in reversed(events) if isinstance(e, Revealed)}
        return sum(what == REVEALED or ways[unit] is Reveal.SPOTTED for unit in ids & ways.keys())
    made = (e.reaction for e in events if isinstance(e, Reacted) and e.side is side)
    return sum(what in (REACTIONS, name) for name in made)


def why_unrecorded(match: Match) -> str:
    """Why an attempt is not recorded, or an empty string if it is."""
    game, side = match.game, drill_of(match).side
    if (match.players[side], match.players[side.other]) != (HUMAN, SCENARIO):
        return "the players were changed"
    if match.source:
        return "it was opened from a save"  # A save rolls the same dice each time.
    if any(isinstance(event, Umpired) for event in game.events()):
        return "the umpire changed the table"
    if any(entry.answer is None for entry in game.history[1:]):
        return "the game was rewound"
    # A drill that is opened by its path may have any name, so only a listed one is compared.
    if path := named(SCENARIOS).get(game.start.mission.name.lower()):
        with suppress(SnapfireError):
            listed = load_scenario(path)
            played = (game.start, game.state.rules, match.playbook, match.drill)
            if played != (listed.state, listed.state.rules, listed.playbook, listed.drill):
                return "it is not the drill as it is listed"
    return ""


@record
class DrillRecord:
    """How a player has done at one drill."""

    attempts: NonNegativeInt = 0
    wins: NonNegativeInt = 0
    stars: NonNegativeInt = 0
    """In the best attempt."""


@record
class _Records:
    format: int
    drills: dict[str, DrillRecord]


def _path() -> Path:
    return saves_folder() / "settings" / "drills.json"


def records() -> dict[str, DrillRecord]:
    """By the drill's name."""
    try:
        return dict(adapter(_Records).validate_json(read_text(_path())).drills)
    except (SnapfireError, ValidationError):
        return {}


def record_attempt(name: str, stars: int) -> DrillRecord:
    """Add a finished attempt to the file as it stands, which another window may have changed."""
    with amending(_path(), _Records) as stored:
        old = records().get(name, DrillRecord())
        new = DrillRecord(old.attempts + 1, old.wins + (stars > 0), max(old.stars, stars))
        stored.update(format=1, drills=stored.get("drills", {}) | {name: as_data(new)})
    return new
