"""Terrain, sight, ranges, routes and collision on a free-measure table. Lengths are inches."""
