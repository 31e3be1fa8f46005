"""The row that hides a unit, in the editor and in the army builder."""

from typing import Any

from game.formats.problems import KeyPath
from game.ui.editor.form import Caption, PropertyForm, setting
from game.ui.toolkit.controls import Tip

_ABOUT = (
    "It is set up in secret, and is unknown even in sight until it attacks, is seen to move, "
    "scores an objective or is spotted from close by. In cover it is harder to spot."
)


def hidden_row(form: PropertyForm[Any], unit: KeyPath, is_hidden: bool) -> None:
    caption = Caption("Hidden", tip=Tip("Hidden (F3)", (_ABOUT,)))
    form.flag(caption, is_hidden, form.committer("Hidden", setting((*unit, "hidden"), False)))
