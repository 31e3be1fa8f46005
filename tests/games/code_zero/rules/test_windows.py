"""The three windows, and snapfire."""

import pytest

from game.engine.answers import React
from game.engine.errors import IllegalAnswerError
from game.engine.events import Interrupted, Lapsed, Moved, Offered, Reacted
from game.engine.position import waiting
from game.engine.questions import Choice, Window
from game.engine.sides import Side
from game.geometry.plane import length
from tests.game_driver import box, unit
from tests.games.code_zero.table import HIT, MISS, CodeZeroTable, apart, face_to_face, hero, team


def alley(*more_blue):
    """Alpha is hidden at both ends of a long move east, and seen through a gap on the way."""
    blocks = [box("building", 5, 14, 14.5, 18), box("building", 15.5, 14, 25, 18)]
    red = [unit("Alpha", "fireteam", (10, 10), (10, 11.5), (10, 13))]
    table = CodeZeroTable(red, [team("Xray", 15, 25), *more_blue], blocks)
    table.declare("move", "alpha")
    return table


def test_cz5_the_enemy_learns_only_the_unit_and_the_type():
    moving, idling = face_to_face(), face_to_face()
    moving.pick("move", "alpha")
    idling.pick("idle", "alpha")
    assert moving.state.seen_by(Side.BLUE) == idling.state.seen_by(Side.BLUE)
    assert moving.state.seen_by(Side.RED) != idling.state.seen_by(Side.RED)
    assert (moving.log, waiting(moving.state)) == (idling.log, waiting(idling.state))
    assert moving.question.prompt == idling.question.prompt == "Alpha declared a move. React?"
    assert not moving.question.paths


def test_cz5_the_type_binds_and_the_target_is_chosen_afterwards():
    table = face_to_face()
    table.pick("combat", "alpha")
    assert [line.target for line in waiting(table.state)] == [""]
    table.decline()
    assert {pick.target for pick in table.question.legal()} == {"xray", "yankee", ""}
    with pytest.raises(IllegalAnswerError):
        table.move_by((1, 0))


def test_cz6_any_unit_may_steal_but_only_one_that_sees_may_snapfire():
    blue = [team("Xray", 25, 5), team("Yankee", 25, 30)]
    table = CodeZeroTable([team("Alpha", 10, 5)], blue, [box("building", 12, 20, 30, 24)])
    table.pick("move", "alpha")
    assert table.offered == {("steal", "xray"), ("snapfire", "xray"), ("steal", "yankee")}
    assert table.why_not("yankee") == "cannot snapfire: the range to Alpha is too long"


def test_cz6_after_a_snapfire_others_may_snapfire_but_none_may_steal():
    table = face_to_face()
    table.pick("move", "alpha")
    table.react("snapfire", "xray")
    table.roll_all(MISS)
    assert table.offered == {("snapfire", "yankee")}
    with pytest.raises(IllegalAnswerError, match="CZ6"):
        table.react("steal", "yankee")


def test_cz6_the_window_does_not_reopen_after_a_steal():
    table = face_to_face()
    table.pick("move", "alpha")
    table.react("steal", "xray")
    table.idle("xray")
    assert (table.question.side, table.question.rule) == (Side.RED, "CZ15")


def test_cz7_a_move_from_cover_to_cover_pauses_where_it_is_first_seen():
    table = alley()
    table.move_by((10, 0))
    assert table.offered == {("snapfire", "xray")}
    assert 13 < table["alpha"].models[0].at[0] < 15
    with pytest.raises(IllegalAnswerError, match="G11"):
        table.react("snapfire", "xray", at=0.9)


def test_cz7_the_threats_to_a_planned_move_are_the_window_that_it_opens():
    table = alley()
    paths = [((x, y), (x + 10, y)) for (x, y), _ in table["alpha"].bases]
    (threat,) = table.game.ruleset.threats(table.state, table["alpha"], paths)
    table.move_by((10, 0))
    assert (threat.unit, threat.stretches) == ("xray", table.opening("snapfire", "xray").stretches)


