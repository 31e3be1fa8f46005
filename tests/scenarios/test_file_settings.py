"""M10: a setting reaches any value in a scenario, and means what that edit in the file means."""

import pytest

from game.engine.errors import InvalidInputError
from game.formats.overrides import parse_settings
from game.lab.variants import parse_sweeps, variants_of
from game.match.loading import open_scenario
from game.scenarios.loading import load_scenario
from tests.lab.errand import write_errand
from tests.samples import write_samples

POINTS = "points = 9", "points = 4"
CARTS = 'group = "carts",', 'group = "carts", facing = 45,'


def opened(path, *words):
    return open_scenario(str(path), parse_settings(words))


@pytest.mark.parametrize(
    ("word", "old", "new"),
    [
        ("red.goals.get_through.points=4", *POINTS),
        ("red.goals.1.points=4", *POINTS),
        ("red.goals[1].points=4", *POINTS),
        ('Red.Goal["Get through"].Points=4', *POINTS),
        ("goals.get-through.points=4", *POINTS),
        ("goals.get through.count=1", "count = 2", "count = 1"),
        ("goals.sabotage.ends_game=true", "points = 3", "points = 3, ends_game = true"),
        ("events.mines.chance=0.25", "0.5\n", "0.25\n"),
        ("events.mines.chance=", "chance = 0.5", ""),
        ("events.2.when=turn 3", "turn 2", "turn 3"),
        ("events.first_light.repeats=true", '"turn 2"', '"turn 2"\nrepeats = true'),
        ("events.mines.do=set rules.turns = 2", """['say "A mine!"']""", '"set rules.turns = 2"'),
        ("events.mines.do.1=hit it once", """'say "A mine!"'""", '"hit it once"'),
        ("tasks.cut_the_wire.actions=3", "actions = 2", "actions = 3"),
        ("tasks.cut-the-wire.at=the well", "at = [20, 30]", 'at = "the well"'),
        ("first=blue", 'first = "red"', 'first = "blue"'),
        ("first=", 'first = "red"', ""),
        ("blue.edge=south", '[blue]\nedge = "east"', '[blue]\nedge = "south"'),
        ("blue.briefing=Cut it.", "[blue]", '[blue]\nbriefing = "Cut it."'),
        ("red.zone=[[0,0],[9,0],[9,9]]", "[red]", "[red]\nzone = [[0,0],[9,0],[9,9]]"),
        ("places.well.at=[13, 5]", "[12, 4]", "[13, 5]"),
        ("places.the_well.at.y=5", "[12, 4]", "[12, 5]"),
        ("objectives.St. Mary's Cross.at.1=11", "[12, 38]", "[11, 38]"),
        ("map.terrain.the_gate.state=locked", '"door",', '"door", state = "locked",'),
        ("terrain.gate.absent=true", '"door",', '"door", absent = true,'),
        ("terrain.woods.absent=true", '"woods",', '"woods", absent = true,'),
        ("map.size.x=30", "[24, 40]", "[30, 40]"),
        ("map.mat=snow", "[map]", '[map]\nmat = "snow"'),
        ("red.doctrine.rules.drive.chance=0.5", '"Drive",', '"Drive", chance = 0.5,'),
        ("units.sapper.doctrine.rules[2].do=rally", '"hold" }] }', '"rally" }] }'),
        ("units.relief.arrives=3", '"Relief", profile', '"Relief", arrives = 3, profile'),
        ("red.units.3.edge=north", '"Relief", profile', '"Relief", edge = "north", profile'),
        ("units.carts.facing=45", *CARTS),
        ("groups.carts.facing=45", *CARTS),
        ("red.units.carts.facing=45", *CARTS),
        ("units.carts.at.x=7", "at = [8,", "at = [7,"),
        ("profiles.porters.base.2=2", "[1, 1.5]", "[1, 2]"),
    ],
)
def test_m10_a_setting_gives_the_scenario_that_the_same_edit_gives(tmp_path, word, old, new):
    plain, by_setting = opened(write_errand(tmp_path)), opened(write_errand(tmp_path), word)
    assert plain != by_setting == opened(write_errand(tmp_path, old, new))


