"""The Mission tab, and the pages for an event, a task and a group (M1, M2, M4-M6)."""

from collections.abc import Sequence
from functools import partial

from game.editor.items import Category
from game.editor.mission_edits import EVENTS, NEW_EVENT, TASKS, groups_in, names_for
from game.editor.naming import names_in
from game.editor.phrases.choices import MissionChoices, places_in
from game.editor.phrases.forms import conditions_in, effects_in, texts_in
from game.editor.renaming import renamed
from game.editor.review import review
from game.editor.schema import fields_of
from game.engine.mission import TASK_RANGE, Aim, Task
from game.engine.sides import Side
from game.engine.spelling import as_name, is_same_name
from game.formats.key_paths import Data, entries, put
from game.formats.lengths import Verbatim
from game.formats.problems import KeyPath
from game.formats.text import capitalised
from game.match.seating import Seating
from game.rules.conditions.grammar import Subject
from game.rules.conditions.phrases import CONDITIONS
from game.rules.missions.briefing import as_briefed
from game.rules.wording import count, percent
from game.ui.battle.mission_dialog import MissionDialog, MissionView
from game.ui.editor.forces.form import remove_action
from game.ui.editor.form import Caption, setting
from game.ui.editor.mission_marks import EVENT
from game.ui.editor.pages.page import Page
from game.ui.editor.pages.rules import rule_row
from game.ui.editor.phrase_rows import PhraseRows
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.drop_down import ListItem
from game.ui.toolkit.widgets import UiAction

_REPEATS = Tip("Repeats", ("It happens each time that it is set off, and not only the first.",))
_CHANCE = "It is rolled as a die when the event is set off."
_ALL_MUST_HOLD = "Add a condition. The event happens when all of them hold."


def mission_tab(page: Page) -> None:
    data = page.session.data
    page.buttons(
        UiAction("add event", "Add an event", partial(add_event, page), tip=Tip("New event (F7)")),
        UiAction("add task", "Place a task", page.palette.place_task, tip=Tip("New task (F4)")),
    )
    page.heading("Events")
    for where, event in entries(data, EVENTS):
        chance = percent(event["chance"]) if event.get("chance", 1) < 1 else ""
        note = ", ".join(filter(None, (chance, "repeats" * event.get("repeats", False))))
        page.link_to(where, Verbatim(event["name"]), note)
    page.note(
        "" if page.get(*EVENTS) else "None yet: a mine, a relief force, the dawn.", theme.FAINT
    )
    page.heading("Tasks")
    for where, task in entries(data, TASKS):
        page.link_to(where, Verbatim(task["name"]), count(task.get("actions", 1), "action"))
    page.note(
        "" if page.get(*TASKS) else "None yet: a bridge to blow, a door to force.", theme.FAINT
    )
    page.heading("Groups")
    for name, keys in groups_in(data).items():
        page.link_to(keys[0], Verbatim(name), count(len(keys), "unit"))
    page.note("" if groups_in(data) else "None yet. Select units, and type a group.", theme.FAINT)
    _piece_links(page)
    page.heading("Briefings")
    for side in Side:
        where, caption = (side.value, "briefing"), Caption(side.label, f"{side} briefing")
        briefing = page.get(*where, default="")
        page.text(caption, briefing, setting(where, ""), "Its orders", is_long=True)
    views = (UiAction(f"read {s}", f"As {s.label} reads it", partial(_read, page, s)) for s in Side)
    page.buttons(*views)
    page.heading("How it ends")
    for key in ("turns", "extra_turn_chance", "wipe_out"):
        rule_row(page, key)
    page.note("A side's goals are on its own tab.", theme.FAINT)


def add_event(page: Page) -> None:
    page.viewport.set_tool()
    page.session.add_event("Add an event", NEW_EVENT)
    page.app.focus = "set Name"


