"""What the commands share in speaking to a terminal: arguments, questions, output and progress."""
