"""The rows in which an ability's conditions are chosen, and their blanks filled in (A11)."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from annotated_types import Interval
from pygame import FRect

from game.editor.forces.conditions import Condition, as_when, conditions_in
from game.editor.forces.profiles import profile_name
from game.editor.schema import field_for
from game.engine.quantities import AtLeastOne
from game.formats.key_paths import Data, get
from game.rules.conditions.checks import ability_forms, ability_places, ability_units
from game.rules.conditions.grammar import NUMBER, PLACE, UNIT
from game.scenarios.idle_abilities import never_holds
from game.ui.editor.forces.form import ICON_BUTTON, ForceForm, remove_action
from game.ui.editor.form import Caption, Setter
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.drop_down import ListItem
from game.ui.toolkit.widgets import UiAction, button, button_grid

_DISTANCE = field_for("distance", Annotated[float, Interval(ge=0.01, le=1000)])
_TURN = field_for("turn", AtLeastOne)
_OF_THE_BATTLE = {"turn", "winning", "losing", "hold", "holds", "after"}
_NOT_WIDTH = 74


def condition_rows(form: ForceForm[Any], key: str, values: Data, setter: Setter) -> None:
    conditions, of_range = conditions_in(values.get("when")), bool(get(values, ("modify", "range")))
    possible = (each for each in ability_forms(of_range) if not never_holds(each, form.ruleset))
    forms = [each for each in possible if each != "always"]

    def put_at(index: int, data: Data, *new: Condition) -> Data:
        return setter(data, as_when([*conditions[:index], *new, *conditions[index + 1 :]]))

    if not conditions:
        form.note("Always. Add a condition if it should hold only at times.")
    for index, condition in enumerate(conditions):
        _condition_row(form, index, condition, forms, partial(put_at, index))
        _blank_rows(form, index, condition, of_range, partial(put_at, index))
    form.fault_notes(("abilities", key, "when"))
    if row := form.row(30):
        add = partial(put_at, len(conditions))
        groups = {"unit": "About it…", "enemy": "The enemy…", "battle": "The battle…"}
        actions = []
        for number, (group, label) in enumerate(groups.items()):
            anchor = FRect(row.left + number * row.width / 3, row.top, row.width / 3, row.height)
            offer = partial(_offer, form, anchor, [f for f in forms if _group(f) == group], add)
            tip = Tip("Add a condition", ("The ability applies only when all of them hold.",))
            actions.append(UiAction(f"add condition {group}", f"+ {label}", offer, tip=tip))
        button_grid(form.gui, row, actions, gap=4)


def _condition_row(
    form: ForceForm[Any],
    index: int,
    condition: Condition,
    forms: list[str],
    put: Callable[..., Data],
) -> None:
    if not (row := form.row(ICON_BUTTON)):
        return
    name, opposite = f"condition {index + 1}", condition._replace(holds=not condition.holds)
    negate = form.change("Condition", lambda data: put(data, opposite))
    tip = Tip("Whether it must hold, or must not", ("Click to change it.",))
    word = ("and" if index else "if") + " not" * (not condition.holds)
    button(
        form.gui,
        FRect(row.topleft, (_NOT_WIDTH, row.height)),
        UiAction(f"not {name}", word, negate, tip=tip),
    )
    place = FRect(row.left + _NOT_WIDTH + 4, row.top, 0, row.height)
    place.width = row.right - ICON_BUTTON - 4 - place.left
    offer = partial(_offer, form, forms=forms, put=put, was=condition)
    form.value_opener(place, Caption(name), str(condition._replace(holds=True)), offer)
    drop = remove_action(name, "Remove this condition", form.change("Remove a condition", put))
    button(form.gui, FRect(place.right + 4, row.top, ICON_BUTTON, row.height), drop)


def _blank_rows(
    form: ForceForm[Any], index: int, condition: Condition, of_range: bool, put: Callable[..., Data]
) -> None:
    def fill(blank: int, data: Data, value: Any) -> Data:
        return put(data, condition.filled(blank, str(value)))

    profiles = {key: profile_name(form.definitions, key) for key in form.definitions.profiles}
    places = [each for each in ability_places(of_range) if PLACE not in each]
    options = {
        PLACE: {each: each for each in places},
        UNIT: {each: each for each in ability_units()}
        | {key.replace("_", " "): name for key, name in profiles.items()},
    }
    with form.columns():
        for blank, (kind, words) in enumerate(zip(condition.blanks, condition.fills, strict=True)):
            name, setter = f"condition {index + 1} {kind.lower()}", partial(fill, blank)
            if kind == NUMBER:
                spec = _DISTANCE if condition.measures else _TURN
                form.field(spec, spec.read(words), setter, Caption(spec.label, name))
            else:
                label = "Where" if kind == PLACE else "Who"
                form.choice(
                    Caption(label, name), options[kind], words, form.committer(label, setter)
                )


def _offer(
    form: ForceForm[Any],
    anchor: FRect,
    forms: list[str],
    put: Callable[..., Data],
    was: Condition | None = None,
) -> None:
    def item(each: str) -> ListItem:
        words = ("…" if word.isupper() else word for word in each.split())
        is_chosen = was is not None and was.form == each
        new = was if is_chosen else Condition.new(each)._replace(holds=not was or was.holds)
        act = form.change("Condition", lambda data: put(data, new))
        return ListItem(" ".join(words), act, is_chosen)

    form.drop_down(anchor, [*map(item, forms)])


def _group(form: str) -> str:
    if _OF_THE_BATTLE.intersection(form.split()):
        return "battle"
    return "enemy" if form.startswith("enemy") else "unit"
