"""Teaching a player, with no window: tutorials, drills, the coach's hint and the debrief."""
