"""A CSV file with a row for each game. The rows wait on disk, so a long batch needs no memory."""

import csv
import re
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

from game.engine.sides import Side
from game.formats.anonymising import Anonymiser
from game.lab.outcome import Outcome
from game.lab.study import Round, Study, Variant

_SPOOL = 2**16
_COLUMNS = (
    *("variant", "scenario", "ruleset", "seed", "red_bot", "blue_bot", "error"),
    *("winner", "reason", "first", "turns", "red_score", "blue_score"),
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


class Rows:
    def __init__(self, study: Study) -> None:
        self._study = study
        bots = (study.seats.players[side].name for side in Side)
        self.anonymise = Anonymiser([*bots, *(each.label for each in study.variants)])
        """Bots and variants are called by their files, in the rows and in the report's page."""
        reactions = (f"reactions.{name}" for each in study.tallies for name in each.reaction_names)
        units = (
            f"units.{unit.id}.{figure}"
            for each in study.variants
            for unit in each.scenario.state.units
            for figure in ("models_left", "kills")
        )
        self._file = SpooledTemporaryFile(_SPOOL, "w+", encoding="utf-8", newline="")  # noqa: SIM115
        self._writer = csv.DictWriter(self._file, dict.fromkeys((*_COLUMNS, *reactions, *units)))
        self._writer.writeheader()

    def add(self, outcomes: Round) -> None:
        study = self._study
        for variant, tally, outcome in zip(study.variants, study.tallies, outcomes, strict=True):
            cells = dict(self._about(variant, outcome))
            if not outcome.error:
                cells |= _figures(outcome, tally.reaction_names)
            self._writer.writerow(
                {
                    key: as_text(self.anonymise(each)) if isinstance(each, str) else each
                    for key, each in cells.items()
                }
            )

    def read(self) -> bytes:
        """The mark at its start tells Excel that it is UTF-8."""
        self._file.seek(0)
        return self._file.read().encode("utf-8-sig")

    def close(self) -> None:
        self._file.close()

    def _about(self, variant: Variant, outcome: Outcome) -> Iterator[tuple[str, object]]:
        yield "variant", variant.label
        yield "scenario", variant.scenario.name
        yield "ruleset", variant.scenario.ruleset.name
        yield "seed", outcome.seed
        for side in Side:
            yield f"{side}_bot", self._study.seats.names(outcome.seed)[side]
        yield "error", outcome.error


def _figures(outcome: Outcome, reactions: list[str]) -> Iterator[tuple[str, object]]:
    yield "winner", outcome.winner or "draw"
    yield "reason", outcome.reason
    yield "first", outcome.first
    yield "turns", outcome.turns
    for side in Side:
        yield f"{side}_score", outcome.standings[outcome.turns].score[side]
        yield f"{side}_destroyed", round(outcome.standings[outcome.turns].destroyed[side], 2)
    yield "decisions", outcome.decisions
    yield "paused_moves", len(outcome.interruptions)
    for name in reactions:
        yield f"reactions.{name}", outcome.reactions[name]["attempts"]
    for unit, figures in outcome.units.items():
        yield f"units.{unit}.models_left", figures["models"]
        yield f"units.{unit}.kills", figures["kills"]
