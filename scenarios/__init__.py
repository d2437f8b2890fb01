"""The scenario files that come with swissopt."""
