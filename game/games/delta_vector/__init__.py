"""Control Zones and contested rolls in space, after Delta Vector (DV1-DV25)."""

from game.games.delta_vector.rules.ruleset import DeltaVector

RULESET = DeltaVector()
