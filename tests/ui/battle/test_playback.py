"""Nothing is told before it is shown, and the moments of a battle are brief."""

from random import Random

import pytest

from game.engine import events
from game.engine.narration import MomentKind
from game.engine.sides import BySide, Side
from game.match.match import Match
from game.rules.display import display_of
from game.scenarios.loading import load_scenario
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.playback import Playback
from game.ui.board.cue import TUMBLE
from game.ui.replay.session import ReplaySession
from tests.recorded_battles import every_battle, recorded
from tests.ui.street_ambush import street
from tests.ui.window_driver import WindowDriver

FRAME = 0.05


def is_still_to_be_seen(playback):
    """Judged by the table alone: dice in the air, a move under way, a model not yet struck."""
    cue = playback.cue
    match cue.event:
        case events.Rolled():
            return cue.age < TUMBLE
        case events.Moved():
            return bool(playback.moving())
        case events.Casualties() | events.SmokeLaid():
            return cue.age < 0.1
    return bool(cue.moment and cue.moment.kind is MomentKind.DRAW and cue.age < 0.2)


def check_frame(session, begun):
    """Returns whether something is held back. `begun` is each event that has come on show."""
    playback = session.playback
    shown = begun[:-1] if (is_held := is_still_to_be_seen(playback)) else begun
    if not playback.sightings:
        assert (session.told[-1:] or [None])[0] in [each.event for each in shown[-8:]] or not shown
    if is_held:
        cue = playback.cue
        assert not any(each is cue.event for each in session.told[-4:])
        assert not any(
            line.event is cue.event for e in session.log.entries[-4:] for line in e.lines
        )
        assert session.state is cue.before, "the cards, tokens, score and gauges are drawn from it"
        if begun[1:] and cue.event.text != begun[-2].event.text:
            assert not cue.event.text or playback.caption[0] != cue.event.text
    return is_held


def watch(session, go_on):
    begun, held = [], 0
    session.playback.on_begin = begun.append
    while go_on():
        session.update(FRAME, 1)
        session.playback.update(0)
        if session.playback:
            held += check_frame(session, begun)
    return held


@every_battle
def test_a_replay_of_a_whole_battle_tells_nothing_before_it_is_shown(name):
    session = ReplaySession(Match(recorded(name), BySide("veteran", "veteran")))
    session.play_or_pause()
    assert watch(session, lambda: session.is_playing or session.playback) > 200
    assert session.told == [*session.seen.events()]


@pytest.mark.parametrize("name", ["crossroads-patrol", "relay-raid", "frost-post", "picket-duel"])
def test_a_whole_battle_tells_nothing_before_it_is_shown(name):
    match = Match(load_scenario(name).begin(1), BySide("recruit", "recruit"))
    session = BattleSession(match, is_temporary=True)
    assert watch(session, lambda: not session.is_over) > 200
    assert session.told == [*session.seen.events()]
    session.runner.close()


def test_a_battle_with_fog_keeps_its_secrets_until_its_last_event_has_been_shown():
    match = Match(load_scenario("trench-raid").begin(1), BySide("recruit", "recruit"))
    session = BattleSession(match, is_temporary=True)
    session.watch(Side.RED)
    endings = 0
    while not session.is_over:
        before = session.told
        session.update(0.3, 1)
        if session.playback.untold:
            assert session.told[: len(before)] == before
            endings += bool(match.game.state.result)
    assert endings
    assert session.told == [*match.game.reveal().events()]
    session.runner.close()


def test_a_recap_tells_nothing_before_it_is_shown():
    player = WindowDriver(load_scenario("trench-raid").begin(1), speed=1)
    session, held, random = player.battle.session, 0, Random(1)
    for _ in range(40):
        if side := session.next_player:
            session.hand_over(side)
        if session.curtain.is_down:
            session.lift_curtain()
            held += watch(session, lambda: session.playback)
        elif session.question:
            session.runner.answer(session.question.any_answer(random))
        session.update(60, 1)
    assert held


@every_battle
def test_a_battles_animation_takes_under_half_a_second_for_each_line_of_its_log(name):
    seen = recorded(name).reveal()
    playback, begun = Playback(display_of(seen.ruleset).narrator), []
    playback.on_begin = begun.append
    playback.extend([each for entry in seen.history for each in entry.happenings], seen.start)
    playback.update(10_000)
    assert not playback.is_busy
    assert sum(each.timing.hold for each in begun) < 0.42 * len([*seen.events()])
    assert max(each.timing.hold for each in begun if each.moment) <= 0.7


def spring_the_ambush(**preferences):
    player = WindowDriver(street(), **preferences)
    player.wait(5)
    player.click_table((19, 26))
    player.click("pick run")
    player.wait(5)
    player.click_table((27.5, 26))
    player.wait(5)
    player.wait()
    player.press("1")
    return player


def test_a_sprung_ambush_is_a_moment_that_can_be_skipped(drawn):
    player = spring_the_ambush(speed=1)
    playback = player.battle.session.playback
    while playback and not isinstance(playback.event, events.Reacted):
        player.wait(FRAME)
    assert {"AMBUSH", "Watchers against Runners"} <= drawn
    player.press("escape")
    assert not playback.cues


def test_what_lingers_holds_nobody_up_and_then_the_window_rests():
    player = spring_the_ambush(speed=1)
    session = player.battle.session
    while session.playback:
        player.wait(FRAME)
    assert session.playback.lingering
    assert session.question
    player.wait(3)
    player.settle()
    assert player.is_idle_after(3)


def test_with_animations_off_a_moment_is_a_still_until_the_next_decision():
    player = spring_the_ambush()
    stills = player.battle.table.stage.stills
    assert "Ambush" in [moment.title for _, moment in stills()]
    player.wait()
    player.click_table((4, 40))
    player.click("pick run")
    assert not stills()


def test_a_battle_that_is_opened_shows_no_stills_of_its_past():
    assert not WindowDriver(spring_the_ambush().game).battle.table.stage.stills()
