"""The elite: it plays whatever the judge finds to win most often."""

from random import Random

from game.bots.bot import Bot
from game.bots.candidate import Candidate
from game.bots.search.judge import Judge, acting_units
from game.engine.answers import Answer
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Choice, Window
from game.rules.fog.contact import is_contact
from game.rules.fog.spotting import is_exposed
from game.rules.wording import percent


class Elite(Bot):
    about = "Plays each good idea out through the rules, and takes the one that wins most often."

    def choose(self, seen: Observation, random: Random) -> Candidate:
        judge = Judge(seen, random)
        baseline = judge.candidates[0]
        if not judge.has_a_choice or _must_not_pause(judge.guess, baseline.answer):
            return baseline
        choice, odds = judge.choice, f"about {percent(judge.chance)} to win the battle"
        obvious = percent(judge.baseline_chance)
        if choice.answer != baseline.answer and obvious != percent(judge.chance):
            odds += f", against {obvious} for the obvious choice"
        return choice._replace(reason=f"{choice.reason} ({odds})")


def _must_not_pause(position: Position, answer: Answer) -> bool:
    """Thinking for long while the enemy waits would tell of a contact or an unknown unit (F6)."""
    question, state = position.question, position.state
    if not state.has_fog:
        return False
    if is_contact(question):
        return True
    units = (each for each in acting_units(position, answer) if each.on_table)
    is_unknown = not any(is_exposed(state, each) for each in units)
    if isinstance(question, Window):
        return is_unknown or not question.unit
    return isinstance(question, Choice) and bool(question.unit) and is_unknown
