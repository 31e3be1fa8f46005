"""Where a base may stand and walk: legal moves, routes, formations and collision."""
