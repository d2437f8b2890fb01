"""The commands: each parses its arguments, calls one function of `api`, and prints."""
