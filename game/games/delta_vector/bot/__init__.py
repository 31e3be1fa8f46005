"""How the bots play Delta Vector."""
