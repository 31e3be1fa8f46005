"""Hidden units and fog of war, in the order of docs/rules/fog.md.

F1       geometry/sight/limit.py
F2       engine/redaction.py (what a side knows of a state), engine/witnessing.py (of an event)
F3, F4   spotting.py (who is known) and markers.py (where a unit was last seen), from
         standing_sight.py
F4, F5   travel.py (who learns what along a move), from moving_sight.py; contact.py (the question
         on finding a unit)
F5, F6   progress.py, and rules/pausing_move.py which keeps it
F8       worlds.py (a position that fits an observation), from likelihoods.py (where an unknown
         unit may be), approaches.py (where a side will pass) and places.py (a board's grid)
"""
