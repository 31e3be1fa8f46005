"""An army's file in the builder: opening it, saving it, and never losing work."""

import pytest

from game.editor import recovery
from game.editor.armies.draft import ArmyDraft
from game.editor.armies.library import army_files, copy_army, read_armies, rename_army
from game.editor.armies.session import ArmySession
from game.editor.draft import Draft
from game.engine.errors import InvalidInputError
from game.formats.folders import ARMIES, own_folder
from game.formats.key_paths import put
from game.formats.library import bundled
from game.games import ruleset_named
from game.scenarios.armies import load_army
from tests.paths import PLATOON

TYPED = """\
# The Ninth, as it stood in May.
Ruleset = "Antares"
name = "Ninth"

# Always first on the table.
[[units]]
name = "Point"
profile = "scouts"

[[units]]
name = "Guns"  # Borrowed.
profile = "gunner"

[profiles.gunner]
like = "troopers"
base = "32mm"  # Rebased.
cost = 40
"""


def written(text, name="ninth"):
    own_folder(ARMIES).mkdir(parents=True, exist_ok=True)
    (path := own_folder(ARMIES) / f"{name}.toml").write_text(text)
    return path


def new_army(name):
    session = ArmySession(ArmyDraft.new(ruleset_named("antares"), name), print)
    session.add_unit("scouts")
    return session


def test_a_hand_written_file_keeps_its_comments_spelling_and_order():
    session = ArmySession(ArmyDraft.open(path := written(TYPED)), print)
    session.commit("Points", put(session.data, ("profiles", "gunner", "cost"), 45))
    session.draft.save(path)
    assert path.read_text() == TYPED.replace("cost = 40", "cost = 45")

    session.move_unit(0, 1)
    session.draft.save(path)
    assert [each.name for each in load_army(path).units] == ["Guns", "Point"]
    assert sorted(filter(None, path.read_text().splitlines())) == sorted(
        filter(None, TYPED.replace("cost = 40", "cost = 45").splitlines())
    )


@pytest.mark.parametrize("path", bundled(ARMIES).values(), ids=lambda path: path.stem)
def test_a_bundled_army_is_saved_as_a_copy(path):
    before, draft = path.read_text(), ArmyDraft.open(path)
    draft.save_as_new()
    assert draft.path == own_folder(ARMIES) / f"my-{path.name}"
    assert path.read_text() == draft.path.read_text() == before


def test_a_new_army_never_takes_another_file():
    other = written(TYPED, "Ninth")
    (session := new_army("ninth")).draft.save_as_new()
    assert (session.draft.path.name, other.read_text()) == ("ninth-2.toml", TYPED)


@pytest.mark.parametrize("name", ["../../up", "???", "名" * 200, 'The 12" "Guns"'])
def test_any_name_makes_a_file_in_the_library(name):
    (draft := new_army(name).draft).save_as_new()
    assert (draft.path.parent, load_army(draft.path).name) == (own_folder(ARMIES), name)


def test_an_army_with_no_units_is_still_an_army():
    (session := new_army("Ninth")).remove_unit(0)
    session.draft.save_as_new()
    again = ArmySession(ArmyDraft.open(session.draft.path), print)
    assert [each.text for each in again.preview.faults] == ["It has no units yet"]


def test_unsaved_work_is_offered_to_the_builder_and_not_to_the_editor():
    session = new_army("Ninth")
    (lost,) = recovery.unsaved_work(ArmyDraft)
    assert (lost.draft.data, recovery.unsaved_work(Draft)) == (session.data, [])


def test_what_the_forms_cannot_show_is_refused_with_its_line():
    with pytest.raises(InvalidInputError, match=r"line 3, nmae: is not a known key"):
        ArmyDraft.open(written(TYPED.replace('name = "Ninth"', 'nmae = "Ninth"')))
    with pytest.raises(InvalidInputError, match="is not an army"):
        ArmyDraft.open(PLATOON)


def test_a_broken_file_spoils_only_itself_and_a_mended_one_is_read_again():
    def own():
        return {a.name: bool(a.army) for a in read_armies(army_files()) if not a.is_bundled}

    written(TYPED)
    written("units = [", "torn")
    assert own() == {"Ninth": True, "torn": False}
    written(TYPED.replace('"Ninth"', '"Tenth"'), "torn")
    assert own() == {"Ninth": True, "Tenth": True}


def test_a_copy_is_a_new_file_and_a_renamed_army_keeps_its_own():
    copy = copy_army(path := written(TYPED), "Tenth")
    rename_army(path, "Old Ninth")
    assert (copy.name, copy.read_text()) == ("tenth.toml", TYPED.replace('"Ninth"', '"Tenth"'))
    assert path.read_text() == TYPED.replace('"Ninth"', '"Old Ninth"')
