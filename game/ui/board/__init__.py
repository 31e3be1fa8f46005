"""Drawing the table: the camera, the terrain, units, labels, overlays and animations."""
