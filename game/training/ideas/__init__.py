"""The idea behind an answer, and the fault in one, from what its player can see."""

from game.bots.reasons.reason import Reason
from game.engine.answers import Answer
from game.engine.observation import Observation
from game.formats.text import capitalised
from game.training.explanations import describe_odds


def explain(seen: Observation, answer: Answer, fallback: str = "") -> Reason:
    """`fallback` is a bot's own reason, which is given if no idea is recognised."""
    words = fallback or describe_odds(seen.ruleset, seen.position, answer)
    return Reason(None, f"{capitalised(words)}." if words else "")


def find_fault(seen: Observation, taken: Answer, better: Answer) -> Reason | None:
    """What was wrong with the answer that was taken, beside a better one."""
    reason = explain(seen, taken)
    return reason if reason.text else None
