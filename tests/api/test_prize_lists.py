"""Prizes by section, by column and for teams, through the library and with values worked out by hand."""

import random
from fractions import Fraction

import pytest

import swissopt
from swissopt import InputError
from swissopt.models.prizes import Prize, PrizeFund
from swissopt.models.settings import Settings
from swissopt.reports.announced_prizes import prize_lines


def event(players, games, said=None, **settings):
    """A player is (id, section, grade, school), strongest first. A game is (round, white, black, result)."""
    rows = [
        {
            "id": i,
            "name": f"P{i}",
            "rating": 2000 - 10 * n,
            "section": section,
            "Grade": grade,
            "Academy": school,
        }
        for n, (i, section, grade, school) in enumerate(players)
    ]
    played = [dict(zip(("round", "white", "black", "result"), game, strict=True)) for game in games]
    settings = {"rules": "us-chess", "rounds": 2, "first_color": "white", **settings}
    return swissopt.new_tournament(rows, played, warn=(said if said is not None else []).append, **settings)


def four(prefix, section, grades="3344", schools="NSNS"):
    return [(f"{prefix}{n + 1}", section, grades[n], schools[n]) for n in range(4)]


def two_rounds(prefix, last="draw"):
    """The scores are 2, 1, 0.5 and 0.5 if the last game, between the third and the fourth, is drawn."""
    a, b, c, d = (f"{prefix}{n}" for n in range(1, 5))
    return [(1, a, c, "1-0"), (1, d, b, "0-1"), (2, b, a, "0-1"), (2, c, d, last)]


BOTH = four("a", "A") + four("b", "B")
EACH_SECTION = {"name": "Top", "each": "section", "amounts": [100, 40], "trophy": True}


def test_a_section_is_based_on_its_own_entries_and_the_rest_on_all():
    sections = {"A": {"based_on": 10}}
    games = two_rounds("a") + two_rounds("b")
    found = event(BOTH, games, prize=[EACH_SECTION], sections=sections, prize_fund={"based_on": 16}).prizes()
    assert found["cash"] == {"a1": 40, "a2": 16, "b1": 50, "b2": 20}  # 4 of 10, and 8 of 16
    assert found["fund"] == 126
    assert found["working"][0].startswith("Section A: The fund of 140 is based on 10 entries and 4 entered")


def test_half_is_guaranteed_by_what_the_whole_event_advertises():
    prize = [{"name": "First", "each": "section", "amount": 300}]
    sections = {"A": {"based_on": 40}, "B": {"based_on": 5}}
    played = event(BOTH, two_rounds("a") + two_rounds("b"), prize=prize, sections=sections)
    assert played.prizes()["cash"] == {"a1": 150, "b1": 240}
    assert played.prizes(section="a")["cash"] == {"a1": 150}


def test_a_section_shares_by_its_own_method():
    prize = [{"name": "Top", "each": "section", "amounts": [100, 40]}]
    sections = {"B": {"prize_fund": {"sharing": "tiebreak"}, "tiebreaks": ["BWG"]}}
    games = [game for game in two_rounds("a") + two_rounds("b") if game[0] == 1]
    found = event(BOTH, games, rounds=1, prize=prize, sections=sections).prizes()
    assert found["cash"] == {"a1": 70, "a2": 70, "b2": 100, "b1": 40}  # b2 won with Black


def test_a_shorter_section_is_final_while_another_plays_on():
    games = two_rounds("a") + two_rounds("b")
    played = event(BOTH, games, rounds=3, prize=[EACH_SECTION], sections={"A": {"rounds": 2}})
    alone, whole = played.prizes(section="A"), played.prizes()
    assert alone["trophies"] == {"a1": "Top (A), place 1", "a2": "Top (A), place 2"}
    assert (alone["provisional"], alone["fund"]) == (False, 140)
    assert (whole["provisional"], whole["final_sections"]) == (True, ["A"])
    assert "Section B: These prizes are provisional: round 3 of 3" in whole["working"][0]
    with pytest.raises(InputError, match="no section 'C'"):
        played.prizes(section="C")


def test_prizes_name_the_postponed_game_that_they_wait_for():
    played = event(BOTH, two_rounds("a") + two_rounds("b", "postponed"), prize=[EACH_SECTION])
    waiting = played.prizes(section="B")
    assert waiting["provisional"] and not played.prizes(section="A")["provisional"]
    assert "a postponed game" in waiting["working"][0] and "Pb3 - Pb4" in waiting["working"][0]
    done = event(BOTH, two_rounds("a") + two_rounds("b", "1-0"), prize=[EACH_SECTION]).prizes(section="B")
    assert (done["provisional"], done["cash"]) == (False, {"b1": 100, "b2": 20, "b3": 20})


