"""Small events whose pairings can be worked out by hand. Ids are the places in the seeding."""

import swissopt

NAMES = ["Ann Lee", "Ben Lee", "Cal Roy", "Dee Fox", "Eli Ash", "Fay Orr", "Gus Ives", "Hal <b>Un</b>"]


def club(path=None, size=8, played=0, sections=(), **settings):
    """Return an event after so many rounds, in which White won every game."""
    players = [
        {"id": n + 1, "name": NAMES[n] if n < len(NAMES) else f"Player {n + 1}", "rating": 2500 - n}
        for n in range(size)
    ]
    for player, section in zip(players, sections, strict=False):
        player["section"] = section
    event = swissopt.new_tournament(players, path=path, first_color="white", warn=print, **settings)
    for _ in range(played):
        event.record_many({int(board): "1-0" for board in event.pair().board.dropna()})
    return event
