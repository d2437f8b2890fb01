"""Team places, board prizes, penalties and play-offs of a team event, through the library."""

import csv
import json
from dataclasses import replace
from fractions import Fraction

import pytest
from support.team_events import scored_event

import swissopt
from swissopt.formats.folder.store import Folder
from swissopt.models.prizes import BoardBy, Measure, Prize, PrizeFund, Sharing

# Aspen and Birch have 5 match points, and 9.5 and 9 game points. Cedar has 2 and Dogwood none.
MATCHES = {"AB": "10==", "AC": "11=1", "AD": "1111", "BC": "111=", "BD": "11=1", "CD": "1=1="}
EACH = Prize("Board", Fraction(20), trophy=True, board="each")


@pytest.fixture
def opened(tmp_path):
    def open_event(tournament):
        Folder.create(tmp_path / "cup", tournament, print)
        return swissopt.open_tournament(tmp_path / "cup", warn=said.append)

    said = open_event.said = []
    return open_event


def cup(*prizes, matches=MATCHES, **fund):
    return scored_event({"prizes": prizes, "prize_fund": PrizeFund(**fund)}, **matches)


def won(event):
    return {team["name"]: (team["cash"], team["trophy"]) for team in event.prizes()["teams"]}


def changed(tournament, players, **values):
    """Return the tournament with other values for these players."""
    entries = (replace(p, **values) if p.id in players else p for p in tournament.players)
    return replace(tournament, players=tuple(entries))


def with_reserve(tournament, resting, rounds):
    """Put the team's reserve on that player's board in these rounds."""

    def seated(game):
        swap = {resting: f"{resting[0]}5"}
        return replace(game, white=swap.get(game.white, game.white), black=swap.get(game.black, game.black))

    played = (
        replace(r, games=tuple(map(seated, r.games))) if r.number in rounds else r for r in tournament.rounds
    )
    return replace(tournament, rounds=tuple(played))


@pytest.mark.parametrize(
    ("sharing", "cash"), [(Sharing.EQUAL, (80, 80)), (Sharing.HORT, (90, 70)), (Sharing.TIEBREAK, (100, 60))]
)
def test_level_teams_share_the_cash_and_the_tiebreak_gives_the_trophy(opened, sharing, cash):
    prizes = Prize("First", Fraction(100), trophy=True), Prize("Second", Fraction(60))
    event = opened(cup(*prizes, sharing=sharing))
    assert won(event) == {"Aspen": (cash[0], "First"), "Birch": (cash[1], "")}
    assert event.prizes()["cash"] == {}


def test_a_class_prize_goes_by_the_teams_rating_and_the_fund_counts_teams(opened):
    event = opened(cup(Prize("Under 2450", Fraction(40), max_rating=2449), based_on=8))
    assert won(event) == {"Cedar": (20, "")}


def test_a_tag_prize_needs_the_whole_team_or_a_board(opened):
    juniors = {f"D{n}" for n in range(1, 6)} | {"C1"}
    prizes = Prize("Team", Fraction(5), tag="junior"), Prize("One", Fraction(7), tag="junior", board="any")
    event = opened(changed(cup(*prizes, Prize("Girl", Fraction(1), tag="girl")), juniors, tags=("junior",)))
    assert won(event) == {"Dogwood": (5, "")}
    assert event.prizes()["cash"] == {"C1": 7}
    assert any('add board = "any"' in str(warning) for warning in opened.said)


def test_each_board_has_its_prize_and_level_players_share_it(opened):
    prizes = opened(cup(EACH)).prizes()
    assert prizes["cash"] == {"A1": 20, "B2": 20, "A3": 10, "B3": 10, "A4": 20}
    assert prizes["trophies"]["B3"] == "Board (board 3)"  # having met the stronger opponents
    assert (prizes["fund"], prizes["unpaid"]) == (80, 0)


def test_one_game_is_too_few_unless_the_terms_allow_it(opened):
    event = opened(with_reserve(cup(replace(EACH, board="2")), "A2", [1]))
    assert event.prizes()["cash"] == {"B2": 20}
    assert "Too few games for a board prize: Aspen 5." in event.prizes()["working"]
    results = event.board_results().set_index("id")
    assert results["rank"].isna().to_dict() == {player: player == "A5" for player in results.index}


@pytest.mark.parametrize(
    ("terms", "winners"),
    [
        ({}, {"B2": 10, "A5": 10}),
        ({"board_measure": Measure.POINTS}, {"B2": 20}),
        ({"board_measure": Measure.PERFORMANCE}, {"B2": 20}),
        ({"board_by": BoardBy.ROSTER}, {"B2": 20}),
    ],
)
def test_the_terms_say_whether_a_reserve_catches_the_regular_player(opened, terms, winners):
    event = with_reserve(cup(replace(EACH, board="2"), board_games=1, **terms), "A2", [1])
    assert opened(event).prizes()["cash"] == winners


