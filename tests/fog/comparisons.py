"""All that a side is shown or told of a game, apart from the window. Twins must agree on each."""

from dataclasses import fields, is_dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame

from game import api
from game.bots.loading import load_bot
from game.engine.answers import Move, Pass, Pick, Place, React
from game.engine.errors import InvalidInputError
from game.engine.position import waiting
from game.engine.questions import Choice, Window
from game.engine.sides import BySide
from game.engine.table_questions import Deployment, Movement
from game.match import saves
from game.match.match import Match
from game.match.replay import Replay
from game.match.seats import consult
from game.reports.battle_report import chapters
from game.rules.display import display_of
from game.rules.plotting import PlannedAttack, Plot, Plotting
from game.rules.threats import move_cost
from game.scripting.situations.exporting import export
from game.training.coach import advise
from game.ui.launch import render_picture
from game.ui.menu.save_cards import card_of, draw_thumbnail
from game.ui.replay.report_pictures import illustrated_report
from game.ui.toolkit.background import wait_for_workers
from game.ui.toolkit.controls import Gui
from tests.fog.twins import LeakError, refusal
from tests.fog.window import recorded

_bot = cache(load_bot)


def compare(twins, looks):
    """Each look is given a game, the side, and the places where the secret units are in either."""
    for look in looks:
        assert_same(look.__name__, *(look(each, twins.side, twins.places) for each in twins.games))


def compare_windows(before, twins, is_hotseat):
    """`before` is a copy of the twins at the side's last question."""
    pairs = zip(before.games, twins.games, strict=True)
    films = [recorded(*each, twins.side, before.places, is_hotseat) for each in pairs]
    assert_same("hotseat" if is_hotseat else "solo", *films)
    return len(films[0])


def assert_same(what, one, other, tolerance=0.0):
    if found := difference(one, other, tolerance):
        raise LeakError(what + found)


def difference(one, other, tolerance=0.0):
    """The way to the first part that differs, and the two values there. Empty if none does."""
    if one == other or ({type(one), type(other)} == {float} and abs(one - other) <= tolerance):
        return ""
    if is_dataclass(one) and type(one) is type(other):
        parts = [(f".{f.name}", getattr(one, f.name), getattr(other, f.name)) for f in fields(one)]
    elif isinstance(one, tuple | list) and isinstance(other, tuple | list):
        parts = [(f"[{i}]", *each) for i, each in enumerate(zip(one, other, strict=False))]
        parts += [(f"[{len(parts)}:]", str(one[len(parts) :]), str(other[len(parts) :]))]
    else:
        return f": {str(one)[:300]} != {str(other)[:300]}"
    found = ((name, difference(a, b, tolerance)) for name, a, b in parts)
    return next((name + way for name, way in found if way), "")


def observation(game, side, _):
    seen = game.observe(side)
    asked = seen.question
    return seen.state, seen.history, seen.start, (asked.side, asked.prompt, asked.rule, asked.unit)


def log(game, side, _):
    return api.View(game.observe(side)).log


def panels(game, side, _):
    state, display = game.observe(side).state, display_of(game.ruleset)
    return display.gauges(state), waiting(state)


def undo(game, side, _):
    if refused := game.undo_refusal(side):
        return refused
    (game := game.copy()).undo(side)
    return observation(game, side, _)


def choices(game, side, _):
    view, question = api.View(game.observe(side)), game.observe(side).question
    return view.choices(), view.units, question.barred() if isinstance(question, Window) else []


def refusals(game, side, places):
    """Asked of the true game, as an answer is."""
    return [refusal(game.position, each) for each in _doubtful(game.observe(side), places)]


def odds(game, side, _):
    seen = game.observe(side)
    answer = seen.question.any_answer(Random(len(seen.history)))
    return answer, seen.position.forecast(answer), game.position.forecast(answer)


def previews(game, side, places):
    """Of a move straight at each place where a secret unit stands, in either game."""
    seen, found = game.observe(side), []
    question = seen.question
    for goal in places[:: max(len(places) // 2, 1)]:
        if isinstance(question, Movement):
            unit, move = seen.state.unit(question.unit), question.sketch(goal)
            threats = seen.ruleset.threats_to_move(seen.state, unit, move)
            cost = move_cost(unit, threats)
            found += [move, [each[:3] for each in threats], cost and cost.wounds]
        elif isinstance(question, Plotting):
            end = question.within_thrust(goal)
            found += [question.course(end), [each[:3] for each in question.threats(Plot(end))]]
        elif isinstance(question, Deployment):
            found += [question.propose(question.units[0], goal)]
    return found


def exports(game, side, _):
    seen = game.observe(side)
    try:
        situation = export(seen)
    except InvalidInputError as error:
        situation = str(error)
    replay = Replay(seen)
    return situation, replay.stops, chapters(replay)


def pictures(game, side, _):
    """The exports that are drawn: the battle report, and the table by itself."""
    pygame.font.init()
    match = _against_a_bot(game, side)
    return illustrated_report(match, None), render_picture(match, (1280, 720), "bmp")


def save_card(game, side, _):
    """As the menu shows a game against a bot, and one between two people."""
    pygame.font.init()
    found = []
    for match in (_against_a_bot(game, side), Match(game.copy(), BySide("human", "human"))):
        with TemporaryDirectory() as folder:
            saves.save(match, path := Path(folder, "twin.snapfire"))
            card = card_of(path)
        for _ in range(2):  # It is painted in the background.
            wait_for_workers()
            draw_thumbnail(gui := Gui(pygame.Surface((240, 160)), 1), card, gui.area)
        found += [card.title, card.status, sha256(gui.surface.get_buffer().raw).hexdigest()]
    return found


def _against_a_bot(game, side):
    return Match(game.copy(), BySide("veteran", "veteran").having(side, "human"))


def answer_of(who):
    def bot(game, side, _):
        return consult(_bot(who), game)

    bot.__name__ = who
    return bot


def coach(game, side, _):
    return advise(game.observe(side))


AT_ANY_TIME = observation, log, panels
WHEN_ASKED = undo, refusals
AIDS = choices, odds, previews
BOTS = [*map(answer_of, ("random", "recruit", "veteran"))]
DOCTRINES = [*map(answer_of, ("ambusher", "defender", "patrol", "rusher"))]
SEARCHES = answer_of("elite"), coach


def _doubtful(seen, places):
    """Answers that name each unit, or end on each secret unit's place."""
    question, ids = seen.question, [unit.id for unit in seen.state.units]
    yield from (Pass(), *(React("snapfire", each) for each in ids))
    if isinstance(question, Choice):
        yield from (each.pick for each in question.options)
        yield from (Pick(action, target=each) for action in ("shoot", "fire") for each in ids)
    elif isinstance(question, Plotting):
        yield from (Plot(question.drift, (PlannedAttack(0, each),)) for each in ids)
    for x, y in places if isinstance(question, Movement | Deployment) else ():
        unit = seen.state.unit(question.unit or question.units[0])
        starts, (x0, y0) = [each.at for each in unit.models], unit.centre
        ends = [(x + a - x0, y + b - y0) for a, b in starts]
        yield Move(tuple(zip(starts, ends, strict=True)))
        yield Place(unit.id, tuple(ends))
