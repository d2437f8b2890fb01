"""Team tiebreaks: cases worked out from C.07, round robins against gacrux, and the working."""

import subprocess
import sys
from fractions import Fraction

import pytest
from support.team_events import scored_event, team_event

from swissopt.formats.trf.writer import format_trf
from swissopt.models.errors import InputError
from swissopt.models.messages import ENGLISH
from swissopt.models.rulings import Adjustment
from swissopt.models.sections import sections_of
from swissopt.models.teams.settings import Score
from swissopt.reports.terminal.working import working_text
from swissopt.reports.working import working_of
from swissopt.scoring.codes import offered_tiebreaks
from swissopt.scoring.teams.scores import TeamScores
from swissopt.systems.event.ranking import standings_of

ANYWHERE = "MPTS GPTS EDE EMMSB EMGSB EGMSB EGGSB EMGSB/C1 EGMSB/C1 SB:MP SB:GP KS:MP KS:GP WIN:MP"
SWISS_ONLY = "BH:MP/P BH:GP/C2 BH:GP/M1 EMGSB/P EGGSB/C1/P PS:MP PS:GP SSSC/K5"


def column(event, name, codes):
    table = standings_of(event, codes).table
    return dict(zip(table["name"], table[name], strict=True))


def order(event, codes):
    return {name[0]: rank for name, rank in column(event, "rank", codes).items()}


@pytest.mark.parametrize(
    ("code", "places"),
    [
        ("EDE", (1, 1)),
        ("BC", (1, 1)),
        ("EDEBT", (1, 2)),
        ("EDEBB", (2, 1)),
        ("EDET", (1, 2)),
        ("EDEB", (2, 1)),
    ],
)
def test_the_boards_of_the_whole_event_part_two_teams_that_drew_every_board(code, places):
    """Against Cedar, Aspen wins boards 1 and 4 and Birch 2 and 3, which leaves the board counts equal."""
    event = scored_event(AB="====", AC="1001", BC="0110", AD="1111", BD="1111", CD="0000")
    ranks = order(event, code)
    assert (ranks["A"], ranks["B"]) == places


def test_the_lower_board_count_goes_before_the_top_board():
    """Against Cedar, Aspen's 1 + 4 is more than Birch's half of 1, 2 and half of 3."""
    event = scored_event(AB="====", AC="1001", BC="=1=0", AD="1111", BD="1111", CD="0000")
    assert order(event, "EDEBT")["B"] == order(event, "EDET")["A"] == 1
    assert order(event, "EDEBT")["A"] == 2


def test_a_chain_leaves_two_teams_tied_whose_game_points_differ():
    event = scored_event(AB="10==", AC="111=", BC="1111", AD="1111", BD="1111", CD="====")
    assert order(event, "EDET")["A"] == order(event, "EDET")["B"] == 1


def test_board_count_is_only_for_teams_with_the_same_game_points():
    event = scored_event(AB="====", AC="111=", BC="1111", AD="1111", BD="1111", CD="====")
    counts = column(event, "BC", "BC")
    assert (counts["Aspen"], counts["Birch"]) == (23, 25)
    assert order(event, "BC")["A"] == order(event, "BC")["B"]


def test_wins_in_game_points_are_the_rounds_with_every_board_won():
    event = scored_event(AB="1110", AC="1111", BC="====", AD="1111", BD="1111", CD="====")
    assert column(event, "WIN:GP", "WIN:GP") == {"Aspen": 2, "Birch": 1, "Cedar": 0, "Dogwood": 0}


def test_game_points_settle_an_encounter_that_match_points_do_not():
    """Each of three teams beats one of the others: 4-0, 2.5-1.5 and 3-1."""
    event = scored_event(AB="1111", BC="11=0", CA="1110")
    assert order(event, "EDE") == {"A": 1, "C": 2, "B": 3}


def test_a_forfeited_match_of_a_round_robin_counts_as_played():
    event = scored_event(AB="++++", BC="1111", CA="1110")
    assert column(event, "EMGSB", "EMGSB") == {"Aspen": 10, "Birch": 8, "Cedar": 6}


def test_a_forfeited_match_counts_the_boards_as_they_were_scored():
    event = scored_event(AB="++xx")
    assert column(event, "BC", "BC") == {"Aspen": 3, "Birch": 0}


@pytest.mark.parametrize("code", ["BH", "BH:GP/C1", "FB", "AOB", "SSSC"])
def test_a_round_robin_has_no_buchholz(code):
    with pytest.raises(InputError, match="cannot be used in a round robin"):
        standings_of(team_event(played=1), code)


