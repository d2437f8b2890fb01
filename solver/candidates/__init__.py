"""A shortcut for ordinary rounds: the first candidate in the rules' order that nothing can beat."""
