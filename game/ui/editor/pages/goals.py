"""A side's list of goals, and the page for one (G16, M5)."""

from collections.abc import Mapping
from functools import partial

from game.editor.phrases.choices import group_options, named_options
from game.editor.scenario_edits import new_goal
from game.editor.schema import fields_of
from game.engine.mission import Aim, Goal
from game.engine.sides import Side
from game.engine.spelling import is_same_name
from game.formats.key_paths import Data, entries, put
from game.formats.problems import KeyPath
from game.formats.text import slug
from game.rules.conditions.grammar import TASK
from game.ui.editor.form import Caption, as_label, setting
from game.ui.editor.pages.page import Page
from game.ui.toolkit import theme
from game.ui.toolkit.drop_down import ListItem
from game.ui.toolkit.widgets import UiAction

_AIMS = {
    Aim.DESTROY: "Destroy the enemy",
    Aim.LEAVE: "Leave by an edge",
    Aim.SURVIVE: "Survive",
    Aim.HOLD: "Hold a place",
    Aim.REACH: "Reach an area",
    Aim.TASK: "Do a task",
}
_GOAL = fields_of(Goal)


def goal_rows(page: Page, side: Side, key: str, title: str) -> None:
    def add(aim: Aim) -> None:
        goal = new_goal(page.preview, side, aim, page.session.table_centre)
        page.append("Add a goal", (side.value, key), goal, selects=True)

    page.heading(title)
    for where, goal in entries(page.session.data, (side.value, key)):
        points = goal.get("points", 1)
        name = (
            goal.get("name")
            or f"{as_label(goal['aim'])} {goal.get('unit') or goal.get('task', '')}"
        )
        page.link_to(where, name, f"{points:g} point{'s' * (points != 1)}")
    aims = [ListItem(text, partial(add, aim)) for aim, text in _aims(page).items()]
    page.menu(f"add {key}", f"Add a {title.lower().removesuffix('s')}…", aims)


def _aims(page: Page) -> dict[Aim, str]:
    return {aim: text for aim, text in _AIMS.items() if aim is not Aim.TASK or page.get("tasks")}


def goal_page(page: Page, where: KeyPath) -> None:
    goal, side = page.get(*where), Side(str(where[0]))
    aim = Aim(goal["aim"])

    def set_aim(data: Data, new: Aim) -> Data:
        kept = {key: goal[key] for key in ("points", "name") if key in goal}
        fresh = new_goal(page.preview, side, new, page.session.table_centre)
        return data if new == aim else put(data, where, fresh | kept)

    def row(key: str, caption: Caption | None = None) -> None:
        spec = _GOAL[key]
        page.field(spec, goal.get(key, spec.default), setting((*where, key), spec.default), caption)

    noun = "secret goal" if "secret_goals" in where else "goal"
    page.title(f"{side.label}'s {noun}", theme.side_colour(side))
    page.choice(
        Caption("Aim"), _aims(page) | {aim: _AIMS[aim]}, aim, page.committer("Aim", set_aim)
    )
    row("name")
    row("points")
    if aim is Aim.TASK:
        _name_row(page, (*where, "task"), named_options(page.session.data, "", TASK))
    else:
        _unit_rows(page, where, side.other if aim is Aim.DESTROY else side)
    if aim is Aim.LEAVE:
        row("edge")
    if aim in (Aim.DESTROY, Aim.LEAVE, Aim.TASK) or goal.get("ends_game"):
        row("ends_game", Caption("Meeting it ends the game"))
    if where in page.session.items:
        page.note("Drag it on the table to where it belongs.")
        page.arrange_rows()
    else:
        page.buttons(UiAction("remove", "Delete", page.session.delete))


def _unit_rows(page: Page, where: KeyPath, owner: Side) -> None:
    aim, given = Aim(page.get(*where, "aim")), page.get(*where, "unit", default="")
    units = [unit for unit in page.preview.state.units if unit.side is owner]
    names = {unit.name if slug(unit.name) == unit.id else unit.id: unit.name for unit in units}
    anyone = "Any unit" if aim in (Aim.HOLD, Aim.REACH) else "Each unit"
    _name_row(page, (*where, "unit"), {"": anyone} | group_options(units) | names)
    meant = [each for each in units if Goal(aim, unit=slug(given)).names(each)]
    now = page.get(*where, "count", default=0)
    if now or (meant[1:] and aim is not Aim.HOLD):
        counts = {0: "Once, for any" if aim is Aim.REACH else "Each one scores"}
        counts |= {n: f"Once, for {n} of {len(meant)}" for n in range(1, len(meant) + 1)}
        choose = page.committer("Count", setting((*where, "count"), 0))
        page.choice(Caption("Count"), counts, now, choose)


def _name_row(page: Page, where: KeyPath, options: Mapping[str, str]) -> None:
    given, label = page.get(*where, default=""), as_label(where[-1])
    chosen = next((each for each in options if is_same_name(each, given)), given)
    page.choice(Caption(label), options, chosen, page.committer(label, setting(where, "")))
