"""What a reason is made of, for `training/ideas/` and for each game's own ideas."""
