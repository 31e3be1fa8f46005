"""The pages for a game's options, house numbers and profiles. Gold marks what a draft changes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from game.editor.data import Data, append, data_of, drop, get, plain, put
from game.editor.naming import unique_name
from game.editor.preview import stock_profiles, stock_rules
from game.editor.scenario_edits import count_uses, is_stock_rule, with_listed_rule, with_new_profile
from game.editor.schema import FieldType, fields_of
from game.engine.options import offered_options
from game.formats.overrides import overlaid
from game.formats.problems import Where
from game.rules.wording import count
from game.ui.art import sprites
from game.ui.editor.form import Setter, setting, worded
from game.ui.editor.pages.page import Page
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import Action

_NOT_STATS = ("name", "about", "models", "icon")
_ROLES = ("rifle", "drone", "scout", "blade", "heavy", "star", "hero", "jet")


def rules_tab(page: Page) -> None:
    form, preview = page.form, page.session.preview
    kind, values, usual = (
        type(preview.state.rules),
        data_of(preview.state.rules),
        plain(stock_rules(preview.ruleset)),
    )
    fields, offers, own = fields_of(kind), offered_options(kind), page.get("rules", default={})

    def row(key: str, label: str = "", tip: Tip | None = None) -> None:
        setter = setting(("rules", key), usual.get(key))
        form.field(fields[key], values.get(key), setter, key, label, tip, key in own)

    form.heading("Options")
    for key, offer in offers.items():
        row(key, offer.label, Tip(f"{offer.label} ({offer.rule})", (offer.about,)))
    form.heading("Profiles")
    for key, profile in preview.profiles.items():
        changed = "changed" if key in stock_profiles(preview.ruleset) else f"own: {key}"
        page.link(("profiles", key), profile.name, changed * bool(page.get("profiles", key)))
    for each in (each for each in fields.values() if each.value_type is FieldType.RECORDS):
        form.heading(each.label)
        for name in sorted(entry["name"] for entry in values[each.key]):
            is_changed = any(entry.get("name") == name for entry in own.get(each.key, ()))
            page.link(("rules", each.key, name), worded(name), "changed" * is_changed)
    form.heading("House numbers")
    for each in fields.values():
        if each.key not in offers and each.value_type is not FieldType.RECORDS:
            row(each.key)


def stat_keys(page: Page) -> list[str]:
    return [
        key for key in fields_of(page.session.preview.ruleset.profile_type) if key not in _NOT_STATS
    ]


def profile_rows(
    page: Page, values: Data, setter: Callable[[Where], Setter], own: Data, keys: Iterable[str] = ()
) -> None:
    """A list whose key is also that of a list in the rules, such as `weapons`, holds its names."""
    preview = page.session.preview
    rules = data_of(preview.state.rules)
    listed = (
        f.key
        for f in fields_of(type(preview.state.rules)).values()
        if f.value_type is FieldType.RECORDS
    )
    choices: dict[str, Iterable[Any]] = {
        key: [each["name"] for each in rules[key]] for key in listed
    }
    choices["icon"] = sprites.SHIPS if values["icon"] in sprites.SHIPS else _ROLES
    page.form.record(preview.ruleset.profile_type, values, setter, own, keys, choices)


def profile_page(page: Page, key: str) -> None:
    form, session, preview, where = page.form, page.session, page.session.preview, ("profiles", key)
    stock, users = stock_profiles(preview.ruleset).get(key), count_uses(session.data, key)
    profile = preview.profiles.get(key)

    def copy() -> None:
        data, new = with_new_profile(preview, key)
        session.commit("Copy the profile", data, [("profiles", new)])

    form.title(profile.name if profile else worded(key))
    form.note(f"Used {count(users, 'time')} here. A change holds for this scenario alone.")
    refusal = (
        "Nothing is changed." * (not page.get(*where)) if stock else "It is in use." * bool(users)
    )
    remove = partial(session.commit, "Delete", drop(session.data, where), [where] if stock else ())
    form.buttons(
        Action("copy profile", "Copy as new", copy, refusal="" if profile else "It has a problem."),
        Action(
            "remove", "Reset" if stock else "Delete", remove, refusal=refusal if profile else ""
        ),
    )
    if profile:
        usual = plain(stock or {})
        profile_rows(
            page,
            data_of(profile),
            lambda at: setting((*where, *at), get(usual, at)),
            page.get(*where, default={}),
        )


def listed_rule_page(page: Page, key: str, name: str) -> None:
    """One of a named list in the rules, such as a reaction or a weapon."""
    form, session, preview = page.form, page.session, page.session.preview
    kind, is_stock = (
        fields_of(type(preview.state.rules))[key].inner,
        is_stock_rule(preview, key, name),
    )
    listed = overlaid(
        stock_rules(preview.ruleset)[key],
        page.get("rules", key) or stock_rules(preview.ruleset)[key],
    )
    given: Data = next((each for each in listed if each.get("name") == name), {})
    values = {each.key: each.default for each in fields_of(kind).values()} | plain(given)
    marked, where = with_listed_rule(session.data, key, name)

    def setter(at: Where) -> Setter:
        def change(data: Data, value: Any) -> Data:
            data, place = with_listed_rule(data, key, name)
            return put(data, (*place, *at), value)

        return change

    def copy() -> None:
        new = unique_name(name, (each["name"] for each in listed), "_")
        label = {"label": worded(new)} if "label" in given else {}
        data, _ = append(session.data, ("rules", key), given | {"name": new} | label)
        session.commit("Copy as new", data, [("rules", key, new)])

    form.title(worded(name))
    form.note(f"Files call it {name}.", theme.FAINT)
    remove = partial(session.commit, "Delete", drop(marked, where), None if is_stock else ())
    refusal = "Nothing is changed." * (marked is not session.data)
    form.buttons(
        Action("copy rule", "Copy as new", copy),
        Action("remove", "Reset" if is_stock else "Delete", remove, refusal=refusal),
    )
    form.record(
        kind, values, setter, get(session.data, where, {}), [k for k in values if k != "name"]
    )
