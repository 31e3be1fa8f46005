"""docs/architecture.md is a true map of the code."""

import re
import tomllib

from tests.paths import TOP

PAGE = (TOP / "docs" / "architecture.md").read_text("utf-8")


def test_every_path_that_it_names_exists():
    paths = re.findall(r"`(\w+/[\w/.]*)`", PAGE)
    bases = TOP, TOP / "game", TOP / "game" / "games" / "antares"
    named = [each for each in paths if "NAME" not in each]
    assert len(named) > 50
    assert [each for each in named if not any((base / each).exists() for base in bases)] == []


def test_its_packages_are_the_layers_that_import_linter_holds():
    contracts = tomllib.loads((TOP / "pyproject.toml").read_text())["tool"]["importlinter"]
    layers = [name for each in contracts["contracts"][0]["layers"] for name in each.split(" | ")]
    table = PAGE.partition("## A game's folder")[0]
    assert re.findall(r"^\| `(\w+)/`", table, re.MULTILINE) == layers
