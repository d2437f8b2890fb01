"""What the desk's explanations hold: halves, steps, the boards that would move, and the way to fix a game."""

import pickle

import pytest
from support.why_events import club

from swissopt.api.walkthroughs import Question, sum_up, walk_through
from swissopt.models.messages import action
from swissopt.reports.walkthrough.rounds import DeadEnd


def ask(event, player=None, why_not=None, section="", **more):
    """The answer goes through a pickle, as it does on its way from the desk's worker."""
    question = Question(section, player=player, why_not=why_not, **more)
    return pickle.loads(pickle.dumps(walk_through(event._store, question)))


def parts(found):
    return {
        str(part.heading): [row if isinstance(row, int) else row.person.id for row in part.rows]
        for part in found.account.parts
    }


def games(boards):
    return [{side.id for side in board[1:] if hasattr(side, "id")} for board in boards]


@pytest.mark.parametrize("rules", ["club", "fide-dutch", "us-chess"])
def test_the_halves_leave_out_the_bye(rules):
    assert parts(ask(club(size=7, rules=rules, rounds=3), "2")) == {
        "Top half": ["1", "2", "3"],
        "Bottom half": ["4", "5", "6"],
        "Not counted in the halves": ["7"],
    }


@pytest.mark.parametrize("rules", ["club", "fide-dutch", "us-chess", "round-robin", "knockout"])
def test_the_numbered_steps_are_those_that_explain_gives(rules):
    event = club(played=2, rules=rules, **({"rounds": 4} if rules == "fide-dutch" else {}))
    for player in "12345678":
        steps = ask(event, player).account.steps
        numbered = [str(step.message) for step in steps if step.number]
        assert numbered == [step["text"] for step in event.explain(player)["steps"]]
        assert len(steps) == len(event.explain(player, detail=True)["steps"])


def test_a_row_has_the_past_as_it_was_before_the_round():
    account = ask(club(played=3), "1", round=2).account
    row = next(row for part in account.parts for row in part.rows if row.person.id == "1")
    assert [(step.color, step.opponent.id) for step in row.past] == [("w", "5")]


def test_a_large_group_keeps_its_ends_and_the_players_named():
    event = club(size=100)
    assert parts(ask(event, "20"))["Top half"] == ["1", 17, "19", "20", "21", 28, "50"]
    assert len(parts(ask(event, "20", everybody=True))["Top half"]) == 50
    assert [len(group.boards) for group in ask(event).boards] == [40, 10]


def test_only_the_boards_that_move_are_compared():
    ruling = ask(club(), "2", "5").ruling
    assert str(ruling.opening) == "Ben Lee against Eli Ash is allowed, but is not what the rules choose."
    assert games(ruling.before) == [{"1", "5"}, {"2", "6"}]
    assert games(ruling.after) == [{"2", "5"}, {"1", "6"}]


def test_another_bye_seats_the_player_who_had_it():
    found = ask(club(size=3), "2", "bye")
    assert games(found.ruling.before) == [{"1", "2"}, {"3"}]
    assert games(found.ruling.after) == [{"2"}, {"1", "3"}]
    assert found.by_hand == (action("bye", player="2", round=1, kind="allocated"),)


def test_a_game_can_be_fixed_until_its_round_has_a_result():
    event, fix = club(), action("fix", white="1", black="6", round=1)
    assert ask(event, "1", "6").by_hand == (fix,)
    assert ask(event, "1", "5").by_hand == ()
    event.pair()
    assert ask(event, "1", "6").by_hand == (action("unpair"), fix)
    event.record(1, "1-0")
    assert ask(event, "1", "6").by_hand == ()


def test_a_rematch_moves_nothing_and_is_not_offered():
    found = ask(club(played=1), "1", "5", round=2)
    assert (found.ruling.verdict, found.ruling.after, found.by_hand) == ("illegal", [], ())


def test_each_section_has_its_own_boards():
    event = club(sections="AAAABBBB", played=1)
    assert games(ask(event, section="B").boards[0].boards) == [{"5", "7"}, {"6", "8"}]
    assert ask(event, "1", "5", section="A").ruling.verdict == "illegal"


def test_a_dead_end_comes_before_the_latest_round():
    event = club(size=2, played=1)
    stuck, latest = sum_up(event._store, Question(""))
    assert [step for _, step in stuck.ways] == [action("pair", allow=["no-rematch"])]
    assert "Round 1" in str(latest.heading)
    assert isinstance(ask(event, "1", round=2), DeadEnd)
