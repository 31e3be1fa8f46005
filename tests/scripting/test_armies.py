"""A script's words for weapons, smoke, facing and mixed units."""

from random import Random

import pytest
import tomlkit

from game import api
from game.engine.answers import WeaponChoice
from game.engine.interventions import TurnModel
from game.engine.records import evolve
from game.scripting.script.parsing import answer_to, read_step
from game.scripting.script.writing import write_step
from game.scripting.situations.exporting import export
from game.scripting.situations.running import run_file
from tests.game_driver import unit
from tests.games.ground import GroundTable, every_game, mixed, profile, weapon
from tests.random_armies import army_scenario

GAME = "antares"
PROFILES = {
    "tank": profile(
        GAME,
        weapon(GAME, "Cannon"),
        weapon(GAME, "Hull gun", arc=90),
        type="vehicle",
        base=[2, 4],
        wounds=3,
    ),
    "sergeant": profile(
        GAME,
        weapon(GAME),
        weapon(GAME, "Smoke grenade", 8, smoke=4, loads=2),
        resist=8,
        abilities=["steady"],
    ),
    "rifles": profile(GAME, weapon(GAME, shots=3), resist=5),
}
SQUAD = ("sergeant", (10, 30)), ("rifles", (10, 31.5)), ("rifles", (10, 33))


@pytest.fixture
def play(tmp_path):
    """Runs a script with Red's Tank and Ash against Birch, and gives what went wrong."""

    def run(*lines, birch=(24, 20), draws=True, **keys):
        data = {
            "script": "\n".join(("draw red", *lines)[not draws :]),
            "ruleset": GAME,
            "rules": {"no_reactions": "both"},
            "abilities": {"steady": {"modify": {"to_hit": 1}, "uses": 2}},
            "profiles": PROFILES,
            "red": {"units": [unit("Tank", "tank", (10, 20)), mixed("Ash", *SQUAD)]},
            "blue": {"units": [unit("Birch", "rifles", birch)]},
        }
        (path := tmp_path / "armies.toml").write_text(tomlkit.dumps(data | keys), "utf-8")
        result = run_file(path)
        return result.error or "; ".join(each.actual for each in result.failures)

    return run


@pytest.mark.parametrize(
    ("words", "fired"),
    [
        ("", "Cannon and Hull gun"),
        ("with cannon", "Cannon ("),
        ("with the HULL-GUN", "Hull gun"),
        ("with hullgun, Cannon", "Cannon and Hull gun"),
        ("without Cannon", "Hull gun"),
        ("with weapon 1 but without weapon 2", "Cannon ("),
    ],
)
def test_a_shot_names_its_weapons(play, words, fired):
    shot = "Tank: fire", f"Tank: shoot Birch {words}", "roll all 10"
    assert play(*shot, f"expect log Tank shot at Birch with {fired}") == ""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Tank: shoot Birch with Canon", "did you mean 'Cannon'"),
        ("expect Tank may not shoot Birch with Canon", "did you mean 'Cannon'"),
        ("Tank: shoot Birch with Hull gun", "outside the arc of Hull gun (A7)"),
        ("Tank: hold fire with Cannon", "name the weapon with the target"),
        ("Tank: smoke at 12,12", "'smoke' is not offered"),
        ("Tank: smoke here", "write it as 'smoke at 20,14'"),
    ],
)
def test_a_wrong_weapon_is_explained(play, line, message):
    assert message in play("Tank: fire", line, birch=(10, 8))


def test_a_reaction_waits_until_the_weapon_that_it_names_bears(play):
    tank = unit("Tank", "tank", (24, 24), facing=0, order="ambush")
    sides = {"red": {"units": [unit("Ash", "rifles", (12, 16))]}, "blue": {"units": [tank]}}
    run = "Ash: run", 'Ash: move 10" east'
    stretches = 'Tank may ambush from 0" to 10"', 'Tank may ambush with Hull gun from 3.3" to 10"'
    lines = *run, *(f"expect {each}" for each in stretches)
    lines += ('expect Tank may not ambush with Hull gun after 2" (A7)',)
    assert (
        play(
            *lines,
            "Tank: ambush with hull gun",
            "expect Ash at = 15.3,16",
            draws=False,
            rules={},
            **sides,
        )
        == ""
    )


