"""The rows for a unit's models: how many of each profile, and which leads (A1)."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from game.editor.forces.members import (
    has_mixed_units,
    joined,
    kind_of,
    led_by,
    members_of,
    with_members,
)
from game.editor.forces.profiles import profile_name
from game.editor.forces.typed_data import table_at
from game.editor.schema import field_for
from game.engine.quantities import AtLeastOne
from game.formats.key_paths import Data, put
from game.formats.limits import MOST_MEMBERS
from game.formats.problems import KeyPath
from game.rules.wording import count
from game.ui.editor.forces.dialogs import Chosen, ProfilePicker
from game.ui.editor.forces.form import ForceForm, remove_action
from game.ui.editor.form import Caption
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

Edit = Callable[[Data, list[Data]], Data]

_MODELS = field_for("the number of models", AtLeastOne)
_STEPPER_WIDTH = 98
_LEADS = "The unit tests on its leader's stats (A1)."


def member_rows(
    form: ForceForm[Any], where: KeyPath, prepare: Callable[[Data], Data] = lambda data: data
) -> None:
    """`prepare` is applied before each change, as to a unit whose models must form up again."""
    members = members_of(form.definitions, table_at(form.session.data, *where))

    def edit(data: Data, new: list[Data]) -> Data:
        return with_members(prepare(data), where, new)

    def add(chosen: Chosen) -> None:
        form.session.commit(
            "Add a model", edit(chosen.data, joined(members, chosen.key, chosen.leads))
        )
        _open_if_new(form, chosen)

    if form.ruleset.setting == "space" and members[0]["models"] == 1:
        _single_row(form, where, members[0])
        return
    for index in range(len(members)):
        _member_row(form, where, members, index, edit)
    form.fault_notes((*where, "members"), has_strays=False)
    if not has_mixed_units(form.ruleset):
        return
    is_full = len(members) >= MOST_MEMBERS
    refusal = f"A unit can have at most {MOST_MEMBERS} kinds of model." * is_full
    pick = form.app.opener(lambda _: ProfilePicker(form, "Add a model to the unit", add))
    tip = Tip("A mixed unit", ("Add a sergeant, a heavy weapon or any other kind of model.",))
    form.buttons(UiAction("add member", "Add another kind of model…", pick, "", "", refusal, tip))


def _member_row(
    form: ForceForm[Any], where: KeyPath, members: list[Data], index: int, edit: Edit
) -> None:
    member, number = members[index], index + 1

    def with_member(data: Data, **changes: Any) -> Data:
        return edit(data, [*members[:index], member | changes, *members[index + 1 :]])

    def swap(chosen: Chosen) -> None:
        form.session.commit("Profile", with_member(chosen.data, profile=chosen.key))
        _open_if_new(form, chosen)

    actions = [_swap_action(form, f"swap {number}", swap)]
    if len(members) > 1:
        lead = form.change("Leader", lambda data: edit(data, led_by(members, index)))
        drop = partial(form.committer("Remove a model", edit), members[:index] + members[number:])
        tip = Tip("Make it the leader" if index else "It leads the unit", (_LEADS,))
        actions += [
            UiAction(f"lead {number}", "", lead, tip=tip, icon="star", is_main=not index),
            remove_action(f"member {number}", "Take these out of the unit", drop),
        ]
    role = " · leads" * (not index and len(members) > 1) + " · own stats" * ("stats" in member)
    place = _profile_entry(form, member, f"member {number}", role, actions, _STEPPER_WIDTH)
    is_listed = "members" in table_at(form.session.data, *where)
    places = (
        [(*where, "members", index)] if is_listed else [(*where, "profile"), (*where, "models")]
    )
    caption = Caption("Models", f"models {number}", fault=max(map(form.fault_in, places)))
    models = str(member["models"])
    form.stepper(place, caption, models, lambda d, text: with_member(d, models=_MODELS.parse(text)))


def _single_row(form: ForceForm[Any], where: KeyPath, member: Data) -> None:
    """For a ship, which is one model."""

    def swap(chosen: Chosen) -> None:
        form.session.commit("Profile", put(chosen.data, (*where, "profile"), chosen.key))
        _open_if_new(form, chosen)

    _profile_entry(form, member, "member 1", "", [_swap_action(form, "swap 1", swap)])
    form.fault_notes((*where, "profile"))


def _profile_entry(
    form: ForceForm[Any],
    member: Data,
    name: str,
    role: str,
    actions: list[UiAction],
    spare: float = 0,
) -> FRect | None:
    key = kind_of(member)
    profile, title = form.definitions.profiles.get(key), profile_name(form.definitions, key)
    if not profile:
        return form.entry(name, actions[0].act, title, "Not known", actions, None, spare)
    tip = Tip("Open its profile", ("Stats, weapons, abilities, base and photo.",))
    act = partial(form.open_page, ("profiles", key))
    note = count(profile.cost, "point") + " each" * (member["models"] != 1) + role
    return form.entry(name, act, title, note, actions, profile, spare, tip=tip)


def _swap_action(form: ForceForm[Any], name: str, swap: Callable[[Chosen], object]) -> UiAction:
    pick = form.app.opener(lambda _: ProfilePicker(form, "Choose another profile", swap))
    return UiAction(name, "", pick, tip=Tip("Use another profile"), icon="menu")


def _open_if_new(form: ForceForm[Any], chosen: Chosen) -> None:
    if chosen.is_new:
        form.open_page(("profiles", chosen.key))
