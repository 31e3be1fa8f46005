"""How a player answers on the table: one tool for each kind of question."""

from typing import Any

from game.engine.placing import Deployment, Movement
from game.engine.plotting import Plotting
from game.engine.questions import Choice, Question, Roll, Window
from game.ui.sitting import Sitting
from game.ui.tools.choosing import ChoosingTool
from game.ui.tools.deploying import DeployingTool
from game.ui.tools.moving import MovingTool
from game.ui.tools.plotting import PlottingTool
from game.ui.tools.reacting import ReactingTool
from game.ui.tools.rolling import RollingTool
from game.ui.tools.tool import Tool
from game.ui.tools.umpiring import UmpiringTool

TOOLS: dict[type, type[Tool[Any]]] = {
    Choice: ChoosingTool,
    Deployment: DeployingTool,
    Movement: MovingTool,
    Plotting: PlottingTool,
    Roll: RollingTool,
    Window: ReactingTool,
}


def tool_for(sitting: Sitting, question: Question) -> Tool[Any]:
    if sitting.is_umpiring:
        return UmpiringTool(sitting, question)
    kind = next(kind for kind in type(question).__mro__ if kind in TOOLS)
    return TOOLS[kind](sitting, question)
