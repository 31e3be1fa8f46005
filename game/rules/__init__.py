"""The rules that the games share, in the order of docs/rules/common.md. G1-G7 are in `geometry`.

    G8-G13   moving.py, fields_of_fire.py (where a mover is seen), reaction_windows.py
    G14      shooting.py (who can shoot, and cover), attacks.py (the dice), casualties.py
    G15      deployment.py
    G16      objectives.py

A game may also use plotting.py (vector moves), wording.py (the log's English) and display.py,
and a new one can build on alternating.py and basic_actions.py.
Advice to a player comes from threats.py, reaction_points.py and safest_route.py.
"""
