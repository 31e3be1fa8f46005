"""Playing games without a window, to learn about a scenario."""
