"""The cards and rings that the three ground games share."""

from game.engine.records import evolve
from game.rules.display import display_of
from tests.game_driver import scenario, unit
from tests.games.ground import GroundTable, every_game, mixed, profile, weapon

FOE = unit("Foe", "plain", (35, 20))


def shown(game, entry, **profiles):
    table = GroundTable(game, [entry], [FOE], profiles=profiles)
    return display_of(table.game.ruleset), table.state, table["ours"]


@every_game
def test_a1_a_card_lists_the_living_members_and_how_they_differ_from_the_leader(game):
    squad = mixed("Ours", ("chief", (10, 20)), ("plain", (11.5, 20)), ("big", (13, 20)))
    chief, big = profile(game, tough=True), profile(game, tough=True, wounds=3, type="mounted")
    display, state, ours = shown(game, squad, chief=chief, big=big)
    leader, plain, mount = display.card(state, ours).members
    assert (leader.text, mount.text) == ("leads", "3 of 3 wounds, mounted")
    assert plain.text.startswith(("Res ", "Armour ", "Save "))
    assert [each.name for each in display.card(state, ours).weapons] == ["3 × Rifle"]
    survivors = display.card(state, evolve(ours, models=ours.models[1:])).members
    assert [each.profile for each in survivors] == [plain.profile, mount.profile]
    assert survivors[0].text == "leads"


@every_game
def test_a3_a_weapon_shows_all_its_rules_and_has_no_ring_once_it_is_spent(game):
    rules = {"arc": 90, "min_range": 6, "blast": 3, "indirect": True, "loads": 1}
    own = profile(game, weapon(game, "Mortar", **rules))
    display, state, ours = shown(game, unit("Ours", "own", (10, 20)), own=own)
    (entry,) = display.card(state, ours).weapons
    assert entry.text.endswith('90° arc, least 6", 3" blast, indirect, 1 load left')
    ((fan,),) = (ring.fans for ring in display.rings(state, ours) if ring.fans)
    assert (fan.least, fan.reach, fan.arc, fan.facing) == (6, 24, 90, 90)
    spent = evolve(ours, models=(evolve(ours.models[0], spent=(0,)),))
    assert display.card(state, spent).weapons[0].is_spent
    assert not any(ring.fans for ring in display.rings(state, spent))


@every_game
def test_a11_an_aura_is_named_and_ringed_round_the_model_that_has_it(game):
    squad = mixed("Ours", ("plain", (10, 20)), ("bearer", (11.5, 20)))
    bearer = profile(game, unarmed=True, abilities=["inspiring"])
    display, state, ours = shown(game, squad, bearer=bearer)
    assert [each.name for each in display.card(state, ours).abilities] == ["Inspiring"]
    (ring,) = (each for each in display.rings(state, ours) if each.label.startswith("Inspiring"))
    assert ring.centres == ((11.5, 20),)


@every_game
def test_an_unarmed_unit_has_a_card(game):
    display, state, ours = shown(game, unit("Ours", "dummy", (10, 20)))
    assert [*map(str, display.card(state, ours).weapons)] == ["Unarmed"]


def test_a11_a_ship_has_its_abilities_on_its_card_too():
    fast = {"like": "escort", "abilities": ["boosters"]}
    ships = [unit("Ours", "fast", (10, 20))], [unit("Foe", "escort", (35, 20))]
    battle = scenario("delta-vector", *ships, profiles={"fast": fast})
    card = display_of(battle.ruleset).card(battle.state, battle.state.unit("ours"))
    assert [each.name for each in card.abilities] == ["Boosters"]
