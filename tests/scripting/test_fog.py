"""Scripts, expectations and exports in a battle with fog (F9, F10)."""

from pathlib import Path
from random import Random

import pytest

from game.engine.answers import React
from game.engine.interventions import Concede
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.match import Match
from game.scenarios.loading import load_scenario
from game.scripting.script.parsing import answer_to, read_step
from game.scripting.script.writing import write_step
from game.scripting.situations.reading import SITUATIONS
from game.scripting.situations.running import run_file
from tests.game_driver import GameDriver, box, scenario, unit

BATTLES = ["crossroads-patrol", "relay-raid", "frost-post", "picket-duel"]
ALLEY = [box("building", 8, 18, 22, 24), box("building", 26, 18, 40, 24)]
RUN = 'Ash: run\nAsh: move 10" east\nAsh: go on\n'


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def failures(example, script):
    """What goes wrong when a bundled situation's set-up is given another script."""
    head, _, tail = (SITUATIONS / f"{example}.toml").read_text("utf-8").split("'''")
    Path("test.toml").write_text(f"{head}'''\n{script}\n'''{tail}", "utf-8")
    result = run_file(Path("test.toml"))
    return [result.error] if result.error else [each.actual for each in result.failures]


@pytest.mark.parametrize(
    ("line", "actual"),
    [
        ("Red knows Birch", "Red does not know Birch, which is hidden"),
        ("Ash knows Birch", "Red does not know Birch, which is hidden"),
        ("Blue does not know Ash", "Blue knows Ash, which was never hidden, and there is no fog"),
        ("Blue does not know Birch", "Birch is Blue's own unit"),
        ("Birch is not hidden", "Birch is hidden: Red does not know Birch"),
        ("Birch is revealed", "Birch is not revealed"),
        ("Ash is unknown", "Ash is not unknown"),
        ("Birch hidden = no", "Birch hidden = yes"),
        ("Birch status = unknown", "Birch status = on_table"),
        ("Birch was last seen at 15,9", "which is hidden"),
        ("Birch last seen = 15,9", "Birch last seen = none"),
        ("Red knows Brich", "did you mean 'birch'"),
        ("Red is asked to go on or halt", "Red is asked: "),
    ],
)
def test_f10_a_false_expectation_says_what_is_so(line, actual):
    (failure,) = failures("fog-true-ambush", f"expect {line}")
    assert actual in failure


def test_f10_a_unit_that_went_out_of_sight_is_said_to_have_been_seen():
    (failure,) = failures("fog-last-seen", f"{RUN}Blue: pass\nexpect Blue knows Ash")
    assert failure.startswith("Blue does not know Ash, which it last saw at 26.")


def test_f3_a_unit_moves_towards_an_enemy_only_if_it_knows_it():
    assert not failures("fog-true-ambush", "Ash: run\nexpect Ash may not move towards Birch (F3)")
    script = "Alpha: move\nBlue: pass\nAlpha: move towards Xray\nBlue: pass\nexpect Alpha sees Xray"
    assert not failures("fog-night", script)


def test_f3_a_unit_that_is_set_beside_a_hidden_one_spots_it():
    assert not failures("fog-true-ambush", "set Ash model 1 at = 15,14\nexpect Red knows Birch")


@pytest.mark.parametrize("line", ["set Ash hidden = yes", "set rules fog = yes"])
def test_who_can_be_unknown_is_settled_by_the_set_up(line):
    (failure,) = failures("fog-true-ambush", line)
    assert "only the rules" in failure or "part of the set-up" in failure


@pytest.mark.parametrize("point", ['after 5"', "after 50%", "at 24,26", "near 24,40"])
def test_f4_a_point_counts_from_the_start_of_the_move_and_not_of_the_seen_stretch(point):
    assert not failures("fog-last-seen", f"{RUN}Birch: ambush {point}\nexpect Ash at = 24,26")


@pytest.mark.parametrize("point", ['after 9"', "after 10%", "at 24,40"])
def test_f4_a_point_outside_the_seen_stretch_is_refused(point):
    (failure,) = failures("fog-last-seen", f"{RUN}Birch: ambush {point}")
    assert 'asked only about the move from 2.1" to 7.9"' in failure


