"""The rules of Code Zero, in the order of docs/rules/code-zero.md. state.py holds the position.

CZ1, CZ2           turn.py; idling.py, for AP that are not wanted
CZ3, CZ5-CZ8       activation.py
CZ9                snapfire.py
CZ4, CZ10-CZ14     initiative.py: Fatigue, and stealing the initiative
CZ15-CZ18          moves.py, jumps.py, combat.py, secret_objectives.py
"""
