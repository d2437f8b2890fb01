"""What a director does to a tournament, as pure steps from a state to an outcome."""
