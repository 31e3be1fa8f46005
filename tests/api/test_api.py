import doctest
import re
from dataclasses import fields, is_dataclass
from pathlib import Path
from random import Random

import pytest

from game import api
from game.scenarios.bundled import bundled_of_kind
from tests.paths import PLATOON, TOP

PAGE = (TOP / "docs" / "api.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def street(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("street.toml").write_text(blocks("toml")[0])
    Path("armour.toml").write_text(blocks("toml")[1])
    return api.load("street.toml")


@pytest.mark.usefixtures("street")
def test_the_manuals_examples_run():
    tour = doctest.DocTestParser().get_doctest("".join(blocks("pycon")), {}, "api.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(tour)
    assert (failed, tried > 15) == (0, True)


def test_the_manual_lists_exactly_what_is_public():
    listed = re.search(r"^`load`, .*", PAGE, re.MULTILINE)[0]
    assert sorted(re.findall(r"\w+", listed)) == sorted(api.__all__)
    pieces = api.Unit, api.Model, api.Terrain, api.Road, api.Cloud, api.Wreck
    pieces += api.Goal, api.Zone, api.Task, api.Reserve
    for kind in (api.Game, api.View, *pieces, api.Choice, api.Bot):
        section = PAGE.split(f"\n## {kind.__name__}\n")[1].split("\n## ")[0]
        cells = " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE))
        names = {*dir(kind), *(each.name for each in (fields(kind) if is_dataclass(kind) else ()))}
        assert {*re.findall(r"`(\w+)", cells)} == {n for n in names if not n.startswith("_")}


@pytest.mark.parametrize("ruleset", ["antares", "code-zero", "warstrike", "delta-vector"])
def test_every_listed_choice_is_legal(ruleset):
    game, random = api.load(bundled_of_kind("battle")[ruleset][0]), Random(1)
    for _ in range(40):
        view = game.view
        assert [each for each in view.choices() if view.refusal(each)] == []
        choice = random.choice(view.choices())
        if choice.kind in ("move", "plot"):
            choice = choice.towards(view.size[0] / 2, view.size[1] / 2)
        game.answer(choice)
    assert len(game.log) > 15


def test_a_plot_takes_attacks(tmp_path):
    ship = 'edge = "{}"\nunits = [{{ name = "{}", profile = "escort", at = [{}, 20] }}]\n'
    sides = f"[red]\n{ship.format('west', 'Lance', 10)}[blue]\n{ship.format('east', 'Hawk', 22)}"
    (tmp_path / "duel.toml").write_text(f'ruleset = "delta-vector"\nmap.size = [40, 40]\n{sides}')
    game = api.load(tmp_path / "duel.toml")
    while (plot := game.choices()[0]).kind != "plot":
        game.answer(plot)
    enemy = next(each for each in game.view.units if each.id != plot.unit)
    game.answer(plot.firing(plot.weapons[0], enemy.id, after=1).towards(16, 20))
    assert (game.view.side, game.choices()[0].kind) == (enemy.side, "react")


def test_a_profile_has_its_files_keys_and_no_folder(tmp_path):
    (tmp_path / "platoon.toml").write_text(PLATOON.read_text("utf-8"), "utf-8")
    with pytest.warns(UserWarning, match="does not exist"):
        view = api.load(tmp_path / "platoon.toml", settings={"profiles.tank.picture": "t.png"}).view
    tank, escort = view.unit("Anvil"), view.unit("Escort")
    assert (tank.profile["picture"], tank.profile["base"], tank.facings) == (
        "t.png",
        [2.2, 4],
        (270,),
    )
    assert [each["name"] for each in tank.members[0].weapons] == ["Cannon", "Hull gun"]
    assert "weapon" not in tank.profile
    assert not {"weapons", "move"} & escort.profile.keys()
    assert view.unit("First Section").abilities == {"crack_shots": None}
    assert view.roads[0].points == ((0, 18), (48, 18))


@pytest.mark.usefixtures("street")
def test_smoke_is_laid_in_one_step_or_not_at_all():
    game = api.load("armour.toml")
    game.answer("Ash: open fire")
    with pytest.raises(api.IllegalAnswerError, match="beyond the 8"):
        game.answer("Ash: smoke at 40,30")
    game.answer("Ash: smoke at 15,30")
    assert [each.at for each in game.view.smoke] == [(15, 30)]


def test_a_choice_takes_its_changes_in_any_order(street):
    street.answer("Ash: run")
    (move,) = street.choices()
    assert move.facing(-90).towards(29, 26) == move.towards(1, 1).towards(29, 26).facing(270)
    street.answer(move.towards(29, 26))
    ambush = street.choices()[0]
    name = street.view.unit("Birch").members[0].weapons[0]["name"]
    assert ambush.using(name).after(3).after(5) == ambush.after(5).using(name)
    assert street.answer(ambush.using(name).after(5))[0].startswith('A reaction caught Ash 5.0"')


def test_an_illegal_answer_names_its_rule_and_changes_nothing(street):
    street.answer("Ash: run")
    before = street.log, street.view.units, street.choices()
    with pytest.raises(api.IllegalAnswerError) as refused:
        street.answer('Ash: move 11" east')
    assert refused.value.rule == "G8"
    assert (street.log, street.view.units, street.choices()) == before


def test_a_copy_rolls_the_same_dice_unless_it_has_a_seed(street):
    street.answer("Ash: run")
    street.answer('Ash: move 10" east')
    assert len({tuple(street.copy().answer("Birch: ambush")) for _ in range(8)}) == 1
    assert len({tuple(street.copy(seed=n).answer("Birch: ambush")) for n in range(8)}) > 1


def test_a_bots_fault_is_counted_and_it_goes_by_its_class(street):
    class Dancer(api.Bot):
        def choose(self, view, random):
            return "Ash: dance"

    result = api.simulate(street, games=1, seed=7, red=Dancer(), jobs=1)
    assert [(each["seed"], "dance" in each["error"]) for each in result["errors"]] == [(7, True)]
    assert result["bots"][0]["name"] == "Dancer"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda game: api.load("kiln-twon"), "did you mean 'kiln-town'"),
        (lambda game: api.load("street", settings={"rules.turn": 2}), "mean 'rules.turns'"),
        (lambda game: api.load("street", seed="1"), "seed must be a whole number"),
        (lambda game: game.copy(seed=0.5), "seed must be a whole number"),
        (lambda game: game.answer("Ahs: run"), "there is no unit 'Ahs'"),
        (lambda game: game.answer(3), "an answer is a Choice or a line"),
        (lambda game: game.choices()[0].towards(1, 2), r"towards\(\) is for a move"),
        (lambda game: game.choices()[0].facing(90), r"facing\(\) is for a move"),
        (lambda game: api.simulate(game, games=2.5), "games must be a whole number"),
        (lambda game: api.simulate(game, games=0), "1 or more"),
        (lambda game: api.simulate(game, red=api.Bot), "an instance of Bot"),
        (lambda game: api.simulate(game, settings={"rules.turns": 2}), "keeps its rules"),
    ],
)
def test_a_mistake_is_explained(street, mistake, message):
    with pytest.raises(api.InvalidInputError, match=message):
        mistake(street)
