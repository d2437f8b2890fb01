"""What is said before round 1 about sections with settings of their own, and about doubtful settings."""

import pytest

import swissopt

PLAYERS = [{"name": f"P{n}", "rating": 2000 - n, "section": "Open" if n < 12 else "K 1"} for n in range(20)]


def warnings_of(players, **settings):
    heard = []
    swissopt.new_tournament(players, warn=heard.append, **settings)
    return heard


@pytest.mark.parametrize(
    ("points", "worse"),
    [
        ({"draw": 1.5}, ["draw"]),
        ({"loss": 0.75}, ["loss"]),
        ({"bye": 2}, ["bye"]),
        ({"forfeit_loss": 0.5}, ["forfeit_loss"]),
        ({"half_bye": 1, "full_bye": 0.5}, ["half_bye"]),
        ({"win": 3, "draw": 1}, []),
        ({"win": 3, "draw": 2, "loss": 1}, []),
    ],
)
def test_a_result_that_earns_more_than_a_better_one_gets_a_warning(points, worse):
    assert [text.split("`")[1] for text in warnings_of(PLAYERS, rounds=3, points=points)] == worse


def test_a_sections_impossible_points_name_its_table():
    (text,) = warnings_of(PLAYERS, rounds=3, sections={"K 1": {"points": {"draw": 2}}})
    assert '[sections."K 1".points]' in text


def test_a_section_ended_by_withdrawals_is_told_to_set_its_rounds():
    players = [row | {"last_round": 4} if row["section"] == "K 1" else row for row in PLAYERS]
    (text,) = warnings_of(players, rounds=5)
    assert '`rounds = 4` under the heading [sections."K 1"]' in text
    assert warnings_of(players, rounds=5, sections={"K 1": {"rounds": 4}}) == []
    assert warnings_of([*players[:-1], PLAYERS[-1]], rounds=5) == []


def test_a_section_too_small_for_its_own_rounds_gets_a_warning():
    (text,) = warnings_of(PLAYERS, rounds=5, sections={"K 1": {"rounds": 9}})
    assert text.startswith("Section K 1: Without a rematch, 8 players")


def test_the_announcement_gives_a_line_to_a_section_that_differs():
    own = {"rounds": 2, "time_control": "G/10", "late_entry_bye": "half", "points": {"win": 3}}
    heard = []
    text = swissopt.new_tournament(
        PLAYERS, rounds=3, round_times=["9:00", "10:00", "11:00"], sections={"K 1": own}, warn=heard.append
    ).announce()
    for line in ("Round 1: 9:00; Round 2: 10:00\n", "G/10", "A win scores 3,", "A late entry scores ½"):
        assert f"K 1: {line}" in text
    assert "Round 3: 11:00" in text
    assert not any("`round_times` lists" in warning for warning in heard)


def test_a_section_is_planned_under_its_own_settings():
    sections = {"K 1": {"rounds": 3, "time_control": "G/10"}}
    event = swissopt.new_tournament(PLAYERS, rounds=5, time_control="G/30", sections=sections, warn=print)
    plans = event.plan(8), event.plan(8, section="k 1")
    assert [(p["players"], p["rounds"], p["game_minutes"]) for p in plans] == [(20, 5, 60), (8, 3, 20)]


def test_a_change_after_a_sections_first_round_names_the_section(tmp_path):
    heard, file = [], tmp_path / "t" / "tournament.toml"
    event = swissopt.new_tournament(
        PLAYERS, rounds=3, sections={"K 1": {"tiebreaks": ["SB"]}}, path=file.parent, warn=heard.append
    )
    event.pair(section="K 1")
    file.write_text(file.read_text().replace('["SB"]', '["WIN"]'))
    event.announce()
    (text,) = [warning for warning in heard if "when round 1 was paired" in warning]
    assert text.startswith("Section K 1: The tiebreak order was SB")


def test_a_round_robin_section_is_warned_of_the_events_buchholz():
    (text,) = warnings_of(
        PLAYERS, rounds=5, tiebreaks=["BH", "SB"], sections={"K 1": {"rules": "round-robin"}}
    )
    assert "section K 1: BH. Give it its own `tiebreaks`" in text
