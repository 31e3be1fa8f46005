"""Reading the data files under assets/: each game's house numbers and profiles, and the icons."""

import sys
from functools import cache
from pathlib import Path
from typing import Any

from game.engine.options import Rules
from game.engine.records import adapter
from game.engine.ruleset import Ruleset
from game.formats.documents import Document
from game.formats.folders import ASSETS
from game.formats.overrides import overlaid


def rules_data(ruleset: Ruleset[Any, Any]) -> dict[str, Any]:
    common = Document.read(ASSETS / "common.toml").data
    return dict(overlaid(common, Document.read(_folder(ruleset) / "rules.toml").data))


def default_rules(ruleset: Ruleset[Any, Any]) -> Rules:
    return adapter(ruleset.rules_type).validate_python(rules_data(ruleset))


def profiles_data(ruleset: Ruleset[Any, Any]) -> dict[str, Any]:
    return Document.read(_folder(ruleset) / "profiles.toml").data


@cache
def icon_names() -> frozenset[str]:
    return frozenset(Document.read(ASSETS / "icons.toml").data)


def _folder(ruleset: Ruleset[Any, Any]) -> Path:
    """A game from another package keeps the two files beside its own module."""
    ours = ASSETS / ruleset.name
    return ours if ours.is_dir() else Path(sys.modules[ruleset.__module__].__file__ or "").parent
