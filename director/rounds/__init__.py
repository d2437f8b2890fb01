"""The life of a round: pair it, repair it, take it back, and enter its results."""
