"""The Battle tab, and the pages for drills, objectives, places, routes and zones."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.editor.items import Category, Item
from game.editor.scenario_edits import patrols, with_drill, with_patrol, with_ruleset
from game.editor.schema import fields_of
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.formats.key_paths import data_of
from game.formats.problems import KeyPath
from game.games import rulesets
from game.scenarios.drill import COUNTS, LOSSES, Drill, Merit
from game.ui.editor.form import Caption, Setter, as_label, setting
from game.ui.editor.pages.page import Page
from game.ui.editor.pages.rules import rule_row
from game.ui.editor.pages.terrain import size_rows
from game.ui.toolkit import theme
from game.ui.toolkit.widgets import UiAction


def battle_tab(page: Page) -> None:
    rules = page.preview.state.rules
    page.optional_text("Name", ("name",))
    page.optional_text("About", ("about",), "Shown in the menu")
    _game_row(page, page.preview.ruleset, partial(_change_game, page))
    sides = {None: "Rolled for"} | {side.value: side.label for side in Side}
    choose = page.committer("Begins", setting(("first",)))
    page.choice(Caption("Begins"), sides, page.get("first"), choose)
    page.field(fields_of(type(rules))["turns"], rules.turns, setting(("rules", "turns")))
    for key in ("sight_range", "fog"):
        rule_row(page, key)
    is_drill = bool(page.get("drill"))
    if page.get("kind") != "tutorial":
        page.flag(Caption("It is a drill"), is_drill, page.committer("Drill", with_drill))
    if is_drill:
        page.link_to(("drill",), "The drill's goal and merits")
    for category, key in ((Category.OBJECTIVE, "O"), (Category.ROUTE, "T"), (Category.PLACE, "Y")):
        page.heading(f"{category.name}s")
        items = [each for each in page.session.items.values() if each.category is category]
        for each in items:
            page.link_to(each.where, each.label)
        page.note("" if items else f"None yet. The tool's key is {key}.", theme.FAINT)
    playtest_rows(page)


def playtest_rows(page: Page) -> None:
    playtester = page.playtester
    page.heading("When you play it from here")
    if not page.session.draft.is_scenario:
        _game_row(page, playtester.ruleset, partial(setattr, playtester, "game"))
    for side in Side:
        players = {who: as_label(who) for who in playtester.players_for(side)}
        seat = partial(playtester.seat, side)
        page.choice(Caption(f"{side.label} player"), players, playtester.player(side), seat)


def _game_row(page: Page, game: Ruleset, choose: Callable[[Any], object]) -> None:
    page.choice(Caption("Game"), {each: each.title for each in rulesets().values()}, game, choose)


def _change_game(page: Page, game: Ruleset) -> None:
    session, preview = page.session, page.preview
    if game is not preview.ruleset and session.commit("Game", with_ruleset(preview, game)):
        gone = " The armies were for the other game, and are gone." * bool(preview.armies)
        session.notify(
            f"Each unit is now the nearest in points, and the rules are that game's own.{gone}"
        )


def drill_page(page: Page) -> None:
    def setter_at(at: KeyPath) -> Setter:
        return setting(("drill", *at))

    values, merits = data_of(page.preview.drill), ("drill", "merits")
    page.title("Drill")
    page.record(Drill, values, setter_at, {}, ("goal", "hint", "side"))
    counts = {"count": [*COUNTS, *page.preview.ruleset.reactions(page.preview.state)]}
    for index, merit in enumerate(values["merits"]):
        page.heading(f"Merit {index + 1}")
        page.record(Merit, merit, setter_at, {}, choices=counts, under=("merits", index))
        remove = partial(page.remove, "Delete", (*merits, index))
        page.buttons(UiAction(f"remove merit {index}", "Remove it", remove))
    new = {"name": "Lose no model", "count": LOSSES, "at_most": 0}
    add = partial(page.append, "Add a merit", merits, new)
    page.buttons(UiAction("add merit", "Add a merit", add))


def marker_page(page: Page, item: Item) -> None:
    """An objective, a place or a route."""
    preview = page.preview
    page.title(item.category.name.capitalize())
    page.name_row(item.where, item.label)
    if item.category is Category.OBJECTIVE:
        within = preview.state.rules.objective_range
        page.note(f'It is held by having the only models within {within:g}".')
    elif item.category is Category.PLACE:
        page.note(f"Events and doctrines can name it, as in: advance to {item.label}.")
    else:
        page.heading("Patrolled by")
        for where, unit in preview.units.items():
            caption = Caption(f"{unit.name} ({unit.side.label})", f"patrol {unit.id}")
            choose = page.committer("Patrol", partial(with_patrol, where, item.label))
            page.flag(caption, patrols(preview.data, where, item.label), choose)
        page.note(
            "A patrol is part of the unit's own doctrine, which the player called Scenario follows."
            if preview.units
            else "There are no units yet."
        )
    page.named_by(item.label)
    page.arrange_rows()


def zone_page(page: Page, zone: Item) -> None:
    page.title(zone.label, theme.side_colour(zone.side))
    page.note(
        "Its player deploys here, and its reserves arrive here. "
        "Delete brings back the usual strip along its edge."
    )
    size_rows(page, zone)
    page.arrange_rows()
