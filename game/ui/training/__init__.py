"""The screens for tutorials, drills and the debrief."""