@pytest.mark.parametrize(
    "lines",
    [
        ["Ash: smoke at 15,30"],
        ["Ash: smoke", "expect Ash is asked to lay smoke", "Ash: smoke at 15,30"],
        ["Ash: lay smoke at (15, 30) with smoke grenade"],
    ],
)
def test_smoke_is_laid_in_one_step_or_two(play, lines):
    after = "clouds = 1", "cloud 1 at = 15,30", "Ash loads = 1", "event smoke_laid with unit = Ash"
    assert play("Ash: fire", *lines, *(f"expect {each}" for each in after)) == ""


def test_smoke_may_fall_short_or_be_declined(play):
    assert "beyond the 8" in play("Ash: fire", "Ash: smoke at 30,30")
    assert play("Ash: fire", "Ash: smoke towards 30,30", "expect cloud 1 at = 18.5,30") == ""
    assert play("Ash: fire", "Ash: smoke", "Ash: no smoke", "expect Ash loads = 2") == ""


@pytest.mark.parametrize(
    ("step", "facing"),
    [
        ('move 3" north', "north"),
        ('move 3" north facing 135', "south-east"),
        ("move to 10,23, facing West", "-90"),
        ("move towards 10,0 facing 0,15", "270"),
        ("move along 10,20 14,20 facing 14,0", "0"),
        ("move by 0,4 and face Birch", "74.05"),
        ("face 22.5°", "22.5"),
        ("turn to face Ash", "180"),
        ("stay facing south", "180"),
    ],
)
def test_a_move_may_end_in_a_turn(play, step, facing):
    assert play("Tank: advance", f"Tank: {step}", f"expect Tank facing = {facing}") == ""


def test_each_model_may_face_its_own_way(play):
    turn = "Ash: advance", "Ash: face 0 90 180"
    assert play(*turn, "expect Ash model 3 facing = 0") == "Ash model 3 facing = 180"
    assert "(A6)" in play("Ash: advance", "Ash: face 0 90")
    assert "'facing west'" in play("Ash: advance", "Ash: face wets")


@pytest.mark.parametrize("step", ["at 5,20 facing north", "near 0,20 facing 360"])
def test_a_unit_deploys_with_a_facing(play, step):
    data = {"red": {"units": [{"name": "Tank", "profile": "tank"}]}}
    script = f"Tank: deploy {step}\nexpect Tank facing = north"
    assert play(script=script, **data) == ""


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("Ash members rifles", "2"),
        ("Ash rifles models", "2"),
        ("Ash sergeant left", "1"),
        ("Ash loads of smoke grenade", "2"),
        ("Ash Smoke-grenade loads left", "2"),
        ("Ash steady uses", "2"),
        ("Ash model 2 profile", "rifles"),
        ("Ash model 2 resist", "5"),
        ("Ash resist", "8"),
        ("Tank model 1 wounds", "3"),
        ("Tank type", "vehicle"),
        ("Tank base", "2,4"),
        ("Tank weapon 2 arc", "90"),
        ("wrecks", "0"),
    ],
)
def test_a_field_is_read_and_shown_when_it_differs(play, field, value):
    assert play(f"expect {field} = {value}", f"expect {field} != {value}") == f"{field} = {value}"


def test_an_unknown_member_weapon_or_ability_is_explained(play):
    assert "did you mean 'rifles'" in play("expect Ash members rifle2 = 1")
    assert "did you mean 'smoke_grenade'" in play("expect Ash loads smoke = 1")
    assert "did you mean 'Steady'" in play("expect event ability_used with ability = stedy")


