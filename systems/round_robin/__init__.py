"""Round robins, whose rounds are read from Berger tables."""
