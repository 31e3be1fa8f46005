"""A move has found an unknown enemy: going on or halting, with the risk of each (F5)."""

from dataclasses import replace

from game.engine.answers import Pick
from game.engine.position import waiting
from game.engine.questions import Choice, Option
from game.geometry.plane import length, part
from game.geometry.stretches import merged
from game.rules.fog.contact import GO_ON, HALT
from game.rules.fog.progress import moves_in_progress
from game.rules.placing import along
from game.rules.threats import threats_if_halted
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.choosing import ChoosingTool
from game.ui.battle.tools.threats import NO_KNOWN_THREATS, ThreatMarks
from game.ui.battle.tools.tool import button_name
from game.ui.board.ribbons import draw_ribbon, lead_path
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.widgets import UiAction


class ContactTool(ChoosingTool):
    def __init__(self, session: BattleSession, question: Choice) -> None:
        super().__init__(session, question)
        state = self.state
        self._unit = state.unit(question.unit)
        self._found = [state.unit(each) for each in moves_in_progress(state)[0].fog.found]
        move = next(line for line in waiting(state) if line.unit == question.unit and line.paths)
        self._paths, self._done = move.paths, move.done
        self._inches = max(map(length, move.paths)) * (1 - move.done)
        self._threats = {
            GO_ON: self.ruleset.threats_ahead(state),
            HALT: threats_if_halted(self.ruleset, state),
        }
        self._marks = {pick: ThreatMarks(self._unit) for pick in self._threats}

    @property
    def hint(self) -> str:
        return f'{self._inches:.1f}" of the move is left'

    def ready(self) -> list[str]:
        return [each.id for each in self._found]

    def tab_order(self) -> list[str]:
        return [self._unit.id, *self.ready()]

    def draw_under(self, scene: Scene) -> None:
        if seen := merged(each for threat in self._threats[GO_ON] for each in threat.stretches):
            draw_ribbon(scene, self._paths, self._unit, seen, self._done)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        for enemy in self._found:
            scene.halo(enemy, theme.GOLD, 3)
            scene.sight_line(self._unit, enemy, theme.GOLD)
            scene.callout("Found", [model.at for model in enemy.models], theme.GOLD)
        pick, words, unit, path = GO_ON, "If it goes on", self._unit, lead_path(self._paths)
        if hovered and hovered.name == button_name(HALT):
            pick, words, path = HALT, "If it halts", part(path, self._done, self._done)
        else:
            scene.ghosts(unit := along(unit, self._paths))
        danger = self._marks[pick].draw(scene, path, self._threats[pick])
        colour = theme.GOLD if danger else theme.TEXT
        scene.callout(f"{words}\n{self._risk(pick)}", [model.at for model in unit.models], colour)

    def _action(self, option: Option) -> UiAction:
        return replace(super()._action(option), detail=self._risk(option.pick))

    def _risk(self, pick: Pick) -> str:
        return self._marks[pick].summary(self.state, self._threats[pick]) or NO_KNOWN_THREATS
