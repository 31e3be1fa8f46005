"""Importing other programs' maps: Universal VTT and Tiled.

Start at `conversion`. It runs a reader, `uvtt` or `tiled.terrain`, which gives an `ImportResult`
in squares, and turns that into a map file in inches and an `ImportReport`.
"""
