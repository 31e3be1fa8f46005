"""Abilities on ships and their weapons (A11, DV26-DV28)."""

from random import Random

import pytest

from game.bots.ladder import BOTS
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.events import AbilityUsed, Fired
from game.games.delta_vector import RULESET
from game.games.delta_vector.display import DeltaVectorDisplay
from game.games.delta_vector.rules.flight import Flight
from game.match import loading, saves
from game.match.seats import consult
from game.rules.plotting import PlannedAttack, Plot
from game.rules.threats import move_cost
from tests.game_driver import scenario
from tests.games.delta_vector.rules.test_odds import assert_every_reaction, coast, has_ended
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.games.enumeration import assert_spreads, endings, mean_loss

KEEN = ["keen"]


def keen(when=(), uses=0, aura=0, **modify):
    return {"keen": {"name": "Keen", "when": when, "uses": uses, "aura": aura, "modify": modify}}


def duel(abilities, fang=(), hawk=(), apart=10, rules=(), **keys):
    """Fang is about to plot. The spare ships keep the game going."""
    red = [ship("Fang", "escort", 10, 20, **dict(fang)), ship("Spare", "escort", 2, 2)]
    blue = [ship("Hawk", "escort", 10 + apart, 20, **dict(hawk)), ship("Last", "escort", 46, 46)]
    table = DeltaVectorTable(red, blue, rules=rules, abilities=abilities, **keys)
    return table.activate("fang")


def shown(table, answer):
    return "\n".join(table.game.position.forecast(answer).lines)


def shot_at(table, target="hawk"):
    return Plot(table.question.drift, (PlannedAttack(0, target),))


def used(table):
    return [event.unit for event in table.events(AbilityUsed)]


def test_dv26_to_hit_and_to_be_hit_change_the_roll_and_are_named_in_the_odds_and_the_log():
    abilities = keen(to_hit=2) | {"sly": {"name": "Sly", "modify": {"to_be_hit": 1}}}
    table = duel(abilities, {"abilities": KEEN}, {"abilities": ["sly"]})
    assert "+2 Keen, -1 Sly: 4 or over" in shown(table, shot_at(table))
    table.plot(("hawk", 0)).decline()
    assert table.needs == [4]
    assert "Fang used Keen" in table.log
    assert "Hawk used Sly" in table.log


def test_dv26_a_weapons_ability_is_for_that_weapon_alone():
    lance = {"name": "lance", "label": "Lance", "kind": "beam", "range": 20, "abilities": KEEN}
    armed = {"weapons": ["lance", "beam"]}
    table = duel(keen(to_hit=1, shots=1), armed, rules={"weapons": [lance]})
    assert "Keen: +1 shot" in shown(table, shot_at(table))
    table.plot(("hawk", 0, 0), ("hawk", 0, 1)).decline()
    assert table.needs == [4, 4, 5]


def test_dv26_a_weapons_other_abilities_and_its_aura_are_its_ships():
    lance = {"name": "lance", "label": "Lance", "kind": "beam", "range": 20, "abilities": KEEN}
    red = [ship("Fang", "escort", 10, 20), ship("Mate", "escort", 10, 24, weapons=["lance"])]
    keys = {"rules": {"weapons": [lance]}, "abilities": keen(move=1, aura=3)}
    table = DeltaVectorTable(red, [ship("Hawk", "escort", 40, 20)], **keys).activate("fang")
    assert table.question.thrust == 6


def test_dv26_a_launcher_keeps_one_missile_whatever_it_loses():
    table = duel(keen(shots=-9), {"abilities": KEEN, "weapons": ["missiles"]})
    table.plot(("hawk", 0)).decline()
    assert table.needs == [5]


def test_dv26_save_helps_shields_and_is_spent_only_when_they_are_rolled():
    def raised(to_hit):
        table = duel(keen(save=2, uses=1), hawk={"abilities": KEEN}).plot(("hawk", 0))
        lines = shown(table, table.opening("shields", "hawk").at())
        assert "stopped at 70%" in lines
        assert "Keen: +2 to save" in lines
        table.contest("shields", "hawk", 3, 2)
        table.roll(to_hit)
        return table

    assert not raised(1)["hawk"].used
    table = raised(6)
    assert table.needs == [4]
    table.roll(4)
    assert (table["hawk"].wounds, table["hawk"].used) == (3, ("keen",))


