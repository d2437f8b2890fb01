"""The tournament folder, as a store."""
