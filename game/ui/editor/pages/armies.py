"""The rows that give a side an army, or take units from one (A12)."""

from collections.abc import Callable
from functools import partial

from game.editor.armies.library import LibraryArmy, army_files, read_armies
from game.editor.recruiting import with_units_of
from game.engine.sides import Side
from game.formats.key_paths import put
from game.formats.lengths import Verbatim
from game.rules.wording import count, listed
from game.scenarios.armies import Army
from game.scenarios.forces import UnitSpec
from game.ui.art.liveries import Livery
from game.ui.art.portraits import draw_portrait
from game.ui.editor.form import Caption, setting
from game.ui.editor.pages.page import Page
from game.ui.toolkit.chooser import Chooser, ChooserItem
from game.ui.toolkit.controls import Tip

_TIP = Tip("Army", ("Its units join this side's own, and deploy in its zone.",))
_BUILDER = "Armies are made and changed under Armies, on the main menu."


def army_rows(page: Page, side: Side) -> None:
    given, army = page.get(side.value, "army", default=""), page.preview.armies.get(side)
    caption = Caption("Army", tip=_TIP, fault="See the problems." * bool(given and not army))
    text = Verbatim(army.name if army else given or "None")
    page.opener(caption, text, lambda _: _choose_army(page, side))
    if army:
        page.note(Verbatim(f"It brings {listed([each.name for each in army.forces.specs])}."))


def take_units(page: Page, side: Side) -> None:
    """They become the scenario's own, and so can be placed and changed."""

    def choose_units(army: Army) -> None:
        def take(*specs: UnitSpec) -> None:
            data = with_units_of(page.preview, side, army, specs)
            page.session.commit("Take units from an army", data)

        def take_all() -> None:
            named = page.preview.armies.get(side)
            data = with_units_of(page.preview, side, army, army.forces.specs)
            is_replaced = named and named.path.resolve() == army.path.resolve()
            data = put(data, (side.value, "army"), None) if is_replaced else data
            page.session.commit("Take units from an army", data)

        def item(spec: UnitSpec) -> ChooserItem:
            kinds = ", ".join(
                f"{each.profile.models} × {each.profile.name}" for each in spec.members
            )
            livery = Livery.in_battle(page.ruleset, page.preview.state, side)
            portrait = partial(draw_portrait, livery, spec.members[0].profile)
            note = count(spec.points, "point")
            return ChooserItem(
                f"unit {spec.id}", spec.name, kinds, partial(take, spec), note, portrait
            )

        every = ChooserItem(
            "all", "All of them", _size(army), take_all, count(army.points, "point")
        )
        footer = (
            "A copy is made, with its profiles and abilities. The army's file is left as it is."
        )
        items = [every, *map(item, army.forces.specs)]
        page.app.push(Chooser(page.app, f"Take from {army.name}", items, footer=footer))

    items = _army_items(page, choose_units)
    page.app.push(Chooser(page.app, "Take units from which army?", items, footer=_BUILDER))


def _choose_army(page: Page, side: Side) -> None:
    use = page.committer("Army", setting((side.value, "army")))
    none = ChooserItem("none", "None", "The side has only its own units.", partial(use, None))
    items = [none, *_army_items(page, lambda army: use(army.path.stem.lower()))]
    army = page.preview.armies.get(side)
    chosen = f"army {army.path.stem}" if army else "none"
    page.app.push(Chooser(page.app, f"{side.label}'s army", items, chosen, _BUILDER))


def _army_items(page: Page, use: Callable[[Army], object]) -> list[ChooserItem]:
    def item(each: LibraryArmy) -> ChooserItem:
        name, army = f"army {each.path.stem}", each.army
        if not army:
            return ChooserItem.refused(name, each.name, each.problem)
        about, note = army.about or _size(army), count(army.points, "point")
        return ChooserItem(name, army.name, about, partial(use, army), note)

    game = page.preview.ruleset.name
    return [item(e) for e in read_armies(army_files()) if e.ruleset and e.ruleset.name == game]


def _size(army: Army) -> str:
    return f"{count(len(army.forces.specs), 'unit')}, {count(army.models, 'model')}"
