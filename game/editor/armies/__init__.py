"""The army builder's model (A12), which needs no pygame. Its screens are in `game.ui.armies`.

An `ArmyDraft` holds an army's data, which may have faults. An `ArmySession` commits edits to it,
and reads each version into an `ArmyPreview`. Most edits are in `game.editor.forces`.
"""
