"""The language of conditions, which doctrines and abilities share. See docs/rules/conditions.md.

grammar.py   matching a phrase to its form
phrases.py   the conditions, and `all_hold`
statuses.py  what can be said of one unit: shaken, in cover, on a road
knowledge.py what a side knows: who is hidden, known or last seen somewhere
places.py    what PLACE can be
context.py   whom a condition is about, and what UNIT can be
gunfire.py   the record of shots that an ability's conditions read
checks.py    what is wrong with an ability's conditions, and the forms that it may use
"""
