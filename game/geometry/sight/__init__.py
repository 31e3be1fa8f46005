"""Line of sight and cover (G4-G7).

line_of_sight.py       who sees whom, standing or along a path; start here
centre_lines.py        the quicker question of whether two centres see each other
cover.py               who has cover from whom
limit.py               night (F1)
viewpoints.py          levels, seeing out and dead ground: which edges block for two bases
leg_parts.py           a path, split wherever that changes
piece_edges.py, blockers.py   the edges, numbered and as arrays
rays.py, swept.py      the boundary of what a base sees, and where a mover crosses it
smoke.py               clouds (A10); smoke_rays.py and smoke_swept.py add them to a boundary
cache.py, culling.py   cached boundaries, for speed only
visibility_polygon.py  the visible area to draw, from shadow_casting.py and angular_sweep.py
cut_edges.py, smoke_outline.py   the edges that those sweep
"""
