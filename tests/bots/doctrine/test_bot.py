from math import dist

import pytest

from game.bots.doctrine.contacts import CONTACTS
from game.bots.doctrine.orders import ORDERS
from game.bots.doctrine.reactions import POLICIES
from game.bots.doctrine.targets import PRIORITIES
from game.bots.ladder import BOTS
from game.bots.loading import load_bot
from game.engine.events import Fired, Interrupted, Reacted
from game.engine.sides import BySide, Side
from game.engine.units import Whereabouts
from game.match import loading, saves
from game.match.seats import consult
from game.rules.conditions.grammar import Needs
from game.rules.conditions.phrases import CONDITIONS
from game.rules.conditions.places import PLACES
from game.rules.cover import is_in_cover
from game.rules.measuring import distance_between
from game.rules.objectives import holder
from tests.bots.doctrine.set_ups import (
    GAMES,
    STILL,
    cover,
    doing,
    events,
    field,
    played,
    reasons,
    squad,
    trail,
)
from tests.paths import TOP

every_game = pytest.mark.parametrize("game", GAMES)


def objectives(*places):
    return [{"at": at} for at in places]


@every_game
def test_the_rusher_closes_with_the_enemy_and_ignores_the_objective(game):
    blues = [squad(game, "Birch", (30, 24))]
    end = played(field(game, "rusher", blues=blues, objectives=objectives((6, 40))))
    assert min(dist(at, (30, 24)) for at in trail(end, "ash")) < 6
    assert all(dist(at, (6, 40)) > 10 for at in trail(end, "ash"))


@every_game
def test_the_defender_holds_the_objective_nearest_home_shoots_and_does_not_chase(game):
    places, blues = objectives((14, 30), (40, 8)), [squad(game, "Birch", (28, 30))]
    end = played(field(game, "defender", blues=blues, objectives=places))
    assert holder(end.state, (14, 30)) is Side.RED
    assert max(x for x, _ in trail(end, "ash")) < 18
    assert events(end, Fired, "ash")


@every_game
def test_the_patrol_walks_round_the_objectives_and_begins_again(game):
    posts = (10, 20), (18, 20), (14, 28)
    end = played(field(game, "patrol", turns=9, objectives=objectives(*posts)))
    nearest = [min(posts, key=lambda post: dist(at, post)) for at in trail(end, "ash")]
    visits = [post for post, last in zip(nearest, [None, *nearest], strict=False) if post != last]
    assert visits[:4] == [*posts, posts[0]]


@every_game
def test_the_ambusher_hides_holds_its_fire_and_reacts_when_the_enemy_comes(game):
    def lying_for(enemy):
        terrain = [cover(game, 10, 20, 16, 28), cover(game, 29, 20, 35, 28)]
        ground = {"terrain": terrain, "objectives": objectives((20, 24))}
        return played(field(game, "ambusher", enemy, blues=[birch], turns=5, **ground))

    birch = squad(game, "Birch", (32, 24))
    quiet = lying_for(STILL)
    assert is_in_cover(quiet.state.having(hidden := at_rest(quiet)), hidden)
    assert not [each for each in reasons(quiet) if "shoot" in each]
    sprung = lying_for(doing({"when": "from turn 3", "do": "run to 19,24"}))
    assert events(sprung, Reacted, "ash")
    assert events(sprung, Fired, "ash")


def at_rest(game):
    """Ash before the last turn, in which an ambusher makes for the objective."""
    again = type(game).begin(game.ruleset, game.start, game.dice.seed)
    for entry in game.history:
        if entry.is_decision and again.state.turn < again.state.rules.turns - 1:
            again.answer(entry.answer)
    return again.state.unit("ash")


@every_game
def test_the_first_rule_that_applies_is_followed_and_named_in_the_log(game):
    late = {"name": "Late", "when": "from turn 2", "do": "advance to 6,40"}
    end = played(field(game, doing(late, "advance to 6,4", name="Plan"), turns=5))
    ys = [y for _, y in trail(end, "ash")]
    assert ys[0] < 22
    assert ys[-1] > 30
    assert "Plan, rule 1 (Late): when from turn 2, advance to 6,40" in reasons(end)


