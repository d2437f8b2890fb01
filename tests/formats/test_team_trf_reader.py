"""Reading a team event from a TRF: its matches, its settings, and its faults."""

import random
from fractions import Fraction

import pytest

from swissopt.formats.trf import parse_trf, read_trf
from swissopt.models.errors import InputError, SwissoptError
from swissopt.models.rounds import Color, PlayerOutcome, Result
from swissopt.models.sections import sections_of
from swissopt.models.teams.entrants import team_section
from swissopt.models.teams.matches import team_rounds
from swissopt.models.teams.rosters import teams_of
from swissopt.models.teams.settings import ColorType, Score
from swissopt.tests.support.shared import SHARED, needs_shared

ROSTERS = {"Rooks": (1, 2, 3), "Pawns": (4, 5, 6), "Kings": (7, 8)}
PLAYED = {1: "4 b 1", 2: "5 w =", 4: "1 w 0", 5: "2 b ="}  # Pawns have White against Rooks, and lose


def team(number, name, players, totals=""):
    return f"310 {number:3} {name:32}{totals:>27}{'':5}" + "".join(f"{player:5}" for player in players)


TEAMS = [team(number, *each) for number, each in enumerate(ROSTERS.items(), start=1)]
OLD_TEAMS = [f"013 {name:32}" + " ".join(f"{p:4}" for p in players) for name, players in ROSTERS.items()]


def text_of(*records, cells=PLAYED, teams=TEAMS, boards="352 WB"):
    """The players are on lines 1-8, the teams on 9-11, the boards on 12, and the records from 13 on."""
    players = [
        f"001 {rank:4}      Name {rank}".ljust(91) + cells.get(rank, "").rjust(8) for rank in range(1, 9)
    ]
    return "\n".join([*players, *teams, boards, *records])


def read(*records, warnings=None, **parts):
    return parse_trf(
        text_of(*records, **parts), "cup.trf", pytest.fail if warnings is None else warnings.append
    )


def first_round(event):
    return team_rounds(event.rounds, teams_of(sections_of(event)[0]), event.settings)[0]


def seats(event):
    (match,) = first_round(event).matches
    return (
        match.white.name,
        [tuple(side.player for side in board.sides) for board in match.boards],
        match.result,
    )


def test_a_match_follows_from_the_rosters_and_the_games():
    event = read("320  2.0  1.5 003")
    assert seats(event) == ("Pawns", [("4", "1"), ("5", "2")], Result.BLACK_WINS)
    assert [(team.name, kind) for team, kind in first_round(event).byes] == [("Kings", PlayerOutcome.BYE)]
    teams = event.settings.teams
    assert (teams.order, teams.bye_match_points, teams.bye_game_points) == (tuple(ROSTERS), 2, Fraction(3, 2))
    assert (event.settings.rules, event.settings.first_color) == ("fide-team", Color.BLACK)


@pytest.mark.parametrize(
    ("code", "rules", "color_type", "primary", "secondary"),
    [
        ("FIDE_TEAM", "fide-team", ColorType.A, Score.MATCH_POINTS, True),
        ("FIDE_TEAM_GP", "fide-team", ColorType.NONE, Score.GAME_POINTS, False),
        ("FIDE_TEAM_TYPEB_MP_GP_BAKU", "fide-team", ColorType.B, Score.MATCH_POINTS, True),
        ("BERGER_TEAM_ROUNDROBIN", "team-round-robin", ColorType.A, Score.MATCH_POINTS, True),
        ("FIDE_TEAM_DOUBLEROUNDROBIN", "team-double-round-robin", ColorType.A, Score.MATCH_POINTS, True),
    ],
)
def test_the_type_gives_the_rules_and_their_options(code, rules, color_type, primary, secondary):
    settings = read("142 3", f"192 {code}", "362 TW 2     TD 1").settings
    teams = settings.teams
    assert (settings.rules, settings.acceleration) == (rules, "baku" if "BAKU" in code else "")
    assert (teams.color_type, teams.primary, teams.secondary_for_colors) == (color_type, primary, secondary)


def test_a_line_up_moves_the_opponents_too():
    assert seats(read("300   1   1   2    2    1")) == ("Rooks", [("2", "5"), ("1", "4")], Result.WHITE_WINS)


