"""Whatever a unit, a reaction or a weapon is called, every answer can be written as a line."""

from random import Random

import pytest
import tomlkit

from game import api
from game.scenarios.loading import load_scenario
from game.scripting.script.parsing import answer_to, read_step
from game.scripting.script.writing import write_step
from game.scripting.situations.exporting import export
from game.scripting.situations.running import run_file

ACTIONS = [
    *("draw", "roll", "roll 3", "draw red", "move", "move by 1,2", "move fast", "deploy", "drift"),
    *("thrust", "steer clear", "pass", "stay", "concede", "expect", "set", "look after"),
    *("fire at 5", "fire at will", "at", "option 1", "weapon 2", "go.down", "a: b; c # d", "!!"),
    *("x after 99999", "की", "का"),
]
UNITS = [
    ("Red", "Blue", "Side Red", "red team"),
    ("Blue", "Red", "Score", "Turn"),
    ("roll", "expect", "set", "pass"),
    ("Log", "3", "2 Events", "50%"),
    ("A or B", "May", "Only", "Nobody"),
    ("a_b", "a-b", "_", "!!"),
    ("की", "का", "Team: A; # 1", "Hawk after 3"),
    ("Ash", "Ash model", "at", "@Ash 2"),
]


def scenario(folder, ruleset, profile, names=("Ash", "Elm", "Birch", "Fir"), **keys):
    places = [8, 10], [8, 14], [17, 10], [17, 14]
    units = [
        {"name": name, "profile": profile, "models": 1, "at": at, "stats": {"wounds": 3}}
        for name, at in zip(names, places, strict=True)
    ]
    data = {"ruleset": ruleset, "map": {"size": [26, 24]}}
    data |= {"red": {"edge": "west", "units": units[:2]}}
    data |= {"blue": {"edge": "east", "units": units[2:]}}
    (path := folder / "names.toml").write_text(tomlkit.dumps(data | keys), "utf-8")
    return path


def reactions(*names):
    common = {"trigger": "move", "order": "down", "effect": "none", "test": "none"}
    return {"reactions": [{"name": name, "label": name, **common} for name in names]}


def play_by_lines(path, decisions):
    """Checks every listed choice, each answer's line, and the export. Returns the actions met."""
    game, random, met = load_scenario(path).begin(1), Random(1), set()
    for _ in range(decisions):
        if not game.question:
            break
        position = game.position
        for choice in api.View(game.observe(game.question.side)).choices():
            for each in (choice, *(choice.after(end) for _, end in choice.stretches[:1])):
                answer = answer_to(read_step(each.text), position)
                action = getattr(answer, "reaction", getattr(answer, "action", ""))
                assert action == choice.action, each.text
                assert getattr(answer, "target", "") == choice.target, each.text
                met.add(action)
        answer = game.question.any_answer(random)
        assert answer_to(read_step(write_step(position, answer)), position) == answer
        game.answer(answer)
    (exported := path.with_name("exported.toml")).write_text(export(game.observe(None)), "utf-8")
    verdict = run_file(exported)
    assert (verdict.error, verdict.failures) == ("", [])
    return met


@pytest.mark.parametrize("names", UNITS, ids=range(len(UNITS)))
@pytest.mark.parametrize(
    ("ruleset", "profile"),
    [
        ("antares", "troopers"),
        ("code-zero", "fireteam"),
        ("warstrike", "troops"),
        ("delta-vector", "escort"),
    ],
)
def test_a_unit_may_have_any_name(tmp_path, ruleset, profile, names):
    assert len(play_by_lines(scenario(tmp_path, ruleset, profile, names), 14)) > 1


def test_a_reaction_may_have_any_name(tmp_path):
    path = scenario(tmp_path, "antares", "troopers", rules=reactions(*ACTIONS))
    assert play_by_lines(path, 25) >= {name.replace(" ", "_") for name in ACTIONS}


@pytest.mark.parametrize("names", [ACTIONS[n::4] for n in range(4)], ids=range(4))
def test_a_weapon_may_have_any_name(tmp_path, names):
    weapons = [{"name": name, "label": name, "kind": "beam", "range": 30} for name in names]
    keys = {"rules": {"weapons": weapons}, "profiles": {"escort": {"weapons": names}}}
    path = scenario(tmp_path, "delta-vector", "escort", **keys)
    assert play_by_lines(path, 25) >= {name.replace(" ", "_") for name in names}

    game = api.load(path)
    while (plot := game.choices()[0]).kind != "plot":
        game.answer(plot)
    enemy = next(each for each in game.view.units if each.side != game.view.side)
    for number, weapon in enumerate(plot.weapons):
        answer = answer_to(read_step(plot.firing(weapon, enemy.name).text), game._game.position)
        assert [each.weapon for each in answer.attacks] == [number]


@pytest.mark.parametrize(
    ("name", "step", "times"),
    [
        ("draw", "Birch: draw", 1),
        ("move", 'Birch: move after 1"', 1),
        ("pass", "Birch: pass", 1),
        ("pass", "Blue: pass", 0),
    ],
)
def test_a_script_calls_a_reaction_by_its_own_name(tmp_path, name, step, times):
    script = f"""
        draw red
        Ash: run
        Ash: move 3" north
        expect Birch may {name}
        {step}
        expect {times} events reacted with reaction = {name}
    """
    path = scenario(tmp_path, "antares", "troopers", rules=reactions(name), script=script)
    verdict = run_file(path)
    assert (verdict.error, verdict.failures) == ("", [])


def test_a_misspelt_step_is_still_explained(tmp_path):
    game = api.load(scenario(tmp_path, "antares", "troopers"))
    with pytest.raises(api.InvalidInputError, match="write a move as"):
        game.answer("Ash: move fast")
