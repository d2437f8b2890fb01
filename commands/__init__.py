"""The commands: each parses its arguments, calls one function of `director`, and prints."""
