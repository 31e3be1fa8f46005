"""Until the battle screen imports `BattleResult` itself."""

from game.ui.result.battle_result import BattleResult

ResultDialog = BattleResult
