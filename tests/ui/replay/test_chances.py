"""The graph of the chances, in the replay, the debrief and the report."""

from game.training.chances.moments import key_moments
from tests.finished_battles import finished, missed_ambush
from tests.samples import hotseat, paused_move
from tests.ui.replay.test_battle_report import report
from tests.ui.replay.test_replay import press, watching


def reckoned(match):
    player = watching(match)
    chances = player.screen.review.reckoning.wait()
    player.wait()
    return player, chances


def test_a_click_on_the_graph_goes_to_that_step():
    player, _ = reckoned(finished("frost-post"))
    graph, session = player.app.gui.named("chances").rect, player.screen.session
    player.click_pixel((graph.left + 0.75 * graph.width, graph.centery))
    assert abs(session.index - 0.75 * session.replay.last) <= 1


def test_a_key_in_the_debrief_goes_to_a_moment_that_decided_the_battle():
    player, chances = reckoned(finished("picket-duel"))
    first, *_ = key_moments(chances, player.screen.review.side)
    assert press(player, "g", "5").screen.session.index == first.stop


def test_a_mistake_is_marked_on_the_graph_and_a_click_there_shows_it():
    player, chances = reckoned(missed_ambush())
    (mistake,) = player.screen.review.debrief().wait()
    player.wait()
    graph = player.app.gui.named("chances").rect
    player.click_pixel(
        (graph.left + graph.width * mistake.stop / chances.replay.last, graph.centery)
    )
    assert player.screen.mistake == mistake


def test_f9_a_battle_that_is_under_way_has_no_graph(tmp_path):
    match = hotseat(paused_move())
    assert not watching(match).app.gui.named("chances")
    assert "svg" not in report(match, tmp_path).tags


def test_the_report_has_the_graph_and_says_what_the_dice_did(tmp_path):
    page = report(finished("relay-raid"), tmp_path, "--no-debrief")
    assert "polyline" in page.tags
    assert "Ada's chance went from" in page.text
