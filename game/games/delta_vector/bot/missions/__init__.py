"""How ships play a mission (M7). What can score, and for whom, comes from `bots/missions/`.

charts.py, navigation.py       how soon a ship can get somewhere, with its inertia
assignments.py, allocation.py  where each ship must go, by when, and for how many points
stakes.py                      what a ship's hull is worth, beyond a point for each (DV24)
pursuit.py, stations.py        where other ships will be; intercepting, escorting and guarding
plots.py                       the plotter that weighs all of these
work.py, timing.py             whether to work on a task, to go first, or to leave its hiding place
starts.py                      where to deploy
prospects.py                   the points that each side can expect, for the evaluation

Worth is in victory points, which in this game are also points of hull.
"""
