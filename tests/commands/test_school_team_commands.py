"""`standings --teams` and `Event.team_standings`, on the event that support/schools.py works out."""

import json
from fractions import Fraction

import pytest
from openpyxl import load_workbook
from support.desk import Desk, rows_of
from support.schools import ROUNDS, SCHOOLS, scholastic

import swissopt


def teams(run, *options):
    return json.loads(run("standings", "--json", *options).stdout)["teams"]


def scores(run, *options):
    return [(team["rank"], team["name"], team["score"]) for team in teams(run, *options)]


def test_the_best_four_count_and_spellings_are_one_school(run):
    scholastic(run)
    assert scores(run, "--teams", "school") == [(1, "Élan", 5), (2, "Oak", 4.5), (3, "Pine", 1.5)]
    assert [team["eligible"] for team in teams(run, "--teams", "school")] == [True, True, False]


def test_tiebreaks_are_added_over_those_who_count(run):
    scholastic(run)
    oak, elan, _ = teams(run, "--teams", "School", "--top", 2)
    assert oak["tiebreaks"] == {"median": 3, "solkoff": 10.5, "sonneborn-berger": 6, "cumulative": 9}
    assert elan["tiebreaks"] == {"median": 3, "solkoff": 9.5, "sonneborn-berger": 5, "cumulative": 9}
    assert (oak["name"], oak["score"], elan["score"], oak["decided_by"]) == ("Oak", 4, 4, "solkoff")
    assert [(p["id"], p["counted"]) for p in oak["players"]] == [("1", True), ("4", True), ("6", False)]


def test_teams_that_are_level_on_everything_share_a_rank(run):
    scholastic(run)
    options = ("--teams", "School", "--top", 2, "--tiebreaks", "cumulative")
    assert scores(run, *options) == [(1, "Élan", 4), (1, "Oak", 4), (3, "Pine", 1.5)]
    assert run("standings", *options).stdout.count("level on everything") == 2


def test_the_announced_terms_hold_unless_a_flag_replaces_them(run):
    scholastic(run, '[school_teams]\ncolumn = "School"\ntop = 1\nmin_players = 1\ntiebreaks = ["solkoff"]')
    assert scores(run, "--teams", "School") == [(1, "Oak", 2.5), (2, "Élan", 2.5), (3, "Pine", 1.5)]
    assert scores(run, "--teams", "School", "--top", 3)[0] == (1, "Élan", 5)
    assert all(team["eligible"] for team in teams(run, "--all-teams"))


def test_a_house_player_counts_for_nobody(run):
    scholastic(run, house=["", "", "yes", "", "", "", "", ""])
    assert scores(run, "--teams", "School")[:2] == [(1, "Oak", 4.5), (2, "Élan", 3.5)]


def test_a_penalty_changes_the_score_and_who_counts(run):
    scholastic(run)
    run("adjust", ".", "4", "-1.5", "--reason", "Late")
    (oak,) = teams(run, "--teams", "School", "--top", 2, "--team", "oak")
    assert (oak["score"], [p["id"] for p in oak["players"] if p["counted"]]) == (3, ["1", "6"])


def test_an_earlier_round_can_be_ranked(run):
    scholastic(run)
    assert scores(run, "--teams", "School", "--round", 2) == [(1, "Élan", 4), (2, "Oak", 3), (3, "Pine", 1)]


@pytest.mark.parametrize("result", ["", "postponed"])
def test_a_game_without_a_result_makes_them_provisional(run, result):
    scholastic(run, played=[*ROUNDS[:2], ROUNDS[2].replace("1,2,1/2-1/2", f"1,2,{result}")])
    shown = run("standings", "--teams", "School")
    assert "Provisional" in shown.stdout
    assert "provisional" in shown.stderr
    assert [(t["score"], t["provisional"]) for t in teams(run, "--teams", "School")][:2] == [
        (4.5, True),
        (4, True),
    ]