def test_a_play_off_settles_the_trophy_that_it_was_advised_for():
    said = []
    played = event(four("", ""), two_rounds("")[:2], said, rounds=1, prize=[{"trophy": True}])
    assert played.prizes()["trophies"] == {"1": "Prize 1"}
    assert any("playoff(players=['1', '2'])" in line for line in said)
    played.playoff(players=["2", "1"])
    said.clear()
    assert played.prizes()["trophies"] == {"2": "Prize 1"}
    assert not said


def test_a_prize_for_one_value_of_a_column():
    prize = [{"name": "Fourth grade", "column": "grade", "value": 4, "amount": 30}]
    assert event(four("", ""), two_rounds(""), prize=prize).prizes()["cash"] == {"3": 15, "4": 15}


def test_the_top_of_each_grade_goes_to_those_without_a_better_prize():
    prize = [
        {"name": "Top", "each": "Grade", "top": 2, "amounts": [20], "trophy": True},
        {"name": "Champion", "amount": 20, "trophy": True},
    ]
    found = event(four("", ""), two_rounds("", "0-1"), prize=prize).prizes()
    assert found["trophies"] == {
        "1": "Champion",
        "2": "Top (Grade 3), place 1",
        "4": "Top (Grade 4), place 1",
        "3": "Top (Grade 4), place 2",
    }
    assert (found["cash"], found["fund"]) == ({"1": 20, "2": 20, "4": 20}, 60)


def test_a_grade_in_two_sections_needs_each_section():
    said, games = [], two_rounds("a", "1-0") + two_rounds("b", "0-1")
    prize = {"name": "Top", "each": "Grade", "trophy": True}
    assert event(BOTH, games, said, prize=[prize]).prizes()["trophies"] == {}
    assert any('each = ["section", "Grade"]' in line for line in said)
    found = event(BOTH, games, prize=[prize | {"each": ["section", "Grade"]}]).prizes()
    assert found["trophies"] == {
        "a1": "Top (A, Grade 3)",
        "a3": "Top (A, Grade 4)",
        "b1": "Top (B, Grade 3)",
        "b4": "Top (B, Grade 4)",
    }


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"each": "Grad"}, "'Grad' of players.csv is missing or empty"),
        ({"column": "Age", "value": "U8"}, "Your own columns are: Grade and Academy"),
        ({"teams": "Town"}, "'Town' of players.csv is missing or empty"),
        ({"column": "Grade", "value": 9}, "has '9' in the column 'Grade'"),
    ],
)
def test_what_the_entry_list_lacks_gets_a_warning_and_no_winner(terms, words):
    said = []
    found = event(four("", ""), two_rounds(""), said, prize=[{"trophy": True, **terms}]).prizes()
    assert not found["trophies"] and not found.get("teams")
    assert any(words in line for line in said)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"column": "Grade"}, "no value"),
        ({"value": 3}, "no column"),
        ({"amount": 5, "amounts": [5]}, "Keep one"),
        ({"top": 1, "amounts": [5, 3]}, "more amounts than places"),
        ({"amounts": [3, 5]}, "largest amount first"),
        ({"each": "section", "section": "A"}, "Remove `section`"),
        ({"scorers": 3}, "Only a prize for teams"),
        ({"teams": "Academy", "max_rating": 1000}, "open to every team"),
        ({"top": 101}, "from 1 to 100"),
    ],
)
def test_a_table_that_contradicts_itself_is_refused(terms, words):
    with pytest.raises(InputError, match=words):
        event(BOTH, [], prize=[terms])


def test_teams_win_by_section_and_share_cash_when_level():
    """In A, N has 2 + 0 and S has 1 + 1. In B, N has 1 + 1, and X has 2 from a single player."""
    players = four("a", "A") + four("b", "B", schools="XNNY")
    prize = [{"name": "School", "teams": "Academy", "each": "section", "amounts": [60, 20]}, EACH_SECTION]
    found = event(players, two_rounds("a", "0-1") + two_rounds("b", "1-0"), prize=prize).prizes()
    assert {(t["section"], t["name"]): t["cash"] for t in found["teams"]} == {
        ("A", "N"): 40,
        ("A", "S"): 40,
        ("B", "N"): 60,
    }
    assert (found["fund"], found["unpaid"], found["cash"]["a1"]) == (440, 20, 100)


