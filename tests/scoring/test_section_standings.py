"""Each section's standings are those of the same section run alone, and say how far it has come."""

import random
from fractions import Fraction

import pytest

import swissopt
from swissopt.models.messages import ENGLISH
from swissopt.models.players import Player
from swissopt.models.rounds import Game, Result, Round
from swissopt.models.settings import SectionSettings, Settings
from swissopt.models.tournament import Tournament
from swissopt.reports.json.standings import standings_json
from swissopt.reports.terminal.standings import standings_table
from swissopt.systems.event.ranking import standings_of

OWN = [
    {"rules": "club", "rounds": 3, "tiebreaks": ["SB", "PS", "LOTS"], "points": {"win": 3, "draw": 1}},
    {"rules": "us-chess", "rounds": 2},
    {"rules": "round-robin"},
    {"rules": "fide-dutch", "rounds": 3, "tiebreaks": ["WIN", "PTS", "BH"]},
]


def play(event, boards, results, **section):
    for board, white, black in boards[["board", "white", "black"]].dropna().itertuples(index=False):
        event.record(
            board,
            results.setdefault((white, black), results["dice"].choice(["1-0", "0-1", "draw"])),
            **section,
        )


@pytest.mark.parametrize("seed", range(4))
def test_standings_history_and_features_equal_those_of_the_section_alone(seed):
    dice, quiet = random.Random(seed), {"first_color": "white"}
    own = dict(zip("ABC", dice.sample(OWN, 3), strict=True))
    fields = {
        name: [
            {"id": f"{name}{n}", "name": f"{name} {n}", "rating": dice.randint(900, 2000)}
            for n in range(dice.randint(6, 7))
        ]
        for name in own
    }
    everyone = [player | {"section": name} for name, field in fields.items() for player in field]
    whole = swissopt.new_tournament(everyone, sections=own, **quiet)
    alone = {name: swissopt.new_tournament(fields[name], **own[name], **quiet) for name in own}
    for name, event in alone.items():
        results = {"dice": dice}
        for _ in range(dice.randint(1, 2)):
            play(event, event.pair(), results)
            play(whole, whole.pair(section=name), results, section=name)
    table, features, history = whole.standings(), whole.features(), whole.history()
    for name, event in alone.items():
        expected = event.standings()
        assert whole.standings(section=name).drop(columns="section").equals(expected)
        rows = table[table["section"] == name].reset_index(drop=True)
        assert rows[expected.columns].equals(expected)
        assert rows.drop(columns=[*expected.columns, "section"]).isna().all(axis=None)
        kept = ["player", "round", "opponent", "outcome", "points", "score"]
        own_rows = history[history["player"].str.startswith(name)]
        assert own_rows[kept].astype(str).values.tolist() == event.history()[kept].astype(str).values.tolist()
        ours = features[features["section"] == name].drop(columns="section")
        assert ours.astype(str).values.tolist() == event.features().astype(str).values.tolist()


def two_sections(result, **own):
    """A has played its only round. B is in the second of three, with this result on its top board."""
    players = tuple(
        Player(f"{s}{n}", f"{s} {n}", 2000 - n, section=s) for s in "AB" for n in range(4 if s == "B" else 2)
    )
    won = Result.WHITE_WINS
    rounds = (
        Round(1, (Game(1, "A0", "A1", won), Game(2, "B0", "B2", won), Game(3, "B1", "B3", won))),
        Round(2, (Game(2, "B0", "B1", result), Game(3, "B2", "B3", won))),
    )
    settings = Settings(rounds=3, tiebreaks=("BH", "WIN"), sections=(SectionSettings("A", rounds=1, **own),))
    return Tournament(settings, players, rounds)


@pytest.mark.parametrize(
    ("result", "title", "note", "key"),
    [
        (Result.PENDING, "Provisional standings in round 2", "in play", "in-play"),
        (Result.POSTPONED, "Provisional standings after round 2", "game postponed", "postponed"),
    ],
)
def test_each_section_has_its_own_stage_and_marks_its_unfinished_games(result, title, note, key):
    event = two_sections(result)
    standings = standings_of(event)
    text, data = standings_table(event, standings, ENGLISH), standings_json(standings)
    assert "Section: A. Final standings after round 1" in text
    assert f"Section: B. {title}" in text
    assert [line.split()[1] for line in text.splitlines() if line.endswith(note)] == ["B0", "B1"]
    assert data["provisional"] is True
    assert [(s["round"], s["stage"]) for s in data["sections"]] == [(1, "final"), (2, "provisional")]
    assert {p["id"]: p["score"] for p in data["players"] if p.get(key)} == {"B0": 1, "B1": 1}


def test_a_round_robin_section_takes_the_events_tiebreaks_without_buchholz():
    parts = standings_of(two_sections(Result.DRAW, rules="round-robin")).sections
    assert [[tiebreak.code for tiebreak in part.tiebreaks] for part in parts] == [["WIN"], ["BH", "WIN"]]


def test_a_section_has_no_standings_after_a_round_that_only_another_has_played():
    event = two_sections(Result.DRAW)
    assert [part.round for part in standings_of(event, round=2).sections] == [1, 2]
    with pytest.raises(swissopt.InputError, match="The latest is round 1"):
        standings_of(event, section="A", round=2)


def test_features_count_a_postponed_game_as_a_draw_and_the_history_does_not():
    players = [{"id": n, "name": f"P{n}", "rating": 2000 - n} for n in range(1, 5)]
    event = swissopt.new_tournament(players, rounds=3, first_color="white")
    event.pair()
    event.record(1, "postponed")
    event.record(2, "1-0")
    assert sorted(event.features()["score"]) == [0, Fraction(1, 2), Fraction(1, 2), 1]
    assert sorted(event.history()["score"]) == [0, 0, 0, 1]
