"""A random battle played as twins. When a pair parts lawfully, a new one forks from it."""

from collections import Counter
from contextlib import suppress
from random import Random

from game.engine.answers import Pass
from game.engine.events import BlastLanded, Moved, Rolled
from game.engine.sides import Side
from tests.fog.battles import SECRET_MIXES, random_battle
from tests.fog.comparisons import AT_ANY_TIME, WHEN_ASKED, compare, compare_windows
from tests.fog.secrets import blast_targets
from tests.fog.twins import PartedError, Twins
from tests.fog.window import UnscriptedError

_PATIENCE = 6  # The side's answers with no enemy unknown, after which the battle is given up.
_FORKS_AFTER = 20  # Answers, after which a pair that has not parted gives way to a new one.


class TwinGame:
    """`shares` has the looks that are dear, each with the share of the side's questions that it is
    taken at. `windows` is that share for the window, half of it solo and half in hotseat."""

    def __init__(self, number, shares, windows=0.0):
        self._number, self._shares, self._windows = number, shares, windows
        self._chance = Random(f"looks {number}")  # So that the shares do not change the game.
        self.counts = Counter()

    def play(self):
        """Raises `LeakError`, or returns what was counted."""
        random, scenario = Random(self._number), random_battle(self._number, SECRET_MIXES)
        side, waited = random.choice([*Side]), 0
        twins = Twins.begin(scenario, self._number, side, random)
        game = twins.games[0]
        if twins.secret:
            self._play_pair(twins, is_new=True)
        while game.question and waited < _PATIENCE:
            if twins := Twins.fork(game, side, random):
                self._play_pair(twins)
                waited = 0
            else:
                waited += game.question.side is side
                game.answer(game.question.any_answer(random))
        return self.counts

    def _play_pair(self, twins, is_new=False):
        self.counts["pairs"] += 1
        filmed, met = None, set()
        try:
            if is_new:
                twins.start()
            for answers in range(_FORKS_AFTER):
                self._compare(twins)
                met.update(_differences(twins))
                if twins.is_asked:
                    self._compare_windows(filmed, twins)
                    if answers and blast_targets(twins.games[0].state, twins.questions[0]):
                        break  # The next pair has a secret unit beside a target.
                    filmed = twins.copy() if self._chance.random() < self._windows else None
                twins.step()
        except PartedError as reason:
            self.counts[f"parted: {reason}"] += 1
        self.counts.update(f"differed: {each}" for each in met)

    def _compare(self, twins):
        looks = [*AT_ANY_TIME]
        if twins.is_asked:
            dear = [look for look, share in self._shares.items() if self._chance.random() < share]
            looks += [*WHEN_ASKED, *dear]
        compare(twins, looks)
        self.counts.update(f"compared: {look.__name__}" for look in looks)

    def _compare_windows(self, before, twins):
        if before:
            is_hotseat = self._chance.random() < 0.5
            with suppress(UnscriptedError):
                self.counts["frames and sounds"] += compare_windows(before, twins, is_hotseat)
                self.counts[f"compared: window, {'hotseat' if is_hotseat else 'solo'}"] += 1


def _differences(twins):
    """What has really differed since the last shared answer, between twins that look alike."""
    own = {unit.id for unit in twins.games[0].state.units if unit.side is twins.side}

    def facts(game, since):
        state, entries = game.state, game.history[since:]
        events = [event for entry in entries for event in entry.events]
        secret = [each for each in events if each.unit in twins.secret]
        is_shot = any(isinstance(each, BlastLanded) for each in events)
        return {
            "whether the side's units were watched": own & {*state.in_sight, *state.revealed},
            "chances let go": sum(isinstance(each.answer, Pass) for each in entries),
            "unseen moves": [each.paths for each in secret if isinstance(each, Moved)],
            "secret rolls": sum(isinstance(each, Rolled) for each in secret),
            "who was under a blast": is_shot and [e.unit for e in secret if isinstance(e, Rolled)],
        }

    one, other = map(facts, twins.games, twins.played)
    return [name for name in one if one[name] != other[name]]
