"""Where a study's games and its report are written, and whether they may be."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from game.formats.overwriting import PAGE, SAVE, TABLE, Output
from game.formats.writing import WriteError, check_writable
from game.lab.study import SeedOutcomes, Study, Variant
from game.match import saves

GAMES = "games.csv"
_REMEDY = "choose another folder, or add --force to replace it"


def report_files(folder: Path, force: bool = False) -> tuple[Output, Output]:
    """The page and the CSV file. Raises if either may not be written, so call it early too."""
    _check_folder(folder)
    page = Output(folder / "report.html", PAGE, force, _REMEDY)
    games = Output(folder / GAMES, TABLE, force, _REMEDY)
    page.check()
    games.check()
    return page, games


class KeptGames:
    """A save for each game. One that is there already must be the very same game."""

    def __init__(self, study: Study, folder: Path, force: bool = False) -> None:
        _check_folder(folder)
        self._study, self._force = study, force
        self._stems = [_stem(study, *each, folder) for each in enumerate(study.variants, 1)]
        self._taken = [{*self._seeds_at(stem)} for stem in self._stems]

    def seeds_to_compare(self) -> Iterator[range]:
        """Seeds to play and `check` beforehand, so that nothing is written before a refusal.

        Those before the first new file are left out, as the study checks them before it writes.
        """
        study = self._study
        whole, taken = set.intersection(*self._taken), set.union(*self._taken)
        first_new = next((seed for seed in study.seeds if seed not in whole), study.seeds.stop)
        later = sorted(seed for seed in taken if seed >= first_new)
        for _, run in groupby(enumerate(later), lambda pair: pair[1] - pair[0]):
            seeds = [seed for _, seed in run]
            yield range(seeds[0], seeds[-1] + 1)

    def check(self, outcomes: SeedOutcomes) -> None:
        for output, save in self._files(outcomes):
            output.check(save)

    def write(self, outcomes: SeedOutcomes) -> None:
        self.check(outcomes)
        for output, save in self._files(outcomes):
            output.write(save)

    def _files(self, outcomes: SeedOutcomes) -> Iterator[tuple[Output, bytes]]:
        for stem, outcome in zip(self._stems, outcomes, strict=True):
            if outcome.save:
                yield Output(_path(stem, outcome.seed), None, self._force, _REMEDY), outcome.save

    def _seeds_at(self, stem: Path) -> Iterator[int]:
        """The seeds that already have a save. Any other file in the way is refused at once."""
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
    """A name that is safe on any system, made from text that may not be.

    >>> file_name("../Élan: rules.turns=4")
    'Élan-rules.turns=4'
    """
    return re.sub(r"[^\w.=-]+", "-", words)[:60].strip(".-") or "game"


def _check_folder(folder: Path) -> None:
    if os.path.isfile(folder):  # noqa: PTH113 - Path.is_file raises on a name that is too long.
        raise WriteError(f"{folder}: could not be written: it is a file, not a folder")


def _stem(study: Study, number: int, variant: Variant, folder: Path) -> Path:
    """The path of a variant's saves, without the seed. Compared variants get a folder each."""
    if variant.is_baseline:
        folder /= variant.label
    elif sum(not each.is_baseline for each in study.variants) > 1:
        folder /= file_name(f"{number}-{variant.label}")
    return folder / file_name(variant.scenario.name)


def _path(stem: Path, seed: int) -> Path:
    return stem.with_name(f"{stem.name}-{seed}{saves.SUFFIX}")