@every_game
def test_a_route_is_followed_to_its_end(game):
    route = {"name": "the track", "points": [(14, 24), (14, 16), (22, 16)]}
    end = played(field(game, doing("follow the track", routes=[route]), turns=7))
    stops = trail(end, "ash")
    assert all(any(dist(at, point) < 4.5 for at in stops) for point in route["points"])
    assert dist(end.state.unit("ash").centre, (22, 16)) < 5


@every_game
@pytest.mark.parametrize(("targets", "first"), [("nearest", "birch"), ("Cedar", "cedar")])
def test_target_priorities(game, targets, first):
    blues = [squad(game, "Birch", (17, 20)), squad(game, "Cedar", (21, 28))]
    end = played(field(game, doing("shoot", targets=targets), blues=blues, turns=1))
    assert events(end, Fired, "ash")[0].target == first


@every_game
def test_an_event_is_a_trigger(game):
    def alarmed(enemy):
        alarm = {"when": "after Birch comes within 3 of the wire", "do": "run to 6,6"}
        doctrine = doing(alarm, places=[{"name": "the wire", "at": (38, 24)}])
        return played(field(game, doctrine, enemy)).state.unit("ash").centre

    assert dist(alarmed(STILL), (6, 24)) < 1
    assert dist(alarmed(doing("run to 30,24")), (6, 6)) < 5


@every_game
def test_a_units_own_doctrine_comes_before_its_sides(game):
    ash = squad(game, "Ash", (6, 24), doctrine=doing("run to 6,6"))
    end = played(field(game, doing("run to 6,44"), reds=[ash, squad(game, "Elm", (6, 30))]))
    assert end.state.unit("ash").centre[1] < 12
    assert end.state.unit("elm").centre[1] > 38


def test_a_rule_may_be_for_a_type_of_unit():
    mounted = squad("antares", "Ash", (6, 24), stats={"type": "mounted"})
    doctrine = doing({"units": "mounted", "when": "friend within 6", "do": "run to 6,6"})
    end = played(field("antares", doctrine, reds=[mounted, squad("antares", "Elm", (6, 30))]))
    assert end.state.unit("ash").centre[1] == pytest.approx(14, abs=1)
    assert not trail(end, "elm")


@every_game
def test_a_unit_leaves_by_its_exit_and_that_can_end_the_game(game):
    goal = {"aim": "leave", "edge": "north", "points": 5, "ends_game": True}
    reds = [squad(game, "Ash", (6, 12)), squad(game, "Elm", (6, 40))]
    doctrine = doing({"units": "Ash", "do": "run to the exit"})
    end = played(field(game, doctrine, reds=reds, goals=[goal], turns=6))
    assert end.state.unit("ash").whereabouts is Whereabouts.LEFT
    assert end.state.result.winner is Side.RED
    assert end.state.turn <= 3


@every_game
def test_a_unit_deploys_where_it_is_told(game):
    end = played(field(game, doing("deploy at 4,40"), reds=[squad(game, "Ash", None)], turns=1))
    assert dist(end.state.unit("ash").centre, (4, 40)) < 2


@every_game
def test_a_reaction_policy_is_obeyed(game):
    def reactions(policy):
        doctrine = doing(reactions=[{"do": policy}, {"do": "pass"}])
        blues = [squad(game, "Birch", (24, 24))]
        end = played(field(game, doctrine, doing("run to 10,24"), blues=blues, turns=3))
        return events(end, Reacted, "ash")

    assert reactions("shoot")
    assert not reactions("hold fire")


