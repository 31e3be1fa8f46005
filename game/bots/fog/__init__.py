"""Playing without knowing where the enemy is, and with units that it does not know (F8)."""
