"""The pages for the battle as a whole, its objectives, goals and routes."""

from functools import partial

from game.editor.data import Data, append, data_of, entries, get, put
from game.editor.items import Category, Item
from game.editor.scenario_edits import patrols, with_patrol, with_ruleset
from game.editor.schema import fields_of
from game.engine.mission import Aim, Goal
from game.engine.sides import Side
from game.formats.problems import Where
from game.formats.text import slug
from game.games import rulesets
from game.geometry.board import Edge
from game.scenarios.drill import COUNTS, LOSSES, Drill, Merit
from game.ui.editor.form import setting, worded
from game.ui.editor.pages.page import Page
from game.ui.editor.pages.terrain import size_rows
from game.ui.toolkit import theme
from game.ui.toolkit.drop_down import MenuItem
from game.ui.toolkit.widgets import Action

AIMS = {
    Aim.DESTROY: "Destroy the enemy",
    Aim.LEAVE: "Leave by an edge",
    Aim.SURVIVE: "Survive",
    Aim.HOLD: "Hold a place",
    Aim.REACH: "Reach an area",
}
_GOAL = fields_of(Goal)
_AREA = 4  # Half the side of a new goal's area.


def battle_tab(page: Page) -> None:
    form, session, preview = page.form, page.session, page.session.preview
    form.text("Name", page.get("name", default=""), setting(("name",), ""))
    form.text(
        "About",
        page.get("about", default=""),
        setting(("about",), ""),
        placeholder="Shown in the menu",
    )
    games = {game: game.title for game in rulesets().values()}
    form.choice("Game", games, preview.ruleset, partial(_change_game, page))
    firsts = {None: "Rolled for"} | {side.value: side.label for side in Side}
    form.choice("Begins", firsts, page.get("first"), form.setter("Begins", setting(("first",))))
    form.field(
        fields_of(type(preview.state.rules))["turns"],
        preview.state.rules.turns,
        setting(("rules", "turns")),
    )
    if page.get("kind") != "tutorial":
        form.flag("It is a drill", bool(page.get("drill")), form.setter("Drill", _as_drill))
    if page.get("drill"):
        page.link(("drill",), "The drill's goal and merits")
    for category, key in ((Category.OBJECTIVE, "O"), (Category.ROUTE, "T"), (Category.PLACE, "Y")):
        form.heading(f"{category.name}s")
        items = [each for each in session.items.values() if each.category is category]
        for each in items:
            page.link(each.where, each.label)
        form.note(f"None yet. The tool's key is {key}." * (not items), theme.FAINT)
    playtest_rows(page)


def playtest_rows(page: Page) -> None:
    form, playtester = page.form, page.playtester
    form.heading("When you play it from here")
    if not page.session.draft.is_scenario:
        games = {game: game.title for game in rulesets().values()}
        form.choice("Game", games, playtester.ruleset, partial(setattr, playtester, "game"))
    for side in Side:
        players = {who: worded(who) for who in playtester.players_for(side)}
        form.choice(
            f"{side.label} player", players, playtester.player(side), partial(playtester.seat, side)
        )


def _change_game(page: Page, game: object) -> None:
    session = page.session
    ruleset = next(each for each in rulesets().values() if each is game)
    if ruleset is not session.preview.ruleset and session.commit(
        "Game", with_ruleset(session.preview, ruleset)
    ):
        session.notify("Each unit is now the nearest in points, and the rules are that game's own.")


def _as_drill(data: Data, is_drill: bool) -> Data:
    data = put(data, ("kind",), "drill" if is_drill else None)
    return put(data, ("drill",), {"goal": "Win the battle."} if is_drill else None)


def drill_page(page: Page) -> None:
    form, session, drill = page.form, page.session, page.session.preview.drill
    assert drill
    values, where = data_of(drill), ("drill", "merits")
    form.title("Drill")
    form.record(Drill, values, lambda at: setting(("drill", *at)), {}, ("goal", "hint", "side"))
    counts = {"count": [*COUNTS, *session.preview.ruleset.reactions(session.preview.state)]}
    for index, merit in enumerate(values["merits"]):
        form.heading(f"Merit {index + 1}")
        form.record(
            Merit,
            merit,
            lambda at: setting(("drill", *at)),
            {},
            choices=counts,
            under=("merits", index),
        )
        remove = partial(form.setter("Delete", setting((*where, index))), None)
        form.buttons(Action(f"remove merit {index}", "Remove it", remove))
    new = {"name": "Lose no model", "count": LOSSES, "at_most": 0}
    form.buttons(
        Action(
            "add merit",
            "Add a merit",
            lambda: session.commit("Add a merit", append(session.data, where, new)[0]),
        )
    )


