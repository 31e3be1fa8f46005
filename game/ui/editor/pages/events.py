"""The pages for an event and for a task (M1, M2, M4)."""

from collections.abc import Sequence
from functools import partial

from game.editor.mission_edits import EVENTS, TASKS, names_for
from game.editor.phrases.choices import MissionChoices, places_in
from game.editor.phrases.forms import conditions_in, effects_in, texts_in
from game.editor.schema import fields_of
from game.engine.mission import TASK_RANGE, Aim, Task
from game.engine.sides import Side
from game.engine.spelling import is_same_name
from game.formats.key_paths import Data, entries, put
from game.formats.problems import KeyPath
from game.formats.text import capitalised
from game.rules.conditions.grammar import Subject
from game.rules.conditions.phrases import CONDITIONS
from game.ui.editor.forces.form import remove_action
from game.ui.editor.form import Caption, setting
from game.ui.editor.mission_marks import EVENT
from game.ui.editor.pages.page import Page
from game.ui.editor.phrase_rows import PhraseRows
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.drop_down import ListItem
from game.ui.toolkit.widgets import UiAction

_REPEATS = Tip("Repeats", ("It happens each time that it is set off, and not only the first.",))
_CHANCE = "It is rolled as a die when the event is set off."
_ALL_MUST_HOLD = "Add a condition. The event happens when all of them hold."
_WORKER_LABEL = 48


def event_page(page: Page, where: KeyPath) -> None:
    event, choices = page.get(*where), MissionChoices(page.preview, where)
    others = [each["name"] for at, each in entries(page.session.data, EVENTS) if at != where]
    conditions = conditions_in(event["when"])
    page.title("Event", EVENT)
    page.name_row(where, event["name"], others)
    page.heading("When")
    groups = _condition_groups(choices.conditions)
    setter = setting((*where, "when"))
    rows = PhraseRows(page, "condition", conditions, groups, choices, setter, page.pick_on_table)
    rows.draw()
    rows.draw_buttons(_ALL_MUST_HOLD)
    _effect_rows(page, where, "Do")
    page.heading("How often")
    page.chance_row(Caption("Chance", tip=Tip("Chance", (_CHANCE,))), (*where, "chance"))
    repeats = page.committer("Repeats", setting((*where, "repeats"), False))
    page.flag(Caption("Repeats", tip=_REPEATS), event.get("repeats", False), repeats)
    page.buttons(
        UiAction("duplicate", "Duplicate", page.session.duplicate, tip=Tip("Duplicate (Ctrl+D)")),
        UiAction("remove", "Delete", page.session.delete),
    )
    when = " and ".join(map(str, conditions))
    do = "; ".join(map(str, effects_in(event["do"], names_for(page.preview))))
    page.note(capitalised(f"{when}: {do}") if when and do else "")
    page.named_by(event["name"])


def _condition_groups(forms: Sequence[str]) -> dict[str, list[str]]:
    """Of the conditions on named units, those on a place are the likeliest to be wanted."""
    subjects = {form: CONDITIONS.subject_of(form) for form in forms}
    units = [f for f in forms if subjects[f] is not Subject.IT and "UNIT" in f]
    return {
        "A unit": sorted(units, key=lambda form: "PLACE" not in form or "seen" in form),
        "Battle": [f for f in forms if subjects[f] is Subject.BATTLE and f not in units],
        "About it": [form for form in forms if subjects[form] is Subject.IT],
    }


def _effect_rows(page: Page, where: KeyPath, title: str) -> None:
    choices, do = MissionChoices(page.preview, where), (*where, "do")
    effects = effects_in(page.get(*do), names_for(page.preview))
    groups = {"An effect": choices.effects}
    setter = setting(do, [] if where[:1] == TASKS else None)
    page.heading(title)
    rows = PhraseRows(page, "effect", effects, groups, choices, setter, page.pick_on_table)
    rows.draw()
    rows.draw_buttons("Add one. They are carried out from the top down.")


def task_page(page: Page, where: KeyPath) -> None:
    task, item = page.get(*where), page.session.items[where]
    page.title("Task", theme.GOLD)
    page.name_row(where, task["name"])
    sites = {"": "Where it is dragged"} | places_in(page.preview, with_tasks=False)
    site = task["at"] if isinstance(task["at"], str) else ""
    site = next((each for each in sites if is_same_name(each, site)), site)

    def set_site(data: Data, name: str) -> Data:
        return put(data, (*where, "at"), name or item.points[0])

    page.choice(Caption("At"), sites, site, page.committer("At", set_site))
    spec = fields_of(Task)["actions"]
    page.field(spec, task.get("actions", 1), setting((*where, "actions"), spec.default))
    page.note(f'A unit within {TASK_RANGE:g}" can spend its action on it.')
    _worker_rows(page, where)
    _effect_rows(page, where, "When it is done")
    page.heading("Points")
    goals = [
        ListItem(f"For {side.label}", partial(_add_goal, page, side, task["name"])) for side in Side
    ]
    page.menu("make goal", "Make it a goal…", goals)
    page.named_by(task["name"])
    page.arrange_rows()


def _worker_rows(page: Page, where: KeyPath) -> None:
    names, options = texts_in(page.get(*where, "units")), MissionChoices(page.preview, where).units
    choose = page.committer("Who may do it", setting((*where, "units"), []))

    def put_at(index: int, *new: str) -> None:
        choose([*names[:index], *new, *names[index + 1 :]])

    page.heading("Who may do it")
    for index, name in enumerate(names):
        caption = Caption("Or" if index else "Only", f"worker {index + 1}")
        change = partial(put_at, index)
        chosen = next((each for each in options if is_same_name(each, name)), name)
        drop = remove_action(caption.key, "Take it off the list", change)
        page.choice(caption, options, chosen, change, drop, _WORKER_LABEL)
    page.note("" if names else "Any unit of either side.")
    items = [ListItem(label, partial(choose, [*names, words])) for words, label in options.items()]
    page.menu("add worker", "Name another…" if names else "Name who may…", items)


def _add_goal(page: Page, side: Side, task: str) -> None:
    goal = {"name": task, "aim": Aim.TASK, "task": task}
    page.append("Add a goal", (side.value, "goals"), goal, selects=True)
