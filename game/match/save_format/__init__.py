"""The parts of a save file, and the migration of older formats."""
