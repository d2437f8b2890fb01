"""The parts of one simulated tournament: its design, its results and its raw rows."""
