"""The TRF writer: round trips, and what two other engines make of its files."""

import os
import random
import shutil
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from importlib.util import find_spec

import pytest
from support.shared import shared_files

from swissopt.formats.trf import format_trf, parse_trf, read_trf
from swissopt.formats.trf.romanize import romanize
from swissopt.models.errors import InputError
from swissopt.models.features import players_to_pair, position_of
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Result, Round
from swissopt.models.settings import KeepApart, Points, Settings, VirtualPoints
from swissopt.models.tournament import Tournament

BBP = os.environ.get("BBPPAIRINGS") or shutil.which("bbpPairings.exe")
HALF, ONE, THREE = Fraction(1, 2), Fraction(1), Fraction(3)
EDITIONS = pytest.mark.parametrize("edition", ["2026", "16"])
FINISHED = [result for result in Result if PlayerOutcome.PENDING not in result.outcomes]
SETTINGS = {
    "plain": {},
    "football": {"points": Points(win=THREE, draw=ONE, bye=ONE)},
    "clubs": {"keep_apart": (KeepApart(column="club"), KeepApart(("p1", "p2", "p5"), first_round=2))},
    "baku": {"acceleration": "baku"},
    "steps": {"virtual_points": (VirtualPoints(("p1", "p3"), ONE, 1, 4), VirtualPoints(("p3",), HALF, 2, 3))},
    "absences": {"points": Points(absent=HALF, full_bye=HALF, forfeit_win=HALF)},
}


def quiet(message):
    pass


def sample(seed, played, **changes):
    """A field with every kind of entry, after some rounds of random pairs and results."""
    rng = random.Random(seed)
    players = [
        Player(
            f"p{n}",
            f"Παπαδάκη {n}, Ελένη",
            2400 - 10 * n,
            club=f"Club {n % 5}",
            other=(("phone", "555-0100"),),
        )
        for n in range(1, 18 + seed % 2)
    ]
    players[3] = replace(
        players[3], byes=((played + 1, PlayerOutcome.HALF_BYE), (played + 3, PlayerOutcome.HALF_BYE))
    )
    players[6] = replace(players[6], last_round=1)
    players[8] = replace(players[8], first_round=played + 2)
    players[11] = replace(players[11], house=True)
    players[12] = replace(players[12], byes=((played + 2, PlayerOutcome.HALF_BYE),))
    rng.shuffle(players)
    settings = Settings("Ανοιχτό", 7, "fide-dutch", rng.choice(list(Color)), **changes)
    tournament = Tournament(settings, tuple(players))
    for number in range(1, played + 1):
        ids = players_to_pair(tournament)
        rng.shuffle(ids)
        byes = [Bye(ids.pop(), kind) for kind in (PlayerOutcome.FULL_BYE, PlayerOutcome.BYE)[len(ids) % 2 :]]
        games = tuple(
            Game(n + 1, white, black, rng.choice(FINISHED), rated=rng.random() < 0.8)
            for n, (white, black) in enumerate(zip(ids[::2], ids[1::2], strict=True))
        )
        tournament = replace(tournament, rounds=(*tournament.rounds, Round(number, games, tuple(byes))))
    return tournament


def meaning(tournament):
    """The history and the next position, with pairing numbers for ids."""
    number = {player.id: n for n, player in enumerate(tournament.seeding, start=1)}
    history = [
        {
            (number[g.white], number[g.black], g.result, g.rated or not g.result.outcomes[0].played)
            for g in r.games
        }
        | {(number[bye.player], bye.kind) for bye in r.byes if bye.kind is not PlayerOutcome.ABSENT}
        for r in tournament.rounds
    ]
    position = position_of(tournament)
    # TRF-16 cannot hold a bye that is booked for a later round, and only US Chess pairs by those.
    states = [
        replace(p, id="", name="", takes_half_bye=False, lot=0, opponents={number[o] for o in p.opponents})
        for p in position.players
    ]
    apart = {frozenset(number[player] for player in group) for group in position.keep_apart}
    return history, states, apart, position.first_color


@EDITIONS
@pytest.mark.parametrize("kind", SETTINGS)
def test_export_then_import_means_the_same(edition, kind):
    for seed in range(6):
        tournament = sample(seed, seed, **SETTINGS[kind])
        text = format_trf(tournament, edition)
        again = parse_trf(text, "export.trf", pytest.fail)
        assert meaning(again) == meaning(tournament)
        assert again.settings.points == tournament.settings.points
        assert text.isascii()
        assert "555-0100" not in text


