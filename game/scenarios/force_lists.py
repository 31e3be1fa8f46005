"""The part of a scenario or an army that says who fights: its definitions and its units."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.engine.options import Rules
from game.engine.ruleset import Ruleset
from game.formats.key_paths import Data, entries, unit_entries
from game.formats.limits import MOST_ABILITIES_IN_A_FILE, MOST_MODELS, MOST_PROFILES
from game.formats.problem_collector import ProblemCollector
from game.formats.problems import KeyPath, Problem
from game.scenarios.definitions import Definitions, read_definitions
from game.scenarios.forces import UnitSpec, read_units


class ForceList(NamedTuple):
    data: Data
    """As written, for `--set` to edit: `rules`, `profiles`, `abilities` and the lists of units."""
    definitions: Definitions
    specs: list[UnitSpec]


def read_force_list(
    ruleset: Ruleset, rules: Rules, data: Data, folder: Path, problems: list[Problem]
) -> ForceList:
    definitions = read_definitions(ruleset, rules, data, folder, problems)
    return ForceList(data, definitions, read_units(definitions, _unit_entries(data), problems))


def collect_force_list(
    collector: ProblemCollector, ruleset: Ruleset, rules: Rules | None, data: Data
) -> ForceList:
    """As `read_force_list`, for the collector's file. It gives up at once on one that is vast."""
    collector.add(excess := list(_excess(data)))
    if excess or not rules:
        raise collector.error()
    problems: list[Problem] = []
    read = read_force_list(ruleset, rules, data, Path(collector.document.name).parent, problems)
    collector.add(problems, dropped=True)
    kept = {each.where for each in read.specs}
    for where, entry in _unit_entries(data):
        if where not in kept:
            collector.excuse_names_in(entry)
    return read


def refuse_too_many_models(collector: ProblemCollector, specs: list[UnitSpec]) -> None:
    if (models := sum(each.models for each in specs)) > MOST_MODELS:
        collector.add([Problem((), f"has {models} models; the limit is {MOST_MODELS}")])
        raise collector.error()


def _unit_entries(data: Data) -> list[tuple[KeyPath, Data]]:
    return unit_entries(data) or entries(data, ("units",))


def _excess(data: Data) -> Iterator[Problem]:
    for key, most in (("profiles", MOST_PROFILES), ("abilities", MOST_ABILITIES_IN_A_FILE)):
        if len(data[key]) > most:
            yield Problem((key,), f"has {len(data[key])} entries; the limit is {most}")
    if (units := len(_unit_entries(data))) > MOST_MODELS:
        yield Problem((), f"has {units} units; the limit is {MOST_MODELS} models")
