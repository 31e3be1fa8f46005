"""Other programs' maps: Universal VTT and Tiled."""