def test_team_trophies_across_sections_count_the_best_scorers():
    """N has 2 + 2 from its best two, and S has 1 + 1."""
    prize = [{"name": "School", "teams": "Academy", "scorers": 2, "top": 2, "trophy": True}]
    teams = {"column": "Academy", "across_sections": True}
    found = event(BOTH, two_rounds("a") + two_rounds("b"), prize=prize, school_teams=teams).prizes()
    assert [(t["name"], t["score"], t["trophy"]) for t in found["teams"]] == [
        ("N", 4, "School, place 1"),
        ("S", 2, "School, place 2"),
    ]


def test_the_page_shows_teams_and_a_saved_folder_keeps_the_tables(tmp_path):
    players = four("", "", schools=["<North>", "South", "<North>", "South"])
    prize = [{"name": "School", "teams": "Academy", "amounts": [12.5, 5], "trophy": True}]
    played = event(players, two_rounds(""), prize=prize)
    saved = played.save(tmp_path / "event")
    assert saved.prizes() == played.prizes()
    page = saved.report()
    assert "School, place 1" in page and "&lt;North&gt;" in page and "<North>" not in page


@pytest.mark.parametrize("seed", range(6))
def test_each_section_has_the_prizes_that_it_would_have_alone(seed):
    rng = random.Random(seed)
    players, games, own = {}, {}, {}
    for name in "AB":
        ids = [f"{name}{n}" for n in range(6)]
        players[name] = [(i, name, rng.choice("345"), rng.choice("NS")) for i in ids]
        rounds, games[name] = rng.randint(1, 3), []
        for number in range(1, rounds + 1):
            results = rng.choices(["1-0", "0-1", "draw"], k=3)
            games[name] += [(number, ids[n], ids[3 + (n + number) % 3], results[n]) for n in range(3)]
        own[name] = {
            "rounds": rounds,
            "tiebreaks": rng.sample(["BH", "SB", "BWG", "WIN"], 2),
            "points": rng.choice([{"win": 3, "draw": 1}, {"win": 1, "draw": 0.5}]),
            "prize_fund": {"based_on": rng.randint(5, 9), "sharing": rng.choice(["equal", "hort"])},
        }
    prize = [
        EACH_SECTION,
        {"name": "Grade", "each": ["section", "Grade"], "amounts": [9, 3], "trophy": True},
        {"name": "School", "each": "section", "teams": "Academy", "amounts": [20, 10], "trophy": True},
    ]
    whole = event(players["A"] + players["B"], games["A"] + games["B"], rounds=3, prize=prize, sections=own)
    for name in "AB":
        alone = event(players[name], games[name], prize=prize, **own[name]).prizes()
        assert alone["cash"] and alone["teams"]
        assert whole.prizes(section=name) | {"working": []} == alone | {"working": []}
        assert alone["cash"].items() <= whole.prizes()["cash"].items()


def test_the_announcement_needs_no_entry_list_to_state_the_tables():
    tables = (
        Prize("Top", each=("Grade",), top=5, amounts=(Fraction(30), Fraction(10)), trophy=True),
        Prize("", teams="School", scorers=3, trophy=True),
    )
    lines = [
        str(line) for line in prize_lines(Settings(prizes=tables, prize_fund=PrizeFund(based_on=9)), False)
    ]
    assert lines[:2] == [
        "Top (for each value of Grade): 30, 10 by place, and trophies for places 1 to 5",
        "Prize 2 (teams by School, the best 3 scores count): a trophy",
    ]
    assert "If the prizes come to more than 500, at least half is paid." in lines


def test_a_standard_column_may_go_by_another_of_its_headings():
    players = [{"name": "Al", "gender": "M"}, {"name": "Bea", "gender": "F"}]
    games = [{"round": 1, "white": 1, "black": 2, "result": "1-0"}]
    prize = [{"name": "Best", "each": "Gender", "amount": 5}]
    assert swissopt.new_tournament(players, games, rounds=1, prize=prize).prizes()["cash"] == {"1": 5, "2": 5}


def test_a_section_ended_by_withdrawals_gets_the_advice_to_set_its_rounds():
    said = []
    played = event(BOTH, two_rounds("a") + two_rounds("b"), said, rounds=3, prize=[EACH_SECTION])
    for player, *_ in four("a", "A"):
        played.withdraw(player)
    said.clear()
    assert played.prizes(section="A")["trophies"] == {}
    assert any("`rounds = 2`" in line for line in said)
