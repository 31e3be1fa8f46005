"""A veterans' game, and a game that is held to it, so that two ways of playing can be compared."""

from pathlib import Path

from game.bots.bot import HUMAN
from game.engine.answers import Answer, Faces
from game.engine.controller import Game
from game.engine.frames import Happening
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.match import Match
from game.scenarios.loading import load_scenario
from tests.bundled import play_out


def recording(battle: str, seed: int, folder: Path | None = None) -> Game:
    """With a folder, a game that is already there is used, and a new one is kept there."""
    path = folder / f"{battle}-{seed}.json" if folder else None
    if path and path.exists():
        return saves.load(path).game
    match = Match.begin(load_scenario(battle), BySide(HUMAN, HUMAN), seed)
    play_out(match.game, BySide("veteran", "veteran"))
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        saves.save(match, path)
    return match.game


class RecordedGame(Game):
    """It plays the recorded answer in place of each that is given, and the recorded dice.

    A mouse cannot give a bot's paths to the last digit, and the least difference would make
    another game. So a player has to give only the same unit, order, reaction and target.
    """

    recorded: tuple[Answer, ...] = ()

    @classmethod
    def following(cls, recording: Game) -> "RecordedGame":
        game = cls.begin(recording.ruleset, recording.start, recording.bot_seed, rolls_dice=False)
        assert isinstance(game, cls)
        game.recorded = tuple(each.answer for each in recording.history if each.answer)
        game.rolls_dice = True
        game.roll()
        return game

    @property
    def played(self) -> int:
        """How many of the recorded answers have been given."""
        return sum(each.answer is not None for each in self.history)

    @property
    def decisions_ahead(self) -> list[Answer]:
        return [each for each in self.recorded[self.played :] if not isinstance(each, Faces)]

    def answer(
        self, answer: Answer, reason: str = "", pauses_for: Side | None = None
    ) -> list[Happening]:
        """An answer that no person gives need not be like the recorded one."""
        due = self.recorded[self.played]
        is_automatic = reason or getattr(self.question, "is_of_weapon", False)
        assert is_automatic or is_alike(answer, due), f"the window gave {answer}, and not {due}"
        return super().answer(due, reason, pauses_for)

    def roll_once(self) -> list[Happening]:
        return self._apply(self.recorded[self.played])


def is_alike(one: Answer, other: Answer) -> bool:
    fields = "action", "reaction", "unit", "target", "task"
    is_same = (getattr(one, each, None) == getattr(other, each, None) for each in fields)
    return type(one) is type(other) and all(is_same)
