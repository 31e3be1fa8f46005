"""What names something follows it to its new name, and a deletion says what it breaks."""

import shutil

import pytest

from game.editor.draft import Draft
from game.editor.mission_edits import with_group
from game.editor.phrases.choices import MissionChoices
from game.editor.phrases.forms import as_value, conditions_in, effects_in
from game.editor.renaming import renamed
from game.editor.review import load_playable, review
from game.editor.session import EditSession
from game.editor.transforms import translation
from game.engine.errors import InvalidInputError
from game.formats.key_paths import append, get, put
from game.scenarios.loading import load_scenario
from tests.paths import TESTS

CONVOY = TESTS / "faults" / "convoy.toml"
BRIDGE, TASK, MINES, SAPPERS = (
    ("map", "terrain", 1),
    ("tasks", 0),
    ("events", 0),
    ("blue", "units", 3),
)
TRUCKS = [("red", "units", index) for index in range(3)]
RULES = [
    {"when": "after Mines happens and Sappers is within 3 of cover at the bend", "do": "hold"},
    {"units": ["Sappers"], "do": "one of: do Blow the bridge, run to the bridge"},
    {"do": "shoot", "targets": ["trucks", "nearest"]},
]


@pytest.fixture
def session():
    said = []
    session = EditSession(Draft.open(CONVOY), said.append)
    session.commit("Doctrine", put(session.data, ("blue", "doctrine"), {"rules": RULES}))
    session.said = said
    return session


def errors(session):
    return [each.text for each in review(session.preview) if each.is_error]


def rename(session, where, new):
    assert session.commit("Name", renamed(session.data, [(*where, "name")], new))


@pytest.mark.parametrize("new", ["Zulu", "Hold", "St. Anne's (old)", "Мост 2"])
@pytest.mark.parametrize("where", [BRIDGE, TASK, MINES, SAPPERS, ("places", 0)], ids=str)
def test_every_phrase_follows_a_new_name_there_and_back(session, where, new):
    before = session.data
    rename(session, where, new)
    load_playable(session.preview)
    rename(session, where, get(before, (*where, "name")))
    assert session.data == before


def test_only_names_change_and_not_the_same_words_elsewhere(session):
    data = put(session.data, (*MINES, "do"), ['say "Mind the bridge"', "remove the bridge"])
    data = renamed(data, [(*BRIDGE, "name")], "Span")
    assert get(data, (*MINES, "do")) == ['say "Mind the bridge"', "remove Span"]
    assert get(data, ("blue", "doctrine", "rules", 1, "do")).endswith(
        "Blow the bridge, run to Span"
    )


def test_a_name_that_is_also_an_order(session):
    data = put(session.data, ("routes",), [{"name": "Patrol", "points": [[1, 1], [5, 5]]}])
    data = put(data, ("blue", "doctrine", "rules"), [{"do": "patrol patrol"}])
    data = renamed(data, [("routes", 0, "name")], "Beat")
    assert get(data, ("blue", "doctrine", "rules", 0, "do")) == "patrol Beat"


def test_m5_a_whole_group_is_renamed_but_one_member_only_leaves_it(session):
    assert with_group(TRUCKS[:1], session.data, "van")["events"] == session.data["events"]
    session.commit("Group", with_group(TRUCKS, session.data, "lorries"))
    assert errors(session) == []
    assert session.data["red"]["goals"][0]["unit"] == "lorries"


def test_m3_a_name_stays_with_the_other_pieces_that_share_it(session):
    data, _ = append(session.data, ("map", "terrain"), get(session.data, BRIDGE))
    assert renamed(data, [(*BRIDGE, "name")], "Span")["tasks"] == data["tasks"]


def test_a_name_that_is_in_use_cannot_be_taken_away(session):
    with pytest.raises(InvalidInputError, match="named by the task Blow the bridge and the doc"):
        rename(session, BRIDGE, "")


