"""Explanations through the library, on tournaments that are held in memory."""

import json
import pickle
from fractions import Fraction

import pytest

import swissopt
from swissopt.api import explaining
from swissopt.models.messages import Joined, Message, action
from swissopt.solver.explain.reasons import Kind

NAMES = ["ann", "bob", "cy {0}", "dee", "eli", "fay", "gus"]
SYSTEMS = ["club", "fide-dutch", "us-chess", "no-colors", "matching-dutch", "round-robin", "knockout"]


def event_of(rules, size, rounds=0, unrated=()):
    """An event in which the first-listed player has won every game so far."""
    players = [
        {"id": n, "name": name, "rating": None if n in unrated else 2000 - 50 * n}
        for n, name in enumerate(NAMES[:size], start=1)
    ]
    event = swissopt.new_tournament(players, rules=rules, rounds=7, first_color="white")
    for _ in range(rounds):
        for board in event.pair().board.dropna():
            event.record(int(board), "1-0")
    return event


def is_plain(value):
    if type(value) is dict:
        return all(type(key) is str and is_plain(item) for key, item in value.items())
    return (
        all(map(is_plain, value))
        if type(value) is list
        else type(value) in (str, int, float, bool, type(None))
    )


def strings_in(value):
    """The strings that no catalog would translate."""
    if isinstance(value, Message):
        return [text for item in value.values.values() for text in strings_in(item)]
    if isinstance(value, Joined):
        return [text for part in value.parts for text in strings_in(part)]
    return [value] if isinstance(value, str) else []


def reasons_for(event, player, **question):
    return explaining.explain(event._store, player, **question).value.why.reasons


pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_system_answers_in_the_same_plain_shapes(rules):
    event = event_of(rules, 7, rounds=2)
    game, whole = event.explain(1, why_not=2), event.explain(round=2)
    assert list(game) == ["round", "player", "opponent", "color", "reasons", "steps", "why_not"]
    assert [list(step) for step in game["steps"]] == [["kind", "players", "facts", "text"]] * len(
        game["reasons"]
    )
    assert game["why_not"].keys() == {
        *("opponent", "verdict", "rule", "article", "text", "boards", "byes", "moved", "facts")
    }
    (section,) = whole["sections"]
    assert list(section) == ["section", "by_the_rules", "reasons", "groups", "floats", "departures", "levels"]
    assert section["by_the_rules"]
    assert is_plain([game, whole])


@pytest.mark.parametrize("rules", SYSTEMS)
def test_only_names_and_figures_escape_translation(rules):
    event = event_of(rules, 7, rounds=3)
    reasons = [r for n in (1, 2, 3) for p in range(1, 8) for r in reasons_for(event, str(p), round=n)]
    untranslated = {text for reason in reasons for text in strings_in(reason.message)}
    assert {text for text in untranslated if any(map(str.isalpha, text))} <= set(NAMES)


def test_a_reason_carries_the_players_and_facts_that_it_rests_on():
    event = event_of("club", 4, rounds=1)
    place = reasons_for(event, "ann")[0]
    assert (place.kind, place.players) == (Kind.PLACE_IN_GROUP, ("1",))
    assert place.facts == {"score": Fraction(0), "place": 1, "group_size": 4, "natural": "3"}
    rematch = explaining.explain(event._store, "ann", round=2, why_not="3").value.judgment.why_not.reason
    assert (rematch.kind, rematch.rule) == (Kind.BARRED, "no-rematch")
    assert rematch.facts["bars"] == [("no-rematch", ("1", "3"))]


def test_steps_use_surnames_where_reasons_keep_full_names():
    players = [{"name": name, "rating": 2000 - n} for n, name in enumerate(["Ida Berg", "Dahl, Tom"])]
    answer = swissopt.new_tournament(players, rounds=1, first_color="white").explain(1)
    meets = [step["kind"] for step in answer["steps"]].index("meets")
    assert answer["steps"][meets] == {
        "kind": "meets",
        "players": ["1", "2"],
        "facts": {"opponent": "2"},
        "text": "So Berg meets Dahl.",
    }
    assert answer["reasons"][meets]["text"] == "So Ida Berg meets Dahl, Tom."


