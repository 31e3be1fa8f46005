"""Each condition, as an ability meets it (A11)."""

import pytest

from game.engine.abilities import Ability, Modify
from game.engine.frames import Step
from game.engine.markers import Cloud
from game.engine.profiles import ModelType
from game.engine.records import evolve
from game.engine.sides import BySide
from game.engine.units import Member
from game.rules.casualties import destroyed
from game.rules.conditions.checks import ability_forms, ability_places
from game.rules.conditions.context import Context
from game.rules.conditions.gunfire import note_shot
from game.rules.conditions.phrases import CONDITIONS, all_hold
from game.rules.conditions.places import PLACES
from game.rules.conditions.statuses import OF_ITS_GROUND, OF_THE_UNIT
from game.rules.placing import centred_on
from tests.bots.doctrine.set_ups import GAMES, squad
from tests.game_driver import GameDriver, box, column_of, line, scenario, unit
from tests.games.ground import GroundTable, every_game
from tests.paths import TOP

TERRAIN = [
    box("woods", 2, 2, 8, 8),
    box("rough", 12, 2, 18, 8),
    box("hill", 22, 2, 28, 8),
    box("building", 32, 2, 38, 8),
    box("nebula", 40, 2, 46, 8),
    line("wall", (20, 30), (20, 46)),
]


@pytest.fixture(scope="module")
def state():
    """Ash and Elm face Birch, and Fir is behind the wall."""
    red = [
        unit("Ash", "troopers", *column_of(4, 10, 20)),
        unit("Elm", "scouts", (5, 20)),
    ]
    blue = [unit("Birch", "troopers", (20, 20)), unit("Fir", "scouts", (22, 40))]
    board = {"size": (48, 48), "terrain": TERRAIN, "roads": [{"points": [(0, 14), (48, 14)]}]}
    places = {
        "objectives": [{"name": "the farm", "at": (10, 21)}, {"name": "the mill", "at": (21, 20)}],
        "places": [{"name": "the well", "at": (13, 20)}],
    }
    start = scenario("antares", red, blue, map=board, **places).state
    return evolve(start, turn=2, clouds=(Cloud((40, 30), 8, 3),))


def holds(state, when, who="ash", opponent=None, **keys):
    return all_hold(Context(state, state.unit(who), opponent, **keys), [when])


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("always", "not always"),
        ("turn 2", "turn 3"),
        ("from turn 2", "from turn 3"),
        ("before turn 3", "before turn 2"),
        ("not first turn", "last turn"),
        ("enemy within 9", "enemy within 8.9"),
        ('enemy is within 9"', "enemy not within 9"),
        ("enemy within 7 of the well", "enemy within 6 of the well"),
        ("enemy is Birch", "enemy is Elm"),
        ("enemy is scouts", "enemy is gun team"),
        ("enemy is the scouts", "enemy is a gun team"),
        ("enemy is foot", "enemy is a vehicle"),
        ("enemy is not mounted", "enemy is not foot"),
        ("it is troopers", "it is scouts"),
        ("friend within 4", "friend within 3.9"),
        ("at the farm", "at the mill"),
        ("within 3 of the well", "within 2 of the well"),
        ("within 5 of Elm", "within 5 of Birch"),
        ("at 10,20", "at 30,20"),
        ("at nearest objective", "at the centre"),
        ("within 10 of own edge", "within 10 of enemy edge"),
        ("we hold the farm", "we hold the mill"),
        ("enemy holds the mill", "enemy holds the farm"),
        ("in the open", "in cover"),
        ("at full strength", "wounded"),
        ("Stationary and NOT shaken", "stationary and shaken"),
        ("not at the lighthouse", "at the lighthouse"),
    ],
)
def test_a11_a_condition_is_read_from_the_position(state, true, false):
    assert holds(state, true)
    assert not holds(state, false)


@pytest.mark.parametrize(
    ("at", "wanted"),
    [
        ((5, 5), {"in woods", "in cover"}),
        ((15, 5), {"in rough ground", "in cover"}),
        ((25, 5), {"on a hill", "on high ground"}),
        ((35, 5), {"on a roof", "on high ground"}),
        ((43, 5), {"in a nebula", "in cover"}),
        ((30, 14), {"on a road"}),
        ((40, 30), {"in smoke"}),
        ((30, 24), set()),
    ],
)
def test_a11_the_ground_is_that_under_the_unit_or_its_opponent_as_placed(state, at, wanted):
    there = centred_on(state.unit("elm"), at)
    assert {each for each in OF_ITS_GROUND if all_hold(Context(state, there), [each])} == wanted
    assert {e for e in OF_ITS_GROUND if holds(state, f"enemy is {e}", "birch", there)} == wanted


