"""The steps that only a team event has."""