def _piece_links(page: Page) -> None:
    """Those that are absent, or that a phrase names."""
    used = {as_name(each.words) for each in page.session.mentions}
    terrain = (each for each in page.session.items.values() if each.category is Category.TERRAIN)
    pieces = [
        p for p in terrain if p.entry.get("absent") or as_name(p.entry.get("name", "")) in used
    ]
    if pieces:
        page.heading("Pieces")
    for each in pieces:
        note = "absent" if each.entry.get("absent") else each.entry.get("state", "")
        page.link_to(each.where, Verbatim(each.label), note)


def _read(page: Page, side: Side) -> None:
    preview = page.preview
    if errors := [each.text for each in review(preview) if each.is_error]:
        page.app.notify(f"It cannot be shown yet. {errors[0]}")
        return
    state = as_briefed(preview.state).seen_by(side)
    page.app.push(MissionDialog(page.app, MissionView(preview.ruleset, state, Seating(), [side])))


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
    effects, groups = (
        effects_in(page.get(*do), names_for(page.preview)),
        {"An effect": choices.effects},
    )
    setter = setting(do, [] if where[:1] == TASKS else None)
    page.heading(title)
    rows = PhraseRows(page, "effect", effects, groups, choices, setter, page.pick_on_table)
    rows.draw()
    rows.draw_buttons("Add one. They are carried out from the top down.")


def task_page(page: Page, where: KeyPath) -> None:
    task, item = page.get(*where), page.session.items[where]
    page.title("Task", theme.GOLD)
    page.name_row(where, task["name"])
    sites = places_in(page.preview, with_tasks=False)
    site = task["at"] if isinstance(task["at"], str) else ""
    site = next((each for each in sites if is_same_name(each, site)), site)

    def set_site(data: Data, name: str) -> Data:
        return put(data, (*where, "at"), name or item.points[0])

    page.choice(
        Caption("At"), {"": "Where it is dragged"} | sites, site, page.committer("At", set_site)
    )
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
    page.heading("Who may do it")
    for index, name in enumerate(names):
        before, after, key = names[:index], names[index + 1 :], f"worker {index + 1}"
        chosen = next((each for each in options if is_same_name(each, name)), name)
        drop = remove_action(key, "Take it off the list", partial(choose, [*before, *after]))

        def change(new: str, before: list[str] = before, after: list[str] = after) -> None:
            choose([*before, new, *after])

        page.choice(Caption("Or" if index else "Only", key), options, chosen, change, drop, 48)
    page.note("" if names else "Any unit of either side.")
    items = [ListItem(label, partial(choose, [*names, words])) for words, label in options.items()]
    page.menu("add worker", "Name another…" if names else "Name who may…", items)


def _add_goal(page: Page, side: Side, task: str) -> None:
    goal = {"name": task, "aim": Aim.TASK, "task": task}
    page.append("Add a goal", (side.value, "goals"), goal, selects=True)


def group_page(page: Page, where: KeyPath) -> None:
    """`where` is the `group` key of one of its members."""
    session, name = page.session, page.get(*where)
    keys = next(each for each in groups_in(session.data).values() if where in each)
    taken = [each for each in names_in(session.data) if not is_same_name(each, name)]

    def set_members(step: str, members: list[KeyPath]) -> None:
        before = data = session.data
        for key in (*keys, *members):
            data = put(data, key, name if key in members else None)
        session.commit(step, data, [where] if where in members else members[:1])
        session.tell_what_broke(before)

    def set_member(key: KeyPath, is_in: bool) -> None:
        set_members("Group", [each for each in keys if each != key] + [key] * is_in)

    page.title("Group")
    page.name_field("Name", name, lambda data, new: renamed(data, keys, new), taken)
    page.note("Goals, events, tasks and doctrines can name it wherever they can name a unit.")
    page.heading("Its units")
    for at, unit in page.preview.units.items():
        key = (*at, "group")
        caption = Caption(f"{unit.name} ({unit.side.label})", f"member {unit.id}")
        page.flag(caption, key in keys, partial(set_member, key))
    page.buttons(UiAction("remove", "Break it up", partial(set_members, "Break it up", [])))
    page.named_by(name)
