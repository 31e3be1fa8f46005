"""Packs (M12): one zip file that holds a scenario, an army or a save with all that it names.

`archive` reads and writes the zip file, `contents` finds what is in it, and `unpacking` puts that
in the library. `match.packing` makes one.
"""
