"""The rules that the games share, in the order of docs/rules/common.md. G1-G7 are in `geometry`.

    G8-G13   moving.py, placing.py, pausing_move.py and move_under_way.py (the paused move),
             fields_of_fire.py (where a mover is seen), reaction_windows.py
    G14      shooting.py (who can shoot), targeting.py (the question), volley_cover.py,
             attacks.py (the dice), exchanges.py (rolling them), casualties.py
    G15      opening.py, deployment.py, zones.py
    G16      objectives.py, goals.py, leaving.py, victory.py

And in the order of docs/rules/armies.md:

    A2, A6   attack_building.py, hits.py (who takes each hit), attack_odds.py, attack_forecasts.py
    A3, A9   armament.py, volleys.py (which weapons fire)
    A4       pace.py
    A8, A10  blasts.py, smoke.py
    A11      abilities.py, conditions/

fog/ has docs/rules/fog.md, and missions/ has docs/rules/missions.md.
measuring.py has distance and sight between whole units.
A game may also use plotting.py (vector moves), wording.py (the log's English) and display.py,
and a new one can build on alternating.py and basic_actions.py.
Advice to a player comes from threats.py, reaction_points.py and safest_route.py.
"""
