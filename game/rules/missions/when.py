"""An event's `when`, sorted into its triggers and its other conditions (M1)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from propcache.api import cached_property

from game.engine.events import Event
from game.engine.identity_cache import identity_cache
from game.engine.records import evolve
from game.engine.spelling import is_same_name
from game.engine.state import State
from game.engine.units import Unit
from game.rules.conditions.context import IT, is_named
from game.rules.conditions.grammar import TASK, UNIT, Phrase, Subject
from game.rules.conditions.phrases import read_conditions
from game.rules.missions.referee import RefereeContext

_AFTER_TASK = "after TASK is done"

Condition = tuple[Phrase[bool], bool]
"""With whether it must hold or, after "not", fail."""


@dataclass(frozen=True)
class When:
    triggers: tuple[Condition, ...]
    """Those that begin with "after". Each is met at a moment, and stays met."""
    others: tuple[Condition, ...]

    @property
    def phrases(self) -> list[Phrase[bool]]:
        return [phrase for phrase, _ in (*self.triggers, *self.others)]

    @cached_property
    def is_triggered(self) -> bool:
        return any(wanted for _, wanted in self.triggers)

    @cached_property
    def naming(self) -> Phrase[bool] | None:
        """The condition whose units may be "it". Any other holds if it does for any such unit."""
        wanted = (phrase for phrase, must_hold in (*self.triggers, *self.others) if must_hold)
        return None if self.follows_a_task else next(filter(subject_words, wanted), None)

    @property
    def bound(self) -> str:
        """The words for those units."""
        return subject_words(self.naming) if self.naming else ""

    @cached_property
    def follows_a_task(self) -> bool:
        return any(wanted and phrase.form == _AFTER_TASK for phrase, wanted in self.triggers)

    @cached_property
    def has_it(self) -> bool:
        """Whether a unit sets it off."""
        is_about_it = any(phrase.subject is Subject.IT for phrase, _ in self.others)
        return bool(self.bound) or is_about_it or self.follows_a_task

    def candidates(self, state: State) -> Sequence[str]:
        """For whom its other conditions are tried, when no trigger has given a unit."""
        if not self.has_it:
            return [""]
        units = _units_named(state, self.bound) if self.bound else state.on_table()
        return [unit.id for unit in units]

    def others_hold(self, state: State, it: str) -> bool:
        return all(
            _holds(phrase, context_for(state, it, self.bound * (phrase is self.naming))) == wanted
            for phrase, wanted in self.others
        )


@lru_cache(maxsize=1024)
def read_when(when: tuple[str, ...]) -> When:
    conditions = [each for text in when for each in read_conditions(text)]
    triggers = tuple(each for each in conditions if each[0].text.startswith("after "))
    return When(triggers, tuple(each for each in conditions if each not in triggers))


def subject_words(phrase: Phrase[bool]) -> str:
    return phrase.fill(UNIT) if phrase.subject is Subject.NAMED else ""


def context_for(
    state: State, it: str, bound: str = "", recent: Sequence[Event] = ()
) -> RefereeContext:
    """With no unit, it is about one that no name can mean."""
    if not it:
        return RefereeContext(state, _nobody(state.units[0].as_listed), recent=recent)
    if not (unit := state.unit(it)).models:  # Some places are measured from where it is.
        unit = evolve(unit, models=unit.as_listed.models)
    return RefereeContext(state, unit, bound=bound, recent=recent)


def triggered_by(state: State, trigger: Phrase[bool], recent: Sequence[Event]) -> Iterator[str]:
    """The units for which a trigger holds now. One that is about no unit gives an empty id."""
    if trigger.form == _AFTER_TASK:
        task = trigger.fill(TASK)
        yield from (each.unit for each in state.progress.done if is_same_name(each.task, task))
        return
    words = subject_words(trigger)
    for it in (unit.id for unit in _units_named(state, words)) if words else [""]:
        if trigger(context_for(state, it, words, recent)):
            yield it


def _units_named(state: State, words: str) -> list[Unit]:
    return [unit for unit in state.units if words == IT or is_named(state, unit, words)]


def _holds(phrase: Phrase[bool], ctx: RefereeContext) -> bool:
    """Of a unit that is not on the table, only its name can be asked."""
    can_ask = phrase.subject is not Subject.IT or ctx.unit.on_table or phrase.form == "it is UNIT"
    return can_ask and phrase(ctx)


@identity_cache
def _nobody(listed: Unit) -> Unit:
    return evolve(listed, id="")
