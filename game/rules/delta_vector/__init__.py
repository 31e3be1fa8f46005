"""Control Zones and contested rolls in space, after Delta Vector (DV1-DV25)."""

from game.rules.delta_vector.ruleset import DeltaVector

RULESET = DeltaVector()
