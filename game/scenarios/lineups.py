"""Who fights a scenario: its own units and the armies that it names, as `--set` changes them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.engine.options import Rules
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.formats.assets import rules_data
from game.formats.documents import Document
from game.formats.key_paths import Data, get
from game.formats.overrides import Settings, overlaid
from game.formats.problem_collector import ProblemCollector
from game.formats.problems import Problem
from game.rules.wording import count
from game.scenarios.abilities import condition_problems
from game.scenarios.armies import Armies, Army, army_from, find_army
from game.scenarios.enlisting import enlist, named_apart
from game.scenarios.force_lists import ForceList, collect_force_list, refuse_too_many_models
from game.scenarios.forces import UnitSpec
from game.scenarios.group_settings import by_unit_id
from game.scenarios.reserves import is_called
from game.scenarios.setting_keys import army_keys, scenario_keys
from game.scenarios.settings import Settable, apply_settings
from game.scenarios.side_settings import unit_by_unit


class Lineup(NamedTuple):
    rules: Rules
    specs: list[UnitSpec]
    """Red's first."""
    own: ForceList
    """The scenario's, without any army."""
    named: Armies
    """Those that the scenario names. Their units are among the `specs`."""
    chosen: Armies
    """Those that the user has chosen, which are still to be fielded."""
    notes: list[str]

    def ability_problems(self, state: State) -> Iterator[Problem]:
        """The conditions that the scenario itself writes can name only its own units and places."""
        for key, entry in self.own.data["abilities"].items():
            if "when" in entry:
                own = self.own.definitions
                yield from condition_problems(own.abilities[key], state, own.profiles)


def read_lineup(
    collector: ProblemCollector,
    ruleset: Ruleset,
    data: Data,
    settings: Settings,
    chosen: Armies,
    effects: Sequence[str] = (),
) -> Lineup:
    """`data` has the file's `rules`, `profiles` and `abilities`, and each side's list of units.

    `effects` are what its events and tasks do, which may be to bring a unit on.
    """
    for army in chosen.values():
        army.require(ruleset)
    stock = rules_data(ruleset)
    rules = collector.read(ruleset.rules_type, overlaid(stock, data["rules"]), ("rules",), stock)
    own = collect_force_list(collector, ruleset, rules, data)
    named = _named_armies(collector, ruleset, data)
    turns, notes = own.definitions.rules.turns, list[str]()
    if settings and not collector.has_problems:
        own, named, chosen, notes = _with_settings(own, named, chosen, settings)
    rules, enlisted, more = enlist(named, own.definitions.rules, own.specs)
    for each in own.specs:
        is_in_time = each.entry.arrives <= rules.turns or is_called(each, effects)
        if is_in_time or collector.has_problem_in("rules", "turns"):
            continue
        lasts = f"the game lasts {count(rules.turns, 'turn')}"
        if each.entry.arrives > turns:
            collector.add([Problem((*each.where, "arrives"), f"is too late: {lasts}")])
        elif each.side not in chosen:  # Any battle can be cut short with --set rules.turns.
            notes.append(f"{each.name} never arrives: {lasts}")
    listed = [each._replace(where=(each.side.value, "army")) for each in enlisted] + own.specs
    specs = [each for side in Side for each in listed if each.side is side]
    refuse_too_many_models(collector, specs)
    return Lineup(rules, specs, own, named, chosen, notes + more)


def _named_armies(collector: ProblemCollector, ruleset: Ruleset, data: Data) -> dict[Side, Army]:
    document, armies = collector.document, {}
    for side in Side:
        if name := get(data, (side.value, "army")):
            with collector.catching():
                with document.errors_at(side.value, "army"):
                    path = find_army(name, Path(document.name))
                armies[side] = army_from(Document.read(path), ruleset)
            if side not in armies:
                collector.excuse_all_names()
    return armies


def _with_settings(
    own: ForceList, named: Armies, chosen: Armies, settings: Settings
) -> tuple[ForceList, dict[Side, Army], dict[Side, Army], list[str]]:
    """A unit is known by the id that it will have in the battle."""
    present = [each for each in own.specs if each.side not in chosen]
    specs = {s: each for s, each in named_apart(named, own.specs).items() if s not in chosen}
    specs |= named_apart(chosen, [*present, *(each for side in specs for each in specs[side])])
    armies = {**named, **chosen}
    absent = frozenset(each.id for each in own.specs if each.side in chosen)
    files = [Settable(own, dict(scenario_keys(own.definitions, present)), False, absent)]
    for side, army in armies.items():
        keys = army_keys(army.forces.definitions, specs[side], side)
        files.append(Settable(army.forces, dict(keys), True))
    fighting = [*present, *(each for side in specs for each in specs[side])]
    known = {key: path for file in files for key, path in file.keys.items()}
    settings = unit_by_unit(by_unit_id(settings, fighting, known), fighting)
    (own, *lists), notes = apply_settings(files, settings)
    edited = {s: replace(armies[s], forces=each) for s, each in zip(armies, lists, strict=True)}
    named = {side: army if side in chosen else edited[side] for side, army in named.items()}
    return own, named, {side: edited[side] for side in chosen}, notes
