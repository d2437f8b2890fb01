"""Team events: the same systems, with a team as the entrant and a match as the game."""
