"""The reasons that go in the log give away nothing that Code Zero hides."""

from game.bots.bot import Bot
from game.bots.candidate import Candidate
from game.bots.fallback import consult_safely
from game.bots.ladder import BOTS
from game.engine.answers import Move, Pick, React
from game.engine.mission import Aim, Goal
from game.engine.position import Position
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.table_questions import Deployment
from game.games.code_zero.rules.secret_objectives import possible_secrets
from game.match.seats import consult
from game.rules.display import display_of
from game.scenarios.loading import load_scenario


class RevealingBot(Bot):
    def __init__(self, answer):
        self._answer = answer

    def choose(self, seen, random):
        return Candidate(self._answer, 0, f"all for {display_of(seen.ruleset).secrets(seen.state)}")


def raid(turns):
    return load_scenario("relay-raid", {"rules.turns": turns}).begin(seed=1)


def with_secret(game, side, goal):
    other, state = game.copy(), game.state
    state = evolve(state, secrets=state.secrets.having(side, goal))
    other.position = Position(state, game.question)
    return other


def decisions(game):
    while game.question:
        chosen = consult(BOTS["veteran"], game)
        yield game, chosen
        game.answer(chosen.answer)


def logged(game, answer):
    chosen, fault = consult_safely(
        RevealingBot(answer), game.observe(game.question.side), game.bot_seed
    )
    assert (chosen.answer, fault) == (answer, "")
    return chosen.reason


def test_a_plan_is_told_only_as_it_is_carried_out():
    met = set()
    for game, chosen in decisions(raid(turns=2)):
        answer, reason = (
            chosen.answer,
            consult_safely(
                BOTS["veteran"], game.observe(game.question.side), game.bot_seed
            ).chosen.reason,
        )
        match answer:
            case Pick(action="move" | "idle", unit=unit):
                met.add("move")
                assert reason == "it does not say where it is going until it moves (CZ5)"
                assert logged(game, Pick("idle", unit)) == logged(game, Pick("move", unit))
            case Pick(action="combat"):
                met.add("combat")
                assert reason == "it has an enemy to attack, and does not yet say which (CZ5)"
            case React(reaction="steal" | "chain_steal"):
                met.add("steal")
                assert reason == f"to act before {game.state.unit(game.question.unit).name} does"
            case Move() | Pick(action="shoot"):
                met.add("carried out")
                assert reason == chosen.reason
    assert met == {"move", "combat", "steal", "carried out"}


def test_a_choice_has_the_same_reason_whatever_the_secret_objective():
    start, private = raid(turns=1), []
    for side, place in zip(Side, [(15, 8), (25, 20)], strict=True):
        start = with_secret(start, side, Goal(Aim.HOLD, at=place))
    for game, chosen in decisions(start):
        if isinstance(game.question, Deployment):
            continue
        side = game.question.side
        games = (with_secret(game, side, goal) for goal in possible_secrets(game.state, side))
        (reason,) = {logged(each, chosen.answer) for each in games}
        assert "its goal" not in reason
        private.append(chosen.reason)
    assert any("its goal" in each for each in private), "the coach still speaks freely"
