"""A move has found an unknown enemy: going on or halting, with the rest of the path shown (F5)."""

from game.engine.position import waiting
from game.engine.questions import Choice
from game.geometry.plane import length
from game.geometry.stretches import merged
from game.rules.fog.progress import moves_in_progress
from game.rules.placing import along
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.choosing import ChoosingTool
from game.ui.battle.tools.threats import NO_KNOWN_THREATS, ThreatMarks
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
        self._threats = self.ruleset.threats_ahead(state)
        self._marks = ThreatMarks(self._unit)

    @property
    def hint(self) -> str:
        return f'{self._inches:.1f}" of the move is left'

    def ready(self) -> list[str]:
        return [each.id for each in self._found]

    def tab_order(self) -> list[str]:
        return [self._unit.id, *self.ready()]

    def draw_under(self, scene: Scene) -> None:
        if seen := merged(each for threat in self._threats for each in threat.stretches):
            draw_ribbon(scene, self._paths, self._unit, seen, self._done)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        for enemy in self._found:
            scene.halo(enemy, theme.GOLD, 3)
            scene.sight_line(self._unit, enemy, theme.GOLD)
            scene.callout("Found", [model.at for model in enemy.models], theme.GOLD)
        if self._inches:
            scene.ghosts(ghost := along(self._unit, self._paths))
            danger = self._marks.draw(scene, lead_path(self._paths), self._threats)
            words = f"If it goes on\n{danger or NO_KNOWN_THREATS}"
            ends = [model.at for model in ghost.models]
            scene.callout(words, ends, theme.GOLD if danger else theme.TEXT)