def test_a_reaction_waits_for_the_point_at_which_its_condition_holds():
    def caught(reaction):
        reds = [squad("antares", "Ash", (6, 24), order="ambush")]
        blues = [squad("antares", "Birch", (24, 24))]
        doctrine, run = doing(reactions=[reaction]), doing("run to 10,24")
        end = played(field("antares", doctrine, run, reds, blues, turns=1))
        return events(end, Interrupted, "birch")[0].at[0]

    assert caught({"do": "ambush at once"}) > 22
    assert 16 < caught({"when": "reacting and enemy within 10", "do": "ambush at once"}) < 19


@every_game
def test_what_is_left_open_goes_to_the_named_bot(game):
    end = played(field(game, {"name": "Lazy", "otherwise": "recruit"}, turns=1))
    assert reasons(end)
    assert all(each.startswith("Lazy leaves it to recruit: ") for each in reasons(end))


def filled(form):
    words = {"N": "6", "PLACE": "centre", "UNIT": "Birch", "ROUTE": "objectives"}
    words |= {"PLACES": "centre or start", "SIDE": "blue", "PIECE": "the copse"}
    words |= {"TASK": "Dig", "EVENT": "Dawn"}
    return " ".join(words.get(word, word) for word in form.split())


@every_game
def test_every_phrase_has_a_legal_meaning(game):
    """Each order has a turn in which it comes first, and each condition and place is tried."""
    orders = [filled(form) for form in ORDERS.forms if "WEAPON" not in form]
    never = [[filled(form), "turn 99"] for form in CONDITIONS.offered(Needs.A_FIGHT)]
    never += [[f"at {filled(form)}", "turn 99"] for form in PLACES.forms]
    rules = [{"when": when, "do": "hold"} for when in never]
    rules += [{"when": f"turn {n}", "do": order} for n, order in enumerate(orders, start=1)]
    doctrine = doing(*rules, targets=[filled(form) for form in PRIORITIES.forms])
    copse = cover(game, 10, 20, 16, 28) | {"name": "the copse"}
    mission = {
        "tasks": [{"name": "Dig", "at": (20, 20)}],
        "events": [{"name": "Dawn", "when": "turn 2", "do": 'say "Light."'}],
    }
    set_up = field(game, doctrine, turns=len(orders), terrain=[copse], **mission)
    assert played(set_up).state.result


@every_game
@pytest.mark.parametrize("name", ["ambusher", "defender", "patrol", "rusher"])
def test_a_doctrine_answers_legally_whatever_the_enemy_does(game, name):
    def force(*names):
        return [squad(game, each, None, stats={}) for each in names]

    sides = {"reds": force("Ash", "Elm"), "blues": force("Birch", "Cedar")}
    ground = {"size": (30, 24), "terrain": [cover(game, 12, 4, 18, 10)]}
    play = field(game, STILL, turns=3, objectives=objectives((15, 14)), **sides, **ground).begin(2)
    bots = BySide(load_bot(name), BOTS["random"])
    while play.question:
        advice = consult(bots[play.question.side], play)
        assert advice.reason
        play.answer(advice.answer)


def test_a_patrol_goes_on_the_same_after_a_save_that_no_longer_has_its_file(tmp_path):
    path = tmp_path / "beat.toml"
    path.write_text('rules = [{ do = "patrol objectives" }]')
    match = loading.new_match(field("antares", STILL), seed=1)
    match.seat(Side.BLUE, "scenario")
    match.seat(Side.RED, str(path))

    def step(match):
        match.game.answer(consult(match.bot(match.game.question.side), match.game).answer)

    while match.game.state.turn < 3:
        step(match)
    text = saves.dumps(match)
    path.unlink()
    loaded = saves.loads(text)
    while match.game.question:
        step(match), step(loaded)
    assert loaded.game.state == match.game.state
    assert distance_between(loaded.game.state.unit("ash"), match.game.start.unit("ash")) > 3


def test_the_manual_has_every_phrase():
    manual = (TOP / "docs" / "doctrines.md").read_text(encoding="utf-8")
    grammars = ORDERS, POLICIES, CONTACTS, PRIORITIES
    assert [form for each in grammars for form in each.forms if f"`{form}`" not in manual] == []
