"""Where a mission's events and tasks name units and sides, and naming others there instead."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from game.engine.records import evolve
from game.engine.spelling import as_name, words_in
from game.engine.state import State
from game.engine.units import Unit
from game.rules.conditions.checks import NameChecker
from game.rules.conditions.context import PRONOUNS
from game.rules.conditions.grammar import NUMBER, PLACE, SIDE, UNIT, Phrase
from game.rules.conditions.phrases import CONDITIONS, read_conditions
from game.rules.conditions.places import PLACES, as_point, standard_place
from game.rules.missions.effects import EFFECTS, BringOn, Hit, Reveal, Say, Score, effects_of


class Mention(NamedTuple):
    words: str
    owner: str
    """Such as "the event Mines"."""
    least: int = 1
    """How many such units it takes, as in "after 2 of the trucks leave"."""
    is_call: bool = False
    """They are brought on."""


Rewording = Callable[[Mention], Mention]


def mentions(state: State) -> list[Mention]:
    """In the `when` and `do` of its events and tasks."""
    found: list[Mention] = []

    def listed(mention: Mention) -> Mention:
        found.append(mention)
        return mention

    reworded(state, listed)
    return found


def reworded(state: State, reword: Rewording) -> State:
    """The state with other words in each mention. A phrase that has no new ones keeps its text."""
    mission, events, tasks = state.mission, [], []
    if not (mission.events or mission.tasks):
        return state
    names = NameChecker(state)
    for event in mission.events:
        writer = _Writer(state, names, f"the event {event.name}", reword)
        when = tuple(each for text in event.when for each in writer.conditions(text))
        events.append(evolve(event, when=when, do=tuple(map(writer.effect, event.do))))
    for task in mission.tasks:
        writer = _Writer(state, names, f"the task {task.name}", reword)
        tasks.append(evolve(task, do=tuple(map(writer.effect, task.do))))
    return evolve(state, mission=evolve(mission, events=tuple(events), tasks=tuple(tasks)))


def words_for(unit: Unit) -> str:
    """Its name or, if that could be misread in a phrase, its id."""
    words = words_in(unit.name)
    is_plain = words and _keywords().isdisjoint(words) and not as_point(unit.name)
    return unit.name if is_plain else unit.id


@cache
def _keywords() -> frozenset[str]:
    forms = (*CONDITIONS.forms, *EFFECTS.forms, *PLACES.forms, "and or not no")
    return frozenset(word for form in forms for word in form.split()) - {"the"}


class _Writer(NamedTuple):
    state: State
    names: NameChecker
    owner: str
    reword: Rewording

    def conditions(self, text: str) -> Iterator[str]:
        read = read_conditions(text)
        new = [self._phrase(phrase) for phrase, _ in read]
        if new == [phrase.text for phrase, _ in read]:
            yield text
        else:
            yield from ("not " * (not holds) + n for n, (_, holds) in zip(new, read, strict=True))

    def effect(self, text: str) -> str:
        (effect,) = effects_of(self.state, [text])
        match effect:
            case BringOn(unit, place):
                at = f" at {self._place(place)}" if place else ""
                new = f"bring on {self._words(unit, is_call=True)}{at}"
            case Reveal(unit):
                new = f"reveal {self._words(unit)}"
            case Hit(unit, times):
                new = f"hit {self._words(unit)} {times:g} times"
            case Score(points, side):
                new = f"score {points:g} for {self._words(side)}"
            case Say(words, side) if side:
                new = f'say "{words}" to {self._words(side)}'
            case _:
                return text
        return text if effects_of(self.state, [new]) == [effect] else new

    def _phrase(self, phrase: Phrase[Any]) -> str:
        old = [words for _, words in phrase.slots]
        if f"{NUMBER} of {UNIT}" in phrase.form and len(old) == 2 and "within" not in phrase.form:
            least = int(float(old[0]))
            mention = self.reword(Mention(old[1], self.owner, least))
            new = [old[0] if mention.least == least else str(mention.least), mention.words]
        else:
            fill = {UNIT: self._words, SIDE: self._words, PLACE: self._place}
            new = [fill.get(kind, str)(words) for kind, words in phrase.slots]
        if new == old:
            return phrase.text
        fills = iter(new)
        return " ".join(next(fills) if word.isupper() else word for word in phrase.form.split())

    def _place(self, words: str) -> str:
        if as_name(words) in self.names.known(PLACE) or as_point(words):
            return words
        if place := as_name(words) not in self.names.known(UNIT) and standard_place(words):
            return words if (new := self._phrase(place)) == place.text else new
        return self._words(words)

    def _words(self, words: str, is_call: bool = False) -> str:
        if as_name(words) in PRONOUNS:
            return words
        return self.reword(Mention(words, self.owner, is_call=is_call)).words