def marker_page(page: Page, item: Item) -> None:
    form, preview = page.form, page.session.preview
    form.title(item.category.name.capitalize())
    page.name(item.where, item.label)
    if item.category is Category.OBJECTIVE:
        form.note(
            f'It is held by having the only models within {preview.state.rules.objective_range:g}".'
        )
    elif item.category is Category.PLACE:
        form.note(f"A doctrine can name it, as in: advance to {item.label}.")
    else:
        form.heading("Patrolled by")
        for where, unit in preview.units.items():
            choose = form.setter("Patrol", partial(_patrol, where, item.label))
            form.flag(
                f"{unit.name} ({unit.side.label})",
                patrols(preview.data, where, item.label),
                choose,
                f"patrol {unit.id}",
            )
        form.note(
            "A patrol is part of the unit's own doctrine, which the player called Scenario follows."
            if preview.units
            else "There are no units yet."
        )
    page.arranging()


def _patrol(unit: Where, route: str, data: Data, does: bool) -> Data:
    return with_patrol(data, unit, route, does)


def zone_page(page: Page, zone: Item) -> None:
    page.form.title(zone.label, theme.side_colour(zone.side))
    page.form.note(
        "Its player deploys here, and its reserves arrive here. "
        "Delete brings back the usual strip along its edge."
    )
    size_rows(page, zone)
    page.arranging()


def goal_rows(page: Page, side: Side, key: str, title: str) -> None:
    page.form.heading(title)
    for where, goal in entries(page.session.data, (side.value, key)):
        points = goal.get("points", 1)
        words = goal.get("name") or " ".join((worded(goal["aim"]), goal.get("unit", "")))
        page.link(where, words, f"{points:g} point{'s' * (points != 1)}")
    menu_items = [
        MenuItem(words, partial(_add_goal, page, side, key, aim)) for aim, words in AIMS.items()
    ]
    page.form.menu(f"add {key}", f"Add a {title.lower().removesuffix('s')}…", menu_items)


def _add_goal(page: Page, side: Side, key: str, aim: Aim) -> None:
    data, where = append(page.session.data, (side.value, key), _aimed(page, side, {}, aim))
    page.session.commit("Add a goal", data, [where])


def _aimed(page: Page, side: Side, goal: Data, aim: Aim) -> Data:
    """With what the aim needs, in the middle of the table, from where it can be dragged."""
    preview, edges = page.session.preview, [*Edge]
    x, y = page.session.on_grid((preview.size[0] / 2, preview.size[1] / 2))
    area = [(x + a * _AREA, y + b * _AREA) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    far = edges[edges.index(preview.state.mission.forces[side].edge) - 2]
    needs: dict[Aim, Data] = {
        Aim.LEAVE: {"edge": far},
        Aim.HOLD: {"at": (x, y)},
        Aim.REACH: {"zone": area},
    }
    return {"aim": aim} | needs.get(aim, {}) | {k: goal[k] for k in ("points", "name") if k in goal}


def goal_page(page: Page, where: Where) -> None:
    form, goal, side = page.form, page.get(*where), Side(str(where[0]))
    aim = Aim(goal["aim"])

    def reaim(data: Data, new: Aim) -> Data:
        return put(data, where, _aimed(page, side, get(data, where), new)) if new != aim else data

    def row(key: str, label: str = "") -> None:
        field = _GOAL[key]
        form.field(
            field, goal.get(key, field.default), setting((*where, key), field.default), label=label
        )

    form.title(
        f"{side.label}'s {'secret ' * ('secret_goals' in where)}goal", theme.side_colour(side)
    )
    form.choice("Aim", AIMS, aim, form.setter("Aim", reaim))
    row("name")
    row("points")
    owner = side.other if aim is Aim.DESTROY else side
    units = [unit for unit in page.session.preview.state.units if unit.side is owner]
    names = {unit.name if slug(unit.name) == unit.id else unit.id: unit.name for unit in units}
    now = next(
        (each for each in names if slug(each) == slug(goal.get("unit", ""))), goal.get("unit", "")
    )
    anyone = "Any unit" if aim in (Aim.HOLD, Aim.REACH) else "Each unit"
    form.choice(
        "Unit", {"": anyone} | names, now, form.setter("Unit", setting((*where, "unit"), ""))
    )
    if aim is Aim.LEAVE:
        row("edge")
    if aim in (Aim.DESTROY, Aim.LEAVE) or goal.get("ends_game"):
        row("ends_game", "Meeting it ends the game")
    if where in page.session.items:
        form.note("Drag it on the table to where it belongs.")
        page.arranging()
    else:
        form.buttons(Action("remove", "Delete", page.session.delete))
