"""An event that is shared on loopback, as its director, its players and its helpers reach it."""

import html
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
import pytest
from support.served import served

from swissopt.api.wall import WatchedFolder

PLAYERS = """id,name,rating,email,phone
1,Alpha,2000,alpha@example.org,5550101
2,Beta,1900,beta@example.org,5550102
3,Γιώργος,1800,gamma@example.org,5550103
4,<i>Delta</i>,1700,delta@example.org,5550104
5,Epsilon,1600,epsilon@example.org,5550105
6,Zeta,1500,zeta@example.org,5550106
"""


def second_round(folder):
    """Make an event whose round 2 is open: 1-2, 3-4 and 5-6 on boards 1 to 3."""
    (folder / "rounds").mkdir(parents=True)
    (folder / "players.csv").write_text(PLAYERS, encoding="utf-8")
    (folder / "tournament.toml").write_text('name = "Club night"\nrules = "club"\nrounds = 4\n')
    (folder / "rounds/01.csv").write_text("white,black,result\n4,1,0-1\n2,5,1-0\n6,3,0-1\n")
    (folder / "rounds/02.csv").write_text("white,black,result\n1,2,\n3,4,\n5,6,\n")
    return folder


def results_in(folder, round_=2):
    games = WatchedFolder(folder, lambda _: None).read().tournament.rounds[round_ - 1].games
    return [game.result.value for game in games]


class Room:
    def __init__(self, desk, client):
        self.desk, self.http = desk, client

    def direct(self, step, **form):
        return self.http.post(f"{self.desk}share/{step}", data=form, follow_redirects=True)

    def start(self):
        self.players = re.search(r'id="players-address" href="(.+?)"', self.direct("start").text)[1]
        assert urlsplit(self.players).hostname == "127.0.0.1"

    def link_for(self, name, step="add"):
        """Return the link that the screen shows last, which is the newest."""
        return html.unescape(
            re.findall(r'href="(http://[^"]+/h/[^"]+)"', self.direct(step, name=name).text)[-1]
        )


@contextmanager
def room(folder, language=None, started=True):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("swissopt.desk.shared.sharing.local_addresses", lambda: ["127.0.0.1"])
        # Any free port, since tests that run side by side must not take over each other's.
        patch.setattr("swissopt.desk.shared.sharing.PORTS", [0])
        with served(folder, language) as desk, httpx.Client(trust_env=False, timeout=120) as client:
            opened = Room(desk, client)
            if started:
                opened.start()
            yield opened