def test_f5_after_a_halt_a_reaction_is_made_where_the_mover_stands():
    halt = RUN.replace("go on", "halt")
    script = f'{halt}expect Birch may not ambush after 5"\nBirch: ambush after 2.1"'
    assert not failures("fog-last-seen", f"{script}\nexpect Ash at = 21.1,26")


def test_f4_any_point_of_a_seen_stretch_can_be_written_exactly():
    red, birch = [unit("Ash", "troopers", (19, 26))], unit("Birch", "troopers", (24, 10))
    table = GameDriver("antares", red, [birch | {"order": "ambush"}], ALLEY, rules={"fog": True})
    for line in RUN.splitlines():
        table.game.answer(answer_to(read_step(line), table.game.position))
    random = Random(1)
    for position in (table.game.position, table.game.observe(Side.BLUE).position):
        for _ in range(30):
            answer = React("ambush", "birch", random.uniform(0.01, 0.99))
            assert answer_to(read_step(write_step(position, answer)), position) == answer


def saved(name, decisions, players=("human", "human")):
    set_up, random = load_scenario(name, {"rules.fog": True, "rules.sight_range": 18}), Random(2)
    units = tuple(evolve(each, hidden=random.random() < 0.4) for each in set_up.state.units)
    match = Match.begin(
        evolve(set_up, state=evolve(set_up.state, units=units)), BySide(*players), 1
    )
    for _ in range(decisions):
        if match.game.question:
            match.game.answer(match.game.question.any_answer(random))
    Path("game.json").write_bytes(saves.dumps(match))
    return match


@pytest.mark.parametrize("name", BATTLES)
def test_f9_with_its_secrets_or_once_over_a_battle_is_exported_whole(snapfire, name):
    match = saved(name, 45)
    assert snapfire("export", "game.json", "--secrets", "-o", "one.toml")[::2] == (0, "")
    if match.game.question:
        match.game.intervene(Concede(Side.RED))
    Path("game.json").write_bytes(saves.dumps(match))
    assert snapfire("export", "game.json", "--from", "20", "-o", "two.toml")[::2] == (0, "")
    ran = snapfire("test", "one.toml", "two.toml")
    assert ran.status == 0, ran.out + ran.err


@pytest.mark.parametrize("name", BATTLES)
def test_f9_an_export_of_a_battle_under_way_holds_what_is_known_and_passes(snapfire, name):
    saved(name, 25, ("human", "veteran"))
    assert "--secrets" in snapfire("export", "game.json", "-o", "known.toml").err
    assert "status = unknown" in Path("known.toml").read_text("utf-8")
    ran = snapfire("test", "known.toml")
    assert ran.status == 0, ran.out + ran.err


def test_f9_a_player_may_export_their_own_view_and_afterwards_any(snapfire):
    match = saved("crossroads-patrol", 25, ("human", "veteran"))
    assert "until the battle is over" in snapfire("export", "game.json", "--view", "blue").err
    match.game.intervene(Concede(Side.RED))
    Path("game.json").write_bytes(saves.dumps(match))
    assert snapfire("export", "game.json", "--view", "blue", "-o", "blue.toml").status == 0
    assert "as Blue knew it" in snapfire("test", "blue.toml").out.partition("passed")[2]


@pytest.mark.parametrize("flags", [[], ["--list"]])
def test_f9_an_export_is_the_same_wherever_an_unknown_unit_is(snapfire, flags):
    def exported(at):
        red, blue = [unit("Ash", "troopers", (6, 24))], [unit("Birch", "troopers", at, hidden=True)]
        match = Match.begin(scenario("antares", red, blue), BySide("human", "human"), 1)
        while match.game.state.turn < 2:
            name = "Ash" if match.game.question.side is Side.RED else "Birch"
            match.game.answer(answer_to(read_step(f"{name}: rally"), match.game.position))
        Path("game.json").write_bytes(saves.dumps(match))
        return snapfire("export", "game.json", *flags)

    one, other = exported((40, 10)), exported((44, 40))
    assert (one.status, one.out) == (0, other.out)
    assert "Rally" in one.out
