"""Every FIDE tiebreak, and the ranks that it gives, against gacrux, FIDE's tiebreak checker."""

import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from support.shared import shared_files

from swissopt.formats.trf import format_trf, read_trf
from swissopt.models.players import Player
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.rulings import Adjustment
from swissopt.models.settings import Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.ranking import standings_of

ANYWHERE = (
    "DE WIN DE/P WON BPG BWG DE PS PS/C1 PS/C2 REP STD SB SB/C1 SB/C2 SB/M1 SB/M2 "
    "KS KS/L+1 KS/L-2 ARO ARO/C1 ARO/C2 ARO/M1 ARO/M2 TPR PTP APRO APPO RTNG RTNG/R TPN TPN/R"
)
# In a round robin, gacrux leaves forfeit wins out of these three, and article 15.2 does not.
ALIKE = ANYWHERE.replace("WON BPG BWG ", "")
# In gacrux, Fore Buchholz changes what later columns read, so it has a run of its own.
SWISS = [
    f"{ANYWHERE} BH BH/C1 BH/C2 BH/M1 BH/M2 AOB",
    "DE/P BH/P BH/C1/P SB/P SB/C1/P RTNG/R TPN/R",
    "FB FB/P FB/C1 FB/C2 FB/M1 FB/M2 BH/F AOB/F",
]


def differences(path, codes, rules="fide-dutch", after=None):
    """Return (player, column, ours, theirs) wherever the two disagree."""
    options = [
        "-p" if "robin" in rules else "-s",
        *(["-n", str(after)] if after else []),
        "-u",
        "1400",
        "-b",
        "utf-8",
    ]
    command = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", path, *options, "-d", "T", "-t", "PTS"]
    lines = subprocess.check_output([*command, *codes.split()], text=True).splitlines()[1:]
    theirs = {number: list(map(Fraction, cells)) for number, *cells in map(str.split, filter(None, lines))}

    tournament = read_trf(path, print, any_system=True)
    tournament = replace(tournament, settings=replace(tournament.settings, rules=rules))
    rated = ("ARO", "TPR", "PTP", "APRO", "APPO", "RTNG")
    spelled = [f"{code}/U1400" if code.startswith(rated) else code for code in codes.split()]
    table = standings_of(tournament, spelled, round=after).table.set_index("id").drop(columns="name")
    assert set(table.index) == set(theirs)
    return [
        (player, column, str(ours), str(expected))
        for player, *row in table.itertuples()
        for column, ours, expected in zip(table.columns, row, theirs[player], strict=True)
        if ours != expected
    ]


@pytest.mark.parametrize("codes", SWISS, ids=["plain", "forfeits", "fore"])
@pytest.mark.parametrize("path", shared_files("corpus/dutch-2026/*-001.trf"))
def test_a_swiss_of_each_kind(path, codes):
    assert differences(path, codes) == []


@pytest.mark.parametrize("path", shared_files("corpus/dutch-2026/[al]*-002.trf"))
def test_standings_after_an_earlier_round(path):
    assert differences(path, SWISS[0], after=3) == []


@pytest.mark.parametrize("path", shared_files("corpus/real/*-rr*.trf"))
def test_round_robins(path, tmp_path):
    redated = tmp_path / path.name  # gacrux takes the edition of the regulations from the date
    redated.write_bytes(re.sub(rb"(?m)^042 [^\r\n]*", b"042 2026/06/01", path.read_bytes()))
    assert differences(redated, ALIKE, "round-robin") == []


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("size", [5, 6, 7, 8])
def test_round_robins_with_forfeits_and_free_rounds(size, cycles, tmp_path):
    dice, seats = random.Random(size + 10 * cycles), size + size % 2
    results = [Result(r) for r in ("1-0", "0-1", "draw") * 3 + ("1F-0F", "0F-1F", "0F-0F")]
    ring, rounds = list(range(1, seats + 1)), []
    for number in range(1, cycles * (seats - 1) + 1):
        pairs = [(ring[n], ring[-1 - n])[:: 1 if number % 2 else -1] for n in range(seats // 2)]
        boards = enumerate((pair for pair in pairs if max(pair) <= size), start=1)
        rounds.append(
            Round(number, tuple(Game(n, str(w), str(b), dice.choice(results)) for n, (w, b) in boards))
        )
        ring.insert(1, ring.pop())
    players = tuple(Player(str(n), f"P{n}", 2200 - 37 * n) for n in range(1, size + 1))
    path = tmp_path / "event.trf"
    path.write_text(format_trf(Tournament(Settings(rounds=len(rounds)), players, tuple(rounds))))
    assert differences(path, ALIKE, "round-robin") == []
    games = [game for round_ in rounds for game in round_.games]
    with_white = [game.white for game in games if game.result is Result.WHITE_WINS_BY_FORFEIT]
    with_black = [game.black for game in games if game.result is Result.BLACK_WINS_BY_FORFEIT]
    for code, winners in (("WON", with_white + with_black), ("BPG", with_black), ("BWG", with_black)):
        found = differences(path, code, "round-robin")
        more = {player: int(ours) - int(theirs) for player, column, ours, theirs in found if column == code}
        assert more == Counter(winners)


@pytest.mark.parametrize("after", [None, 3])
@pytest.mark.parametrize("path", shared_files("corpus/dutch-2026/[abl]*-001.trf"))
def test_bonus_and_penalty_points(path, after, tmp_path):
    dice, event = random.Random(path.name), read_trf(path, print, any_system=True)
    given = [
        Adjustment(
            player.id, Fraction(dice.choice([-2, -1, 1, 2]), 2), round=dice.randint(1, len(event.rounds))
        )
        for player in event.players[::2]
    ]
    records = "".join(f"299{float(a.points):14.1f}  {a.round:03} {a.player:>4}\n" for a in given)
    adjusted = tmp_path / path.name
    adjusted.write_bytes(path.read_bytes().rstrip() + b"\n" + records.encode())
    assert differences(adjusted, SWISS[0], after=after) == []


@pytest.mark.long
@pytest.mark.parametrize("path", shared_files("corpus/dutch-2026/*.trf"))
def test_every_swiss(path):
    assert [found for codes in SWISS for found in differences(path, codes)] == []
