"""The entries of a team event: whole teams that come and go, and who is on which roster."""
