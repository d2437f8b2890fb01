"""Half points, as chess players write them."""

from fractions import Fraction


def with_half(score: Fraction) -> str | None:
    """Return 2½ for two and a half, and None for a score that ends in no half."""
    return f"{score.numerator // 2 or ''}½" if score.denominator == 2 and score > 0 else None
