"""One table for the three ground games, for the rules that they share."""

import pytest

from game.engine.answers import Pick, React, Smoke, WeaponChoice
from game.engine.questions import Roll, Window
from game.engine.sides import Side
from tests.game_driver import GameDriver, unit

GAMES = "antares", "code-zero", "warstrike"
every_game = pytest.mark.parametrize("game", GAMES)
every_game_that_pauses_moves = pytest.mark.parametrize("game", GAMES[:2])

STOCK = {"antares": "troopers", "code-zero": "fireteam", "warstrike": "troops"}
_SAVE = {"antares": "resist", "code-zero": "armour", "warstrike": "save"}


def weapon(game, name="Rifle", reach=24, **keys):
    ranges = {"antares": {"ranges": [reach] * 3}, "code-zero": {"range": reach}}
    return {"name": name, "shots": 1} | ranges.get(game, {"reach": reach}) | keys


def profile(game, *weapons, tough=False, unarmed=False, **keys):
    """One model with a rifle, unless it is given weapons. A tough one has a better save."""
    carried = [] if unarmed else list(weapons) or [weapon(game)]
    save = {_SAVE[game]: 3 if game == "warstrike" else 8} if tough else {}
    return {"like": STOCK[game], "models": 1, "weapons": carried} | save | keys


def mixed(name, *members, **keys):
    """Each member is a profile's key and the position of one model."""
    kinds = [{"profile": kind} for kind, _ in members]
    return {"name": name, "members": kinds, "positions": [at for _, at in members], **keys}


class GroundTable(GameDriver):
    """Red begins. Each side has a spare unit far away, and nobody reacts unless `reactions`."""

    def __init__(self, game, red, blue, terrain=(), reactions=False, profiles=(), rules=(), **keys):
        self.name = game
        spares = [unit(f"{side} Spare", "dummy", (x, 99)) for side, x in (("Red", 1), ("Blue", 99))]
        profiles = {"plain": profile(game), "dummy": profile(game, unarmed=True), **dict(profiles)}
        rules = {"no_reactions": "none" if reactions else "both", **dict(rules)}
        keys |= {"size": (100, 100), "profiles": profiles, "rules": rules}
        super().__init__(game, [*red, spares[0]], [*blue, spares[1]], terrain, **keys)

    def act(self, unit_id, shoots):
        """Up to the choice of a target, or of an ordinary move."""
        if isinstance(self.question, Roll):
            self.roll(1 if self[unit_id].side is Side.RED else self.question.dice[0])
        actions = {"antares": ("advance", "fire"), "code-zero": ("move", "combat")}
        self.pick(actions.get(self.name, ("advance", "open_fire"))[shoots], unit_id)
        if self.name == "code-zero" and isinstance(self.question, Window):
            self.decline()

    def aim(self, unit_id):
        self.act(unit_id, shoots=True)

    def move(self, unit_id):
        self.act(unit_id, shoots=False)

    def shot_at(self, target, fire=(), hold=()):
        weapons = WeaponChoice(tuple(fire), tuple(hold)) if fire or hold else None
        return Pick("fire" if self.name == "warstrike" else "shoot", "", target, weapons)

    def odds(self, target, **weapons):
        return self.game.position.forecast(self.shot_at(target, **weapons))

    def shoot(self, unit_id, target, **weapons):
        self.aim(unit_id)
        self.game.answer(self.shot_at(target, **weapons))

    def lay_smoke(self, unit_id, at):
        self.aim(unit_id)
        self.pick("smoke")
        self.game.answer(Smoke(at))

    def dice(self, *passes):
        """Roll so that each die passes its check, or fails it."""
        best = [check.sides if check.high else 1 for check in self.question.checks]
        worst = [1 if check.high else check.sides for check in self.question.checks]
        self.roll(*(b if ok else w for b, w, ok in zip(best, worst, passes, strict=True)))

    def all_dice(self, passes):
        self.dice(*[passes] * len(self.question.dice))

    def wound(self, *wounds):
        """Roll a batch of saves so that each hit wounds, or is saved."""
        assert "Roll to save" in self.question.prompt, self.question
        self.dice(*(not each for each in wounds))
        if self.name == "warstrike" and any(wounds):
            self.all_dice(True)

    @property
    def terms(self):
        """For each die that is about to be rolled, its modifiers by name."""
        return [dict(check.modifiers) for check in self.question.checks]

    def reaction(self, unit_id, at, **weapons):
        name = "ambush" if self.name == "antares" else "snapfire"
        return React(name, unit_id, at, weapons=WeaponChoice(**weapons) if weapons else None)

    def stretches(self, unit_id):
        name = "ambush" if self.name == "antares" else "snapfire"
        opening = self.opening(name, unit_id)
        return opening.stretches if opening else ()

    def refusal(self, answer):
        return self.question.refusal(answer)

    def places(self, unit_id):
        return [model.at for model in self[unit_id].models]

    def finish_turn(self):
        """Every unit that is left does nothing."""
        turn = self.state.turn
        idle = ("end_phase", "idle", "rally", "hold_fire", "keep", "stay_down")
        while self.question and self.state.turn == turn:
            if isinstance(self.question, Roll):
                self.roll_all(1)
            elif isinstance(self.question, Window):
                self.decline()
            else:
                legal = list(self.question.legal())
                self.game.answer(next(p for name in idle for p in legal if p.action == name))


def on_watch(game):
    """What a unit's entry needs so that it may fire at a move."""
    return {"order": "ambush"} if game == "antares" else {}
