"""The score in the top bar, and the ways to win."""

from game.engine.progress import Progress
from game.engine.records import evolve
from game.engine.sides import BySide
from game.engine.units import Whereabouts
from game.scenarios.loading import load_scenario
from game.ui.battle.score_dialog import ways_to_score
from tests.ui.missions.sabotage import playing, sabotage


def test_a_goal_says_when_it_is_scored_and_how_often_it_has_been_met():
    scenario = load_scenario("crossroads-patrol")
    fallen = evolve(scenario.state.unit("reef-breachers"), whereabouts=Whereabouts.DESTROYED)
    state = evolve(scenario.state.having(fallen), progress=Progress(scored=BySide((0,), ())))
    assert ways_to_score(scenario.ruleset, state)[1:3] == (
        "2 for Red: destroy an enemy unit (1 so far)",
        "2 for Blue: destroy an enemy unit",
    )


def test_a_battle_with_no_objectives_says_what_its_game_scores_for():
    scenario = load_scenario("picket-duel")
    assert "point of hull" in ways_to_score(scenario.ruleset, scenario.state)[0]


def test_the_score_changes_only_when_the_table_has_shown_why():
    player = playing(sabotage(tasks=[{"name": "Fell the mast", "at": (11, 10)}]), speed=1)

    def scored():
        return player.app.gui.named("score").tip.lines[0].partition(",")[0]

    player.press("g")
    assert player.game.state.score.red == 3
    assert scored() == "Red: 0 scored"
    while player.battle.session.playback:
        player.wait(0.5)
    assert scored() == "Red: 3 scored"
