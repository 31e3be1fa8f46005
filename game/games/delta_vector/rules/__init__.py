"""The rules of Delta Vector, in the order of docs/rules/delta-vector.md.

    DV2-DV5            contested_roll.py
    DV6, DV7           initiative.py, turn.py
    DV1, DV8-DV10      fleet.py: Control Zones, flagships and squadrons
    DV11               activation.py, plotting.py
    DV12-DV19          reactions.py, flight.py (Offensive reactions), defence.py (Defensive ones)
    DV20, DV22, DV23   weapons.py (the numbers), firing.py (the rolls)
    DV21, DV24, DV25   movement.py, damage.py
    DV26-DV28          abilities.py

state.py holds the position. odds.py works out the previews.
"""
