"""The rules of WarStrike, in the order of docs/rules/warstrike.md. state.py holds the position.

WS1-WS3      turn.py, actions.py, odds.py (what a planned move risks)
WS4-WS9      suppression.py
WS10-WS13    defensive_fire.py, split_fire.py
WS14-WS16    shooting.py, close_combat.py
"""
