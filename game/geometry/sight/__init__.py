"""Line of sight and cover (G4-G7). `line_of_sight.py` is the way in."""
