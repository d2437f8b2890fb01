"""The pairing systems: one protocol, a folder for each system, and the only registry."""