def test_dv26_save_helps_every_shot_of_point_defence_for_one_use():
    table = duel(keen(save=2, uses=2), {"weapons": ["missiles"]}, {"abilities": KEEN})
    table.plot(("hawk", 0)).contest("point_defence", "hawk", 3, 2)
    assert table.needs == [3, 4, 5, 6]
    table.roll_all(10)
    assert (table["hawk"].used, table["hawk"].reactions) == (("keen",), 4)


def test_dv26_reaction_helps_the_ship_that_reacts_and_never_the_active_one():
    table = duel(keen(reaction=2, uses=1), {"abilities": KEEN}, {"abilities": KEEN})
    table.plot(("hawk", 0)).react("return_fire", "hawk")
    assert table.question.prompt == "Fang (CQ 6) against Hawk (CQ 6, +2 Keen)"
    table.roll(5, 7)
    assert table.roller == "hawk"
    assert (table["hawk"].used, table["hawk"].reactions, table["fang"].used) == (("keen",), 1, ())


def test_dv28_test_helps_the_initiative_and_a_roll_made_again_counts_once():
    red, blue = ship("Fang", "escort", 10, 20, abilities=KEEN), ship("Hawk", "escort", 30, 20)
    table = DeltaVectorTable([red], [blue], abilities=keen(test=2, uses=1))
    table.roll(10, 10)
    table.roll(7, 5)
    assert table.question.unit == "fang"
    assert table["fang"].used == ("keen",)


@pytest.mark.parametrize("contest", ["d10", "2d6", "2d6-plus", "ladder"])
@pytest.mark.parametrize(("bonus", "limit"), [(9, "-5 for the limit"), (-9, "+6 for the limit")])
def test_dv26_a_cq_stays_where_a_roll_can_be_won(contest, bonus, limit):
    red = [ship("Fang", "escort", 10, 20, abilities=KEEN)]
    blue = [ship("Hawk", "escort", 30, 20, abilities=KEEN)]
    table = DeltaVectorTable(red, blue, rules={"contest": contest}, abilities=keen(test=bonus))
    assert limit in table.question.prompt
    assert len(table.question.cases()) > 1


@pytest.mark.parametrize(("burn", "spent"), [(5, ()), (6, ()), (7, ("boosters",))])
def test_dv28_more_thrust_is_spent_only_when_it_is_needed(burn, spent):
    table = duel(keen(move=1), {"abilities": ["boosters", "keen"]}, apart=30)
    assert table.question.thrust == 9
    assert 'Boosters: +3" of move' in table.question.prompt
    table.plot(thrust=(0, burn))
    assert table["fang"].used == spent
    assert bool(used(table)) == (burn > 5)


def test_dv28_a_ship_that_has_spent_its_thrust_has_the_usual_again():
    table = duel(keen(move=3, uses=1), {"abilities": KEEN}, apart=30)

    def card():
        stats = DeltaVectorDisplay(RULESET).card(table.state, table["fang"]).stats
        return next(each.value for each in stats if each.label == "Thrust")

    assert card() == '8"'
    table.plot(thrust=(0, 6)).coast_to_next_turn()
    assert card() == '5"'
    with pytest.raises(IllegalAnswerError, match='there is 5"'):
        table.activate("fang").plot(thrust=(0, -6))


def test_dv27_an_evasion_has_the_thrust_that_it_was_attempted_with():
    hawk = {"abilities": KEEN, "reactions": 1}
    table = duel(keen("not shaken", move=2, uses=1), hawk=hawk).plot(("hawk", 0))
    table.contest("evade", "hawk", 2, 5)
    assert table.state.is_shaken(table["hawk"])
    table.plot(thrust=(0, 7))
    assert table["hawk"].used == ("keen",)


