"""The forms that stand for `tournament.toml`."""
