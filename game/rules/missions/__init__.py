"""Events and tasks, by docs/rules/missions.md. Goals are in `rules.goals`.

M1   when.py and referee.py (trying an event's conditions), triggers.py (which events are due),
     crossings.py (where along a move), events.py (their happening)
M2   effects.py (the language of `do`), actions.py (carrying it out), reserves.py, hazards.py,
     rule_changes.py
M3   terrain.py
M4   tasks.py (who may, and how far it has got), working.py
briefing.py has what a side is told of the events, and checks.py what is wrong with any phrase.
"""
