"""Read a scenario, and check all of it before anything is played."""
