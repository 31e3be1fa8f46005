"""The general bot: what a game's `Strategy` does by default, knowing only the game's questions."""
