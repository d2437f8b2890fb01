"""Explanations. Every cause that they give is a fact of the position or the result of a solve."""
