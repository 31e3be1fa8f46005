"""The set-up screen's form: who plays, with what dice, and under which rule options."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from game.editor.schema import fields_of
from game.engine.options import offered_options
from game.engine.records import evolve
from game.rules.wording import percent
from game.ui.app import App
from game.ui.setup.choices import BattleSetup
from game.ui.setup.player_rows import PlayerRows
from game.ui.setup.preview import sight_range_word
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.row_list import RowList
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.widgets import UiAction, button, heading, picker

_ROW, _FIELD = 33, 150
_PRACTICE = "Undo may rewind past dice and the opponent's decisions. The log marks it."
_REAL_DICE = "Roll your own dice, and type what they show."
_SEED = Tip(
    "Seed",
    (
        "The same seed and the same choices give the same dice.",
        "Whoever knows it can work out the dice and the secrets, so it is best left empty.",
    ),
)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    return f"{value:g}" if isinstance(value, float) else str(value).replace("_", " ").capitalize()


def _shown_sight_range(value: object) -> str:
    return f'Sees {value:g}"' if value else "Off"


def _shown_chance(value: Any) -> str:
    return percent(value) if value else "Off"


def _with_own(values: Sequence[Any], own: Any) -> Sequence[Any]:
    """A scenario's own number may be none of those that are offered."""
    return values if own in values else sorted((*values, own))


class SetupForm:
    def __init__(self, app: App, setup: BattleSetup) -> None:
        self._setup = setup
        self._players = PlayerRows(app, setup)
        self._seed = TextField("seed", max_length=12, allows="0123456789".__contains__)
        self._options = RowList("options", _ROW, 4)

    @property
    def seed(self) -> int | None:
        return int(self._seed.text) if self._seed.text else None

    def draw(self, gui: Gui, rect: FRect) -> None:
        setup, seating = self._setup, self._setup.choices.seating
        rows = [FRect(rect.left, rect.top + 18 + n * _ROW, rect.width, _ROW - 4) for n in range(7)]
        heading(gui, "Players", (rect.left, rect.top + 6))
        self._players.draw(gui, rows[:3])
        practice = partial(setup.change, practice=not setup.choices.practice)
        dice = partial(setup.change, seating=evolve(seating, real_dice=not seating.real_dice))
        _switch(gui, rows[3], "Practice game", setup.choices.practice, practice, _PRACTICE)
        _switch(gui, rows[4], "Real dice", seating.real_dice, dice, _REAL_DICE)
        gui.text("Seed", rows[5].midleft, colour=theme.DIM)
        self._seed.draw(gui, _field(rows[5]), "Random", _SEED)
        self._draw_options(gui, FRect(rows[6].topleft, (rect.width, rect.bottom - rows[6].top)))

    def _draw_options(self, gui: Gui, rect: FRect) -> None:
        setup, rules, changed = self._setup, self._setup.scenario.state.rules, self._setup.options
        heading(gui, "Rule options", (rect.left, rect.top + 20))
        if changed:
            tip = Tip("Reset", ("Go back to the scenario's own options.",))
            reset = UiAction("reset options", "Reset", partial(setup.set_options, {}), tip=tip)
            button(gui, FRect(rect.right - 70, rect.top + 7, 70, 24), reset)
        offers = list(offered_options(type(rules)).items())
        below = FRect(rect.left, rect.top + 36, rect.width + 14, rect.height - 36)
        for (name, offer), row in self._options.rows(gui, below, offers):
            row.width = rect.width
            value, choose = changed.get(name, getattr(rules, name)), partial(self._set, name)
            about = f"{offer.about} ({offer.rule})"
            is_length = fields_of(type(rules))[name].unit(gui.lengths.unit)
            show, label = '{:g}"'.format if is_length else _shown, offer.label
            if name == "sight_range":
                show, label = _shown_sight_range, sight_range_word(setup.scenario.ruleset)
            elif name == "extra_turn_chance":
                show = _shown_chance
            values = _with_own(offer.values, getattr(rules, name))
            picker(gui, row, label, values, value, choose, about, show, offer.label)
            if name in changed:
                gui.circle((row.left - 9, row.centery), 3, theme.GOLD)

    def _set(self, name: str, value: object) -> None:
        self._setup.set_options(self._setup.options | {name: value})


def _switch(
    gui: Gui, row: FRect, label: str, is_on: bool, toggle: Callable[[], object], about: str
) -> None:
    picker(gui, row, label, (False, True), is_on, lambda _: toggle(), about, _shown)


def _field(row: FRect) -> FRect:
    return FRect(row.right - _FIELD, row.top, _FIELD, row.height)
