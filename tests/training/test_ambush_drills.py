"""The two drills with hidden units: what they teach wins, and what they warn against loses."""

import pytest

from game.engine.sides import Side
from game.match import loading
from game.match.seats import consult
from game.rules.fog.contact import is_contact
from game.scripting.script.parsing import answers_to, read_step
from game.training.drills import grade_of

HIDING_PLACES = {6: (16, 4), 3: (17, 17), 2: (30, 7)}  # By a seed that draws each.


class Attempt:
    def __init__(self, name, seed):
        self.match = loading.open_match(name, seed, {})
        self.game = self.match.game
        self._let_blue_play()

    def play(self, *lines):
        for line in lines:
            for answer in answers_to(read_step(line), self.game.position):
                self.game.answer(answer)
            self._let_blue_play()

    def _let_blue_play(self):
        while self.game.question and self.game.question.side is Side.BLUE:
            self.game.answer(consult(self.match.bot(Side.BLUE), self.game).answer)


@pytest.mark.parametrize(("seed", "place"), HIDING_PLACES.items())
def test_one_search_finds_the_gun_wherever_it_hides(seed, place):
    attempt = Attempt("find-the-ambush", seed)
    assert attempt.game.state.unit("flame-gun").centre == place
    attempt.play("Scouts: run", "Scouts: move to 16.8,10.5")
    if not is_contact(attempt.game.question):
        attempt.play("Mortar: ambush", "Mortar: give up", "Scouts: run", "Scouts: move to 26,8")
    attempt.play("Scouts: halt", "Mortar: fire", "Mortar: shoot Flame Gun")
    assert grade_of(attempt.match).stars == 3


def test_scouts_that_go_on_are_burnt_and_leave_the_mortar_blind():
    attempt = Attempt("find-the-ambush", 6)
    attempt.play("Scouts: run", "Scouts: move towards 15,6", "Scouts: go on")
    assert not attempt.game.state.unit("scouts").on_table
    assert "fire" not in [pick.action for pick in attempt.game.question.legal()]


@pytest.mark.parametrize(
    "lines",
    [
        ("Hunters: deploy at 18,11",),
        ("Hunters: deploy at 29,18",),
        ("Hunters: deploy at 22,16", "Red: pass", "Hunters: snapfire"),
    ],
    ids=["too near the road", "in the open", "firing at the outriders"],
)
def test_the_pay_car_stays_at_home_if_the_ambush_is_given_away(lines):
    attempt = Attempt("spring-the-ambush", 2)
    start = attempt.game.state.unit("pay-car").centre
    attempt.play(*lines)
    while attempt.game.question.prompt != "Activate a unit":
        attempt.play("Red: pass")
    assert attempt.game.state.unit("pay-car").centre == start


def test_a_shot_at_the_first_chance_meets_the_pay_cars_front():
    attempt = Attempt("spring-the-ambush", 2)
    attempt.play("Hunters: deploy at 22,16", *["Red: pass"] * 3, "Hunters: snapfire")
    assert attempt.game.state.result.winner is Side.BLUE
