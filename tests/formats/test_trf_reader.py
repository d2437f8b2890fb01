"""The TRF reader, on small files written out here and on real ones."""

import random
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from support.shared import SHARED, needs_shared, shared_files

from swissopt.formats.trf import parse_trf, read_trf
from swissopt.models.errors import InputError, LimitError, SwissoptError
from swissopt.models.rounds import Bye, Color, Game, PlayerOutcome, Result
from swissopt.models.settings import KeepApart, Points, VirtualPoints

HALF = Fraction(1, 2)


def line(rank, points="", *cells, name=None, rating=None):
    name, rating = name or f"Name {rank}", rating or 2500 - rank
    return f"001 {rank:4}      {name:33} {rating:4}{'':28}{points:>4}     " + "".join(
        f"  {c:>8}" for c in cells
    )


FOUR = [line(1, "1.0", "3 w 1"), line(2, "0.5", "4 b ="), line(3, "0.0", "1 b 0"), line(4, "0.5", "2 w =")]
FRESH = [line(n) for n in range(1, 7)]


def read(*lines, warnings=None, **options):
    warn = pytest.fail if warnings is None else warnings.append
    return parse_trf("\n".join(lines), "open.trf", warn, **options)


def scores(tournament):
    points = tournament.settings.points
    total = dict.fromkeys(tournament.by_id, Fraction(0))
    for round_ in tournament.rounds:
        sides = {bye.player: bye.kind for bye in round_.byes}
        for game in round_.games:
            sides[game.white], sides[game.black] = game.result.outcomes
        for player in total:
            total[player] += points.of(sides.get(player, PlayerOutcome.ABSENT))
    return total


def test_a_plain_file():
    tournament = read("012 Spring Open", "142 5", "212 PTS,BH/C1,SB", *FOUR)

    settings = tournament.settings
    assert (settings.name, settings.rounds, settings.rules) == ("Spring Open", 5, "fide-dutch")
    assert (settings.first_color, settings.tiebreaks) == (Color.WHITE, ("BH/C1", "SB"))
    assert tournament.rounds[0].games == (
        Game(1, "1", "3", Result.WHITE_WINS),
        Game(2, "4", "2", Result.DRAW),
    )
    assert [player.seed for player in tournament.players] == [None] * 4


