"""The rules of WarStrike, in the order of docs/rules/warstrike.md. state.py holds the position.

WS1-WS3      turn.py, actions.py, threats.py (who could fire at the end of a move)
WS4-WS9      suppression.py, falling_back.py
WS10-WS13    defensive_fire.py, split_fire.py
WS14-WS16    shooting.py, close_combat.py, close_combat_odds.py
"""
