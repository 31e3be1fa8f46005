"""The data files under assets/: each game's house numbers and profiles, abilities, icons."""

from functools import cache
from pathlib import Path
from typing import Any

from game.engine.options import Rules
from game.engine.ruleset import Ruleset
from game.formats.documents import Document
from game.formats.folders import ASSETS
from game.formats.game_packages import PROFILES_FILE, RULES_FILE, package_folder
from game.formats.overrides import overlaid


def rules_data(ruleset: Ruleset) -> dict[str, Any]:
    common = Document.read(ASSETS / "common.toml").data
    return dict(overlaid(common, Document.read(_folder(ruleset) / RULES_FILE).data))


def default_rules(ruleset: Ruleset) -> Rules:
    document = Document.read(_folder(ruleset) / RULES_FILE)
    return document.as_record(ruleset.rules_type, rules_data(ruleset))


def profiles_data(ruleset: Ruleset) -> dict[str, Any]:
    return Document.read(_folder(ruleset) / PROFILES_FILE).data


def check_data_files(ruleset: Ruleset) -> None:
    """Raise at a fault in a game's two files, which a scenario would report as its own."""
    default_rules(ruleset)
    document = Document.read(_folder(ruleset) / PROFILES_FILE)
    for key, given in document.data.items():
        if not isinstance(given, dict):
            document.as_record(ruleset.profile_type, given, (key,))
        elif "like" not in given:
            document.as_record(ruleset.profile_type, {"name": key} | given, (key,))


def builder_documents(ruleset: Ruleset) -> list[Document]:
    """What the army builder knows of every game, and then of this one, if it has such a file."""
    files = (folder / "builder.toml" for folder in (ASSETS, _folder(ruleset)))
    return [Document.read(each) for each in files if each.is_file()]


@cache
def abilities_data() -> dict[str, Any]:
    """The abilities that every game has (A11)."""
    return Document.read(ASSETS / "abilities.toml").data


@cache
def icon_names() -> frozenset[str]:
    return frozenset(Document.read(ASSETS / "icons.toml").data)


def _folder(ruleset: Ruleset) -> Path:
    ours = ASSETS / ruleset.name
    return ours if (ours / RULES_FILE).is_file() else package_folder(ruleset)
