"""How a player answers on the table: one tool for each kind of question."""

from game.engine.questions import Choice, Pause, Question, Roll, Window
from game.engine.table_questions import Deployment, Movement
from game.rules.fog.contact import is_contact
from game.rules.plotting import Plotting
from game.rules.smoke import SmokeLaying
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.contact import ContactTool
from game.ui.battle.tools.deploying import DeployingTool
from game.ui.battle.tools.moving import MovingTool
from game.ui.battle.tools.ordering import OrderingTool
from game.ui.battle.tools.pausing import PausingTool
from game.ui.battle.tools.reacting_together import ReactingTogetherTool
from game.ui.battle.tools.rolling import RollingTool
from game.ui.battle.tools.smoke_laying import SmokeTool
from game.ui.battle.tools.squadron_plotting import SquadronPlottingTool
from game.ui.battle.tools.tool import Tool
from game.ui.battle.tools.umpiring import UmpiringTool

TOOLS: dict[type, type[Tool]] = {
    Choice: OrderingTool,
    Deployment: DeployingTool,
    Movement: MovingTool,
    Pause: PausingTool,
    Plotting: SquadronPlottingTool,
    Roll: RollingTool,
    SmokeLaying: SmokeTool,
    Window: ReactingTogetherTool,
}


def tool_for(session: BattleSession, question: Question) -> Tool:
    if session.is_umpiring:
        return UmpiringTool(session, question)
    if isinstance(question, Choice) and is_contact(question):
        return ContactTool(session, question)
    kind = next(kind for kind in type(question).__mro__ if kind in TOOLS)
    return TOOLS[kind](session, question)