def differences(event, codes, path):
    path.write_text(format_trf(event), encoding="utf-8", newline="")
    kind = "-p" if "robin" in event.settings.rules else "-s"
    command = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", path, kind, "-d", "T", "-t", "PTS"]
    lines = subprocess.check_output([*command, *codes.split()], text=True).splitlines()[1:]
    theirs = {number: list(map(Fraction, cells)) for number, *cells in map(str.split, filter(None, lines))}
    table = standings_of(event, codes).table.set_index("id").drop(columns="name")
    assert set(table.index) == set(theirs)
    return [
        (team, key, str(ours), str(expected))
        for team, *row in table.iloc[:, :-2].itertuples()
        for key, ours, expected in zip(table.columns[:-2], row, theirs[team], strict=True)
        if ours != expected
    ]


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.long) for n in range(2, 40))])
def test_a_round_robin_agrees_with_gacrux(seed, tmp_path):
    teams, cycles = 4 + seed % 5, 1 + (seed % 3 == 2)
    rules = "team-round-robin" if cycles == 1 else "team-double-round-robin"
    rounds = cycles * (teams - 1 + teams % 2)
    event = team_event(teams, 2 + seed % 4, played=rounds, seed=seed, forfeits=0.3, rules=rules)
    matches = (match for round_ in TeamScores(sections_of(event)[0]).rounds for match in round_.matches)
    # gacrux gives the winner of a forfeited match every board, even one that both sides forfeited.
    departs = any(not m.is_played and 0 < max(m.game_points) < len(m.boards) for m in matches)
    for codes in (ANYWHERE, *(() if departs else ("TBR", "BBE"))):
        assert differences(event, codes, tmp_path / "event.trf") == []


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 20))])
def test_a_swiss_agrees_with_gacrux_on_the_modifiers(seed, tmp_path):
    event = team_event(9 + seed % 4, 2, played=5, rounds=5, seed=seed, forfeits=0.3, rules="fide-team")
    for codes in (f"{ANYWHERE} {SWISS_ONLY}", "FB:MP", "FB:GP/C1"):
        assert differences(event, codes, tmp_path / "event.trf") == []


@pytest.mark.parametrize("rules", ["fide-team", "team-round-robin"])
@pytest.mark.parametrize("paired", [False, True])
def test_every_working_has_the_value_of_the_standings_and_adds_up(rules, paired):
    event = team_event(7, 2, played=4, paired=paired, forfeits=0.4, rules=rules, rounds=7)
    barred = () if rules == "fide-team" else ("BH", "FB", "AOB", "SSSC")
    standings = standings_of(event, [t.code for t in offered_tiebreaks(True) if t.base not in barred])
    (part,), table = standings.sections, standings.table.set_index("id")
    for team in part.section.entrants:
        workings = working_of(sections_of(event)[0], team, part.tiebreaks)
        assert "Board count (BC)" in working_text(workings, ENGLISH)
        for tiebreak, value, lines, *_ in workings:
            assert value == table.loc[team.id, tiebreak.code]
            if tiebreak.base in ("MPTS", "GPTS", "MPvGP", "BH", "BC") or tiebreak.base.endswith("SB"):
                assert sum(line.term for line in lines if line.counted) == value, tiebreak.code


@pytest.mark.parametrize("primary", list(Score))
def test_a_penalty_counts_as_it_does_in_gacrux(primary, tmp_path):
    penalty = Adjustment("B1", Fraction(-1), "Late", round=2)
    event = team_event(7, 2, played=4, rounds=4, rules="fide-team", primary=primary, adjustments=(penalty,))
    assert differences(event, "MPTS GPTS BH:MP BH:GP EMGSB EGMSB", tmp_path / "event.trf") == []


@pytest.mark.parametrize(("rounds", "divisor"), [(9, 4), (5, 2), (None, 1)])
def test_the_divisor_of_sssc_comes_from_the_whole_event_while_it_is_under_way(rounds, divisor):
    """Nine wins are 18 match points and a match has 4 game points, though only two rounds are played."""
    event = team_event(12, played=2, rules="fide-team", rounds=rounds)
    games, strength = column(event, "GPTS", ["GPTS"]), column(event, "BH:MP", ["BH:MP"])
    assert column(event, "SSSC", ["SSSC"]) == {team: games[team] + strength[team] / divisor for team in games}
