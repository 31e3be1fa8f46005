"""In each drill the coach plays the drill's idea, and names it."""

import pytest

from game.bots.reasons.reason import Idea
from game.training.coach import advise
from game.training.drills import grade_of, list_drills
from tests.benchmarks.drills import as_veteran
from tests.training.drill_variants import attempt, variant

LESSONS = {
    "cross-the-street": (Idea.BAIT, "repeaters"),
    "hold-your-fire": (Idea.WAIT, "spy"),
    "break-the-ambush": (Idea.DRAW_REACTION, "post"),
    "find-the-ambush": (Idea.SCOUT, None),
    "dead-ground": (Idea.DEAD_GROUND, "north-gun"),
    "win-the-chain": (Idea.LAST_LINK, "viper"),
    "spring-the-ambush": (Idea.WAIT, "pay-car"),
    "run-the-blockade": (Idea.SKIRT, "bolt"),
    "swamp-the-giant": (Idea.SWAMP, "colossus"),
    "pin-them-first": (Idea.SUPPRESS, "garrison"),
    "hold-the-gate": (Idea.SUPPORT, "raiders"),
}


def test_every_drill_has_a_lesson():
    assert {each.name for each in list_drills().scenarios} == LESSONS.keys()


@pytest.mark.parametrize("name", LESSONS)
def test_a_player_who_obeys_the_coach_is_told_the_idea_and_passes(name):
    scenario, reasons = variant(name, "as-set"), []

    def obey(seen):
        reasons.append((advice := advise(seen)).reason)
        return advice.answer

    assert grade_of(attempt(scenario, scenario.drill.seed, obey)).is_won
    idea, threat = LESSONS[name]
    assert any(each.idea is idea and threat in (None, *each.threats) for each in reasons)
    assert all(each.idea and each.text for each in reasons[:3])


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize("kind", ["turned", "re-armed"])
def test_the_veterans_tactics_hold_on_a_variant(name, kind):
    grades = (grade_of(attempt(variant(name, kind, 101), seed, as_veteran)) for seed in (1, 2))
    assert any(each.is_won for each in grades)
