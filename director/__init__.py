"""What a director does to a tournament: one function for each command, and the Python API."""
