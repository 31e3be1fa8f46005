"""The builder's form, whose pages lead one to another and leave a trail to go back along."""

from collections.abc import Sequence

from game.editor.armies.session import ArmySession
from game.editor.forces.faults import Fault
from game.editor.forces.profiles import profile_name
from game.editor.forces.ship_weapons import ship_weapons
from game.editor.forces.typed_data import table_at
from game.engine.sides import Side
from game.formats.problems import KeyPath
from game.scenarios.definitions import Definitions
from game.scenarios.profiles import title_of
from game.ui.art.liveries import Livery
from game.ui.editor.forces.dialogs import Chosen, ProfilePicker
from game.ui.editor.forces.form import ForceForm

TABS: dict[KeyPath, str] = {
    (): "Army",
    ("profiles",): "Profiles",
    ("abilities",): "Abilities",
    ("rules",): "Weapons",
}


class ArmyForm(ForceForm[ArmySession]):
    @property
    def definitions(self) -> Definitions:
        return self.session.preview.definitions

    @property
    def faults(self) -> Sequence[Fault]:
        return self.session.preview.faults

    @property
    def trail(self) -> tuple[KeyPath, ...]:
        """The pages that still exist. The last is open."""
        return tuple(filter(self.title_of_page, self.session.selection)) or ((),)

    def open_page(self, where: KeyPath) -> None:
        trail = self.trail
        self.session.select(*(trail[: trail.index(where)] if where in trail else trail), where)

    def close_page(self) -> None:
        self.session.select(*self.session.selection[:-1])

    @property
    def livery(self) -> Livery:
        preview = self.session.preview
        return Livery.of(self.ruleset, Side.RED, preview.colour, preview.style)

    def title_of_page(self, where: KeyPath) -> str:
        """Nothing, if there is no such page."""
        data, definitions = self.session.data, self.definitions
        match where:
            case ("units", int(index)) if index < len(data.get("units", ())):
                return self.session.unit_name(where)
            case ("units", *_, "stats") if found := self.overrides_at(where):
                return f"{found.source}, in this unit"
            case ("profiles", str(key)) if key in definitions.profiles:
                return profile_name(definitions, key)
            case ("abilities", str(key)) if key in definitions.abilities:
                return definitions.abilities[key].name
            case ("abilities", str(key)) if key in table_at(data, "abilities"):
                return title_of(key)
            case ("rules", "weapons", str(name)) if name in ship_weapons(self.ruleset, data):
                return str(ship_weapons(self.ruleset, data)[name].get("label") or name)
        return TABS.get(where, "")

    def add_unit(self) -> None:
        def add(chosen: Chosen) -> None:
            self.session.add_unit(chosen.key, chosen.data)
            if chosen.is_new:
                self.open_page(("profiles", chosen.key))

        self.app.push(ProfilePicker(self, "Add a unit", add))
