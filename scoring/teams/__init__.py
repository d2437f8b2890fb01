"""The standings of team events: match and game points, their tiebreaks, and the results by board."""
