"""The TOML files: a tournament's settings, and rules files."""
