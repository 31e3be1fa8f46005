"""A game together with its players: all that a save holds."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from game.bots.bot import HUMAN, Bot
from game.bots.doctrine.bot import DoctrineBot
from game.bots.doctrine.schema import NO_PLAYBOOK, Doctrine, Playbook
from game.bots.fallback import STAND_IN
from game.bots.loading import SCENARIO, load_bot
from game.bots.python_bots import is_python_bot
from game.engine.controller import Game
from game.engine.dice import new_seed
from game.engine.observation import Observation
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.formats.side_names import SideNames
from game.match.naming import names_of_sides, sparing_orders
from game.match.replay import Replay
from game.match.save_format.history import HistoryWriter
from game.match.save_format.pictures import missing_pictures
from game.match.seating import DEFAULT_SEATING, Seating
from game.scenarios.drill import Drill
from game.scenarios.loading import Scenario
from game.scenarios.opponents import load_bot_for


@dataclass
class Match:
    """A `MatchRunner` plays it."""

    game: Game
    players: BySide[str]
    """`human`, or a bot's name."""
    seating: Seating = DEFAULT_SEATING
    bots: dict[str, Bot] = field(default_factory=dict)
    """Those that have been loaded, by name, so that a later change to a file leaves them alone."""
    unseated: dict[Side, str] = field(default_factory=dict)
    """The Python bots that its save named, for which another stands in."""
    source: Path | None = field(default=None, compare=False)
    """The save that it was opened from."""
    writer: HistoryWriter = field(default_factory=HistoryWriter, compare=False, repr=False)
    playbook: Playbook = NO_PLAYBOOK
    drill: Drill | None = None
    """The scenario's. They are kept out of the game's state, which both sides can read."""
    at_screen: Side | None = field(default=None, compare=False)
    """Who has the screen behind the curtain (F7), or which of two bots is being watched."""
    is_redacted: bool = False
    """Its game holds only what a spectator knows, and is for looking at."""

    @staticmethod
    def begin(
        scenario: Scenario,
        players: BySide[str],
        seed: int | None = None,
        seating: Seating = DEFAULT_SEATING,
        practice: bool = False,
    ) -> "Match":
        if seed is None and scenario.drill:
            seed = new_seed()  # A drill's solution names one seed, for the dice and the enemy.
        game = scenario.begin(seed, rolls_dice=not seating.real_dice)
        game.practice = practice
        return Match(game, players, seating, playbook=scenario.playbook, drill=scenario.drill)

    @property
    def humans(self) -> list[Side]:
        return [side for side in Side if self.players[side] == HUMAN]

    @property
    def audience(self) -> Side | None:
        """Whose knowledge may be shown: the only human's, `at_screen`'s, or a spectator's."""
        return self.humans[0] if len(self.humans) == 1 else self.at_screen

    @property
    def sides(self) -> SideNames:
        names = names_of_sides(self.game.start, self.players, self.seating.names)
        return sparing_orders(names, self.playbook, self.drill)

    def observe(self, side: Side | None) -> Observation:
        return self.game.observe(side)

    @property
    def notice(self) -> str:
        """What the user should be told on opening it."""
        stand_ins = [
            f"{STAND_IN} plays {side.label} in place of {who}, because a save never runs code. "
            f"To have that bot back, open the save with --{side} {who}"
            for side, who in self.unseated.items()
        ]
        pictures = missing_pictures(self.game.state, is_from_save=self.source is not None)
        return "\n".join((*stand_ins, *pictures))

    def bot(self, side: Side) -> Bot:
        if (who := self.players[side]) not in self.bots:
            self.bots[who] = load_bot(who, self.playbook)
        return self.bots[who]

    def seat(self, side: Side, who: str) -> None:
        """Give a side to the player that the user names, if that one can play it."""
        if who != HUMAN:
            self.bots[who] = load_bot_for(who, self.scenario_from(self.game.state), side)
        self.players = self.players.having(side, who)
        self.unseated.pop(side, None)

    def doctrine(self, side: Side) -> Doctrine | None:
        who = self.players[side]
        bot = None if who == HUMAN or is_python_bot(who) else self.bot(side)
        return bot.doctrine if isinstance(bot, DoctrineBot) else None

    def scenario_from(self, state: State) -> Scenario:
        """A scenario that begins at one of this game's states."""
        return Scenario(self.game.ruleset, state, playbook=self.playbook, drill=self.drill)

    def copy(self) -> "Match":
        return replace(self, game=self.game.copy())

    def without_secrets(self) -> "Match":
        """A copy that holds only what a spectator knows."""
        return replace(self._playing(Game.from_observation(self.observe(None))), is_redacted=True)

    def branch(self, replay: Replay, stop: int) -> "Match":
        """A new game between the same players, from a stop of this one's replay."""
        branch = self._playing(replay.play_on(stop))
        branch.game.roll()
        return branch

    def restarted(self) -> "Match":
        """A new match of the same battle between the same players."""
        scenario = self.scenario_from(self.game.start)
        seating = self.seating.without_passes()
        again = Match.begin(scenario, self.players, None, seating, self.game.practice)
        return replace(again, bots=self.bots)

    @property
    def can_swap_sides(self) -> bool:
        """A drill has its own side, and a doctrine may name the units of the side that it plays."""
        has_doctrine = any(self.players[side] == SCENARIO or self.doctrine(side) for side in Side)
        return not (self.drill or has_doctrine)

    def rematch(self) -> "Match":
        """The same battle with new dice, and the players' sides swapped if they can be."""
        again = self.restarted()
        if self.can_swap_sides:
            again.players, again.seating = self.players.swapped(), self.seating.swapped()
        return again

    def _playing(self, game: Game) -> "Match":
        game.practice, game.rolls_dice = self.game.practice, self.game.rolls_dice
        return replace(self, game=game, seating=self.seating.without_passes(), at_screen=None)
