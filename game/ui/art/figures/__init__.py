"""Soldiers, mounts, vehicles and ships from above.

Each is built from parts as a `Sculpture`, which faces north from the origin on a base 24 wide.
`lighting` turns one into a picture at any size and facing.
"""