def test_sections_have_their_own_lists_points_and_rounds(run):
    Desk(
        run,
        8,
        rounds=2,
        settings="[sections.B]\nrounds = 1\npoints = { win = 3, draw = 1 }",
        played=["1,3,1-0 4,2,0-1 5,7,0-1 8,6,1/2-1/2", "2,1,0-1 3,4,1/2-1/2"],
        section="AAAABBBB",
        club="XXYYXXYY",
    )
    listed = [(t["section"], t["rank"], t["name"], t["score"]) for t in teams(run, "--teams", "club")]
    assert listed == [("A", 1, "X", 3), ("A", 2, "Y", 1), ("B", 1, "Y", 4), ("B", 2, "X", 1)]
    assert scores(run, "--teams", "club", "--section", "b") == [(1, "Y", 4), (2, "X", 1)]
    assert scores(run, "--teams", "club", "--across-sections") == [(1, "Y", 5), (2, "X", 4)]
    assert (
        "differ in their rounds or points" in run("standings", "--teams", "club", "--across-sections").stderr
    )


def test_the_working_shows_each_term_and_the_total(run):
    scholastic(run)
    text = run("standings", "--teams", "School", "--top", 2, "--team", "Oak").stdout
    rows = [" ".join(line.split()) for line in text.splitlines()]
    assert "Total 4.0 3.0 10.5 6.00 9.0" in rows
    assert "6 Zeta 8 0.5 1.5 5.0 0.75 0.5 not counted" in rows
    assert text.count("The working for") == 1
    assert run("standings", "--teams", "School", "--all-teams").stdout.count("The working for") == 3


def test_a_misspelled_school_is_pointed_out(run):
    scholastic(run, schools=["Lincoln", "Lincon", *SCHOOLS[2:]])
    assert "'Lincon' and 'Lincoln' count as two teams" in run("standings", "--teams", "School").stderr


def test_exports_keep_a_name_as_text(run):
    scholastic(run, schools=[name.replace("Pine", "=1+1") for name in SCHOOLS])
    for file in ("teams.csv", "teams.xlsx"):
        run("standings", "--teams", "School", "--top", 2, "--output", file)
    first, _, last = rows_of("teams.csv")
    assert (first["name"], first["solkoff"], first["counting"]) == ("Oak", "10.5", "Alpha; Delta")
    assert (last["name"], last["eligible"]) == ("'=1+1", "no")
    sheet = load_workbook("teams.xlsx").active
    assert (sheet["B4"].value, sheet["B4"].data_type, sheet["C4"].value) == ("=1+1", "s", 1.5)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--teams", "Schol"], "Did you mean 'School'?"),
        (["--teams", "club"], "Nobody has a value in a column 'club'"),
        (["--all-teams"], "--teams club"),
        (["--teams", "School", "--team", "Oaks"], "Did you mean 'Oak'?"),
        (["--teams", "School", "--tiebreaks", "DE"], "cannot break a tie"),
        (["--teams", "School", "--tiebreaks", "lots"], "cannot break a tie"),
    ],
)
def test_bad_requests_are_refused_with_a_remedy(run, options, said):
    assert said in scholastic(run).refused("standings", *options)


@pytest.mark.parametrize(("flag", "value"), [("--top", 0), ("--player", 1), ("--min-rating", 1500)])
def test_flags_that_do_not_fit_teams_are_misuse(run, flag, value):
    assert flag in scholastic(run).refused("standings", "--teams", "School", flag, value, code=2)


def test_a_program_gets_exact_values(run):
    scholastic(run)
    event = swissopt.open_tournament(".")
    first = event.team_standings("School", top=2, tiebreaks=["SB"], output="out.csv").iloc[0].to_dict()
    assert first == {
        "rank": 1,
        "name": "Oak",
        "score": 4,
        "SB": 6,
        "size": 3,
        "eligible": True,
        "counting": ["1", "4"],
    }
    assert isinstance(first["score"], Fraction)
    assert rows_of("out.csv")[0]["SB"] == "6"
    with pytest.raises(swissopt.InputError, match="`top` cannot be 0"):
        event.team_standings("School", top=0)


def test_a_misspelled_announced_tiebreak_names_its_table(run):
    desk = scholastic(run, '[school_teams]\ncolumn = "School"\ntiebreaks = ["solkof"]')
    said = desk.refused("standings", "--all-teams")
    assert "[school_teams] in tournament.toml" in said
    assert "Did you mean solkoff" in said
