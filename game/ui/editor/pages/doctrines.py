"""Choosing a doctrine, and writing one from lists of the phrases that it may use."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from pygame import FRect

from game.bots.doctrine.conditions import CONDITIONS
from game.bots.doctrine.files import read_doctrine
from game.bots.doctrine.grammar import NUMBER, PLACE, REACTION, ROUTE, UNIT
from game.bots.doctrine.orders import ORDERS
from game.bots.doctrine.places import OBJECTIVES, PLACES
from game.bots.doctrine.reactions import POLICIES
from game.bots.doctrine.schema import Doctrine
from game.bots.doctrine.targets import PRIORITIES
from game.bots.doctrine.vocabulary import ReactionKind
from game.bots.ladder import BOTS
from game.editor.data import Data, append, entries, get, put
from game.editor.schema import fields_of
from game.engine.errors import SnapfireError
from game.formats.folders import DOCTRINES
from game.formats.library import named
from game.formats.problems import Where
from game.ui.editor.form import Setter, setting, shown, worded
from game.ui.editor.pages.page import Page
from game.ui.toolkit import theme
from game.ui.toolkit.chooser import Chooser, Entry
from game.ui.toolkit.drop_down import MenuItem
from game.ui.toolkit.widgets import Action

Pick = Callable[[str], object]

_BLANKS = (NUMBER, PLACE, ROUTE, UNIT, REACTION)
_NUMBERS = (1, 2, 3, 4, 6, 8, 12, 18, 24)
_LISTS = {"rules": ("rule", "hold"), "reactions": ("reaction", "pass")}


def doctrine_rows(page: Page, where: Where) -> None:
    given = page.get(*where)
    words = "Written here" if isinstance(given, dict) else worded(given)
    page.form.opener("Doctrine", words, lambda _: _choose(page, where))
    if isinstance(given, dict):
        rules = len(given.get("rules", ())) + len(given.get("reactions", ()))
        page.link(where, "Its rules", str(rules))


def _choose(page: Page, where: Where) -> None:
    session, given = page.session, page.get(*where)
    use = page.form.setter("Doctrine", setting(where))

    def write() -> None:
        table = given if isinstance(given, dict) else {"rules": [{"do": "hold"}]}
        if isinstance(given, str):
            table = read_doctrine(given, session.draft.home.parent).document.data
        session.commit("Doctrine", put(session.data, where, table), [where])

    start = (
        f"Starting from {given}." if isinstance(given, str) else "Rules that are picked from lists."
    )
    none = "It follows its side's." if "units" in where else "Whoever plays the side decides."
    listed = [
        Entry("none", "None", none, partial(use, None)),
        Entry("write", "Write it here", start, write),
    ]
    for name in named(DOCTRINES):
        try:
            doctrine = read_doctrine(name).doctrine
        except SnapfireError as error:
            listed.append(Entry.refused(name, worded(name), str(error)))
        else:
            listed.append(Entry(name, doctrine.name, doctrine.about, partial(use, name)))
    chosen = "write" if isinstance(given, dict) else str(given).lower()
    page.app.push(Chooser(page.app, "Doctrine", listed, chosen))


def doctrine_page(page: Page, where: Where) -> None:
    form, session, doctrine = page.form, page.session, page.get(*where)
    unit = session.preview.units.get(where[:-1])
    form.title(f"Doctrine: {unit.name if unit else worded(where[0])}")
    form.note(
        "A unit follows the first rule whose conditions hold and whose order it can carry out."
    )
    otherwise = fields_of(Doctrine)["otherwise"]
    form.field(
        otherwise,
        doctrine.get("otherwise", otherwise.default),
        setting((*where, "otherwise")),
        choices=BOTS,
    )
    _phrases(page, (*where, "targets"), "Aim at", PRIORITIES.forms, ", ", "the best shot")
    for key, (word, first) in _LISTS.items():
        for at, rule in entries(session.data, (*where, key)):
            form.heading(
                " · ".join(
                    filter(None, (f"{word} {int(at[-1]) + 1}", str(get(rule, ("name",), ""))))
                )
            )
            if isinstance(rule, dict):
                _rule(page, at, is_for_side=not unit)
            _order_buttons(page, at)
        add = partial(
            session.commit, f"Add a {word}", append(session.data, (*where, key), {"do": first})[0]
        )
        form.note("", theme.FAINT)
        form.buttons(Action(f"add {word}", f"Add a {word}", add))


def _rule(page: Page, where: Where, is_for_side: bool) -> None:
    _phrases(page, (*where, "when"), "When", CONDITIONS.forms, " and ", "always")
    _phrases(page, (*where, "do"), "Do", (POLICIES if "reactions" in where else ORDERS).forms)
    named = page.get(*where, "units")
    if is_for_side or named is not None:
        ours = [unit.name for unit in page.session.preview.state.units if unit.side == where[0]]
        _phrases(
            page, (*where, "units"), "Who", ours, ", ", "no unit" if named == [] else "every unit"
        )


def _order_buttons(page: Page, where: Where) -> None:
    index = int(where[-1])
    rules, name = page.get(*where[:-1]), " ".join(map(str, where[-2:]))

    def move(label: str, to: int) -> Action:
        rest = rules[:index] + rules[index + 1 :]
        act = partial(
            page.form.setter(label, setting(where[:-1])), [*rest[:to], rules[index], *rest[to:]]
        )
        return Action(
            f"{label.lower()} {name}",
            label,
            act,
            refusal="It is at the end." * (to not in range(len(rules))),
        )

    remove = partial(page.form.setter("Delete", setting(where)), None)
    page.form.buttons(
        move("Earlier", index - 1),
        move("Later", index + 1),
        Action(f"remove {name}", "Delete", remove),
    )


def _phrases(
    page: Page,
    where: Where,
    label: str,
    forms: Iterable[str],
    joint: str = "",
    placeholder: str = "",
) -> None:
    """What is picked is joined to what is there, if there is a joint."""
    given = page.get(*where)
    text = joint.join(map(str, given)) if isinstance(given, list) else shown(given)

    def offer(anchor: FRect, pick: Pick) -> None:
        _offer(
            page, anchor, forms, lambda new: pick(f"{text}{joint}{new}" if text and joint else new)
        )

    name = " ".join(map(str, where[-3:] if isinstance(where[-2], int) else where[-1:]))
    page.form.text(label, text, _setter(where, joint), name, placeholder, offer)


def _setter(where: Where, joint: str) -> Setter:
    def change(data: Data, text: str) -> Data:
        value: Any = text.strip()
        if joint == ", ":
            value = [each.strip() for each in text.split(",") if each.strip()]
        return put(data, where, value or (None if joint else ""))

    return change


def _offer(
    page: Page, anchor: FRect, forms: Iterable[str], pick: Pick, before: str = "", after: str = ""
) -> None:
    """A form with blanks leads on to a list for the first of them."""

    def take(form: str) -> None:
        words = f"{before} {form} {after}".split()
        blank = next((index for index, word in enumerate(words) if word in _BLANKS), None)
        if blank is None:
            pick(" ".join(words))
        else:
            _offer(
                page,
                anchor,
                _fills(page, words[blank]),
                pick,
                " ".join(words[:blank]),
                " ".join(words[blank + 1 :]),
            )

    page.form.drop(
        anchor,
        [MenuItem(f"{before} {each} {after}".strip(), partial(take, each)) for each in forms],
    )


def _fills(page: Page, blank: str) -> list[str]:
    preview = page.session.preview
    mission, units = preview.state.mission, [unit.name for unit in preview.state.units]
    return {
        NUMBER: [*map(str, _NUMBERS)],
        PLACE: [
            *(each.name for each in preview.playbook.places),
            *(each.name for each in mission.objectives),
            *PLACES.forms,
        ],
        ROUTE: [*(each.name for each in preview.playbook.routes), f"the {OBJECTIVES}"],
        UNIT: units or [*preview.profiles],
        REACTION: [*map(str, ReactionKind), *preview.ruleset.reactions(preview.state)],
    }[blank]
