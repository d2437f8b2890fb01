"""The two tables of FIDE's rating regulations (B.02, 8.1), by hundredths of the score from 0.50 up."""

from bisect import bisect_left

# fmt: off
DIFFERENCE_FOR_SCORE = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
LARGEST_LEAD_FOR_SCORE = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on


def difference_for(percent: int) -> int:
    """Return the rating difference that a score shows."""
    return DIFFERENCE_FOR_SCORE[percent - 50] if percent >= 50 else -DIFFERENCE_FOR_SCORE[50 - percent]


def expected_percent(difference: int) -> int:
    """Return the score that is expected of a player who is rated that much above the opponent."""
    surplus = bisect_left(LARGEST_LEAD_FOR_SCORE, abs(difference))
    return 50 + surplus if difference >= 0 else 50 - surplus
