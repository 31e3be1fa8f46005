"""Edits to who fights: profiles, weapons, abilities, members and photos.

A scenario and an army keep these under the same keys, so the editor and the army builder share
them. Each takes data as it was typed, in which any value may be wrong.
"""