@pytest.mark.parametrize("path", shared_files("corpus/real/[erc]*.trf"))
def test_real_files_survive_a_round_trip(path):
    tournament = read_trf(path, quiet)
    again = parse_trf(format_trf(tournament, keep_unicode=True), "export.trf", pytest.fail)
    assert again.settings == tournament.settings
    assert [r.games for r in again.rounds] == [r.games for r in tournament.rounds]
    assert [(p.name, p.rating, p.byes) for p in again.seeding] == [
        (p.name, p.rating, p.byes) for p in tournament.seeding
    ]


@pytest.mark.skipif(not BBP or not find_spec("gacrux"), reason="needs gacrux and $BBPPAIRINGS")
@pytest.mark.parametrize(
    ("edition", "kind", "played"),
    [
        *(("2026", kind, 2) for kind in ("plain", "football", "clubs", "baku", "steps")),
        *(("16", kind, 3) for kind in ("plain", "football", "clubs")),
        ("2026", "baku", 0),
        ("16", "plain", 0),
    ],
)
def test_other_engines_pair_the_same_round_from_it(tmp_path, edition, kind, played):
    tournament = sample(played, played, **SETTINGS[kind])
    path = tmp_path / "export.trf"
    path.write_bytes(format_trf(tournament, edition).encode())
    gacrux = [
        sys.executable,
        "-m",
        "gacrux.pairingchecker",
        "-i",
        path,
        "-f",
        "TRF",
        "-m",
        "dutch",
        "-p",
        "-dT",
    ]

    first, second = (
        {tuple(row.split()) for row in subprocess.check_output(command, text=True).strip().splitlines()[1:]}
        for command in ([BBP, "--dutch", path, "-p"], gacrux)
    )

    assert first == second
    pairs = [{tournament.seeding[int(n) - 1].id for n in pair if n != "0"} for pair in first]
    assert set().union(*pairs) == set(players_to_pair(tournament))
    assert all(len(pair & group) < 2 for pair in pairs for group in position_of(tournament).keep_apart)


def test_the_columns_of_a_player():
    player = Player("a", "Ames,\nAda", 2490, "wgm", "GRE", "4200001", "f", "1990-02-03")
    tournament = Tournament(Settings(rounds=1), (player,), (Round(1, byes=(Bye("a"),)),))
    assert format_trf(tournament, ranks={"a": 7}).splitlines()[-1] == (
        "001    1 wWGM Ames, Ada                         2490 GRE     4200001 1990/02/03  1.0    7  0000 - U"
    )


def test_a_finished_plain_event_is_pure_trf_16():
    players = (Player("a", "Ames", 2000), Player("b", "Bell", 1900))
    rounds = (Round(1, (Game(1, "a", "b", Result.DRAW),)),)
    text = format_trf(
        Tournament(Settings("", 1, "fide-dutch", Color.WHITE), players, rounds), "16", pytest.fail
    )
    assert {row[:3] for row in text.splitlines()} == {"001", "012", "062", "072", "082", "092"}


def test_what_the_file_cannot_hold_is_reported():
    settings = Settings("", 3, "fide-dutch", Color.WHITE, keep_apart=(KeepApart(("a", "b"), strict=False),))
    players = (Player("a", "A" * 40, federation="Greece"), Player("b", "王"))
    warnings = []
    text = format_trf(Tournament(settings, players), warn=warnings.append)
    assert "260" not in text
    for word, warning in zip(["AAA", "Greece".upper(), "王", "where possible"], warnings, strict=True):
        assert word in str(warning)
    with pytest.raises(InputError, match="one decimal"):
        format_trf(Tournament(Settings(points=Points(draw=Fraction(1, 4))), players))


@pytest.mark.parametrize(
    ("name", "spelled"),
    [
        ("Παπαδόπουλος, Ευάγγελος", "Papadopoulos, Evangelos"),
        ("ΘΕΟΔΩΡΟΥ Ευθύμιος", "THEODOROU Efthymios"),
        ("Μπακογιάννη, Ταϋγέτη", "Bakogianni, Taygeti"),
        ("Łukasz Großmüller-Sørensen", "Lukasz Grossmuller-Sorensen"),
        ("Щербакова, Юлия", "Shcherbakova, Yuliya"),
    ],
)
def test_names_in_ascii(name, spelled):
    assert romanize(name) == spelled
