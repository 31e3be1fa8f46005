"""Choosing the weapons of a shot, which rides on the answer and adds no question (A3)."""

from collections.abc import Callable
from functools import cache, partial
from typing import Generic, TypeVar

from game.engine.answers import Pick, React, WeaponChoice
from game.engine.display import Forecast
from game.engine.errors import IllegalAnswerError
from game.engine.questions import WeaponOptions
from game.engine.records import evolve
from game.ui.battle.tools.tool import sentence
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

Shot = TypeVar("Shot", bound=Pick | React)

_ABOUT = "A vehicle fires all that are ticked. Any other model fires one weapon (A3)."


class WeaponPicker(Generic[Shot]):
    """It remembers what each unit is to fire and to hold, whatever it is aimed at."""

    def __init__(
        self, options: Callable[[Shot], WeaponOptions], forecast: Callable[[Shot], Forecast | None]
    ) -> None:
        self._options: Callable[[Shot], WeaponOptions] = cache(options)
        self._forecast: Callable[[Shot], Forecast | None] = forecast
        self._choices: dict[str, WeaponChoice] = {}

    def armed(self, shot: Shot) -> Shot:
        """The answer with the player's choice, less any weapon that does not bear on its target."""
        if not (choice := self._choices.get(shot.unit)) or not (options := self._options(shot)):
            return shot
        fire = tuple(name for name in choice.fire if not options[name])
        if not (fire or choice.hold):
            return shot
        return evolve(shot, weapons=WeaponChoice(fire, choice.hold))

    def has_choice(self, shot: Shot) -> bool:
        return len(self._options(shot)) > 1

    def toggles(self, shot: Shot) -> list[UiAction]:
        """One for each weapon, with the odds that it would have by itself."""
        if not self.has_choice(shot):
            return []
        options, firing, toggles = self._options(shot), self._firing(shot), []
        for number, (name, refusal) in enumerate(options.items(), start=1):
            alone = WeaponChoice((name,), tuple(each for each in options if each != name))
            odds = None if refusal else self._forecast(evolve(shot, weapons=alone))
            why_not = sentence(f"{refusal.reason} ({refusal.rule})") if refusal else ""
            toggle = UiAction(
                f"toggle {name}",
                name,
                partial(self._toggle, shot, name),
                f"ctrl+{number}" if number < 10 else "",
                odds.headline if odds else why_not,
                why_not,
                Tip(f"{name} alone", (*(odds.lines if odds else ()), _ABOUT)),
                is_main=name in firing,
            )
            toggles.append(toggle)
        return toggles

    def _firing(self, shot: Shot) -> tuple[str, ...]:
        armed, options = self.armed(shot), self._options(shot)
        held = armed.weapons.hold if armed.weapons else ()
        if all(refusal or name in held for name, refusal in options.items()):
            return ()
        return forecast.weapons if (forecast := self._forecast(armed)) else ()

    def _toggle(self, shot: Shot, name: str) -> None:
        before, was_firing = (
            self._choices.get(shot.unit, WeaponChoice()),
            name in self._firing(shot),
        )
        fire, hold = (tuple(n for n in names if n != name) for names in (before.fire, before.hold))
        self._choices[shot.unit] = WeaponChoice(fire, hold)
        if (name in self._firing(shot)) is was_firing:
            changed = (fire, (*hold, name)) if was_firing else ((name, *fire), hold)
            self._choices[shot.unit] = WeaponChoice(*changed)
        if not self._firing(shot):
            self._choices[shot.unit] = before
            raise IllegalAnswerError("No weapon would be left to fire", "A3")
