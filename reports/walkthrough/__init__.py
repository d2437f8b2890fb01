"""Explanations laid out for a screen, as plain data that can pass between processes."""
