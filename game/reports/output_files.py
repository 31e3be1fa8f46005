"""Where a study's games and its report are written, and whether they may be."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from game.formats.overwriting import PAGE, SAVE, TABLE, Output
from game.formats.writing import WriteError, check_writable
from game.lab.study import Round, Study, Variant
from game.match import saves

GAMES = "games.csv"
_REMEDY = "choose another folder, or add --force to replace it"


class ReportFiles(NamedTuple):
    page: Output
    games: Output


def report_files(folder: Path, force: bool = False) -> ReportFiles:
    """Ask before a long batch too, to find out then that they cannot be written."""
    _check_folder(folder)
    files = ReportFiles(
        Output(folder / "report.html", PAGE, force, _REMEDY),
        Output(folder / GAMES, TABLE, force, _REMEDY),
    )
    for each in files:
        each.check()
    return files


class KeptGames:
    """A save for each game. One that is there already must be the very same game."""

    def __init__(self, study: Study, folder: Path, force: bool = False) -> None:
        _check_folder(folder)
        self._study, self._force = study, force
        self._stems = [_stem(study, *each, folder) for each in enumerate(study.variants, 1)]
        self._taken = [{*self._seeds_at(stem)} for stem in self._stems]

    def trials(self) -> Iterator[range]:
        """Seeds to play and `check` first, so that nothing is written before a refusal.

        Those before the first new file need no trial: the study itself comes to them in time.
        """
        study = self._study
        whole, taken = set.intersection(*self._taken), set.union(*self._taken)
        first_new = next((seed for seed in study.seeds if seed not in whole), study.seeds.stop)
        later = sorted(seed for seed in taken if seed >= first_new)
        for _, run in groupby(enumerate(later), lambda pair: pair[1] - pair[0]):
            seeds = [seed for _, seed in run]
            yield range(seeds[0], seeds[-1] + 1)

    def check(self, outcomes: Round) -> None:
        for output, save in self._files(outcomes):
            output.check(save)

    def write(self, outcomes: Round) -> None:
        self.check(outcomes)
        for output, save in self._files(outcomes):
            output.write(save)

    def _files(self, outcomes: Round) -> Iterator[tuple[Output, bytes]]:
        for stem, outcome in zip(self._stems, outcomes, strict=True):
            if outcome.save:
                yield Output(_path(stem, outcome.seed), None, self._force, _REMEDY), outcome.save

    def _seeds_at(self, stem: Path) -> Iterator[int]:
        """Those whose files hold a save. Any other file in the way is refused at once."""
        check_writable(_path(stem, self._study.seeds.start))
        for path in stem.parent.glob("*"):
            with suppress(ValueError):
                seed = int(path.stem[len(stem.name) + 1 :])
                if seed in self._study.seeds:
                    output = Output(_path(stem, seed), SAVE, self._force, _REMEDY)
                    output.check()
                    if output.is_taken and not self._force:
                        yield seed


def file_name(words: str) -> str:
    """Safe on any system, whatever a stranger's file has called itself.

    >>> file_name("../Élan: rules.turns=4")
    'Élan-rules.turns=4'
    """
    return re.sub(r"[^\w.=-]+", "-", words)[:60].strip(".-") or "game"


def _check_folder(folder: Path) -> None:
    if os.path.isfile(folder):  # noqa: PTH113 - Path.is_file raises on a name that is too long.
        raise WriteError(f"{folder}: could not be written: it is a file, not a folder")


def _stem(study: Study, number: int, variant: Variant, folder: Path) -> Path:
    """Several variants have a numbered folder each. A lone one's baseline has `unchanged`."""
    if variant.is_baseline:
        folder /= variant.label
    elif sum(not each.is_baseline for each in study.variants) > 1:
        folder /= file_name(f"{number}-{variant.label}")
    return folder / file_name(variant.scenario.name)


def _path(stem: Path, seed: int) -> Path:
    return stem.with_name(f"{stem.name}-{seed}{saves.SUFFIX}")
