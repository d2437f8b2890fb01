"""The researcher's own code: how it is found, called and told from another version of itself."""
