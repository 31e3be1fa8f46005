"""Maps and scenarios: from a file to a position that can be played.

`loading` is the way in. `quick_battle` makes a scenario for a bare map, and `generator` a map.
"""