def test_set_changes_every_member_and_turns_every_model(play):
    changes = "set Ash resist = 2", "set Ash facing = west", "set Ash model 1 facing = 10"
    after = "Ash model 3 resist = 2", "Ash model 3 facing = 270", "Ash facing = 10"
    assert play(*changes, *(f"expect {each}" for each in after)) == ""


@pytest.mark.parametrize(
    "saves", [["roll 9 9 9"], ["roll all 9"], ["roll 9 9", "roll 9"]], ids=range(3)
)
def test_a2_one_line_gives_saves_that_are_rolled_apart(play, saves):
    sides = {"red": {"units": [unit("Birch", "rifles", (10, 20))]}}
    sides["blue"] = {"units": [mixed("Ash", *SQUAD)]}
    hits = "Birch: fire", "Birch: shoot Ash", "roll all 2", "expect 2 dice"
    assert play(*hits, *saves, "expect Ash status = destroyed", **sides) == ""
    assert "needs 1 dice, not 2" in play(*hits, "roll 9 9 9 9", **sides)


NAMES = [
    ("Sword and Board", "Sword", "Board", "Gun with sights", "Gun", "Gun without"),
    ("rifle", "Rifle", "RIFLE!", "weapon 2", "!!", "a: b # c"),
    ("Shot after 3", "Shot", "A, B", "with", "the Gun", "की"),
]


@pytest.mark.parametrize("names", NAMES, ids=range(len(NAMES)))
@every_game
def test_a_weapon_may_have_any_name(game, names):
    kinds = {
        key: profile(game, *(weapon(game, name) for name in names[n::2]))
        for n, key in enumerate("ab")
    }
    red = [mixed("Men with guns", ("a", (10, 10)), ("b", (10, 12)))]
    table = GroundTable(game, red, [unit("With", "plain", (20, 10))], profiles=kinds)
    table.aim(table.state.units[0].id)
    position, shot = table.game.position, table.shot_at("with")
    listed = next(
        each for each in api.View(table.game.observe("red")).choices() if each.target == "with"
    )
    assert sorted(listed.weapons) == sorted(names)
    for one, two in zip(names, names[1:] + names[:1], strict=True):
        answer = evolve(shot, weapons=WeaponChoice((one,), (two,)))
        assert answer_to(read_step(write_step(position, answer)), position) == answer
        assert answer_to(read_step(listed.without(two).using(one).text), position) == answer


def test_a_name_that_holds_a_joining_word_can_be_typed():
    arms = (weapon(GAME, name) for name in NAMES[0])
    table = GroundTable(
        GAME,
        [unit("Ash", "a", (10, 10))],
        [unit("Birch", "plain", (20, 10))],
        profiles={"a": profile(GAME, *arms)},
    )
    table.aim("ash")
    step = read_step("shoot Birch with gun with sights and sword and board without gun")
    wanted = WeaponChoice(("Gun with sights", "Sword and Board"), ("Gun",))
    assert answer_to(step, table.game.position).weapons == wanted


@pytest.mark.parametrize("number", range(6))
def test_a_random_game_of_random_armies_exports_and_replays(tmp_path, number):
    game, random, umpired = army_scenario(number).begin(number), Random(number), False
    for _ in range(60):
        if not game.question:
            break
        if not (game.position.umpire_refusal or umpired):
            someone = next(each for each in game.state.on_table() if not each.has_oblongs)
            game.intervene(TurnModel(someone.id, someone.models[-1].number, 100 / 3))
            umpired = True
        view = api.View(game.observe(game.question.side))
        assert not any(map(view.refusal, view.choices()))
        game.answer(game.question.any_answer(random))
    for start in (0, len(game.history) // 2):
        (path := tmp_path / "game.toml").write_text(export(game.observe(None), start), "utf-8")
        result = run_file(path)
        assert (result.error, result.failures) == ("", [])
