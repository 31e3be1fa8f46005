"""The rows that choose a doctrine, and the page for writing one from suggested phrases."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pygame import FRect

from game.bots.doctrine.files import read_doctrine
from game.bots.doctrine.routes import OBJECTIVES
from game.bots.doctrine.schema import Doctrine
from game.bots.doctrine.targets import PRIORITIES
from game.bots.doctrine.validation import DO_PHRASES
from game.bots.doctrine.vocabulary import ReactionKind
from game.bots.ladder import BOTS
from game.editor.phrases.choices import group_options, named_options, places_in
from game.editor.phrases.forms import as_do, orders_in
from game.editor.schema import fields_of
from game.engine.errors import SnapfireError
from game.engine.sides import Side
from game.formats.folders import DOCTRINES
from game.formats.key_paths import Data, entries, get, put
from game.formats.lengths import LengthUnit, Verbatim
from game.formats.library import named
from game.formats.problems import KeyPath
from game.rules.conditions.checks import ability_units
from game.rules.conditions.grammar import (
    EVENT,
    NUMBER,
    PIECE,
    PLACE,
    PLACE_LIST,
    REACTION,
    ROUTE,
    SIDE,
    TASK,
    UNIT,
    WEAPON,
    Needs,
)
from game.rules.conditions.phrases import CONDITIONS
from game.rules.conditions.places import PLACES
from game.scenarios.doctrine_names import known_names
from game.ui.editor.form import Caption, as_label, as_text, setting
from game.ui.editor.pages.page import Page
from game.ui.toolkit.chooser import Chooser, ChooserItem
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.drop_down import ListItem
from game.ui.toolkit.form_layout import ROW
from game.ui.toolkit.widgets import UiAction, button_grid

Pick = Callable[[str], object]

_BLANKS = (NUMBER, PLACE, PLACE_LIST, ROUTE, UNIT, REACTION, WEAPON, TASK, EVENT, PIECE, SIDE)
_NUMBERS = (1, 2, 3, 4, 6, 8, 12, 18, 24)
_LISTS = {
    "rules": ("rule", "hold"),
    "reactions": ("reaction", "pass"),
    "contacts": ("contact rule", "halt"),
}
"""What an entry of each list is called, and what a new one does."""


def doctrine_rows(page: Page, where: KeyPath) -> None:
    given = page.get(*where)
    text = "Written here" if isinstance(given, dict) else as_label(given)
    page.opener(Caption("Doctrine"), text, lambda _: _choose_doctrine(page, where))
    if isinstance(given, dict):
        page.link_to(where, "Its rules", str(sum(len(given.get(key, ())) for key in _LISTS)))


def _choose_doctrine(page: Page, where: KeyPath) -> None:
    session, given = page.session, page.get(*where)
    use = page.committer("Doctrine", setting(where))

    def write() -> None:
        table = given if isinstance(given, dict) else {"rules": [{"do": "hold"}]}
        if isinstance(given, str):
            table = read_doctrine(given, session.draft.home.parent).document.data
        session.commit("Doctrine", put(session.data, where, table), [where])

    is_named = isinstance(given, str)
    start = f"Starting from {given}." if is_named else "Rules that are picked from lists."
    none = "It follows its side's." if "units" in where else "Whoever plays the side decides."
    listed = [
        ChooserItem("none", "None", none, partial(use, None)),
        ChooserItem("write", "Write it here", start, write),
    ]
    for name in named(DOCTRINES):
        try:
            doctrine = read_doctrine(name).doctrine
        except SnapfireError as error:
            listed.append(ChooserItem.refused(name, as_label(name), str(error)))
        else:
            listed.append(ChooserItem(name, doctrine.name, doctrine.about, partial(use, name)))
    chosen = "write" if isinstance(given, dict) else str(given).lower()
    page.app.push(Chooser(page.app, "Doctrine", listed, chosen))


def doctrine_page(page: Page, where: KeyPath) -> None:
    unit, otherwise = page.preview.units.get(where[:-1]), fields_of(Doctrine)["otherwise"]
    page.title(f"Doctrine: {unit.name if unit else as_label(where[0])}")
    page.note(
        "A unit follows the first rule whose conditions hold and whose order it can carry out."
    )
    if page.app.preferences.lengths is not LengthUnit.INCHES:
        page.note("A doctrine is a script, so its distances are written in inches.")
    bot = page.get(*where, "otherwise", default=otherwise.default)
    page.field(otherwise, bot, setting((*where, "otherwise")), choices=BOTS)
    _phrase_row(page, (*where, "targets"), "Aim at", PRIORITIES.forms, ", ", "the best shot")
    for key, (noun, action) in _LISTS.items():
        for at, rule in entries(page.session.data, (*where, key)):
            number, name = f"{noun} {int(at[-1]) + 1}", get(rule, ("name",), "")
            page.heading(f"{number} · {name}" if name else number)
            if isinstance(rule, dict):
                _rule_rows(page, at, is_for_side=not unit)
            _order_buttons(page, at)
        add = partial(page.append, f"Add a {noun}", (*where, key), {"do": action})
        page.note("")
        page.buttons(UiAction(f"add {noun}", f"Add a {noun}", add))


def _rule_rows(page: Page, where: KeyPath, is_for_side: bool) -> None:
    conditions = CONDITIONS.offered(lacking=Needs.A_FIGHT)
    _phrase_row(page, (*where, "when"), "When", conditions, " and ", "always")
    _order_rows(page, (*where, "do"), DO_PHRASES[str(where[-2])].offered())
    name, about = (
        " ".join(map(str, (*where[-2:], "chance"))),
        "If it fails, the next rule is tried.",
    )
    page.chance_row(Caption("Chance", name, Tip("Chance (M8)", (about,))), (*where, "chance"))
    named = page.get(*where, "units")
    if is_for_side or named is not None:
        units = [unit for unit in page.preview.state.units if unit.side == where[0]]
        ours = [*group_options(units), *(unit.name for unit in units)]
        placeholder = "no unit" if named == [] else "every unit"
        _phrase_row(page, (*where, "units"), "Who", ours, ", ", placeholder)


def _order_rows(page: Page, where: KeyPath, forms: Sequence[str]) -> None:
    """One for each order of a `one of`, and a button that adds another (M8)."""
    orders, name = orders_in(page.get(*where)), " ".join(map(str, where[-3:]))

    def set_order(index: int, data: Data, typed: str) -> Data:
        new = [*orders[:index], typed.strip(), *orders[index + 1 :]]
        return put(data, where, as_do(new))

    def suggest(anchor: FRect, pick: Pick) -> None:
        _suggest(page, anchor, forms, pick)

    for index, order in enumerate(orders):
        caption = Caption("Or" if index else "Do", f"{name} {index + 1}" if index else name)
        page.text(caption, order, partial(set_order, index), suggest=suggest)
    if row := page.row(ROW):
        add = page.committer("Another order", partial(set_order, len(orders)))
        about = Tip("One of several (M8)", ("Which it follows is drawn at random.",))
        actions = [UiAction(f"or {name}", "Or else…", partial(suggest, row, add), tip=about)]
        if orders[1:]:
            drop = page.change("Remove an order", lambda data: set_order(len(orders) - 1, data, ""))
            actions.append(UiAction(f"remove {name}", "Remove the last", drop))
        button_grid(page.gui, row, actions, gap=4)


def _order_buttons(page: Page, where: KeyPath) -> None:
    rules, index, name = page.get(*where[:-1]), int(where[-1]), " ".join(map(str, where[-2:]))

    def move(label: str, to: int) -> UiAction:
        moved = rules[:index] + rules[index + 1 :]
        moved.insert(to, rules[index])
        act = partial(page.committer(label, setting(where[:-1])), moved)
        refusal = "" if to in range(len(rules)) else "It is at the end."
        return UiAction(f"{label.lower()} {name}", label, act, refusal=refusal)

    remove = UiAction(f"remove {name}", "Delete", partial(page.remove, "Delete", where))
    page.buttons(move("Earlier", index - 1), move("Later", index + 1), remove)


def _phrase_row(
    page: Page, where: KeyPath, label: str, forms: Iterable[str], joint: str = "", empty: str = ""
) -> None:
    """With a `joint`, a suggestion is added to the text. Without one, it replaces it."""
    given = page.get(*where)
    text = joint.join(map(str, given)) if isinstance(given, list) else as_text(given)
    start = text + joint if text and joint else ""

    def set_text(data: Data, typed: str) -> Data:
        parts = [each.strip() for each in typed.split(",") if each.strip()]
        value = parts if joint == ", " else typed.strip()
        return put(data, where, value or (None if joint else ""))

    def suggest(anchor: FRect, pick: Pick) -> None:
        _suggest(page, anchor, forms, lambda new: pick(start + new))

    name = " ".join(map(str, where[-3:] if isinstance(where[-2], int) else where[-1:]))
    page.text(Caption(label, name), text, set_text, empty, suggest)


def _suggest(page: Page, anchor: FRect, phrases: Iterable[str], pick: Pick) -> None:
    """Choosing a phrase that has blanks opens another list, to fill in the first of them."""

    def choose(phrase: str) -> None:
        words = phrase.split()
        blank = next((index for index, word in enumerate(words) if word in _BLANKS), None)
        if blank is None:
            pick(" ".join(words))
            return
        if not (options := _blank_options(page, words[blank], phrase)):
            page.app.notify(f"This scenario has no {words[blank].lower()} to name.")
            return
        filled = [" ".join([*words[:blank], each, *words[blank + 1 :]]) for each in options]
        _suggest(page, anchor, filled, pick)

    items = [ListItem(Verbatim(each), partial(choose, each)) for each in phrases]
    page.drop_down(anchor, items)


def _blank_options(page: Page, blank: str, form: str) -> list[str]:
    preview = page.preview
    units = [*group_options(preview.state.units), *(unit.name for unit in preview.state.units)]
    places = [*places_in(preview)]
    if blank in (TASK, EVENT, PIECE, SIDE):
        return [*named_options(preview.data, form, blank)]
    return {
        NUMBER: [*map(str, _NUMBERS)],
        PLACE: [*places, *PLACES.forms],
        PLACE_LIST: [" or ".join(places if places[1:] else ("start", "centre"))],
        ROUTE: [*(each.name for each in preview.playbook.routes), f"the {OBJECTIVES}"],
        UNIT: [*(units or preview.profiles), *map(str, Side), *ability_units()],
        REACTION: [*map(str, ReactionKind), *preview.ruleset.reactions(preview.state)],
        WEAPON: sorted(
            known_names(preview.ruleset, preview.state, preview.playbook, None).known(WEAPON)
        ),
    }[blank]
