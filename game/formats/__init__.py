"""Maps, scenarios, profiles and saves: finding, reading and writing them."""
