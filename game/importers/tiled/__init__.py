"""Importing Tiled maps, in XML or JSON.

Reading the file: `tmx`, `schema`, `layers`, `tile_data`, `tilesets` and `objects`.
Guessing what is terrain: `classifying`, from `names`, `properties` and `vocabulary`.
Building the map: `terrain`, the entry point, and `picture`, with `tile_images` and `colours`.
"""
