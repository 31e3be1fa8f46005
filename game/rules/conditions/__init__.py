"""The language of conditions, for doctrines, abilities and events. See docs/rules/conditions.md.

grammar.py   matching a phrase to its form
phrases.py   the conditions, and `all_hold`
statuses.py  what can be said of one unit: shaken, in cover, on a road
knowledge.py what a side knows: who is hidden, known or last seen somewhere
mission.py   tasks, events, pieces, and units or sides by name
places.py    what PLACE can be; location.py has what it comes to
context.py   whom a condition is about, and what UNIT can be
gunfire.py   the record of shots that an ability's conditions read
checks.py    what is wrong with an ability's conditions, and the forms that it may use
"""
