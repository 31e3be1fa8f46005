"""What `game.api` shows to scripts and to their bots. Every public name here is frozen."""
