"""How the bots play WarStrike."""
