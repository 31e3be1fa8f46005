"""The editor's screens. Its model is in `game.editor`.

`home` is the first screen. `screen` is the editor itself: the `palette` of tools, the `viewport`
with the table, and the `inspector`, whose `pages` are built from the rows of `form`.
"""
