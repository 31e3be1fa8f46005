"""The stated limits: that the manual has them right, and that a file past one is refused."""

import re

import pytest

from game.cli.file_checks import check_file
from game.engine.errors import InvalidInputError
from game.formats import limits
from game.formats.documents import Document
from game.scenarios.maps import board_from
from tests.paths import TOP
from tests.samples import MAP, SCENARIO, write_samples

MANUAL = TOP / "docs" / "files.md"
RULES_A_DOCTRINE = 200


def test_the_manual_states_every_limit_and_no_other():
    table = MANUAL.read_text("utf-8").partition("## Limits")[2].partition("###")[0]
    stated = {
        int(number.replace(",", "")) * (limits.MB if unit else 1)
        for number, unit in re.findall(r"\| ([\d,]+)( MB)? \|", table)
    }
    kept = {value for name, value in vars(limits).items() if name.isupper() and name != "MB"}
    assert stated == kept | {RULES_A_DOCTRINE}


def wall(points):
    return f'[[terrain]]\nkind = "wall"\npoints = {[[n % 40, n % 2] for n in range(points)]}\n'


def with_units(count, models):
    units = f'[[blue.units]]\nprofile = "troopers"\nmodels = {models}\n'
    return SCENARIO + units * count


TOO_MUCH = {
    "size": (lambda: MAP + "#" * limits.LARGEST_TOML, "limit of 4 MB"),
    "nesting": (lambda: f"a = {'[' * 40}{']' * 40}\n{MAP}", "limit of 32"),
    "list": (lambda: MAP + wall(limits.LONGEST_LIST + 1), "limit is 20000"),
    "points": (lambda: MAP + wall(limits.MOST_EDGES // 2) * 2, "limit is 20000"),
    "name": (lambda: MAP.replace("Alley", "a" * 201), "limit is 200"),
    "text": (lambda: f'about = "{"a" * 10_001}"\n{SCENARIO}', "limit is 10000"),
    "side": (lambda: MAP.replace("[48, 48]", "[48, 1001]"), "equal to 1000"),
    "models": (lambda: with_units(20, limits.MOST_MODELS_IN_A_UNIT), "limit is 2000"),
    "unit": (lambda: with_units(1, limits.MOST_MODELS_IN_A_UNIT + 1), "equal to 100"),
    "rules": (lambda: '[[rules]]\ndo = "shoot"\n' * (RULES_A_DOCTRINE + 1), "at most 200"),
}


@pytest.mark.parametrize(("text", "cause"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_a_file_past_a_limit_is_refused_by_it(text, cause, tmp_path):
    write_samples(tmp_path)
    (path := tmp_path / "much.toml").write_text(text())
    with pytest.raises(InvalidInputError, match=rf"much\.toml.*{cause}"):
        check_file(str(path))


def test_a_tangle_of_walls_is_refused_and_a_large_grid_is_not():
    def grid(lines):
        places = [1 + 0.2 * step for step in range(lines)]
        walls = [[[0, at], [48, at]] for at in places] + [[[at, 0], [at, 48]] for at in places]
        data = {"size": [48, 48], "terrain": [{"kind": "wall", "points": each} for each in walls]}
        return board_from(Document("grid.toml", data), data)

    assert len(grid(158).terrain) == 316
    with pytest.raises(InvalidInputError, match="cross more often than the limit of 25000"):
        grid(159)