def test_cz7_survivors_finish_the_same_path():
    table = alley()
    table.move_by((10, 0))
    table.react("snapfire", "xray", at=0.5)
    table.roll(HIT, MISS, MISS)
    table.roll(10)
    assert [model.at for model in table["alpha"].models] == [(20, 10), (20, 11.5)]
    walked = sum(length(e.paths[0]) * (e.end - e.start) for e in table.events(Moved))
    assert walked == pytest.approx(10)
    assert len(table.events(Interrupted)) == 1


def test_cz7_passing_is_asked_once_a_move():
    table = alley(team("Yankee", 15, 30))
    offers = len(table.events(Offered))
    table.move_by((10, 0))
    table.decline()
    assert len(table.events(Offered)) == offers + 1
    assert table["alpha"].models[0].at == (20, 10)


def test_cz7_a_friends_move_opens_no_window():
    table = apart()
    table.declare("move", "alpha")
    table.move_by((0, 4))
    assert (type(table.question), table.question.side) == (Choice, Side.RED)


def test_cz8_the_second_window_has_snapfire_and_no_steal():
    table = face_to_face()
    table.declare("move", "alpha")
    table.stay()
    table.pick("combat", "alpha")
    assert table.offered == {("snapfire", "xray"), ("snapfire", "yankee")}
    assert table.question.rule == "CZ8"


def test_cz8_a_second_move_opens_its_own_window():
    table = alley()
    table.move_by((2, 0))
    table.pick("move", "alpha")
    table.move_by((4, 0))
    assert table.offered == {("snapfire", "xray")}
    assert table.question.paths


def test_cz9_snapfire_is_free_comes_first_and_opens_no_window():
    table = face_to_face()
    table.pick("combat", "alpha")
    table.react("snapfire", "xray")
    assert table.target_numbers == [3, 3, 3]
    table.roll(3, 4, 4)
    table.roll(6)
    table.decline()
    table.pick("shoot", target="xray")
    assert (table.ap, table.target_numbers) == ((5, 6), [5, 5])
    assert [event.reaction for event in table.events(Reacted)] == ["snapfire"]


def test_cz9_one_snapfire_a_round_and_a_pass_does_not_spend_it():
    table = face_to_face()
    table.idle("alpha")
    table.pick("idle", "bravo")
    table.react("snapfire", "xray")
    table.roll_all(MISS)
    table.decline()
    assert table.offered == {("snapfire", "yankee")}
    assert table.why_not("xray") == "cannot snapfire: already did so this round"
    table.decline()
    table.idle("yankee")
    table.pick("end_round")
    table.pick("idle", "alpha")
    assert ("snapfire", "xray") in table.offered


def test_cz9_a_unit_wiped_out_by_snapfire_loses_its_action():
    table = face_to_face()
    table.pick("combat", "alpha")
    table.react("snapfire", "xray")
    table.kill_with_every_die()
    assert [event.unit for event in table.events(Lapsed)] == ["alpha"]
    assert table.question.prompt.startswith("Activate a second unit")


@pytest.mark.parametrize(("gap", "is_offered"), [(24, True), (24.01, False)])
def test_cz9_snapfire_is_offered_only_in_range(gap, is_offered):
    table = CodeZeroTable([hero("Sarge", 5, 5)], [team("Xray", 6 + gap, 5)])
    table.pick("move", "sarge")
    assert (("snapfire", "xray") in table.offered) == is_offered


def test_every_point_of_an_opening_has_a_shot():
    table = alley()
    table.move_by((10, 0))
    for stretch in table.opening("snapfire", "xray").stretches:
        for at in stretch:
            assert table.game.position.forecast(React("snapfire", "xray", at)).worth > 0


def test_g17_a_side_that_may_not_react_is_never_asked():
    table = face_to_face(rules={"no_reactions": "blue"})
    table.pick("move", "alpha")
    table.move_by((3, 0))
    table.pick("idle", "alpha")
    table.pick("end_round")
    assert not table.events(Offered)
    table.pick("move", "xray")
    assert isinstance(table.question, Window)
