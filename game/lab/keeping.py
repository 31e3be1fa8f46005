"""Writing a study's games as saves."""

import re
from pathlib import Path

from game.files import saves
from game.files.disk import write_atomically
from game.lab.study import Round, Study


def file_name(words: str) -> str:
    """Safe on any system, whatever a stranger's file has called itself.

    >>> file_name("../Élan: rules.turns=4")
    'Élan-rules.turns=4'
    """
    return re.sub(r"[^\w.=-]+", "-", words)[:60].strip(".-") or "game"


def keep(study: Study, outcomes: Round, folder: Path) -> None:
    """Several variants have a numbered folder each."""
    for number, (variant, outcome) in enumerate(zip(study.variants, outcomes, strict=True), 1):
        own = folder / file_name(f"{number}-{variant.label}") if len(outcomes) > 1 else folder
        if outcome.save:
            name = f"{file_name(variant.scenario.name)}-{outcome.seed}{saves.SUFFIX}"
            write_atomically(own / name, outcome.save)