@pytest.mark.parametrize("order", [1, -1])
def test_a_units_own_setting_wins_over_its_groups(tmp_path, order):
    words = ["units.cart-1.resist=2", "units.carts.resist=9"][::order]
    units = opened(write_errand(tmp_path), *words).state.units
    assert [each.profile.resist for each in units[:2]] == [2, 9]


def test_an_entry_is_renamed_last_and_removed_by_an_empty_value(tmp_path):
    words = "events.mines.name=Traps", "events.mines.chance=1", "events.first_light="
    (event,) = opened(write_errand(tmp_path), *words).state.mission.events
    assert (event.name, event.chance) == ("Traps", 1)


def test_a_map_and_a_doctrine_in_files_of_their_own_are_reached(tmp_path):
    _, raid = write_samples(tmp_path)
    words = "map.terrain.1.height=2", "blue.doctrine=rusher", "blue.doctrine.rules.1.chance=0.5"
    scenario = opened(raid, *words)
    board, doctrine = scenario.state.board, scenario.playbook.sides.blue.shared
    assert (board.name, board.terrain[0].height) == ("Alley", 2)
    assert (doctrine.name, doctrine.rules[0].chance) == ("Rusher", 0.5)
    assert load_scenario(raid).state.board.terrain[0].height == 1


@pytest.mark.parametrize(
    ("key", "hint"),
    [
        ("events.mine.chnce", "did you mean 'events.mine.chance'"),
        ("evnts.minse.chance", "did you mean 'events.mines.chance'"),
        ("mines.chance", "did you mean 'events.mines.chance'"),
        ("red.get_through.points", "did you mean 'red.goals.get_through.points'"),
        ("red.goals[1].pints", "did you mean 'red.goals.1.points'"),
        ("chance", "did you mean 'events.mines.chance'"),
        ("points", "did you mean 'goals.get_through.points'"),
        ("rulest", "did you mean 'ruleset'"),
        ("frist", "did you mean 'first'"),
        ("turns", "did you mean 'rules.turns'"),
        ("relief.arrives", "did you mean 'units.relief.arrives'"),
        ("units.crats.resist", "did you mean 'units.carts.resist'"),
        ("units.carts.resits", "did you mean 'units.carts.resist'"),
        ("units.2.resist", "did you mean 'red.units.2.resist'"),
        ("events.0.chance", "events has first_light, mines, the numbers 1 to 2"),
        ("goals.1.points", "numbers only after a side, as in red.goals.1"),
        ("routes.road.points", "the file has nothing under routes"),
        ("events.mines.chance.x", "events.mines.chance is one value"),
        ("", "keys look like"),
        ("[.]", "keys look like"),
    ],
)
def test_a_wrong_key_gets_the_nearest_right_one(tmp_path, key, hint):
    with pytest.raises(InvalidInputError) as refused:
        opened(write_errand(tmp_path), f"{key}=1")
    assert hint in str(refused.value)


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("events.mines.chance=2", "--set, events.mines.chance: must be less than or equal to 1"),
        ("events.mines.when=trun 3", "--set, events.mines.when.*did you mean 'turn 3'"),
        ("goals.sabotage.task=cut the wyre", "--set, goals.sabotage.task: .*did you mean"),
        ("terrain.gate.state=ajar", "--set, terrain.gate.state: 'ajar' is not known"),
        ("red.briefing=a\x1b[2J", "--set red.briefing: holds the control character"),
        ("red.goals=3", "--set, red.goals: must be a list"),
        ("map.size=[24, 10]", r"errand.toml, line \d+, .* off the 24 by 10 table"),
    ],
)
def test_what_the_file_would_refuse_is_refused(tmp_path, word, message):
    with pytest.raises(InvalidInputError, match=message):
        opened(write_errand(tmp_path), word)


def test_m10_a_sweep_takes_such_keys_and_names_itself_in_an_error(tmp_path):
    def swept(word):
        return variants_of([str(write_errand(tmp_path))], [None], {}, parse_sweeps([word]))

    variants = swept("events.first_light.when=turn 2,turn 3")
    assert [each.scenario.state.mission.events[1].when for each in variants] == [
        ("turn 2",),
        ("turn 3",),
    ]
    with pytest.raises(InvalidInputError, match=r"--sweep, tasks\.1\.actions: must be"):
        swept("tasks.1.actions=0..2")
