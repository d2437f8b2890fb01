"""The pages of the screen "players"."""