def test_a_knockout_names_the_seeds_and_then_whom_each_knocked_out():
    event = event_of("knockout", 4, rounds=0)
    for game in event.pair().itertuples():
        event.record(game.board, "1-0" if game.white in ("1", "2") else "0-1")
    event.pair()
    first, second = (event.explain(1, round=number)["steps"][0]["text"] for number in (1, 2))
    assert f"{NAMES[0]} is seed 1." in first
    assert f"{NAMES[3]} is seed 4." in first
    assert f"{NAMES[0]} knocked out {NAMES[3]} in round 1." in second
    assert f"{NAMES[1]} knocked out {NAMES[2]} in round 1." in second


def test_a_dead_end_keeps_names_as_written_and_gives_its_remedy_as_data():
    event = event_of("club", 2, rounds=1)
    assert event.explain()["conflict"]["text"].startswith(("ann has no possible", "bob has no possible"))
    with pytest.raises(swissopt.NoLegalPairingError) as raised:
        event.pair()
    assert "Ann" not in str(raised.value) and "Bob" not in str(raised.value)
    assert raised.value.message.remedy == action("pair", allow=["no-rematch"])
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_no_colors_says_nothing_of_colors():
    event = event_of("no-colors", 7, rounds=3)
    answers = [event.explain(p, round=n, detail=True) for n in (1, 3, 4) for p in range(1, 8)]
    assert {answer["color"] for answer in answers} == {None}
    texts = [reason["text"] for answer in answers for reason in answer["reasons"]]
    texts += [event.explain(1, why_not=p)["why_not"]["text"] for p in range(2, 8)]
    texts.append(json.dumps(event.explain(round=3, detail=True)))
    assert not [text for text in texts if any(word in text.lower() for word in ("color", "white", "black"))]


def test_us_chess_passes_over_an_unrated_player_as_the_odd_one():
    """Three have won, and the lower of the two rated ones is left over although the unrated ranks last."""
    event = event_of("us-chess", 6, unrated=[6])
    for game in event.pair().itertuples():
        event.record(game.board, "1-0" if game.white in ("1", "2", "6") and game.black != "6" else "0-1")
    winners = event.standings().query("score == 1").id.tolist()
    odd_one = max(winner for winner in winners if winner != "6")
    assert len(winners) == 3 and "6" in winners
    assert any(
        "is the last who has a rating" in reason.text for reason in reasons_for(event, odd_one, round=2)
    )


def test_us_chess_spares_the_bye_to_one_who_has_a_half_point_bye():
    players = [{"id": n, "name": NAMES[n], "rating": 2000 - n, "byes": "2" * (n == 3)} for n in (1, 2, 3)]
    event = swissopt.new_tournament(players, rules="us-chess", rounds=3, first_color="white")
    assert "dee has a half-point bye, and so is spared the bye." in [r.text for r in reasons_for(event, "2")]


def test_a_proposal_is_judged_from_rows():
    event = event_of("club", 4, rounds=1)

    def verdict(*boards, number=1):
        rows = [{"white": white, "black": black} for white, black in boards]
        return event.explain(proposal=rows, round=number)["sections"][0]["verdict"]

    assert verdict((1, 3), (4, 2)) == "paired"
    assert verdict((1, 2), (3, 4)) == "worse"
    assert verdict((1, 3), (4, 2), number=2) == "illegal"
    assert verdict() == "illegal"


def test_export_model_writes_what_it_counts(tmp_path):
    count = event_of("club", 7, rounds=2).export_model(tmp_path / "models")
    assert count == len(list((tmp_path / "models").glob("*.pb.txt"))) > 0
    with pytest.raises(swissopt.InputError):
        event_of("knockout", 4, rounds=1).export_model(tmp_path / "none")
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    "question",
    [
        {"why_not": 2},
        {"player": 1, "why_not": 1},
        {"player": 1, "proposal": []},
        {"player": [1]},
        {"player": "nobody"},
        {"round": 0},
        {"round": 9},
        {"round": "two"},
        {"detail": "yes"},
        {"proposal": "round.csv"},
        {"proposal": [{"white": 1, "black": 99}]},
    ],
)
def test_a_bad_question_is_an_input_error_that_quotes_no_flag(question):
    with pytest.raises(swissopt.InputError) as raised:
        event_of("club", 4, rounds=1).explain(**question)
    assert "--" not in str(raised.value)
