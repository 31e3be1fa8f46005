"""Orders that are given whole, and answer several of the engine's questions.

All of it works from one side's view of the game, and names no game.
"""