def test_a_forfeit_win_without_an_opponent_faces_an_empty_board():
    event = read("300   1   1   2 0000    2", cells={2: "5 w =", 5: "2 b =", 4: "0000 - +"})
    assert seats(event) == ("Pawns", [("4", None), ("5", "2")], Result.WHITE_WINS)


@pytest.mark.parametrize(
    "cells", [{}, {4: "0000 - +", 5: "0000 - +"}, {1: "4 - -", 4: "1 - +", 2: "5 - -", 5: "2 - +"}]
)
def test_a_forfeited_match_needs_no_opponents_or_colors_on_the_players_lines(cells):
    event = read("330 +-   1   2   1", cells=cells)
    assert seats(event) == ("Pawns", [("4", "1"), ("5", "2")], Result.WHITE_WINS_BY_FORFEIT)


def test_a_trf_16_shows_its_boards_and_byes_on_the_players_lines():
    event = read(cells=PLAYED | {7: "0000 - H", 8: "0000 - H"}, teams=OLD_TEAMS, boards="092 Team Swiss")
    assert event.settings.teams.boards == 2 and seats(event) == seats(read())
    assert first_round(event).byes[0][1] is PlayerOutcome.HALF_BYE


def test_a_trf_16_with_a_board_missing_is_read_with_a_warning():
    warnings = []
    event = read("092 Team Swiss", cells={1: "4 b 1", 4: "1 w 0"}, teams=OLD_TEAMS, warnings=warnings)
    assert seats(event)[1] == [("4", "1"), (None, None)]
    assert "only 1 of its 2 boards" in str(warnings[0])


@pytest.mark.parametrize(
    ("records", "kind"),
    [
        ((), PlayerOutcome.ABSENT),
        (("320  0.0  0.0 003",), PlayerOutcome.ABSENT),
        (("320  1.0  1.0 003",), PlayerOutcome.BYE),
    ],
)
def test_the_free_round_of_a_round_robin_scores_only_if_record_320_says_so(records, kind):
    event = read("192 FIDE_TEAM_ROUNDROBIN", *records, cells=PLAYED | {7: "0000 - U", 8: "0000 - U"})
    assert [(team.name, found) for team, found in first_round(event).byes] == [("Kings", kind)]


def test_a_custom_swiss_keeps_its_primary_score_under_other_rules():
    event = parse_trf(text_of("192 CUSTOM_TEAM_SWISS_GP"), "cup.trf", lambda message: None, any_system=True)
    assert event.settings.teams.primary is Score.GAME_POINTS


def test_clubs_alone_do_not_make_a_team_event():
    warnings = []
    assert read(teams=OLD_TEAMS, boards="", warnings=warnings).settings.rules == "fide-dutch"
    assert "line 9" in str(warnings[0]) and "192 FIDE_TEAM" in str(warnings[0])


def test_the_numbers_in_directives_are_teams():
    records = (
        "240 H   2    3",
        "250  2.0        1   2    1    2",
        "260   2   3    2    3",
        "299    -1.0          1    2",
    )
    view = team_section(sections_of(read("142 3", *records))[0])
    settings = view.settings
    assert view.present() == ["1", "2"]
    assert [(each.players, each.points) for each in settings.virtual_points] == [(("1", "2"), 2)]
    assert [(each.players, each.first_round) for each in settings.keep_apart] == [(("2", "3"), 2)]
    assert [(each.player, each.points, each.round) for each in settings.adjustments] == [("2", -1, 1)]


