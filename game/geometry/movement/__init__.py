"""Where a base may stand and walk (G8).

ground.py            what one base's path costs, and what stops it
mobility.py          the kinds of mover, and what bars each; roads.py has what speeds vehicles
wreckage.py          wrecks, as rough ground over the terrain
standing.py          where a unit's whole bases may stand; coherency
manoeuvre.py         whether a unit's move is legal; forced moves
routes.py            the cheapest route, from waypoints.py, astar.py, clearance.py, regions.py
formations.py        planning a squad's move
turning.py           planning which way it faces afterwards
charges.py           planning a move into base contact, or out of it
collision.py         sliding and settling bases, with Pymunk
exposure_lattice.py  paths that avoid fire
reachable.py         the area that a move can reach, to draw
walking_distance.py  estimates of long walks
"""
