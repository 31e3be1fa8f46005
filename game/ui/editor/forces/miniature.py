"""The rows for what a model is on the table: its type, its base and its icon."""

from functools import partial
from typing import Annotated, Any

from annotated_types import Interval

from game.editor.forces.profiles import Overrides
from game.editor.schema import field_for, fields_of
from game.engine.profiles import GroundProfile
from game.formats.key_paths import Data
from game.ui.art.looks import GROUND_ICONS, SHIP_ICONS
from game.ui.editor.forces.form import ForceForm
from game.ui.editor.form import Caption, as_label

KEYS = ("type", "base", "flank", "rear", "icon", "picture")

_ACROSS = field_for("base", Annotated[float, Interval(ge=0.2, le=12)])
_SOLD = (
    (25,),
    (28,),
    (32,),
    (40,),
    (50,),
    (60,),
    (80,),
    (25, 50),
    (35, 60),
    (50, 100),
    (60, 100),
    (75, 150),
)
"""Common bases, in millimetres."""


def miniature_rows(form: ForceForm[Any], overrides: Overrides) -> None:
    specs = fields_of(form.ruleset.profile_type)
    is_ground = issubclass(form.ruleset.profile_type, GroundProfile)
    icons = GROUND_ICONS if form.ruleset.setting != "space" else SHIP_ICONS
    with form.columns():
        if is_ground:
            form.own_stat(overrides, "type")
        icon = specs["icon"].read(overrides.values(form.session.data).get("icon"))
        choose = form.committer("Icon", partial(overrides.with_value, "icon"))
        form.choice(
            form.own_caption(overrides, "icon"), {k: as_label(k) for k in icons}, icon, choose
        )
    _base_rows(form, overrides, is_ground)
    with form.columns():
        for key in ("flank", "rear") * is_ground:
            form.own_stat(overrides, key)


def _base_rows(form: ForceForm[Any], overrides: Overrides, may_be_oblong: bool) -> None:
    setter, base = (
        partial(overrides.with_value, "base"),
        overrides.values(form.session.data)["base"],
    )
    sizes = [_ACROSS.read(each) for each in (base if base and isinstance(base, list) else [base])][
        :2
    ]
    width = sizes[0] if isinstance(sizes[0], int | float) else 1

    def set_sizes(data: Data, new: Any) -> Data:
        return setter(data, list(new) if len(new) > 1 else new[0])

    def set_size(index: int, data: Data, value: Any) -> Data:
        return set_sizes(data, [*sizes[:index], value, *sizes[index + 1 :]])

    shapes = {
        "Round": (width,),
        "Oblong": tuple(sizes) if sizes[1:] else (width, min(2 * width, 12)),
    }
    sold = {" × ".join(map(str, mm)) + " mm": tuple(round(n / 25.4, 3) for n in mm) for mm in _SOLD}
    offered = {
        label: each for label, each in (shapes | sold).items() if may_be_oblong or not each[1:]
    }
    caption, shape = form.own_caption(overrides, "base"), "Oblong" if sizes[1:] else "Round"
    choose = form.committer("Base", lambda data, label: set_sizes(data, offered[label]))
    form.choice(
        caption._replace(name="base shape", fault=""), {k: k for k in offered}, shape, choose
    )
    labels = ("Width", "Length") if sizes[1:] else ("Diameter",)
    with form.columns():
        for index, (label, size) in enumerate(zip(labels, sizes, strict=True)):
            fault = caption.fault * (label == labels[-1])
            row = Caption(
                label, f"base {label.lower()}", caption.tip, caption.is_marked, None, fault
            )
            form.field(_ACROSS._replace(title=label), size, partial(set_size, index), row)
