"""Games from other packages, found by their entry points as installed packages are.

Each test runs in a process of its own, because a game cannot be unloaded.
"""

import json
import os
import subprocess
import sys
import tomllib

import pytest

from tests.paths import TOP

EXAMPLE = TOP / "docs" / "showdown"
BARE_GAME = """
from game.engine.dice import Check
from game.engine.records import record
from game.rules.alternating import AlternatingUnit
from game.rules.basic_actions import BasicProfile, BasicRuleset, BasicState, MoveAction, ShootAction

@record
class Soldier(AlternatingUnit):
    profile: BasicProfile

@record
class Battle(BasicState[Soldier]):
    actions = (MoveAction, ShootAction)
    units: tuple[Soldier, ...]

    def to_hit(self, shooter, target, has_cover):
        return Check("Hit", 5)

class Bare(BasicRuleset):
    name, title = __name__, "Bare"
    state_type, profile_type, unit_type = Battle, BasicProfile, Soldier

RULESET = Bare()
"""
START_FROM_ITS_TAB = """
import tests.conftest
from game.training import manual
from tests.ui.window_driver import WindowDriver

window = WindowDriver()
for control in ("new", "game bare", "start"):
    window.click(control)
print(window.game.ruleset.name, manual.pages()["bare"][0].text)
print(*(unit.kind for unit in window.game.state.units if unit.side == "red"))
"""
BUILD_AN_ARMY = """
import tests.conftest
from tests.ui.armies.collector import Collector

user = Collector()
for control in ("armies", "game bare", "new army", "confirm", "add unit", "profile boss"):
    user.click(control)
for control in ("plus models 1", "member 1", "plus cost", "play", "start"):
    user.click(control)
print(*(unit.full_value for unit in user.game.state.units if unit.side == "red"))
"""


class Site:
    """A folder of installed packages, and a Python that finds them."""

    def __init__(self, folder):
        self.folder = folder

    def install(self, name, target):
        (record := self.folder / f"{name}-1.0.dist-info").mkdir()
        (record / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
        (record / "entry_points.txt").write_text(f"[snapfire.rulesets]\n{name} = {target}\n")

    def install_bare(self, name, more_code="", rules="turns = 2"):
        (package := self.folder / name).mkdir()
        (package / "__init__.py").write_text(BARE_GAME + more_code)
        (package / "profiles.toml").write_text("[grunt]\ncost = 1\n[boss]\ncost = 5\n")
        if rules is not None:
            (package / "rules.toml").write_text(rules)
        self.install(name, f"{name}:RULESET")
        return package

    def python(self, *words, status=0):
        path = os.pathsep.join(map(str, (TOP, EXAMPLE, self.folder)))
        ran = subprocess.run(
            [sys.executable, *words],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": path},
            capture_output=True,
            text=True,
        )
        assert ran.returncode == status, ran.stdout + ran.stderr
        return ran

    def snapfire(self, *words, status=0):
        return self.python("-m", "game", *words, status=status)


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    for name, target in project["entry-points"]["snapfire.rulesets"].items():
        site.install(name, target)
    return site


def test_showdown_passes_the_suite_that_every_game_must_pass(site):
    files = (TOP / "tests/games" / f"test_{n}.py" for n in ("random_play", "non_interference"))
    site.python("-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", "noon", *files)


def test_showdown_keeps_its_rules_and_works_in_every_part_of_snapfire(site):
    site.python(
        "-m", "pytest", "-q", "-p", "no:cacheprovider", TOP / "tests/games/installed_showdown.py"
    )


def test_bots_play_showdown_in_several_processes(site):
    words = "sim", "noon", "-n", "2", "--blue", "elite", "--set", "rules.turns=3", "--jobs", "2"
    figures = json.loads(site.snapfire(*words, "--json").stdout)
    assert (figures["games"], figures["errors"]) == (2, [])
    assert figures["games_with"]["draw"] > 0


def test_a_packages_folder_is_checked_without_its_own_toml_files(site):
    verdicts = site.snapfire("check", EXAMPLE).stdout.splitlines()
    assert [each.partition(": ")[2] for each in verdicts] == [
        "ok, a 24 by 18 map with 2 pieces",
        "ok, a scenario for Showdown with 6 models",
    ]


def test_a_game_with_no_scenario_or_page_has_a_tab_a_page_and_a_force(site):
    site.install_bare("bare")
    lines = site.python("-c", START_FROM_ITS_TAB).stdout.splitlines()
    assert lines[-2:] == ["bare Bare", "grunt boss grunt boss"]


def test_an_army_can_be_built_and_fielded_for_a_game_from_a_package(site):
    site.install_bare("bare")
    assert site.python("-c", BUILD_AN_ARMY).stdout.splitlines()[-1] == "12.0"


def test_a_package_cannot_change_another_games_stock_force(site):
    (folder := site.install_bare("bare") / "scenarios").mkdir()
    sides = "".join(
        f'[{side}]\nedge = "{edge}"\nunits = [{{ profile = "troopers", models = 1 }}]\n'
        for side, edge in (("red", "west"), ("blue", "east"))
    )
    (folder / "tiny.toml").write_text(f'ruleset = "antares"\nmap = "crossroads"\n{sides}')
    script = "from game import api; print(len(api.load('tiny').view.units), end=' ');"
    script += "from game.scenarios.bundled import bundled_of_kind as of;"
    script += "print('tiny' in [each.stem for each in of('battle')['antares']])"
    assert site.python("-c", script).stdout.split() == ["2", "False"]


def test_a_broken_package_says_why_and_spoils_no_other_game(site):
    broken = {
        "crashes": ("1 / 0", "cannot be loaded: ZeroDivisionError"),
        "uncalled": ("RULESET = Bare", "must be an instance of a subclass of Ruleset"),
        "untitled": ("del Bare.title", "does not set title"),
        "shouts": ("Bare.name = 'LOUD'", "needs a name of lower-case letters"),
        "swims": ("Bare.setting = 'sea'", 'needs a setting of "ground" or "space"'),
        "vague": ("Bare.unit_type = AlternatingUnit", "must narrow Battle.units"),
        "copies": ("Bare.name = 'antares'", "one of Snapfire's own games has its name"),
    }
    for name, (code, _) in broken.items():
        site.install_bare(name, code)
    site.install_bare("lawless", rules=None)
    site.install_bare("endless", rules="turns = 0")
    for name, profiles in (("empty", ""), ("priceless", "[grunt]\n"), ("flat", "grunt = 3")):
        (site.install_bare(name) / "profiles.toml").write_text(profiles)
    listed = site.snapfire("list")
    assert "noon" in listed.stdout
    assert "kiln-town" in listed.stdout
    problems = listed.stderr.splitlines()
    reasons = {name: reason for name, (_, reason) in broken.items()}
    reasons |= {"lawless": "rules.toml", "endless": "rules.toml, line 1, turns"}
    reasons |= {
        "empty": "profiles.toml: is empty",
        "priceless": "grunt.cost",
        "flat": "line 1, grunt",
    }
    for name, reason in reasons.items():
        assert any(name in each and reason in each for each in problems), (name, problems)
    refused = site.snapfire("sim", "crossroads", "--ruleset", "crashes", status=2)
    assert "ZeroDivisionError" in refused.stderr
    assert "Traceback" not in refused.stderr
    assert "ZeroDivisionError" in site.snapfire("sim", "one-of-its-battles", status=2).stderr
