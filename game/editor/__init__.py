"""The editor's model, which needs no pygame. Its screens are in `game.ui.editor`.

A `Draft` holds a map's or a scenario's data, which may be unfinished or wrong. An edit is a
function from that data to new data, and an `EditSession` commits it and can undo it. Each version
gets a `DraftPreview` to draw, `Item`s to select, and a `review` that lists its problems.
"""
