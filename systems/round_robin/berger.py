"""Berger tables (FIDE C.05, annex 1), in draw numbers."""

Board = tuple[int, int]  # White, Black


def berger_length(players: int, double: bool = False) -> int:
    """Return the number of rounds. An odd field takes as many as one with a player more."""
    return (players - 1 + players % 2) * (1 + double) if players > 1 else 0


def berger_round(players: int, number: int, double: bool = False) -> list[Board]:
    """Return a round's boards. In an odd field, whoever meets the number after the last is free."""
    cycle = berger_length(players)
    if not 1 <= number <= berger_length(players, double):
        return []
    if number > cycle:
        return [(black, white) for white, black in berger_round(players, number - cycle)]
    if double and cycle > 1 and number >= cycle - 1:
        # The last two rounds change places, or two players would have one color three times running.
        number = 2 * cycle - 1 - number
    last = cycle + 1
    pivot = (number - 1) * (last // 2) % cycle
    first = (pivot + 1, last) if number % 2 else (last, pivot + 1)
    return [first, *(((pivot + i) % cycle + 1, (pivot - i) % cycle + 1) for i in range(1, last // 2))]
