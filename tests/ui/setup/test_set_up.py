"""The set-up screen and the force editor."""

import json

import pytest

from game.engine.options import offered_options
from game.engine.questions import Roll
from game.engine.sides import BySide, Side
from game.formats.folders import BOARDS, DOCTRINES, SCENARIOS, own_folder
from game.scenarios.boards import load_board
from game.ui.setup.choices import BattleSetup
from game.ui.setup.forces import ForceEditor
from game.ui.setup.screen import SetupScreen
from tests.ui.window_driver import WindowDriver

GAME_KEYS = "1234"


def setting_up(*keys):
    player = WindowDriver()
    for key in ("n", *keys):
        player.press(key)
    return player


def reach(player, name):
    """With Tab alone."""
    for _ in range(80):
        if player.app.focus == name:
            return
        player.press("tab")
    raise AssertionError(f"Tab never reaches {name!r}")


def use(player, name):
    reach(player, name)
    player.press("return")


def keep(folder, name, text):
    own_folder(folder).mkdir(parents=True, exist_ok=True)
    (own_folder(folder) / name).write_text(text, encoding="utf-8")


def test_a_battle_is_set_up_with_the_keyboard_alone():
    player = setting_up()
    reach(player, "name red")
    player.type("Ada f1")
    use(player, "player blue")
    use(player, "seat rusher")
    reach(player, "seed")
    player.type("4x2")
    player.press("return")
    player.press("return")
    match = player.battle.session.match
    assert match.players == BySide("human", "rusher")
    assert match.seating.names == BySide("Ada f1", "")
    assert match.game.dice.seed == 42


@pytest.mark.parametrize("key", GAME_KEYS)
def test_tab_reaches_every_rule_option_and_each_reaches_the_game(key):
    player = setting_up(key)
    before = player.screen.setup.scenario.state.rules
    offers = offered_options(type(before))
    for offer in offers.values():
        use(player, f"next {offer.label}")
    player.click("start")
    after = player.game.state.rules
    assert [name for name in offers if getattr(after, name) == getattr(before, name)] == []


def test_with_real_dice_the_game_asks_for_its_rolls():
    player = setting_up("2")
    player.click("next Real dice")
    player.click("start")
    assert player.battle.session.match.seating.real_dice
    assert isinstance(player.game.question, Roll)


@pytest.mark.parametrize("key", GAME_KEYS)
def test_units_are_added_renamed_and_removed(key):
    player = setting_up(key, "f")
    editor, builder = player.screen, player.app.screens[-2].setup.builder
    gone = next(
        p
        for p in builder.roster
        if p.side is Side.BLUE and not builder.reason_to_keep(p.id, builder.roster)
    )
    player.click(f"remove {gone.id}")
    player.press("r")
    player.press("1")
    (new,) = set(editor.roster) - set(builder.roster)
    player.click(f"name {new.id}")
    player.type("<i>Ours</i>")
    player.press("return")
    player.press("return")
    player.click("start")
    state = player.game.state
    assert state.unit(new.id).name == "<i>Ours</i>"
    assert gone.id not in [unit.id for unit in state.units]
    for side in Side:
        worth = sum(unit.full_value for unit in state.units if unit.side is side)
        assert worth == builder.points(editor.roster, side)


def test_a_change_of_size_is_undone_and_is_not_lost_without_a_question():
    player = setting_up("f")
    for _ in range(2):
        player.click("more ember-rifles")
    player.press("ctrl+z")
    assert player.screen.roster[0].models == 4
    player.press("escape")
    player.press("escape")
    assert isinstance(player.screen, ForceEditor)
    player.press("escape")
    player.click("discard")
    assert player.screen.setup.roster[0].models == 3


def test_a_side_with_no_units_cannot_be_fielded():
    player = setting_up("f")
    for posting in player.screen.roster[:5]:
        player.click(f"remove {posting.id}")
    player.press("return")
    assert player.app.notice == "Red has no units. Add one."


def test_the_choices_are_there_the_next_time():
    player = setting_up("4", "f", "b", "1", "return")
    player.click("previous Turns")
    ready = player.screen.setup.ready()
    player.press("escape")
    assert setting_up().screen.setup.ready() == ready


@pytest.mark.parametrize(
    "text",
    [
        "{",
        json.dumps({"game": "chess", "map": "nowhere", "options": {"antares": {"turns": [1]}}}),
        json.dumps({"players": {"red": "human", "blue": "this:Bot"}}),
    ],
)
def test_remembered_choices_that_make_no_sense_are_dropped(text, saves_folder):
    (saves_folder / "settings").mkdir(parents=True)
    (saves_folder / "settings" / "set-up.json").write_text(text)
    player = setting_up("return")
    assert player.battle.session.match.players == BySide("human", "veteran")
    assert player.game.state.rules.turns == 6


def test_a_broken_doctrine_is_listed_with_its_fault_and_cannot_be_chosen():
    keep(DOCTRINES, "mine.toml", '[[rules]]\ndo = "shoto"\n')
    player = setting_up()
    player.click("player blue")
    use(player, "seat mine")
    assert "mine.toml" in player.app.notice
    player.press("escape")
    assert player.screen.setup.player(Side.BLUE) == "veteran"


def test_the_players_own_scenario_is_listed_and_remembered():
    text = (SCENARIOS / "picket-duel.toml").read_text(encoding="utf-8")
    keep(SCENARIOS, "Mine.toml", text)
    keep(SCENARIOS, "torn.toml", text[:200] + "[[")
    player = setting_up()
    player.click("own")
    player.click("own torn")
    assert "torn.toml" in player.app.notice
    player.click("own mine")
    assert isinstance(player.screen, SetupScreen)
    player.press("escape")
    assert setting_up("return").game.state.mission.name == "Mine"


def test_changed_forces_can_be_kept_at_the_question():
    player = setting_up("f")
    player.click("fewer ember-rifles")
    player.press("escape")
    player.press("return")
    assert player.screen.setup.scenario.state.unit("ember-rifles").strength == 2


def test_another_stretch_of_a_map_can_be_chosen_and_is_remembered():
    wall = '{ kind = "wall", points = [[40, 0], [40, 24]] }'
    keep(BOARDS, "halls.toml", f"size = [64, 24]\nterrain = [{wall}]")

    def eastings(player):
        return [each.at[0] for each in player.screen.setup.scenario.state.mission.objectives]

    player = setting_up()
    for name in ("any map", "map halls"):
        use(player, name)
    assert max(eastings(player)) < 40
    for name in ("ground", "ground 2"):
        use(player, name)
    assert min(eastings(player)) > 40
    player.press("escape")
    assert min(eastings(setting_up())) > 40


def test_a_quick_battle_keeps_its_map_under_another_ground_game():
    setup = BattleSetup()
    setup.skirmish_on(load_board("frost-post"), "frost-post")
    setup.change_game("code-zero")
    assert (setup.scenario.ruleset.name, setup.choices.map) == ("code-zero", "frost-post")
    assert setup.scenario.state.board == load_board("frost-post")
    setup.change_game("delta-vector")
    assert (setup.scenario.name, setup.is_skirmish) == ("picket-duel", False)


def test_with_no_seed_typed_the_dice_follow_from_nothing_on_the_screen():
    player = WindowDriver()
    player.click("new")
    player.click("start")
    assert player.game.dice.seed != player.game.bot_seed
    assert player.game.dice.seed > 10**12  # Longer than the field.
