"""Choosing weapons, and seeing a blast before it is fired (A3, A8, A9)."""

from game.engine.answers import WeaponChoice
from game.engine.questions import Choice, Roll, Window
from tests.game_driver import box, unit
from tests.games.ground import every_game, every_game_that_pauses_moves, on_watch
from tests.ui.army_table import ArmyWindow, army_table

FOE = unit("Foe", "plain", (30, 20), (30, 21.2))


def aiming(game, firer, blue=(FOE,), friends=(), **keys):
    table = army_table(game, [firer, *friends], list(blue), **keys)
    table.aim("firer")
    return table, ArmyWindow(table)


def tank(facing=90):
    return unit("Firer", "tank", (15, 20), facing=facing)


def last_answer(table):
    return next(each.answer for each in reversed(table.game.history) if each.is_decision)


@every_game
def test_one_click_fires_the_default_weapons(game):
    table, window = aiming(game, tank())
    assert window.ticked() == ["Cannon", "Hull gun"]
    window.click_table((30, 20))
    assert last_answer(table).weapons is None
    assert len(table.question.dice) == 3


@every_game
def test_a_key_holds_a_weapon_and_the_odds_follow(game):
    table, window = aiming(game, tank())
    window.press("ctrl+1")
    assert window.ticked() == ["Hull gun"]
    assert window.tool.odds().forecast == table.odds("foe", hold=["Cannon"])
    window.press("1")
    assert last_answer(table).weapons == WeaponChoice(hold=("Cannon",))
    assert isinstance(table.question, Roll)


def test_each_weapon_shows_its_own_odds():
    table, window = aiming("antares", tank())
    alone = [table.odds("foe", fire=[name]).headline for name in ("Cannon", "Hull gun")]
    assert [each.detail for each in window.tool.weapons()[1]] == alone


def test_a_limited_weapon_is_fired_only_when_ticked_and_takes_the_place_of_the_rifle():
    table, window = aiming("antares", unit("Firer", "rocketeer", (15, 20)))
    assert window.ticked() == ["Rifle"]
    window.click("toggle Rocket")
    assert window.ticked() == ["Rocket"]
    window.click("toggle Rocket")
    assert window.ticked() == ["Rifle"]
    window.click("toggle Rocket")
    window.press("1")
    assert last_answer(table).weapons == WeaponChoice(fire=("Rocket",))


def test_a_weapon_that_does_not_bear_says_why_and_the_last_cannot_be_held():
    _, window = aiming("antares", tank(facing=0))
    window.press("ctrl+2")
    assert "outside the arc of Hull gun" in window.app.notice
    window.press("ctrl+1")
    assert "No weapon would be left" in window.app.notice
    assert window.ticked() == ["Cannon"]


def test_a_held_weapon_is_not_fired_at_a_target_on_which_no_other_bears():
    table, window = aiming("antares", tank(), [FOE, unit("Behind", "plain", (5, 20))])
    window.press("ctrl+1")
    window.click_table((5, 20))
    assert isinstance(table.question, Choice)
    assert "No weapon would be left" in window.app.notice


@every_game
def test_a_blast_on_friends_is_warned_of_before_the_shot(game):
    friend, far = unit("Pal", "plain", (30, 22.6)), unit("Far", "plain", (25, 35))
    _, window = aiming(game, tank(), [FOE, far], [friend])
    assert "would hit 1 of your own" in window.words()
    assert "Pal: " in window.words()
    window.press("tab")
    window.press("tab")
    assert window.tool.weapons()[0] == "at Far"
    assert "of your own" not in window.words()


def test_indirect_fire_shows_its_blast_on_a_target_that_only_a_friend_sees():
    spotter, house = unit("Pal", "plain", (30, 22.6)), box("building", 20, 15, 24, 25)
    _, window = aiming(
        "antares", unit("Firer", "mortar", (15, 20)), [FOE], [spotter], terrain=[house]
    )
    assert "would hit 1 of your own" in window.words()
    assert "indirect" in window.words()


@every_game_that_pauses_moves
def test_a_reaction_has_its_weapons_its_blast_and_the_reasons_of_those_that_have_none(game):
    watch = on_watch(game)
    blue = [
        unit("Guard", "tank", (17, 32), facing=0, **watch),
        unit("Pal", "plain", (15, 21.4)),
        unit("Gun", "gun", (30, 20), facing=90, **watch),
    ]
    table = army_table(game, [unit("Runner", "plain", (15, 20))], blue, reactions=True)
    table.move("runner")
    table.move_by((4, 0))
    assert isinstance(table.question, Window)
    window = ArmyWindow(table)
    window.select("guard")
    for _ in range(20):
        window.press("left")
    assert "would hit 1 of your own" in window.words()
    assert "outside the arc of Gun" in window.words().replace("\n", " ")
    window.press("ctrl+1")
    assert "of your own" not in window.words()
    window.click(f"react {table.reaction('guard', 0).reaction} guard")
    assert last_answer(table).weapons == WeaponChoice(hold=("Cannon",))


def test_defensive_fire_has_its_weapons_and_its_blast():
    blue = [unit("Guard", "tank", (21, 20), facing=270), unit("Pal", "plain", (15, 21.4))]
    table = army_table("warstrike", [unit("Runner", "plain", (15, 20))], blue, reactions=True)
    table.pick("end_phase")
    window = ArmyWindow(table)
    window.select("guard")
    assert "would hit 1 of your own" in window.words()
    window.click("toggle Cannon")
    window.click(next(each.name for each in window.tool.actions() if each.unit == "guard"))
    assert last_answer(table).weapons == WeaponChoice(hold=("Cannon",))
