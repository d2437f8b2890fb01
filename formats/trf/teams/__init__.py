"""The records of a team event. A TRF holds no matches, so they are rebuilt from the rosters and the games."""
