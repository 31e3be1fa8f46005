"""The Mission tab, and the page for a group (M5, M6)."""

from functools import partial

from game.editor.items import Category
from game.editor.mission_edits import EVENTS, NEW_EVENT, TASKS, groups_in
from game.editor.naming import names_in
from game.editor.renaming import renamed
from game.editor.review import review
from game.engine.sides import Side
from game.engine.spelling import as_name, is_same_name
from game.formats.key_paths import entries, put
from game.formats.lengths import Verbatim
from game.formats.problems import KeyPath
from game.rules.missions.briefing import as_briefed
from game.rules.wording import count, percent
from game.ui.battle.mission_dialog import MissionDialog, MissionView
from game.ui.editor.form import Caption, setting
from game.ui.editor.pages.page import Page
from game.ui.editor.pages.rules import rule_row
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction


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
    if not page.get(*EVENTS):
        page.note("None yet: a mine, a relief force, the dawn.", theme.FAINT)
    page.heading("Tasks")
    for where, task in entries(data, TASKS):
        page.link_to(where, Verbatim(task["name"]), count(task.get("actions", 1), "action"))
    if not page.get(*TASKS):
        page.note("None yet: a bridge to blow, a door to force.", theme.FAINT)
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
    page.app.push(MissionDialog(page.app, MissionView(preview.ruleset, state, [side])))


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
