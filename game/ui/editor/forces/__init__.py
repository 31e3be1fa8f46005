"""The forms for profiles, weapons, abilities and members, in the editor and the army builder."""
