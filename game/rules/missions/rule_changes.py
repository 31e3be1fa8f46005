"""Changing a rule in mid-battle: by an event (M2), or by `--set` on a save."""

from functools import lru_cache

from game.engine.frames import Frame, Step
from game.engine.mission_events import RuleChanged
from game.engine.options import Rules
from game.engine.records import as_data, as_key, evolve
from game.engine.state import State
from game.formats.overrides import EditedData, Settings, parse_value, setting_paths
from game.formats.problems import Problem
from game.formats.validation import validated
from game.rules.fog.progress import MoveInFog, MoveInProgress
from game.rules.fog.spotting import Spotting


def edited_rules(rules: Rules, settings: Settings) -> tuple[Rules, EditedData]:
    """Raises `SettingError` for a key that is no rule, or a value that does not fit it."""
    data, problems = as_data(rules), list[Problem]()
    edits = EditedData({"rules": data}, dict(setting_paths(data, "rules", ("rules",))), settings)
    edited = validated(type(rules), edits.data["rules"], ("rules",), problems)
    edits.refuse(problems)
    assert edited
    return edited, edits


@lru_cache(maxsize=64)
def with_rule(rules: Rules, key: str, value: str) -> Rules:
    """`value` is as it would be typed in a file."""
    return edited_rules(rules, {key: parse_value(value)})[0]


def set_rule(step: Step, key: str, value: str) -> None:
    before = step.state
    if (rules := with_rule(before.rules, key, value)) == before.rules:
        return
    step.change(rules=rules)
    _follow_fog(step, before)
    step.emit(RuleChanged(_describe(rules, key, value), "M2", key=key))


def _describe(rules: Rules, key: str, value: str) -> str:
    name = as_key(key.removeprefix("rules."))
    if name == "sight_range":
        limit = rules.sight_range
        return f'Nothing is now seen beyond {limit:g}"' if limit else "Sight now has no limit"
    if name == "fog":
        return "Fog came down" if rules.fog else "The fog lifted"
    return f"The rule {name.replace('_', ' ').replace('.', ', ')} is now {value}"


def under_new_rules(state: State, before: State) -> State:
    """Bring what each side knows up to date, when the rules have been changed by hand."""
    if not state.turn or state.result:
        return state
    _follow_fog(step := Step(state), before)
    if step.state.has_fog:
        Spotting().check(step, before)
    return step.state


def _follow_fog(step: Step, before: State) -> None:
    state = step.state
    if state.rules.fog == before.rules.fog:
        return
    known = (u for u in state.units if before.is_known(u) and not state.is_in_reserve(u))
    step.change(in_sight=tuple(sorted(u.id for u in known if state.rules.fog)), sightings=())
    others = tuple(each for each in state.monitors if each != Spotting())
    if step.state.has_fog:
        step.change(monitors=(Spotting(), *others))
    else:
        step.change(monitors=others, stack=tuple(map(_in_plain_view, state.stack)))


def _in_plain_view(frame: Frame) -> Frame:
    if not isinstance(frame, MoveInProgress):
        return frame
    return evolve(frame, fog=MoveInFog(found=frame.fog.found, is_halted=frame.fog.is_halted))
