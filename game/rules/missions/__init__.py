"""Events and tasks, by docs/rules/missions.md. Goals are in `rules.goals`.

M1   triggers.py (when an event is due), crossings.py (where along a move), events.py
M2   effects.py (the language of `do`), actions.py (carrying it out), reserves.py, hazards.py
M3   terrain.py
M4   tasks.py (who may, and how far it has got), working.py
briefing.py has what a side is told of the events.
"""
