"""Whether the tournament is sound, judged by what was known when each round was paired."""
