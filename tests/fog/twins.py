"""Two games that are played in step, and differ only in what one side does not know.

The enemy's `secret` units stand elsewhere, have other tokens and do other things in each. Every
other unit is given the same answers in both.
"""

from game.engine.answers import Faces, Pass, Pick, Smoke
from game.engine.controller import Game
from game.engine.errors import IllegalAnswerError
from game.engine.events import Revealed
from game.engine.questions import Choice, Roll, Window
from game.engine.records import evolve
from game.engine.table_questions import Deployment, Movement
from game.rules.fog.contact import GO_ON, is_contact
from game.rules.missions.triggers import noticed
from game.rules.placing import along
from game.rules.plotting import Plot
from tests.fog import oracle, partings
from tests.fog.secrets import altered, blast_targets, unknown_to

_TRIES = 8
_HOLD_FIRE = Pick("hold_fire")
_ATTACKS = {
    *("fire", "shoot", "assault", "smoke", "combat", "aim", "melee"),
    *("open_fire", "fire_and_advance"),
}
_HOLDING_FIRE = 0.9
"""How often a secret unit that could attack does not, since that mostly gives it away."""


class PartedError(Exception):
    """The rules now let the side tell the twins apart, for the reason given."""


class LeakError(AssertionError):
    """The side can tell the twins apart, and should not be able to."""


class Twins:
    def __init__(self, one, other, side, secret, random):
        self.games, self.side, self.secret, self.random = (one, other), side, {*secret}, random
        self.played = [len(game.history) for game in self.games]
        """The length of each history before the last answer that both games were given."""

    @classmethod
    def begin(cls, scenario, seed, side, random):
        """They differ from the start, and in where the secret units then deploy."""
        secret = _some(unknown_to(scenario.state, side), random)
        starts = scenario.state, _with_other_secrets(scenario.state, secret, random)
        games = (Game.begin(scenario.ruleset, each, seed, rolls_dice=False) for each in starts)
        return cls(*games, side, secret, random)

    @classmethod
    def fork(cls, game, side, random):
        """A game, and one in which unseen units had done otherwise. None if there can be none."""
        question, state = game.question, game.state
        is_moving = any(hasattr(each, "fog") for each in state.stack)
        if is_moving or isinstance(question, Roll | Window) or question.side is not side:
            return None
        if not (secret := _some([u for u in unknown_to(state, side) if u.on_table], random)):
            return None
        other = edited(
            game, _with_other_secrets(state, secret, random, blast_targets(state, question))
        )
        twins = cls(game, other, side, secret, random)
        lawful = partings.why_parted((state, other.state), ((), ()), twins.secret)
        return None if lawful else twins

    @property
    def questions(self):
        return tuple(game.question for game in self.games)

    @property
    def is_asked(self):
        return self.games[0].question.side is self.side

    @property
    def places(self):
        """Where the secret units stand, in either game."""
        units = (game.state.unit(each) for game in self.games for each in sorted(self.secret))
        return [unit.centre for unit in units if unit.on_table]

    def copy(self):
        return Twins(*(game.copy() for game in self.games), self.side, self.secret, self.random)

    def start(self):
        """Play a new pair up to its first question."""
        self._part_if_lawful([game.start for game in self.games], (0, 0))
        self.play(())

    def step(self):
        """Give one answer at random, and play on to the next that both games must be given."""
        self.play(self._own_answers() if self.is_asked else self._enemy_answers())

    def play(self, answers):
        """An answer for each game, and then whatever only one of them needs."""
        before = [game.state for game in self.games]
        self.played = [len(game.history) for game in self.games]
        for game, answer in zip(self.games, answers, strict=False):
            game.answer(answer)
        reason = self._catch_up()
        self._part_if_lawful(before, self.played)
        if reason:
            raise PartedError(reason)
        one, other = map(_heading, self.questions)
        if one != other:
            raise LeakError(f"one game asks {one}, and its twin {other}")

    def _part_if_lawful(self, before, played):
        stretches = [game.history[at:] for game, at in zip(self.games, played, strict=True)]
        if reason := partings.why_parted(before, stretches, self.secret):
            raise PartedError(reason)

    def _catch_up(self):
        """Returns the reason, if the two cannot be brought to one question."""
        while True:
            for game in self.games:
                self._play_in_secret(game)
            one, other = self.questions
            if not (one and other):
                return partings.ENDED
            if not (self._go_on_unnoticed() or self._let_chances_go() or self._draw_alike()):
                break
        if _heading(one) == _heading(other):
            return None
        theirs = [each for each in (one, other) if each.side is not self.side or _is_draw(each)]
        if any(map(is_contact, theirs)):
            return partings.CONTACT
        if partings.must_attack_in_one(self.games, self.side):
            return partings.FORCED_ATTACK
        if any(partings.is_under_secret_fire(q, self.side, self.secret) for q in (one, other)):
            return partings.UNSEEN_FIRE
        return partings.ORDER_OF_PLAY if any(not each.unit for each in theirs) else None

    def _play_in_secret(self, game):
        while (question := game.question) and not _is_draw(question):
            if isinstance(question, Roll):
                game.roll_once()
            elif self._is_secret(question):
                game.answer(self._quiet_answer(question), f"it is at {_place(game, question)}")
            else:
                return

    def _is_secret(self, question):
        is_enemys = question.side is not self.side and not isinstance(question, Window)
        return is_enemys and question.unit in self.secret and question.rule != "DV6"

    def _quiet_answer(self, question, among=None):
        answer = question.any_answer(self.random)
        if self.random.random() > _HOLDING_FIRE and not among:
            return answer
        if isinstance(question, Choice):
            picks = [each for each in question.legal() if not among or each.unit in among]
            quiet = [each for each in picks if not each.target and each.action not in _ATTACKS]
            return self.random.choice(quiet or picks or [None])
        if isinstance(question, Movement) and self.random.random() < 0.5:
            return question.stay()
        if isinstance(answer, Plot):
            return Plot(answer.end)
        return Pass() if isinstance(answer, Smoke) else answer

    def _go_on_unnoticed(self):
        """In one game only, an enemy has a target, or finds a unit as it comes into sight."""
        for game, twin in (self.games, self.games[::-1]):
            question = game.question
            if self._may_hold_fire(question) and _heading(question) != _heading(twin.question):
                game.answer(_HOLD_FIRE)
                return True
            is_alone = is_contact(question) and not is_contact(twin.question)
            if is_alone and question.side is not self.side and not self._is_noticed(game):
                game.answer(GO_ON)
                return True
        return False

    def _is_noticed(self, game):
        """Whether an enemy is seen to stop, or to spot a hidden unit where it comes into sight."""
        told = (e for e in game.history[-1].events if isinstance(e, Revealed) and e.target)
        return any(each.side is self.side for each in told) or _was_in_sight(game.state)

    def _may_hold_fire(self, question):
        options = question.options if isinstance(question, Choice) else ()
        return question.side is not self.side and any(each.pick == _HOLD_FIRE for each in options)

    def _let_chances_go(self):
        """Pass at any window of the enemy's that is not open alike in both games."""
        windows = [game for game in self.games if self._is_enemy_window(game.question)]
        if len(windows) == 2 and self._shared_openings():
            return False
        # A chance that only secret units have comes before one that the twin game has reached.
        extra = [g for g in windows if {each.unit for each in g.question.openings} <= self.secret]
        for game in extra or windows:
            game.answer(Pass())
        return bool(windows)

    def _is_enemy_window(self, question):
        return isinstance(question, Window) and question.side is not self.side

    def _shared_openings(self):
        one, other = self.questions
        is_alike = (one.prompt, one.paths, one.done) == (other.prompt, other.paths, other.done)
        return [each for each in one.openings if is_alike and each in other.openings]

    def _draw_alike(self):
        """Whose die is drawn is public, so it is the same in both if both bags allow."""
        drawing = [game for game in self.games if _is_draw(game.question)]
        others = [each.side.label for each in self.questions if not _is_draw(each)]
        name = others[0] if others else self.random.choice(drawing[0].question.names)
        for game in drawing:
            game.answer(Faces((game.question.names.index(name) + 1,)))
        return bool(drawing)

    def _own_answers(self):
        """It shoots more often than chance would have it."""
        question = self.games[0].observe(self.side).question
        tries = (question.any_answer(self.random) for _ in range(1 + isinstance(question, Choice)))
        answer = max(tries, key=lambda each: getattr(each, "action", "") in _ATTACKS)
        if refused := refusal(self.games[1].position, answer):
            raise LeakError(f"only one game refuses {answer}: {refused}")
        return answer, answer

    def _enemy_answers(self):
        for _ in range(_TRIES):
            one, other = self._enemy_candidates()
            if one and other and not any(map(refusal, self._positions, (one, other))):
                return one, other
        if isinstance(self.questions[0], Movement):
            stay = self.questions[0].stay()
            if not refusal(self._positions[1], stay):
                return stay, stay
        raise PartedError(partings.NO_ANSWER)

    @property
    def _positions(self):
        return [game.position for game in self.games]

    def _enemy_candidates(self):
        one, other = self.questions
        if isinstance(one, Window):
            opening = self.random.choice(self._shared_openings())
            holds = self.random.random() < (_HOLDING_FIRE if opening.unit in self.secret else 0.3)
            start, end = self.random.choice(opening.stretches)
            return 2 * [Pass() if holds else opening.at(min(self.random.uniform(start, end), end))]
        answer = one.any_answer(self.random)
        if getattr(answer, "unit", "") not in self.secret or one.rule == "DV6":
            return answer, answer
        if isinstance(other, Deployment):
            units = tuple(each for each in other.units if each in self.secret)
            return answer, units and evolve(other, units=units).any_answer(self.random)
        return [self._quiet_answer(each, among=self.secret) for each in (one, other)]


