import json
from contextlib import suppress
from random import Random

import pytest

from game.bots.ladder import BOTS
from game.engine.answers import Faces, Pick
from game.engine.controller import Game
from game.engine.errors import IllegalAnswerError
from game.engine.events import Reacted, Umpired
from game.engine.frames import Frame
from game.engine.interventions import Concede, MoveModel
from game.engine.questions import Roll
from game.engine.records import evolve
from game.engine.sides import BySide
from game.geometry.plane import shifted
from game.match import saves
from game.match.match import Match
from game.match.replay import Replay
from game.reports.battle_report import chapters
from tests.finished_battles import BATTLES, finished, short


def reopened(game):
    return saves.loads(saves.dumps(Match(game, BySide("human", "human")))).game


def nudge_a_model(game, random):
    for unit in random.sample(game.state.on_table(), 1) if game.state.turn else ():
        model = unit.models[0]
        game.intervene(MoveModel(unit.id, model.number, shifted(model.at, (0.2, 0.2))))


def is_nudged(game):
    return not game.state.turn or any(isinstance(event, Umpired) for event in game.events())


def is_rewound(game):
    return any(entry.answer is None for entry in game.history[1:])


def play_untidily(game, random):
    """Returns the position at each decision that was left standing, by the history's length."""
    passed = {}
    while question := game.question:
        if isinstance(question, Roll):
            game.answer(Faces(tuple(random.randint(1, sides) for sides in question.dice)))
            continue
        played, whim = len(game.history), random.random()
        passed = {at: state for at, state in passed.items() if at < played} | {played: game.state}
        with suppress(IllegalAnswerError):
            if whim < 0.08 or (whim < 0.7 and game.state.turn == 2 and not is_rewound(game)):
                game.undo(question.side)
            elif whim < 0.12:
                game.redo()
            elif whim < 0.3 or not (game.position.umpire_refusal or is_nudged(game)):
                nudge_a_model(game, random)
            else:
                game.position.seen_by(question.side)
                bot = BOTS["veteran" if whim > 0.8 else "random"]
                game.answer(bot.choose(game.observe(game.question.side), random).answer)
    return passed | {len(game.history): game.state}


@pytest.mark.parametrize("name", BATTLES)
@pytest.mark.parametrize("real_dice", [False, True])
def test_a_replay_passes_through_the_same_positions_as_the_game_did(name, real_dice):
    scenario = short(name)
    game = Game.begin(scenario.ruleset, scenario.state, 5, rolls_dice=not real_dice)
    game.practice = True
    passed = play_untidily(game, Random(2))
    kinds = {type(event) for event in game.events()}
    assert Umpired in kinds
    assert is_rewound(game)

    replay = Replay(reopened(game).observe(None))
    stops = {stop.played: stop.state for stop in replay.stops}
    decisions = [at for at, entry in enumerate(game.history) if entry.is_decision]
    assert not replay.caveat
    assert [stops[at] for at in decisions] == [passed[at] for at in decisions]
    assert replay.stops[-1].state == game.state
    assert [event for stop in replay.stops for event, _ in stop.happenings] == [*game.events()]


def test_a_replay_ends_with_a_concession():
    game = Replay(finished("relay-raid").game.observe(None)).play_on(12, seed=1)
    game.intervene(Concede(game.question.side))
    replay = Replay(reopened(game).observe(None))
    assert (replay.caveat, replay.stops[-1].state) == ("", game.state)


def test_each_reaction_is_marked_at_the_stop_that_it_leads_to():
    game = finished("picket-duel").game
    replay = Replay(game.observe(None))
    marks = replay.marks(Reacted)
    assert [event for _, event in marks] == [e for e in game.events() if isinstance(e, Reacted)]
    stop, reaction = marks[0]
    assert [reaction in replay.seen_at(at).events() for at in (stop - 1, stop)] == [False, True]


@pytest.mark.parametrize("name", BATTLES)
def test_playing_on_is_a_new_game_with_new_dice_that_replays_in_its_turn(name):
    old = finished(name).game
    replay = Replay(old.observe(None))
    game = replay.play_on(replay.last // 2, seed=77)
    assert (game.state, game.dice.seed) == (replay.stops[replay.last // 2].state, 77)
    while game.question:
        game.answer(BOTS["random"].choose(game.observe(game.question.side), Random(1)).answer)
    assert reopened(game).history == game.history
    assert old.history == finished(name).game.history != game.history


@pytest.mark.parametrize("name", BATTLES)
def test_a_replay_and_a_report_run_no_rules(name, monkeypatch):
    game = finished(name).game
    text = saves.dumps(Match(game, BySide("human", "human")))
    for frame in Frame.members.values():
        for method in ("ask", "run", "answer"):
            monkeypatch.setattr(frame, method, None)
    replay = Replay(saves.loads(text).game.observe(None))
    assert replay.stops == Replay(game.observe(None)).stops
    assert [each.turn for each in chapters(replay)] == [0, 1, 2]
    asked = [replay.seen_at(at).question.prompt for at in range(replay.last)]
    assert asked[1:] == [entry.prompt for entry in game.history if entry.is_decision]


def test_an_answer_that_the_rules_no_longer_allow_is_shown_but_not_judged():
    game = finished("crossroads-patrol").game
    whole = Replay(game.observe(None))
    at = whole.stops[-4].played
    game.history = (
        *game.history[:at],
        evolve(game.history[at], answer=Pick("dance")),
        *game.history[at + 1 :],
    )
    replay = Replay(reopened(game).observe(None))
    assert replay.stops == whole.stops
    assert [at for at in range(replay.last) if not replay.position_at(at)] == [replay.last - 3]


@pytest.mark.parametrize("damage", [{"popped": 99, "state": {"turn": "soon"}}, None])
def test_changes_that_are_damaged_are_worked_out_again(damage):
    match = finished("frost-post")
    data = json.loads(saves.dumps(match))
    changes = data["history"][20]["changes"]
    changes[:1] = [damage] if damage else []
    assert saves.loads(json.dumps(data)).game.history == match.game.history
