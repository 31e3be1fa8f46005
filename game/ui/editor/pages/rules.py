"""The Rules tab, and the page for a listed rule such as a reaction."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.editor.forces.ship_weapons import WEAPONS, ship_weapon_type, ship_weapons
from game.editor.naming import unique_name
from game.editor.preview import stock_rules
from game.editor.schema import FieldType, fields_of
from game.engine.options import offered_options
from game.formats.key_paths import Data, append, data_of, drop, find_or_append, plain, put
from game.formats.overrides import overlaid
from game.formats.problems import KeyPath
from game.ui.editor.forces.abilities import ability_page
from game.ui.editor.forces.lists import abilities_page, profiles_page, weapons_page
from game.ui.editor.forces.profile import profile_page
from game.ui.editor.forces.ship_weapons import ship_weapon_page
from game.ui.editor.form import Caption, as_label, setting
from game.ui.editor.pages.page import Page
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction


def rules_tab(page: Page) -> None:
    rules = page.preview.state.rules
    fields, options = fields_of(type(rules)), offered_options(type(rules))
    values, own = data_of(rules), page.get("rules", default={})
    _force_links(page)
    page.heading("Options")
    for key in options:
        rule_row(page, key)
    lists = rule_lists(page)
    for key in (each for each in lists if ("rules", each) != WEAPONS):
        page.heading(fields[key].label)
        changed = {entry.get("name") for entry in own.get(key, ())}
        for name in sorted(entry["name"] for entry in values[key]):
            page.link_to(("rules", key, name), as_label(name), "changed" if name in changed else "")
    page.heading("House numbers")
    for key in fields:
        if key not in options and key not in lists:
            rule_row(page, key)


def rule_row(page: Page, key: str) -> None:
    """An option or a house number. It is left out of the file while it has its usual value."""
    rules, where = page.preview.state.rules, ("rules", key)
    spec, label, tip = fields_of(type(rules))[key], "", None
    if option := offered_options(type(rules)).get(key):
        label, tip = option.label, Tip(f"{option.label} ({option.rule})", (option.about,))
    caption = Caption(label or spec.label, key, tip, page.get(*where) is not None)
    usual = plain(stock_rules(page.preview.ruleset).get(key))
    if key == "extra_turn_chance":
        page.chance_row(caption, where, usual)
        return
    page.field(spec, plain(getattr(rules, key)), setting(where, usual), caption)


def rule_lists(page: Page) -> list[str]:
    """The keys of the rules that are lists of named entries, such as `reactions`."""
    fields = fields_of(type(page.preview.state.rules))
    return [key for key, each in fields.items() if each.value_type is FieldType.RECORDS]


def page_for(page: Page, where: KeyPath) -> Callable[[], None] | None:
    """The page that shows something under `profiles`, `abilities` or `rules`."""
    definitions, is_there = page.definitions, page.get(*where) is not None
    match where:
        case ("profiles",):
            return partial(profiles_page, page)
        case ("abilities",):
            return partial(abilities_page, page)
        case ("rules", "weapons"):
            return partial(weapons_page, page)
        case ("profiles", str(key)) if is_there or key in definitions.profiles:
            return partial(profile_page, page, key)
        case ("abilities", str(key)) if is_there or key in definitions.abilities:
            return partial(ability_page, page, key)
        case ("rules", "weapons", str(name)):
            is_known = name in ship_weapons(page.ruleset, page.session.data)
            return partial(ship_weapon_page, page, name) if is_known else None
        case ("rules", str(key), str(name)) if key in rule_lists(page):
            return partial(listed_rule_page, page, key, name)
    return None


def _force_links(page: Page) -> None:
    def link(where: KeyPath, title: str) -> None:
        own = len(page.get(*where, default=()))
        page.link_to(where, title, f"{own} in this file" if own else "")

    page.heading("What units are made of")
    link(("profiles",), "Profiles")
    link(("abilities",), "Abilities")
    if ship_weapon_type(page.ruleset):
        link(WEAPONS, "Weapons")


def listed_rule_page(page: Page, key: str, name: str) -> None:
    """One entry of a list in the rules, such as a reaction."""
    session, stock = page.session, stock_rules(page.preview.ruleset)[key]
    kind = fields_of(type(page.preview.state.rules))[key].inner
    is_stock = any(each["name"] == name for each in stock)
    listed = overlaid(stock, page.get("rules", key) or stock)
    given: Data = next((each for each in listed if each.get("name") == name), {})
    values = {each.key: each.default for each in fields_of(kind).values()} | plain(given)
    with_entry, where = find_or_append(session.data, ("rules", key), name)

    def set_value(at: KeyPath, data: Data, value: Any) -> Data:
        data, place = find_or_append(data, ("rules", key), name)
        return put(data, (*place, *at), value)

    def copy() -> None:
        new = unique_name(name, (each["name"] for each in listed), "_")
        label = {"label": as_label(new)} if "label" in given else {}
        data, _ = append(session.data, ("rules", key), given | {"name": new} | label)
        session.commit("Copy as new", data, [("rules", key, new)])

    page.title(as_label(name))
    page.note(f"Files call it {name}.", theme.FAINT)
    remove = partial(session.commit, "Delete", drop(with_entry, where), None if is_stock else ())
    refusal = "" if with_entry is session.data else "Nothing is changed."
    page.buttons(
        UiAction("copy rule", "Copy as new", copy),
        UiAction("remove", "Reset" if is_stock else "Delete", remove, refusal=refusal),
    )
    own, keys = page.get(*where, default={}), [each for each in values if each != "name"]
    page.record(kind, values, lambda at: partial(set_value, at), own, keys)