@pytest.mark.parametrize(("apart", "spent"), [(18, ()), (22, ("keen",))])
def test_dv28_more_range_is_spent_only_when_it_is_needed(apart, spent):
    fang = {"abilities": KEEN, "weapons": ["missiles"]}
    table = duel(keen(range=4, uses=1), fang, apart=apart)
    assert table.question.weapons[0].reach == 22
    assert ('Keen: +4" of range' in shown(table, shot_at(table))) == bool(spent)
    table.plot(("hawk", 0)).decline()
    assert table.needs == [5] * 4
    assert table["fang"].used == spent


def test_dv26_range_may_be_for_one_kind_of_enemy_and_serves_a_reaction_too():
    missiles = {"abilities": KEEN, "weapons": ["missiles"]}
    with pytest.raises(IllegalAnswerError, match='over 18"'):
        duel(keen("enemy is a cruiser", range=4), missiles, apart=20).plot(("hawk", 0))
    table = duel(keen("reacting", range=4), hawk=missiles, apart=20).plot(("hawk", 0))
    assert table.opening("return_fire", "hawk")


def test_dv26_less_range_shortens_the_stretch_of_an_offensive_reaction_exactly():
    table = duel(keen(range=-17), {"velocity": (10, 0)}, {"abilities": KEEN}, apart=11).plot()
    assert table.opening("offensive", "hawk").stretches[0] == pytest.approx((0.8, 1), abs=1e-4)


@pytest.mark.parametrize(("at", "needs"), [(0, 7), (1, 2)])
def test_dv27_an_attack_is_judged_at_its_point_of_the_path(at, needs):
    table = duel(keen("enemy within 9 and moved", to_hit=3), {"abilities": KEEN}, apart=14)
    table.plot(("hawk", at), thrust=(4, 0)).decline()
    assert table.needs == [needs]


def test_dv28_the_last_use_goes_to_the_attack_that_was_declared_first():
    fang = {"abilities": KEEN, "weapons": ["missiles", "missiles"]}
    table = duel(keen(to_hit=2, uses=1), fang, {"wounds": 9})
    table.plot(("hawk", 0, 0), ("hawk", 0, 1)).decline()
    assert table.needs == [3] * 4
    table.roll_all(1)
    table.decline()
    assert table.needs == [5] * 4
    assert used(table) == ["fang"]


def test_dv28_one_use_of_range_serves_one_attack_and_the_odds_say_so():
    fang = {"abilities": KEEN, "weapons": ["missiles", "missiles"]}
    table = duel(keen(range=4, uses=1), fang, apart=20)
    both = Plot(table.question.drift, (PlannedAttack(0, "hawk"), PlannedAttack(1, "hawk")))
    assert 'Missiles will not fire: the range to Hawk is 20.0", over 18"' in shown(table, both)
    table.plot(("hawk", 0, 0), ("hawk", 0, 1)).decline()
    table.roll_all(1)
    assert (table["fang"].launched, table["fang"].used) == ((0,), ("keen",))


def test_dv28_a_reaction_that_needs_the_last_use_for_range_does_not_spend_it_on_the_contest():
    table = duel(
        keen(range=4, reaction=2, uses=1),
        hawk={"abilities": KEEN, "weapons": ["missiles"]},
        apart=20,
    )
    table.plot(("hawk", 0)).react("return_fire", "hawk")
    assert "Keen" not in table.question.prompt
    table.roll(2, 5)
    assert (table.roller, table["hawk"].used) == ("hawk", ("keen",))


def test_dv28_an_attack_that_is_lost_spends_nothing():
    table = duel(keen(to_hit=2, uses=1), {"abilities": KEEN}).plot(("hawk", 0))
    table.contest("shields", "hawk", 10, 2)
    assert not table.events(Fired)
    assert not table["fang"].used


def test_a11_a_ship_that_has_been_shot_at_is_under_fire():
    table = duel(keen("under fire", move=2), hawk={"abilities": KEEN})
    table.plot(("hawk", 0)).decline()
    table.roll(1)
    assert table.activate("hawk").question.thrust == 7


def test_a_ship_cannot_have_an_oblong_base():
    with pytest.raises(InvalidInputError, match=r"base: must be round, since a ship has no facing"):
        duel({}, {"base": [1, 2]})


