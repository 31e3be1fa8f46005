"""Maps, forces and scenarios: from their files to a position that can be played."""
