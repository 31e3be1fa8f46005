"""Terrain, sight, distances, routes and collision on a table with no grid. Lengths are in inches.

Start at `table.py`. docs/geometry.md explains the algorithms and their limits.

    table.py         `Table`: a board with its indexes and caches
    board.py         a board as plain data, and what each kind of terrain does (G3)
    terrain.py       pieces as shapes in a spatial index
    joining.py       pieces that touch are joined into one
    sight/           line of sight and cover
    movement/        legal moves, routes, formations and collision
    geodesic.py      distance measured round walls
    zones.py         where a path is within a range
    battlefields.py  the areas of a map on which a quick battle could be fought
    plane.py, stretches.py, arrays.py, shapes.py   helpers for points, intervals, NumPy and Shapely
"""
