"""One simulated tournament: its players, its design, its results and its raw rows."""