@pytest.mark.parametrize(("facing", "touches"), [(0, True), (90, False)])
def test_a11_an_oblong_touches_terrain_with_any_part_of_its_base(facing, touches):
    truck = unit("Ash", "troopers", (15, 9.5), facing=facing, stats={"base": [1, 4]})
    start = scenario("antares", [truck], [unit("Fir", "scouts", (44, 40))], TERRAIN).state
    assert holds(start, "in rough ground") == holds(start, "in cover") == touches


@every_game
def test_a11_in_play_a_shot_puts_its_target_under_fire(game):
    ash = unit("Ash", "plain", (10, 10), stats={"abilities": ["marksmen"]})
    table = GroundTable(game, [ash], [unit("Birch", "plain", (20, 10))])
    table.shoot("ash", "birch")
    assert table.terms[0]["Marksmen"] == 1
    assert not holds(table.state, "under fire", "birch")
    table.all_dice(False)
    assert holds(table.state, "under fire and after Ash shoots", "birch")


def test_a11_half_of_a_unit_is_enough_to_be_somewhere(state):
    def in_woods(y):
        return all_hold(Context(state, centred_on(state.unit("ash"), (5, y))), ["in woods"])

    assert in_woods(9)
    assert not in_woods(10)


@pytest.mark.parametrize(
    ("doing", "wanted"),
    [
        ({}, set()),
        ({"is_reacting": True}, {"reacting"}),
        ({"is_attacking": True}, {"shooting", "attacking"}),
        ({"is_melee": True}, {"in melee", "in close combat", "in an assault"}),
        (
            {"is_melee": True, "is_attacking": True},
            {"in melee", "in close combat", "in an assault", "attacking"},
        ),
    ],
)
def test_a11_what_the_unit_is_doing(state, doing, wanted):
    words = "reacting", "shooting", "attacking", "in melee", "in close combat", "in an assault"
    assert {each for each in words if holds(state, each, **doing)} == wanted


def test_a11_in_a_fight_the_enemy_is_the_opponent_wherever_it_is_placed(state):
    birch, fir = state.unit("birch"), state.unit("fir")
    for when in ("enemy in sight", "enemy in range", "enemy in the open", "enemy is Birch"):
        assert holds(state, when, opponent=birch)
        assert not holds(state, when, opponent=fir)
    assert not holds(state, "enemy in the open", opponent=centred_on(birch, (15, 5)))
    near = centred_on(birch, (12, 21))
    assert holds(state, "enemy within 2 and within 2 of Birch", opponent=near)
    assert not holds(state, "we hold the farm", opponent=near)


def test_a11_an_enemy_may_be_in_sight_and_out_of_range():
    red, blue = squad("delta-vector", "Ash", (6, 24)), squad("delta-vector", "Birch", (44, 24))
    far = scenario("delta-vector", [red], [blue]).state
    assert holds(far, "enemy in sight and no enemy in range")
    assert not holds(far, "enemy is foot")


def test_a11_losses_and_the_score(state):
    ash = state.unit("ash")
    three, two = (state.having(evolve(ash, models=ash.models[:left])) for left in (3, 2))
    assert holds(three, "wounded and not at half strength and not at full strength")
    assert holds(two, "at half strength")
    assert holds(two, "enemy wounded and enemy is at half strength", "birch")
    ahead = evolve(state, score=BySide(1, 0))
    assert holds(ahead, "winning and not losing")
    assert holds(ahead, "losing", "birch")


def test_a11_a_mixed_unit_is_each_of_its_members_and_counts_all_their_wounds(state):
    ash = state.unit("ash")
    walker = evolve(ash.profile, type=ModelType.VEHICLE, wounds=5, models=1)
    members = Member("troopers", evolve(ash.profile, models=3)), Member("walker", walker)
    models = (*ash.models[:3], evolve(ash.models[3], member=1, wounds=5))
    mixed = evolve(ash, members=members, models=models)
    assert holds(state, "enemy is a walker and enemy is vehicle and enemy is foot", "birch", mixed)
    assert holds(state.having(mixed), "at full strength")
    on_foot = state.having(evolve(mixed, models=models[:3]))
    assert holds(on_foot, "at half strength and it is not a vehicle")