def test_wrong_totals_and_an_unstated_order_are_warned_of():
    warnings, crossed = [], {1: "5 w 1", 5: "1 b 0", 2: "4 b =", 4: "2 w ="}
    read(cells=crossed, teams=[team(1, "Rooks", (1, 2, 3), "3.0    1.5"), *TEAMS[1:]], warnings=warnings)
    order, totals = map(str, warnings)
    assert "line 10: team 2 (Pawns) is read as out of roster order" in order
    assert "line 9: team 1 (Rooks) has 3 (the match points), but its results add up to 2" in totals


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("192 FIDE_DUTCH", "disagree"),
        ("192 CUSTOM_TEAM_KNOCKOUT", "does not implement"),
        ("192 FIDE_SCHEVENINGEN", "does not implement"),
        ("192 FIDE_TEAM_GP_BAKU", "needs match points"),
        ("362 TW 1.0   TD 2.0", "must fall from TW"),
        ("192 FIDE_TEAM_BAKU", "number of rounds"),
        ("352 WBWB", "already on line 12"),
        ("362 TX 2.0", "unknown symbol"),
        ("320  1.0  1.0 004", "team 4, but the teams run from 1 to 3"),
        ("320  1.0  1.0 001", r"team 1 \(Rooks\) has a bye in round 1, but .* also has a match"),
        ("320  1.0  1.0 003 001", "round 2, which has no games"),
        ("330 ++   1   2   1", r"Write \+-, -\+ or --"),
        ("330 -+   1   2   1", "does not fit the results"),
        ("300   1   1   2    1    7", r"player 7 \(Name 7\) twice, or from outside"),
        ("300   1   1   2    1    3", r"player 2 \(Name 2\) has a result"),
        ("300   1   1   2    1    2    3", "more players"),
        ("300   1   1   1    1    2", "meets itself"),
        ("300   7   1   2    1    2", "round 7, which has no games"),
        ("250             1   2    1    2", "virtual match points"),
        ("299          -1.0    1    2", "only the primary score"),
        ("XXZ 1", "record 240 instead"),
        (team(5, "Knights", (1,)), "should be number 4"),
        (team(4, "rooks", (1,)), "same name as the team on line 9"),
        (team(4, "Knights", (1,)), r"already on the roster of team 1 \(Rooks\)"),
        (team(4, "Knights", (9,)), "no 001 line"),
        (team(4, "Knights", ()), "missing or out of line"),
    ],
)
def test_a_faulty_record_is_refused_with_its_line(record, message):
    with pytest.raises(InputError, match=f"cup.trf, line 13: .*{message}"):
        read(record)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"teams": TEAMS[:2]}, r"line 7: player 7 \(Name 7\) is on no team"),
        ({"teams": []}, "line 9: .*no record 310 or 013"),
        ({"cells": {2: "5 w =", 5: "2 b ="}}, "line 2: in round 1, .* only 1 of its 2 boards"),
        ({"boards": "352 WX"}, "line 12: .*W or B for each board"),
        ({"boards": "352 WW"}, "line .: .*colors of team 1 .* do not fit"),
        (
            {"cells": PLAYED | {3: "7 w 1", 7: "3 b 0"}},
            r"line .: team 1 \(Rooks\) meets team . .* but by line",
        ),
    ],
)
def test_rosters_and_games_that_make_no_matches_are_refused(parts, message):
    with pytest.raises(InputError, match=message):
        read(**parts)


def test_damage_to_a_file_is_read_or_refused_but_never_crashes():
    whole = text_of("142 3", "320  1.0  1.0 003", "300   1   1   2    2    1", "240 H   2    3", "362 TW 3.0")
    spots, rng, refused = [at for at, c in enumerate(whole) if c != " "], random.Random(1), 0
    for _ in range(300):
        letters = list(whole)
        for at in rng.sample(spots, 2):
            letters[at] = rng.choice("0123456789+- wb\n")
        try:
            parse_trf("".join(letters), "cup.trf", lambda message: None)
        except SwissoptError:
            refused += 1
    assert 100 < refused < 300


@needs_shared
def test_fides_sample_gives_the_matches_of_its_own_crosstable():
    path = SHARED / "corpus/real/test-fide-trf25-team-sample.trf"
    rounds = team_section(sections_of(read_trf(path, pytest.fail))[0]).rounds
    found = {(r.number, game.white, game.black) for r in rounds for game in r.games}
    rows = [line for line in path.read_text(encoding="utf-8").splitlines() if line.startswith("802")]
    cells = ((n + 1, row[4:7].strip(), row[28 + 13 * n :][:5].split()) for row in rows for n in range(14))
    assert found == {(number, white, cell[0]) for number, white, cell in cells if cell[1:] == ["w"]}