def at_random(random):
    """Abilities whose conditions and uses change in the middle of an exchange."""
    whens = (), "wounded", "not wounded", "under fire", "not shaken", "reacting", "not losing"

    def one():
        names = random.sample(["to_hit", "to_be_hit", "save", "reaction", "shots"], 3)
        modify = {name: random.choice([-1, 1]) for name in names}
        return keen(random.choice(whens), random.randint(0, 2), random.choice([0, 5]), **modify)

    return {key: one()["keen"] | {"name": key} for key in ("one", "two", "three")}


def skirmish(seed):
    random = Random(seed)
    abilities = at_random(random)

    def pair(names, x):
        return [
            ship(
                name,
                "escort",
                x,
                22 + 2.2 * index,
                squadron=names[0],
                wounds=2,
                weapons=[random.choice(["railgun", "railgun", "torpedo"])],
                reactions=random.randint(0, 1),
                abilities=random.sample(sorted(abilities), 2),
            )
            for index, name in enumerate(names)
        ]

    red = [*pair(("Fang", "Claw"), 20), ship("Spare", "escort", 2, 2)]
    blue = [*pair(("Hawk", "Kite"), 27), ship("Last", "escort", 46, 46)]
    return DeltaVectorTable(red, blue, abilities=abilities).activate("fang")


@pytest.mark.parametrize("seed", range(8))
def test_a11_the_odds_of_each_reaction_stay_exact(seed):
    table = skirmish(seed).plot().plot(("hawk", 0))
    assert_every_reaction(table)
    table.game.answer(next(each.at() for each in table.question.openings if each.unit == "kite"))
    table.roll(5, 1)
    assert_every_reaction(table)


@pytest.mark.parametrize("seed", range(8))
def test_a11_the_odds_of_a_squadrons_plots_stay_exact(seed):
    table = skirmish(seed)
    hawk, first, position = table["hawk"], shot_at(table), table.game.position
    alone = endings(position.after(first), has_ended, coast)
    assert_spreads(position.forecast(first), table.state, alone)
    table.game.answer(first)
    position, second = table.game.position, shot_at(table)
    both = mean_loss(hawk, endings(position.after(second), has_ended, coast))
    assert position.forecast(second).worth == pytest.approx(both - mean_loss(hawk, alone))


@pytest.mark.parametrize("seed", range(4))
def test_a11_the_odds_of_an_offensive_reaction_stay_exact(seed):
    abilities = at_random(Random(seed))
    able = {"abilities": sorted(abilities)}
    table = duel(abilities, able | {"velocity": (6, 0)}, able)
    fang, plot = table["fang"], Plot(table.question.drift)
    (cost,) = move_cost(fang, table.question.threats(plot)).costs
    table.game.answer(plot)
    assert isinstance(table.frame, Flight)
    position, answer = table.game.position, table.opening("offensive", "hawk").at(cost.at)
    ends = endings(position.after(answer), has_ended)
    assert_spreads(position.forecast(answer), table.state, ends)
    assert cost.wounds == pytest.approx(mean_loss(fang, ends))


@pytest.mark.parametrize("bot", ["veteran", "elite"])
def test_a_bot_shoots_with_the_range_that_an_ability_gives(bot):
    fang = {"abilities": KEEN, "weapons": ["missiles"]}
    table = duel(keen(range=14), fang, apart=30)
    assert consult(BOTS[bot], table.game).answer.attacks


def test_the_bundled_ships_use_their_abilities_and_every_position_can_be_saved():
    def fleet(side, x):
        kinds = "raider", "jamming_ship", "siege_cruiser", "command_cruiser"
        return [ship(f"{side} {n}", kind, x, 18 + 3 * n) for n, kind in enumerate(kinds)]

    set_up = scenario("delta-vector", fleet("Red", 12), fleet("Blue", 34), rules={"turns": 1})
    match = loading.new_match(set_up, seed=1)
    game, kept = match.game, set()
    while game.question:
        game.answer(consult(BOTS["veteran"], game).answer)
        if (frames := tuple(map(type, game.state.stack[:1]))) not in kept:
            kept.add(frames)
            assert saves.loads(saves.dumps(match)).game.state == game.state
    names = {each.ability for each in game.events() if isinstance(each, AbilityUsed)}
    assert names >= {"Jammer", "Inspiring", "Opening volley"}