@pytest.mark.parametrize("end", ["\r", "\r\n", "   \n\n", "\t\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_however_it_is_saved(tmp_path, end, encoding):
    path = tmp_path / "open.trf"
    path.write_bytes(end.join(FOUR).encode(encoding))
    assert read_trf(path, lambda message: None) == read(*FOUR)


@pytest.mark.parametrize("name", ["Müller, Jörg", "Gál, Anna", "Παπαδάκη, Ελένη"])
@pytest.mark.parametrize("points", ["1.0", ""])
def test_names_padded_by_bytes_or_by_characters(name, points):
    by_characters = line(1, points, "3 w 1", name=name)
    by_bytes = by_characters.replace(name + " " * (len(name.encode()) - len(name)), name)
    assert read(by_characters, *FOUR[1:]).players[0].name == name
    assert read(by_bytes, *FOUR[1:]) == read(by_characters, *FOUR[1:])


def test_tabs_that_stand_for_blanks():
    tabbed = FOUR[0].replace("Name 1" + " " * 28, "Name 1\t\t\t\t")
    assert read(tabbed, *FOUR[1:]) == read(*FOUR)


def test_pairing_numbers_follow_the_file():
    lines = [line(2, rating=2000), line(1, rating=1500), line(3, rating=1800)]
    assert [player.id for player in read(*lines).seeding] == ["1", "2", "3"]
    assert [player.id for player in read("XXC rank black1", *lines).seeding] == ["2", "1", "3"]
    tied = read(line(1, name="Zed", rating=2000), line(2, name="Abe", rating=2000))
    assert [player.id for player in tied.seeding] == ["1", "2"]


def test_the_first_color_is_inferred_by_place_among_the_paired():
    games = [line(2, "", "3 b 1"), line(3, "", "2 w 0")]
    assert read(line(1, "", "0000 - H"), *games).settings.first_color is Color.BLACK
    assert read(line(1, "", "0000 - U"), *games).settings.first_color is Color.WHITE
    assert read(*FRESH).settings.first_color is None


@pytest.mark.parametrize(
    ("white", "black", "result", "rated"),
    [
        ("2 W w", "1 B l", Result.WHITE_WINS, False),
        ("2 w 0", "1 b 0", Result.BOTH_LOSE, True),
        ("2 w =", "1 b 0", Result.WHITE_DRAWS_BLACK_LOSES, True),
        ("2 - -", "1 - +", Result.BLACK_WINS_BY_FORFEIT, True),
        ("2 w -", "1   -", Result.DOUBLE_FORFEIT, True),
        ("2 w  ", "1 b  ", Result.PENDING, True),
        ("2 w Z", "1 b Z", Result.PENDING, True),
    ],
)
def test_results(white, black, result, rated):
    assert read(line(1, "", white), line(2, "", black)).rounds[0].games == (Game(1, "1", "2", result, rated),)


def test_boards_go_by_top_score_then_sum_then_number():
    first = ["4 w =", "5 w 0", "6 w 1", "1 b =", "2 b 1", "3 b 0"]
    second = ["6 w 1", "3 w 1", "2 b 0", "5 w 1", "4 b 0", "1 b 0"]
    tournament = read(*(line(n + 1, "", first[n], second[n]) for n in range(6)))
    assert [game.white for game in tournament.rounds[1].games] == ["4", "2", "1"]


@pytest.mark.parametrize("points", ["0.0", "0.5"])
def test_entries_ahead_are_requests(points):
    ahead = line(5, points, "", "0000 - H", "", "0000 - Z")
    tournament = read(*FOUR, ahead, "XXZ 1", "240 F   3    2")
    assert len(tournament.rounds) == 1
    assert {player.id: player.byes for player in tournament.players if player.byes} == {
        "1": ((2, PlayerOutcome.ABSENT),),
        "2": ((3, PlayerOutcome.FULL_BYE),),
        "5": ((2, PlayerOutcome.HALF_BYE), (4, PlayerOutcome.ABSENT)),
    }


def test_record_240_fills_a_blank_in_a_past_round():
    assert read(*FOUR, line(5, "0.5"), "240 H   1    5").rounds[0].byes == (Bye("5", PlayerOutcome.HALF_BYE),)


@pytest.mark.parametrize(
    ("records", "points"),
    [
        (["162  W 3.0    D 1.0"], Points(win=3, draw=1)),
        (["BBW  3.0", "BBD  1.0", "BBU  1.0"], Points(win=3, draw=1, bye=1)),
        (["XXS W=2", "XXS W=3 D=1"], Points(win=3, draw=1, bye=1)),
        (["XXS WW=2 BW=2 FL=.5"], Points(win=2, bye=1, forfeit_win=1, full_bye=1, forfeit_loss=HALF)),
        (["162  A 0.5"], Points(absent=HALF, forfeit_loss=HALF)),
        (["299 F         0.5"], Points(full_bye=HALF)),
    ],
)
def test_point_systems(records, points):
    assert read(*records, *FRESH).settings.points == points


def test_bans_and_acceleration():
    old = read(*FRESH, "XXP 1 2 5", "XXA    1  1.0  1.0  0.5", "XXA    2  1.0  1.0  0.5").settings
    records = ["260   2   3    1    2", "250       1.0   1   2    1    2", "250       0.5   3   3    1    2"]
    new = read(*FRESH, *records, "192 FIDE_DUTCH_2026_BAKU").settings

    steps = (VirtualPoints(("1", "2"), 1, 1, 2), VirtualPoints(("1", "2"), HALF, 3, 3))
    assert old.virtual_points == new.virtual_points == steps
    assert old.keep_apart == (KeepApart(("1", "2", "5")),)
    assert new.keep_apart == (KeepApart(("1", "2"), first_round=2, last_round=3),)
    assert new.acceleration == ""
    assert read(*FRESH, "192 FIDE_DUTCH_BAKU", "142 9").settings.acceleration == "baku"


@pytest.mark.parametrize(
    ("record", "rules"),
    [
        ("192 FIDE_DUTCH", "fide-dutch"),
        ("192 FIDE_DOUBLEROUNDROBIN", "double-round-robin"),
        ("092 Swiss with team prizes", "fide-dutch"),
        ("092 Individual: Round-Robin", "round-robin"),
    ],
)
def test_rules(record, rules):
    assert read(record, *FRESH).settings.rules == rules


@pytest.mark.parametrize(
    "record", ["192 FIDE_LIM", "192 FIDE_DUTCH_2017", "092 Lim System", "192 BERGER_DOUBLEROUNDROBIN"]
)
def test_other_systems_are_read_only_on_request(record):
    with pytest.raises(InputError, match=f"line 1: .*{record[4:]}"):
        read(record, *FOUR)
    warnings = []
    assert read(record, *FOUR, warnings=warnings, any_system=True).rounds == read(*FOUR).rounds
    assert record[4:] in str(warnings[0])


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("299 W        -1.0   1    2", "record 299"),
        ("XXS WW=1 BW=1.5", "White and Black"),
        ("XXS BD=1", "White and Black"),
        ("XXQ 1", "XXQ"),
        ("BBX  1.0", "BBX"),
        ("352 WBWB", "team event"),
        ("XXC green1", "green1"),
        ("XXP 1 9", "player 9"),
        ("260   1        1    2    3", "last round"),
        ("240 H   1    1", r"player 1 \(Name 1\)"),
        ("250  2.0  1.0   1   2    1    2", "match points"),
        ("192 FIDE_DUTCH_BAKU", "number of rounds"),
        (line(4), "same starting rank"),
        (line(5, "1.0", "0000 - H"), "player 5 .* add up to 0.5"),
        (line(5, "1.0", "0000 - 1"), "player 5 .* no opponent"),
        (line(5, "1.0", "1 w 1"), "player 1 .* meets 3"),
        (line(5, "1.0", "9 w 1"), "no 001 line"),
        (line(5, "1.0", "0000 - Q"), "round 1 of player 5"),
    ],
)
def test_refusals_name_the_line_and_the_fault(record, message):
    with pytest.raises(InputError, match=f"open.trf, line 5: .*{message}"):
        read(*FOUR, record)


