"""How the bots play Code Zero."""
