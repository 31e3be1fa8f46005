"""Maps and scenarios while they are being made, and so may be unfinished or wrong."""