@pytest.mark.parametrize(
    ("one", "two", "message"),
    [
        (["2 w 1"], ["1 b 1"], "results"),
        (["2 w 1"], ["1 w 0"], "colors"),
        (["2 - 1"], ["1 - 0"], "colors"),
        (["2 w  ", "2 b 1"], ["1 b  ", "1 w 0"], "no result"),
    ],
)
def test_both_sides_of_a_game_must_agree(one, two, message):
    with pytest.raises(InputError, match=message):
        read(line(1, "", *one), line(2, "", *two))


@pytest.mark.parametrize("records", [["142 5", "XXR 6"], ["152 W", "XXC black1"], ["BBW  2.0", "162  W 3.0"]])
def test_dialects_must_agree(records):
    with pytest.raises(InputError, match="Remove the wrong one"):
        read(*records, *FRESH)


@pytest.mark.parametrize("lines", [["142 100", *FRESH], [line(1, "", *["0000 - Z"] * 100)], FRESH * 2000])
def test_limits(lines):
    with pytest.raises(LimitError):
        read(*lines)


def test_damaged_files_give_only_printable_errors():
    extra = [
        "142 5",
        "152 W",
        "162  W 1.0    D 0.5",
        "XXS PAB=1",
        "240 H   3    1",
        "XXZ 2",
        "XXP 1 2",
        "062 4",
    ]
    extra += [
        "260   1   2    3    4",
        "250       1.0   1   2    1    2",
        "XXA    3  1.0",
        "299 H         0.5",
    ]
    text, rng, refused = "\n".join(FOUR + extra), random.Random(1), 0
    for _ in range(6000):
        damaged = list(text)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(damaged))
            damaged[at : at + rng.choice([0, 1, 1, 1, 9])] = rng.choice(
                [*"0129 .-+=wbUZ\n\t\x1b²ßΩ٣", "", "9" * 5000]
            )
        try:
            tournament = read("".join(damaged), warnings=[])
        except SwissoptError as error:
            assert str(error).isprintable()
            refused += 1
        else:
            assert all(player.name.isprintable() for player in tournament.players)
    assert 1000 < refused < 5900


@pytest.mark.parametrize("path", [p for p in shared_files("corpus/real/*.trf") if "team" not in p.id])
def test_real_files_give_the_scores_that_they_state(path):
    tournament = read_trf(path, lambda message: None)
    lines = [text for text in path.read_bytes().splitlines() if text.startswith(b"001")]
    stated = {
        str(int(text[4:8])): Fraction(re.search(rb" (\d+\.\d) ", text[78:])[1].decode()) for text in lines
    }
    found, coming = scores(tournament), len(tournament.rounds) + 1
    for player in tournament.players:
        found[player.id] += tournament.settings.points.of(
            player.requested_bye(coming) or PlayerOutcome.ABSENT
        )
    if "round-in-play" in path.name:
        found["8"] -= 1  # this program adds the bye only when the round is over
    assert found == stated
    assert [player.id for player in tournament.seeding] == sorted(stated, key=int)


@needs_shared
def test_a_real_file_that_is_cut_short_is_refused():
    text = (SHARED / "corpus/real/export-frankfurt-2005.trf").read_text(encoding="latin-1")
    with pytest.raises(InputError):
        read(text[: len(text) // 2], warnings=[])


def test_neither_pandas_nor_ortools_is_imported():
    code = "import sys, swissopt.formats.trf; print({'pandas', 'ortools'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
