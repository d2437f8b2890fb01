"""Small events in a folder for the desk's round screens, and their forms sent as a browser would."""

import re
from html import unescape

from swissopt import new_tournament

NAMES = ["Ann <b>Lee</b>", "Bob", "Cem", "Δήμητρα", "Eve", "Finn", "Gus", "Hana"]


def night(path, size=8, sections=("",), games=(), **settings):
    """Player n has id n, and the sections take turns."""
    players = [
        {"id": n + 1, "name": name, "rating": 2000 - 50 * n, "section": sections[n % len(sections)]}
        for n, name in enumerate(NAMES[:size])
    ]
    settings = {"rules": "club", "rounds": 3, **settings}
    return new_tournament(players, games, path=path, warn=lambda _: None, **settings)


def finish(event, section=None):
    for board in event.pairings(section=section)["board"].dropna():
        event.record(int(board), "1-0")


def hidden_fields(response):
    fields = {}
    for name, value in re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', response.text):
        fields.setdefault(name, []).append(unescape(value))
    return fields


def seats(event, **which):
    return event.pairings(**which).dropna(subset="board")[["white_name", "black_name"]].values.tolist()
