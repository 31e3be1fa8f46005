"""A CSV file with a row for each game. The rows wait on disk, so a long batch needs no memory."""

import csv
import re
from collections.abc import Iterator
from itertools import product
from tempfile import SpooledTemporaryFile

from game.engine.sides import Side
from game.formats.anonymising import Anonymiser
from game.lab.discoveries import Discoveries
from game.lab.outcome import Outcome
from game.lab.study import SeedOutcomes, Study
from game.lab.totals import Totals

_SPOOL = 2**16  # Characters that are kept in memory before the rows go to disk.
_SETUP_COLUMNS = ("variant", "scenario", "ruleset", "seed", "red_bot", "blue_bot")
_UNIT_COLUMNS = ("models_left", "kills")
_COLUMNS = (
    *_SETUP_COLUMNS,
    *("error", "winner", "reason", "first", "turns", "red_score", "blue_score"),
    *("red_destroyed", "blue_destroyed", "decisions", "paused_moves"),
)
# Where the decimal mark is a comma, a spreadsheet begins a new cell at each semicolon.
_FORMULA_AFTER_SEMICOLON = re.compile(r'(?<=;)(?=[\s"]*[-+=@])')


def as_text(words: str) -> str:
    """A spreadsheet would read what does not begin with a letter as a formula, date or number.

    >>> as_text("Rifles"), as_text("=1+1"), as_text("3-4"), as_text("a;@b")
    ('Rifles', "'=1+1", "'3-4", "a;'@b")
    """
    words = "".join(each if each.isprintable() else " " for each in words)
    words = _FORMULA_AFTER_SEMICOLON.sub("'", words)
    return words if not words or words[0].isalpha() else f"'{words}"


class GamesCsv:
    def __init__(self, study: Study) -> None:
        self._study = study
        bots = (study.seats.players[side].name for side in Side)
        self.anonymise = Anonymiser([*bots, *(each.label for each in study.variants)])
        """Shortens the paths in bots' and variants' names, for the rows and the report's page."""
        reactions = (f"reactions.{name}" for each in study.totals for name in each.reaction_names)
        tactics = (f"tactics.{name}" for each in study.totals for name in each.tactic_names)
        ids = (unit.id for each in study.variants for unit in each.scenario.state.units)
        units = (f"units.{unit}.{figure}" for unit, figure in product(ids, _UNIT_COLUMNS))
        self._file = SpooledTemporaryFile(_SPOOL, "w+", encoding="utf-8", newline="")  # noqa: SIM115
        found = (key for each in study.totals for key, _ in _discoveries(Discoveries(), each))
        columns = dict.fromkeys((*_COLUMNS, *reactions, *tactics, *units, *found))
        self._writer = csv.DictWriter(self._file, columns)
        self._writer.writeheader()

    def add(self, outcomes: SeedOutcomes) -> None:
        study = self._study
        for variant, totals, outcome in zip(study.variants, study.totals, outcomes, strict=True):
            scenario, bots = variant.scenario, study.seats.names(outcome.seed)
            setup = variant.label, scenario.name, scenario.ruleset.name, outcome.seed
            cells = dict(zip(_SETUP_COLUMNS, (*setup, bots.red, bots.blue), strict=True))
            cells.update(_results(outcome, totals))
            self._writer.writerow({key: self._escaped(each) for key, each in cells.items()})

    def _escaped(self, cell: object) -> object:
        return as_text(self.anonymise(cell)) if isinstance(cell, str) else cell

    def read(self) -> bytes:
        """The byte-order mark tells Excel that it is UTF-8."""
        self._file.seek(0)
        return self._file.read().encode("utf-8-sig")

    def close(self) -> None:
        self._file.close()


def _results(outcome: Outcome, totals: Totals) -> Iterator[tuple[str, object]]:
    if outcome.error:
        yield "error", outcome.error
        return
    yield "winner", outcome.winner or "draw"
    yield "reason", outcome.reason
    yield "first", outcome.first
    yield "turns", outcome.turns
    score, destroyed = outcome.scores_by_turn[outcome.turns]
    for side in Side:
        yield f"{side}_score", score[side]
        yield f"{side}_destroyed", round(destroyed[side], 2)
    yield "decisions", outcome.decisions
    yield "paused_moves", len(outcome.interruptions)
    for name in totals.tactic_names:
        yield f"tactics.{name}", outcome.tactics[name]
    for name in totals.reaction_names:
        yield f"reactions.{name}", outcome.reactions[name]["attempts"]
    for unit, figure in product(outcome.units, _UNIT_COLUMNS):
        yield f"units.{unit}.{figure}", outcome.units[unit][figure]
    yield from _discoveries(outcome.discoveries, totals)


def _discoveries(game: Discoveries, totals: Totals) -> Iterator[tuple[str, object]]:
    """What never happened is an empty cell."""
    if totals.discoveries.limits_sight:
        yield "first_attack_turn", game.first_attack
    for unit in totals.discoveries.revealed:
        turn, how = game.revealed.get(unit, (None, None))
        yield f"units.{unit}.revealed_turn", turn
        yield f"units.{unit}.revealed_by", how
    for unit in totals.discoveries.sighted:
        yield f"units.{unit}.sighted_turn", game.sighted.get(unit)
