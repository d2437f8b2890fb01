"""The fast way to the plain model's answer."""
