"""Whole teams and their players come and go, in a folder and in memory alike."""

import re

import pytest
from support.stores import event_in
from support.team_events import team_event

from swissopt import InputError, OutOfTurnError, SwissoptError


@pytest.fixture(params=["memory", pytest.param("folder", marks=pytest.mark.long)])
def start(request, tmp_path):
    """Make an event of six teams on two boards, each with one reserve."""

    def made(teams=6, **settings):
        is_swiss = settings.setdefault("rules", "fide-team") == "fide-team"
        tournament = team_event(teams, 2, **({"rounds": 5} if is_swiss else {}), **settings)
        return event_in(request.param, tournament, tmp_path / "cup")

    return made


def play(event):
    """Pair a round, draw its games, and return its matches as names, with None opposite a bye."""
    games = event.pair().dropna(subset="board")
    event.record_many(dict.fromkeys(games[games["result"] == ""]["board"], "draw"))
    return {
        (m.white_name, m.black_name if isinstance(m.black_name, str) else None)
        for m in event.matches().itertuples()
    }


def playing(matches):
    return {team for match in matches if match[1] for team in match}


def scores(event):
    return dict(event.standings()[["name", "score"]].values)


def roster(event, team):
    rows = event.rosters()
    return list(rows[rows["team_name"] == team]["id"])


def line_up(event, team):
    return list(event.lineup(team)["player"].dropna())


def follow_remedy(event, step):
    """Do what the error of a step says."""
    with pytest.raises(SwissoptError) as refusal:
        step()
    action = refusal.value.message.remedy
    getattr(event, action.operation)(**dict(action.arguments))


@pytest.mark.parametrize(("kind", "points"), [("half", 1), ("full", 2), ("zero", 0), ("allocated", 1)])
def test_a_team_has_a_bye(start, kind, points):
    event = start(5).event
    event.bye(team="birch", kind=kind)
    assert playing(play(event)) == {"Aspen", "Cedar", "Dogwood", "Elm"}
    assert scores(event)["Birch"] == points


def test_a_cancelled_bye_leaves_the_event_as_it_was(start):
    event, store, _ = start()
    before = store.read().tournament
    event.bye(team=2, round=3)
    event.bye(team=2, round=3, cancel=True)
    assert store.read().tournament == before
    event.bye("B1")
    with pytest.raises(InputError, match="Birch has no bye"):
        event.bye(team="Birch", cancel=True)


def test_a_player_sits_out_for_a_reserve_and_scores_nothing(start):
    event = start().event
    event.bye("A1")
    play(event)
    assert line_up(event, "Aspen") == ["A2", "A3"]
    assert event.history().query("player == 'A1'")["points"].sum() == 0


def test_players_who_all_sit_out_earn_their_team_nothing(start):
    event, _, warnings = start(5)
    for player in ("A1", "A2", "A3"):
        event.bye(player)
    assert "Nobody of team Aspen" in warnings[-1]
    assert "Aspen" not in playing(play(event))
    assert scores(event)["Aspen"] == 0


def test_the_bye_policy_counts_teams(start):
    event = start(max_byes=1).event
    event.bye("A1", round=1)
    event.bye(team="Aspen", round=2)
    with pytest.raises(InputError, match="Aspen would have a scoring bye in rounds 2 and 3"):
        event.bye(team="Aspen", round=3)


def test_a_team_withdraws_and_returns_without_those_who_left_before(start):
    event, _, warnings = start()
    event.withdraw("B1")
    play(event)
    event.withdraw(team="Birch")
    assert "Birch" not in playing(play(event))
    follow_remedy(event, lambda: event.add_player("Ann Lee", team="Birch"))
    assert "Birch 1 left before the team did" in warnings[-1]
    assert "Birch" in playing(play(event))
    assert line_up(event, "Birch") == ["B2", "B3"]


def test_a_later_last_round_replaces_an_earlier_one(start):
    event = start().event
    event.withdraw(team="Birch", after=1)
    event.withdraw(team="Birch", after=2)
    assert ["Birch" in playing(play(event)) for _ in range(3)] == [True, True, False]


def test_a_late_team_is_numbered_last_and_gets_the_announced_bye(start):
    event = start(5, played=1, late_entry_bye="half").event
    event.add_player("Oak One", team="Oak", rating=2800)
    event.add_player("Oak Two", team=" oak ", rating=2800)
    assert list(event.rosters().drop_duplicates("team")["team_name"])[-1] == "Oak"
    assert scores(event)["Oak"] == 1
    assert "Oak" in playing(play(event))
    report = event.check()
    assert "late_entry_bye" not in str(report), "neither the second player nor a reserve is owed a bye"


