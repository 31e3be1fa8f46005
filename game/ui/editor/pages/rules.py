"""The Rules tab, and the pages for a profile and for a listed rule such as a reaction."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from game.editor.naming import unique_name
from game.editor.preview import stock_profiles, stock_rules
from game.editor.scenario_edits import count_uses, with_new_profile
from game.editor.schema import FieldType, fields_of
from game.engine.options import offered_options
from game.formats.key_paths import Data, append, data_of, drop, find_or_append, get, plain, put
from game.formats.overrides import overlaid
from game.formats.problems import KeyPath
from game.rules.wording import count
from game.ui.art.looks import GROUND_ICONS, SHIP_ICONS
from game.ui.editor.form import Caption, Setter, as_label, setting
from game.ui.editor.pages.page import Page
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

_NOT_STATS = ("name", "about", "models", "icon")


def rules_tab(page: Page) -> None:
    preview, rules = page.preview, page.preview.state.rules
    fields, options = fields_of(type(rules)), offered_options(type(rules))
    values, own = data_of(rules), page.get("rules", default={})
    usual = plain(stock_rules(preview.ruleset))

    def row(key: str, label: str = "", tip: Tip | None = None) -> None:
        caption = Caption(label or fields[key].label, key, tip, key in own)
        page.field(fields[key], values.get(key), setting(("rules", key), usual.get(key)), caption)

    page.heading("Options")
    for key, option in options.items():
        row(key, option.label, Tip(f"{option.label} ({option.rule})", (option.about,)))
    page.heading("Profiles")
    for key, profile in preview.profiles.items():
        note = "changed" if key in stock_profiles(preview.ruleset) else f"own: {key}"
        page.link_to(("profiles", key), profile.name, note if page.get("profiles", key) else "")
    for key in (lists := rule_lists(page)):
        page.heading(fields[key].label)
        changed = {entry.get("name") for entry in own.get(key, ())}
        for name in sorted(entry["name"] for entry in values[key]):
            page.link_to(("rules", key, name), as_label(name), "changed" if name in changed else "")
    page.heading("House numbers")
    for key in fields:
        if key not in options and key not in lists:
            row(key)


def rule_lists(page: Page) -> list[str]:
    """The keys of the rules that are lists of named entries, such as `reactions`."""
    fields = fields_of(type(page.preview.state.rules))
    return [key for key, each in fields.items() if each.value_type is FieldType.RECORDS]


def stat_keys(page: Page) -> list[str]:
    return [key for key in fields_of(page.preview.ruleset.profile_type) if key not in _NOT_STATS]


def profile_rows(
    page: Page, where: KeyPath, values: Data, usual: Data, keys: Iterable[str] = ()
) -> None:
    """The stats that differ from `usual` are kept at `where`."""

    def setter_at(at: KeyPath) -> Setter:
        return setting((*where, *at), get(usual, at))

    # A stat with the key of a list in the rules, such as `weapons`, holds names from that list.
    rules, kind = data_of(page.preview.state.rules), page.preview.ruleset.profile_type
    choices = {key: [each["name"] for each in rules[key]] for key in rule_lists(page)}
    choices["icon"] = [*(SHIP_ICONS if values["icon"] in SHIP_ICONS else GROUND_ICONS)]
    page.record(kind, values, setter_at, page.get(*where, default={}), keys, choices)


def profile_page(page: Page, key: str) -> None:
    session, preview, where = page.session, page.preview, ("profiles", key)
    stock, uses = stock_profiles(preview.ruleset).get(key), count_uses(session.data, key)
    profile = preview.profiles.get(key)

    def copy() -> None:
        data, new = with_new_profile(preview, key)
        session.commit("Copy the profile", data, [("profiles", new)])

    page.title(profile.name if profile else as_label(key))
    page.note(f"Used {count(uses, 'time')} here. A change holds for this scenario alone.")
    if stock:
        label, refusal = "Reset", "" if page.get(*where) else "Nothing is changed."
    else:
        label, refusal = "Delete", "It is in use." if uses else ""
    broken = "" if profile else "It has a problem."
    remove = partial(session.commit, "Delete", drop(session.data, where), [where] if stock else ())
    page.buttons(
        UiAction("copy profile", "Copy as new", copy, refusal=broken),
        UiAction("remove", label, remove, refusal=refusal if profile else ""),
    )
    if profile:
        profile_rows(page, where, data_of(profile), plain(stock or {}))


def listed_rule_page(page: Page, key: str, name: str) -> None:
    """One entry of a list in the rules, such as a reaction or a weapon."""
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
