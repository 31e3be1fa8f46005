"""The table as it is shown: the camera, the units, and the marks made over them."""
