"""Entry lists as directors bring them, whose columns must be judged before they can be read."""