def test_a_team_gets_a_bye_for_a_round_that_it_missed(start):
    event = start(played=2).event
    event.add_player("Oak One", team="Oak")
    event.bye(team="Oak", round=1, kind="full")
    assert scores(event)["Oak"] == 2
    event.bye(team="Oak", round=1, cancel=True)
    assert scores(event)["Oak"] == 0


def test_a_reserve_joins_in_time_for_the_round_in_play(start):
    event, _, warnings = start(paired=True)
    new = event.add_player("Ann Lee", team=1, board=2)
    assert roster(event, "Aspen") == ["A1", new, "A2", "A3"]
    event.lineup("Aspen", ["A1", new])
    assert not warnings


def test_a_newcomer_shares_the_teams_bye_and_its_last_round(start):
    event = start().event
    event.bye(team="Aspen")
    event.withdraw(team="Aspen", after=1)
    event.add_player("Ann Lee", team="Aspen")
    assert "Aspen" not in playing(play(event)) | playing(play(event))
    assert scores(event)["Aspen"] == 1


def test_a_mistyped_team_can_be_undone(start):
    event, store, warnings = start(played=1, late_entry_bye="half")
    new = event.add_player("Ann Lee", team="Aspn")
    assert f"move(player='{new}', team='Aspen')" in warnings[0]
    event.move(new, team="Aspen")
    assert roster(event, "Aspen") == ["A1", "A2", "A3", new]
    assert "Aspn" not in store.read().tournament.settings.teams.order


def test_a_fixed_match_outlasts_the_player_who_stands_for_the_team(start):
    event = start().event
    event.fix("Fir", "Aspen")
    event.withdraw("F1")
    event.move("A1", team="Birch")
    assert ("Fir", "Aspen") in play(event)
    with pytest.raises(InputError, match="Aspen - Fir"):
        event.fix("Aspen", "Fir")


def test_a_match_is_fixed_once_and_goes_with_a_withdrawn_team(start):
    event, store, _ = start()
    event.fix(1, 2, round=2)
    with pytest.raises(InputError, match="Round 3 cannot have"):
        event.fix(2, 1, round=3)
    follow_remedy(event, lambda: event.bye(team="Birch", round=2))
    event.fix(3, 4)
    event.withdraw(team=4)
    assert store.read().tournament.settings.fixed == ()


def test_prohibited_teams_stay_apart_under_a_new_name(start):
    event = start().event
    assert ("Aspen", "Dogwood") in {
        (g.white_team, g.black_team) for g in event.pair(dry_run=True).itertuples()
    }
    event.configure(keep_apart=[{"teams": ["aspen", "Dogwood"]}])
    event.rename_team("Aspen", "Λεύκα, Α")
    for _ in range(3):
        assert {"Λεύκα, Α", "Dogwood"} not in map(set, play(event))


def test_a_renamed_team_keeps_its_number_and_score(start):
    event = start(played=2).event
    before = event.standings().drop(columns="name")
    event.rename_team("Cedar", "Zelkova")
    assert event.standings().drop(columns="name").equals(before)
    assert roster(event, "Zelkova") == ["C1", "C2", "C3"]


def test_baku_pairs_the_top_teams_among_themselves(start):
    event = start(8, acceleration="baku").event
    top = {"Aspen", "Birch", "Cedar", "Dogwood"}
    assert all((white in top) == (black in top) for white, black in play(event))


def test_a_round_robin_forfeits_for_a_team_that_is_away(start):
    event = start(4, rules="team-round-robin").event
    event.bye(team="Aspen", kind="zero")
    event.bye("B1")
    play(event)
    assert scores(event) == {"Aspen": 0, "Birch": 1, "Cedar": 1, "Dogwood": 2}
    event.withdraw(team="Aspen")
    play(event)
    event.return_player(team="Aspen")
    play(event)
    assert scores(event)["Aspen"] == 1
    with pytest.raises(InputError, match="no byes that score"):
        event.bye(team="Aspen", round=4)


def test_only_an_odd_round_robin_takes_another_team(start):
    event = start(3, rules="team-round-robin", played=1).event
    event.add_player("Oak One", team="Oak")
    with pytest.raises(InputError, match="no new one can enter"):
        event.add_player("Yew One", team="Yew")
    assert "Oak" in playing(play(event))


def test_a_team_that_left_before_the_draw_returns_to_the_free_place(start):
    event = start(4, rules="team-round-robin").event
    event.withdraw(team="Birch")
    first = play(event)
    event.return_player(team="Birch")
    later = [*play(event), *play(event)]
    met = [frozenset(match) for match in (*first, *later) if match[1]]
    assert len(met) == len(set(met)) == 5


