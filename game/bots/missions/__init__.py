"""How the bots read a mission that they have never seen (M7). Worth is in victory points here.

goals.py, scoring_events.py   what can still score, and for whom
pace.py, journeys.py          how long a unit needs, and by which route
tasks.py, terrain.py          which tasks help a side, and when to finish them
stakes.py                     what rides on each unit, and how much risk a side should take
duties.py                     each ground unit's `Duty`: one of assignments.py, or else of posts.py
deployment.py                 where it should start
prospects.py                  the points that each side can expect, for the evaluation

Nothing is kept between decisions, and no event is read unless it scores or ends the game.
"""
