"""Writing a study's games as saves."""

import re
from pathlib import Path
from tempfile import TemporaryFile

from game.files import saves
from game.files.disk import WriteError, write_atomically
from game.lab.study import Round, Study


def file_name(words: str) -> str:
    """Safe on any system, whatever a stranger's file has called itself.

    >>> file_name("../Élan: rules.turns=4")
    'Élan-rules.turns=4'
    """
    return re.sub(r"[^\w.=-]+", "-", words)[:60].strip(".-") or "game"


def prepare(folder: Path) -> None:
    """Find out before a long batch, and not after it, that a folder cannot be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = (
            "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        )
        raise WriteError(f"{folder}: could not be written: {cause}") from None


def keep(study: Study, outcomes: Round, folder: Path) -> None:
    """Several variants have a numbered folder each. A lone one's baseline has `unchanged`."""
    for number, (variant, outcome) in enumerate(zip(study.variants, outcomes, strict=True), 1):
        own = folder
        if variant.is_baseline:
            own /= variant.label
        elif sum(not each.is_baseline for each in study.variants) > 1:
            own /= file_name(f"{number}-{variant.label}")
        if outcome.save:
            name = f"{file_name(variant.scenario.name)}-{outcome.seed}{saves.SUFFIX}"
            write_atomically(own / name, outcome.save)