def test_m4_a_task_that_is_called_as_its_piece_is_stays_at_the_piece(session):
    data = put(session.data, TASK, {"name": "the bridge", "at": "the bridge"})
    assert renamed(data, [(*TASK, "name")], "Blow it")["tasks"] == [
        {"name": "Blow it", "at": "the bridge"}
    ]


@pytest.mark.parametrize(
    ("where", "users"),
    [
        (("places", 0), "the event Mines and the doctrine of Blue"),
        (TASK, "the goal Drop the bridge and the doctrine of Blue"),
        (MINES, "the doctrine of Blue"),
        (SAPPERS, "the task Blow the bridge and the doctrine of Blue"),
    ],
)
def test_a_deletion_says_what_it_breaks_and_is_undone(session, where, users):
    session.select(where)
    session.delete()
    assert session.said[-1].startswith(f"It is still named by {users}.")
    assert errors(session)
    session.undo()
    assert errors(session) == []


def test_deleting_one_of_a_group_breaks_nothing(session):
    session.select(TRUCKS[0])
    session.delete()
    assert session.said == errors(session) == []


def test_a_default_name_that_is_in_use_does_not_pass_to_another(session):
    data = put(session.data, ("objectives",), [{"at": [5, 5]}, {"at": [9, 9]}, {"at": [12, 9]}])
    session.commit(
        "Edit", put(data, (*MINES, "when"), "red is at objective 2"), [("objectives", 0)]
    )
    session.delete()
    assert session.data["objectives"][0] == {"at": [9, 9], "name": "objective 2"}


def test_copies_and_twins_are_not_taken_for_the_originals(session):
    for where in (BRIDGE, TASK, MINES):
        session.select(where)
        session.duplicate()
        assert (
            get(session.data, (*session.selection[0], "name"))
            == f"{get(session.data, (*where, 'name'))} 2"
        )
    session.select(TRUCKS[0])
    session.mirror()
    assert session.data["blue"]["units"][-1]["group"] == "Blue trucks"


def test_m4_a_task_at_a_place_goes_with_it_until_it_is_moved_itself(session):
    session.commit("At", put(session.data, (*TASK, "at"), "the bend"), [("places", 0)])
    session.move("Move", translation((1, 0)))
    assert session.items[TASK].points == ((20, 18.5),)
    session.select(TASK)
    session.move("Move", translation((1, 0)))
    assert get(session.data, (*TASK, "at")) == [21, 18.5]


def test_m1_every_offered_phrase_loads_and_reads_back_as_it_was_chosen(session):
    gate = {"kind": "door", "name": "Gate", "points": [[1, 1], [3, 1]]}
    session.commit("Door", append(session.data, ("map", "terrain"), gate)[0])
    choices = MissionChoices(session.preview, MINES)
    conditions = [choices.new(form) for form in choices.conditions]
    conditions += [each.negated() for each in conditions]
    effects = [choices.new(form) for form in choices.effects]
    assert (conditions_in(as_value(conditions)), effects_in(as_value(effects))) == (
        conditions,
        effects,
    )
    data = put(session.data, (*MINES, "do"), as_value(effects))
    for start in range(0, len(conditions), 50):
        when = as_value(conditions[start : start + 50])
        data, _ = append(
            data, ("events",), {"name": f"E{start}", "when": when, "do": "end the game"}
        )
    session.commit("All", data)
    assert errors(session) == []


def test_a_typed_mission_is_saved_as_it_was_typed_but_for_what_was_changed(tmp_path):
    path = tmp_path / "convoy.toml"
    shutil.copy(CONVOY, path)
    typed = path.read_text().replace("chance = 0.5\ndo", "chance = 0.5  # Half are duds.\ndo")
    path.write_text(typed)
    meant, draft = load_scenario(path).state, Draft.open(path)
    assert EditSession(draft, print).preview.state.mission == meant.mission
    draft.save(path)
    assert path.read_text() == typed
    draft.data = renamed(draft.data, [("places", 0, "name")], "the ford")
    draft.data = put(draft.data, (*MINES, "chance"), 0.25)
    draft.save(path)
    assert path.read_text() == typed.replace("the bend", "the ford").replace("0.5  #", "0.25  #")