@pytest.mark.parametrize(
    ("step", "says"),
    [
        (lambda e: e.add_player("Aspen 1", team="Birch"), "nobody can be on two teams"),
        (lambda e: e.add_player("Ann Lee"), "for which team"),
        (lambda e: e.add_player("Ann Lee", team="9"), "No team has"),
        (lambda e: e.add_player("Ann Lee", team="Aspen", house=True), "house player"),
        (lambda e: e.move("A1", team="Birch"), "cannot change teams"),
        (lambda e: e.move("A3", team="Aspen"), "already in team"),
        (lambda e: e.set_table("A1", 3), "fixed table"),
        (lambda e: e.bye("A1", kind="full"), "only a whole team"),
        (lambda e: e.bye("A3", round=1), "already paired"),
        (lambda e: e.bye(team="Aspen", round=1), "already paired"),
        (lambda e: e.withdraw("Aspen"), "Aspen is a team"),
        (lambda e: e.withdraw("A1", team="Aspen"), "either a player or"),
        (lambda e: e.withdraw(team="Aspen", after=0), "already in round 1"),
        (lambda e: e.return_player(team="Aspen"), "has not withdrawn"),
        (lambda e: e.fix("Aspen", 1), "cannot play itself"),
        (lambda e: e.rename_team("Aspen", "BIRCH"), "already a team"),
        (lambda e: e.rename_team("Aspen", " "), "not a team's name"),
        (lambda e: e.quads(), "Quads are for players"),
        (lambda e: e.configure(rules="club"), "between teams and single players"),
        (lambda e: e.configure(teams={"boards": 3}), "rest on `boards`"),
        (lambda e: e.configure(teams={"board_colors": "WW"}), "rest on `board_colors`"),
        (lambda e: e.configure(teams={"order": ["Fir"]}), "rest on `order`"),
        (lambda e: e.configure(keep_apart=[{"teams": ["Aspen", "Oak"]}]), "no player's team"),
    ],
)
def test_a_refusal_changes_nothing(step, says):
    event, store, _ = event_in("memory", team_event(6, 2, rules="fide-team", rounds=5, played=1), None)
    before = store.read()
    with pytest.raises((InputError, OutOfTurnError), match=says):
        step(event)
    assert store.read() is before


def test_the_features_are_those_of_the_teams_that_are_paired(start):
    event = start(played=1).event
    event.bye(team="Fir")
    event.bye("A1")
    assert dict(event.features()[["name", "score"]].values) == {
        team: score for team, score in scores(event).items() if team != "Fir"
    }
    assert len(event.features(round=1)) == 6


def test_a_change_of_match_points_after_round_one_is_pointed_out():
    event, _, warnings = event_in("memory", team_event(4, 2, rules="fide-team", rounds=3), None)
    event.configure(teams={"boards": 3, "win": 3})
    assert len(event.pair().dropna(subset="board")) == 6
    event.configure(teams={"win": 2})
    assert "`win` under [teams] has changed" in warnings[-1]


def test_a_player_who_is_moved_by_hand_takes_neither_a_penalty_nor_the_teams_reasons_along(tmp_path):
    event = event_in("folder", team_event(4, 2, rules="fide-team", rounds=3), tmp_path / "cup").event
    event.bye("A1")
    play(event)
    event.adjust("Aspen", -1, "Late")
    file = tmp_path / "cup" / "players.csv"
    file.write_text(re.sub(r"(?m)^(A1,.*),Aspen\b(?! )", r"\1,Birch", file.read_text("utf-8-sig")), "utf-8")

    assert "A1" in roster(event, "Birch")
    assert scores(event) == {"Aspen": 0, "Birch": 1, "Cedar": 1, "Dogwood": 1}
    assert event.explain("Birch")["reasons"][0]["text"].startswith("Birch ")


def test_taking_back_round_1_says_how_to_seed_a_late_team_by_its_rating(start):
    event, _, warnings = start(4)
    event.pair()
    event.unpair()
    assert "`order` under [teams]" in warnings[-1]

    event.add_player("Star", team="Oak", rating=2900)
    event.configure(teams={"boards": 2, "order": []})
    assert event.rosters()["team_name"][0] == "Oak"


def test_an_even_table_has_no_room_after_round_1_though_that_round_would_fit_a_larger_one(start):
    """Its matches are also those of five teams whose number 1 is free, which would renumber every team."""
    event = start(5, rules="team-round-robin").event
    event.withdraw(team="Aspen")
    play(event)
    with pytest.raises(InputError, match="odd field"):
        event.return_player(team="Aspen")
    with pytest.raises(InputError, match="odd field"):
        event.add_player("Star", team="Oak")