def test_a11_a_unit_that_is_named_like_a_type_keeps_the_name_to_itself(state):
    named = state.having(evolve(state.unit("elm"), name="Foot"))
    assert holds(named, "it is foot", "elm")
    assert not holds(named, "it is foot", "ash")


def test_a11_shots_are_remembered_and_being_under_fire_wears_off(state):
    triggers = "after Birch shoots and after it is shot at and after an enemy shoots"
    assert not any(holds(state, each) for each in (*triggers.split(" and "), "under fire"))
    keen = Ability("keen", "Keen", Modify(to_hit=1), when=("under fire",))
    step = Step(state.having(evolve(state.unit("elm"), abilities=(keen,))))
    note_shot(step, "birch", "ash")
    assert holds(evolve(step.state, turn=3), f"under fire and {triggers}")
    assert holds(evolve(step.state, turn=4), f"not under fire and {triggers}")
    assert not holds(step.state, "after a friend shoots")


def test_a11_a_destroyed_unit_is_a_trigger_and_meets_no_condition(state):
    after = state.having(destroyed(state.unit("elm")))
    assert holds(after, "after Elm is destroyed")
    assert not holds(state, "after Elm is destroyed")
    assert not holds(after, "within 99 of the centre", "elm")
    assert not holds(after, "enemy within 99", "birch", after.unit("elm"))


@pytest.mark.parametrize(
    ("game", "shaken", "moved"),
    [
        ("antares", {"pins": 2}, {"order": "advance"}),
        ("code-zero", {"fatigue": 1}, {"has_moved": True}),
        ("warstrike", {"suppressed": True}, {"action": "at_the_double"}),
        ("delta-vector", {"failed": True}, {"velocity": (2, 0)}),
    ],
)
def test_a11_each_game_says_what_shaken_and_moved_mean(game, shaken, moved):
    start = scenario(game, [squad(game, "Ash", (6, 24))], [squad(game, "Birch", (30, 24))]).state
    ash = start.unit("ash")
    assert holds(start, "stationary and not moved and not shaken")
    assert holds(start.having(evolve(ash, **shaken)), "shaken and stationary")
    assert holds(start.having(evolve(ash, **moved)), "moved and not stationary and not shaken")
    assert holds(start.having(evolve(ash, **moved)), "enemy moving", "birch")


def test_a11_a_code_zero_team_has_moved_once_it_goes_anywhere_and_until_it_activates_again():
    red, blue = [unit("Ash", "fireteam", *column_of(3, 4, 40))], [unit("Fir", "fireteam", (44, 40))]
    table = GameDriver("code-zero", red, blue, TERRAIN, rules={"no_reactions": "both"})
    table.pick("move", "ash")
    table.move_by((0, 0))
    assert holds(table.state, "stationary")
    table.pick("move", "ash")
    table.move_by((2, 0))
    assert holds(table.state, "moved")
    table.pick("idle", "fir")
    assert holds(table.state, "moved")
    table.pick("idle", "ash")
    assert holds(table.state, "stationary")


@pytest.mark.parametrize("game", GAMES)
def test_a11_every_form_that_is_offered_has_an_answer_and_its_negation_the_other(game):
    start = scenario(game, [squad(game, "Ash", (6, 24))], [squad(game, "Birch", (30, 24))]).state
    words = {"N": "6", "PLACE": "centre", "UNIT": "Birch"}
    for form in (*ability_forms(), *(f"at {each}" for each in ability_places())):
        when = " ".join(words.get(word, word) for word in form.split())
        assert holds(start, when) != holds(start, f"not {when}")


def test_the_manual_has_every_condition_and_place():
    manual = (TOP / "docs" / "rules" / "conditions.md").read_text(encoding="utf-8")
    statuses = OF_THE_UNIT | OF_ITS_GROUND
    of_others = {f"{who} {each}" for each in statuses for who in ("enemy", "UNIT is")}
    forms = {*CONDITIONS.offered(), *PLACES.forms} - of_others
    assert [form for form in forms if f"`{form}`" not in manual] == []
