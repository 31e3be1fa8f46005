"""How the bots play Antares."""