def test_the_reserves_have_a_prize_of_their_own(opened):
    event = with_reserve(with_reserve(cup(replace(EACH, board="reserve")), "C1", [1, 2]), "B4", [2, 3])
    assert opened(event).prizes()["cash"] == {"B5": 20}


def test_a_forfeit_is_no_game_for_a_board_prize(opened):
    event = opened(cup(matches=MATCHES | {"AD": "++++"}))
    assert event.board_results().set_index("id").loc["A1", ["score", "games"]].tolist() == [2, 2]
    assert event.rating_changes().set_index("id").loc["A1", "games"] == 2


def test_those_who_withdrew_win_nothing(opened):
    event = changed(
        cup(Prize("Team", Fraction(1), top=4), EACH), {f"D{n}" for n in range(1, 6)}, last_round=2
    )
    assert "Teams that withdrew win nothing: Dogwood." in opened(event).prizes()["working"]


@pytest.mark.parametrize(
    ("prize", "said"),
    [({"board": "7"}, "no board 7"), ({"teams": "team", "scorers": 2}, "here teams play matches")],
)
def test_a_prize_that_does_not_fit_is_not_awarded(opened, prize, said):
    assert opened(cup(Prize("Odd", Fraction(9), **prize))).prizes()["unpaid"] == 9
    assert any(said in str(warning) for warning in opened.said)


def test_an_individual_event_has_no_board_prize_and_a_board_must_be_one():
    players, said = [{"name": "Ann"}, {"name": "Bob"}], []
    event = swissopt.new_tournament(players, prize=[{"amount": 5, "board": 1}], warn=said.append)
    assert event.prizes()["unpaid"] == 5
    assert "only a team event has board prizes" in str(said[-1])
    with pytest.raises(swissopt.InputError, match="takes the number of a board"):
        swissopt.new_tournament(players, prize=[{"amount": 5, "board": "top"}])


def test_a_penalty_takes_match_points_from_the_team(opened):
    event = opened(cup())
    event.adjust("Aspen", -1, "Wrong board order")
    first, second = event.standings().head(2).to_dict("records")
    assert (first["name"], second["score"], second["game_points"]) == ("Birch", 4, 9.5)
    assert event.adjustments()["player"].tolist() == ["Aspen"]
    with pytest.raises(swissopt.InputError, match="plays for Aspen"):
        event.adjust("A2", -1, "Phone")
    event.adjust(1, cancel=True)
    assert event.standings()["name"][0] == "Aspen"


def test_a_play_off_orders_level_teams_and_moves_the_trophy(opened):
    event = opened(cup(Prize("First", trophy=True)))
    with pytest.raises(swissopt.InputError, match=r"Aspen .*Cedar .*are not tied"):
        event.playoff("Aspen", "Cedar")
    event.playoff("Birch", "Aspen")
    assert won(event) == {"Birch": (0, "First")}
    event.playoff("Aspen", cancel=True)
    assert won(event) == {"Aspen": (0, "First")}


def test_the_commands_show_and_save_teams_and_boards(opened, run, tmp_path):
    opened(cup(EACH))
    assert "Aspen (id 1)" in run("adjust", "cup", "Aspen", "-1", "--reason", "Late").stdout
    assert json.loads(run("adjustments", "cup", "--json").stdout)["adjustments"][0]["team"] == "Aspen"
    first = json.loads(run("standings", "cup", "--json", "--output", "teams.csv").stdout)["teams"][0]
    assert [first[key] for key in ("id", "rank", "name", "score")] == ["2", 1, "Birch", 5]
    assert first["tiebreaks"] == {"MPvGP": 9, "EDE": 0, "EMGSB": 17, "TBR": 0}
    assert "5 x 2" in run("standings", "cup", "--team", "birch").stdout
    assert "A player needs 2 games" in run("standings", "cup", "--boards", "--output", "boards.csv").stdout
    assert "swissopt ratings cup" in run("standings", "cup", "--rating-changes", code=3).stderr
    teams, boards = (
        next(csv.DictReader((tmp_path / name).read_text(encoding="utf-8-sig").splitlines()))
        for name in ("teams.csv", "boards.csv")
    )
    assert (teams["name"], teams["match_points"], teams["game_points"]) == ("Birch", "5", "9")
    assert (boards["id"], boards["percentage"]) == ("A1", "100")
