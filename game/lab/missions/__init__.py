"""Whether a scenario did what its author meant (M9).

record.py    what happened to its goals, events, tasks, rules and units in one game
totals.py    the same for a batch
warnings.py  what never happened, with each cause before what follows from it
causes.py    what may have kept each thing from happening; hints.py has the words for that
idle_rules.py  the doctrines' rules that were never followed
"""