def edited(game, state):
    """A copy of a game whose last answer had led to this state instead."""
    # A unit that had always stood on a mine would have set it off by now.
    triggers = evolve(state.progress.triggers, holding=noticed(state).holding)
    state = evolve(state, progress=evolve(state.progress, triggers=triggers))
    twin, position, last = game.copy(), game.position.edited(state), game.history[-1]
    happenings = last.happenings + position.happenings
    twin.position = position
    twin.history = (*game.history[:-1], evolve(last, happenings=happenings, state=position.state))
    return twin


def refusal(position, answer):
    try:
        position.check(answer)
    except IllegalAnswerError as error:
        return str(error)
    return None


def _some(units, random):
    return [each.id for each in random.sample(units, min(len(units), random.randint(1, 3)))]


def _with_other_secrets(state, secret, random, targets=()):
    for unit in secret:
        state = altered(state, unit, random, targets)
    return state


def _place(game, question):
    return [model.at for model in game.state.unit(question.unit).models]


def _was_in_sight(state):
    """Whether the unit whose move has paused was seen just before."""
    move = state.stack[0]
    earlier = along(state.unit(move.unit), move.living_paths(state), max(move.done - 1e-3, 0))
    return oracle.is_watched(state.having(earlier), earlier)


def _is_draw(question):
    return isinstance(question, Roll) and bool(question.names)


def _heading(question):
    return question.side.label, type(question).__name__, question.rule, question.unit
