"""Entries in sections that run on their own, moves, missed rounds and fixed tables, on both stores."""

import csv
import json

import pytest
from support.stores import event_in

from swissopt import Event, new_tournament
from swissopt.models.errors import InputError, OutOfTurnError
from swissopt.models.players import Player
from swissopt.models.rounds import Bye, Color, PlayerOutcome
from swissopt.models.settings import FixedBoard, SectionSettings, Settings
from swissopt.models.tournament import Tournament
from swissopt.systems.event.findings import idle_in_sections

HALF = PlayerOutcome.HALF_BYE
SIZES = {"A": 8, "B": 6, "Q": 4}
PLAYERS = tuple(
    Player(f"{name}{n}".lower(), f"Player {name}{n}", 2000 - 50 * n, section=name)
    for name, size in SIZES.items()
    for n in range(1, size + 1)
)
OWN = (SectionSettings("B", rounds=2), SectionSettings("Q", rules="round-robin", rounds=3))


class Held:
    """A Swiss of five rounds (A), one of two (B) and a quad (Q)."""

    def __init__(self, kind, path, **settings):
        announced = Settings(**{"rounds": 5, "first_color": Color.WHITE, "sections": OWN, **settings})
        self.event, self.store, self.warnings = event_in(kind, Tournament(announced, PLAYERS), path)

    @property
    def tournament(self):
        return self.store.read().tournament

    def play(self, section, rounds=1):
        for _ in range(rounds):
            self.event.pair(section=section)
            for round_ in self.tournament.rounds:
                for game in round_.open_games:
                    if self.tournament.by_id[game.white].section == section:
                        self.event.record(game.board, "1-0", round=round_.number)

    def rows(self, player):
        return {r.number: b.kind for r in self.tournament.rounds for b in r.byes if b.player == player}

    def trail(self):
        lines = self.store.read().archive.get("corrections.csv", b"").decode("utf-8-sig").splitlines()
        return [(row["round"], row["white"], row["was"], row["is"]) for row in csv.DictReader(lines)]

    def faults(self):
        return [f["text"] for f in self.event.check()["findings"] if f["level"] != "note"]

    def said(self):
        return " ".join(map(str, self.warnings))

    def refuses(self, error, words, call, *operands, **options):
        before = self.tournament
        with pytest.raises(error, match=words):
            call(*operands, **options)
        assert self.tournament == before


@pytest.fixture(params=["memory", "folder"])
def start(request, tmp_path):
    return lambda **settings: Held(request.param, tmp_path, **settings)


def test_each_change_goes_by_the_round_that_the_players_section_has_reached(start):
    held = start()
    held.play("A", 2)
    event = held.event
    late, early = event.add_player("Late", section="A"), event.add_player("Early", section="B")
    event.withdraw("a8")
    event.withdraw("b6")
    event.bye("a1")
    event.bye("b1")
    event.fix("b2", "b3")
    players = held.tournament.by_id
    assert (players[late].first_round, players[early].first_round) == (3, 1)
    assert (players["a8"].last_round, players["b6"].last_round) == (2, 0)
    assert (players["a1"].byes, players["b1"].byes) == (((3, HALF),), ((1, HALF),))
    assert held.tournament.settings.fixed == (FixedBoard(1, "b2", "b3"),)
    event.return_player("b6")
    event.bye("b6", round=2)
    event.withdraw("b6")
    event.return_player("b6")
    assert held.tournament.by_id["b6"].byes == ((2, HALF),)
    event.withdraw("b2")
    assert held.tournament.settings.fixed == ()
    assert held.faults() == []


def test_each_change_goes_by_the_length_and_the_system_of_the_players_section(start):
    held = start()
    event = held.event
    held.refuses(OutOfTurnError, "B ends with round 2", event.bye, "b1", round=3)
    held.refuses(OutOfTurnError, "B ends with round 2", event.fix, "b1", "b2", round=3)
    held.refuses(OutOfTurnError, "B ends with round 2", event.add_player, "New", section="B", first_round=3)
    held.refuses(InputError, "no byes that score", event.bye, "q1")
    held.refuses(InputError, "no board can be fixed", event.fix, "q1", "q2")
    held.refuses(InputError, "no byes that score", event.add_player, "New", section="Q", missed="half")
    event.bye("a1", round=5)
    assert held.tournament.by_id["a1"].byes == ((5, HALF),)


def test_a_rematch_is_foreseen_in_a_section_that_is_behind(start):
    held = start()
    held.play("A", 3)
    held.event.fix("b1", "b2")
    held.refuses(InputError, "Round 2 cannot have", held.event.fix, "b2", "b1", round=2)


def test_a_setting_is_idle_only_where_no_section_that_it_is_meant_for_reads_it():
    def idle(**settings):
        return [str(m) for m in idle_in_sections(Tournament(Settings(sections=OWN, **settings), PLAYERS))]

    assert idle(look_ahead=True, fixed=(FixedBoard(1, "a1", "a2"),)) == []
    (fixed,) = idle(fixed=(FixedBoard(1, "q1", "q2"),))
    assert fixed.startswith("Section Q: [[fixed]] has no effect")
    (shared,) = idle(look_ahead=True, rules="round-robin")
    assert shared.startswith("`look_ahead` has no effect")


def test_a_move_sees_to_fixed_boards_byes_and_lengths(start):
    held = start()
    held.event.fix("a1", "a2")
    held.event.bye("a1", round=2)
    held.event.bye("a1", round=4, kind="zero")
    held.event.move("a1", "q")
    player, settings = held.tournament.by_id["a1"], held.tournament.settings
    assert (player.section, player.byes) == ("Q", ((4, PlayerOutcome.ABSENT),))
    assert (settings.fixed, settings.of_section("Q").rounds) == ((), 5)
    assert "round 1 is cancelled" in held.said() and "round 2 is cancelled" in held.said()
    held.event.move("a1", "A")
    assert held.tournament.settings.of_section("Q").rounds == 3


def test_a_move_is_refused_once_either_section_counts_on_its_field(start):
    held = start()
    move = held.event.move
    held.refuses(InputError, "already in section A", move, "a1", "a")
    held.refuses(InputError, "no section 'Z'", move, "a1", "Z")
    held.event.pair(section="B")
    held.refuses(OutOfTurnError, "B has started. .*unpair", move, "a1", "B")
    held.play("A")
    held.refuses(OutOfTurnError, "A has started with them. Withdraw", move, "a1", "Q")


def test_a_player_who_was_only_absent_moves_and_starts_from_round_one(start):
    held = start()
    for number in (1, 2):
        held.event.bye("a8", round=number, kind="zero")
    held.play("A", 2)
    held.event.move("a8", "B")
    held.play("B")
    first = held.tournament.rounds[0]
    assert Bye("a8") in first.byes or any("a8" in (game.white, game.black) for game in first.games)
    assert held.faults() == []


def test_a_move_can_open_an_announced_section_and_empty_it_again(start):
    held = start(sections=(*OWN, SectionSettings("Novices", rounds=3)))
    held.event.move("a8", "novices")
    assert held.tournament.by_id["a8"].section == "Novices"
    held.event.move("a8", "A")
    assert held.tournament.players == PLAYERS


@pytest.mark.parametrize(
    ("settings", "missed", "rounds"),
    [
        ({}, None, []),
        ({}, "half", [1, 2, 3]),
        ({"late_entry_bye": "half"}, None, [1, 2, 3]),
        ({"late_entry_bye": "half", "max_late_entry_byes": 2, "bye_rounds": ()}, None, [1, 2]),
        ({"late_entry_bye": "half"}, "zero", []),
    ],
)
def test_missed_rounds_earn_points_that_check_accepts_and_the_next_pairing_reads(
    start, settings, missed, rounds
):
    held = start(**settings)
    held.play("B")
    held.play("A", 3)
    new = held.event.add_player("Late", section="A", missed=missed)
    assert [number for number, kind in held.rows(new).items() if kind is HALF] == rounds
    assert held.trail() == [(str(n), new, "not paired", "half-bye") for n in rounds if n < 3]
    assert held.faults() == []
    assert held.event.features(section="A").set_index("id").loc[new, "score"] == len(rounds) / 2
    held.play("A")
    held.play("B")
    assert held.faults() == []


def test_missed_rounds_that_are_not_paired_yet_are_granted_when_they_are(start):
    held = start(late_entry_bye="half", max_late_entry_byes=2)
    held.play("A")
    new = held.event.add_player("Late", section="A", first_round=4)
    assert "no bye for round 3" in held.said()
    held.play("A", 3)
    assert [held.rows(new)[n] for n in (1, 2, 3)] == [HALF, HALF, PlayerOutcome.ABSENT]
    assert held.faults() == []


def test_a_bye_in_a_past_round_is_given_changed_and_cancelled_on_the_trail(start):
    held = start()
    held.play("A", 2)
    event = held.event
    new = event.add_player("Late", section="A")
    event.bye(new, round=1)
    event.bye(new, round=1, kind="full")
    assert (held.rows(new), held.faults()) == ({1: PlayerOutcome.FULL_BYE}, [])
    held.play("A")
    event.bye(new, round=1, cancel=True)
    assert (1 in held.rows(new), held.faults()) == (False, [])
    assert [line[2:] for line in held.trail()] == [
        ("not paired", "half-bye"),
        ("half-bye", "full-bye"),
        ("full-bye", "not paired"),
    ]
    held.refuses(InputError, "no bye in round 1", event.bye, new, round=1, cancel=True)
    held.refuses(OutOfTurnError, "already paired", event.bye, new, round=1, kind="allocated")
    held.refuses(OutOfTurnError, "already paired", event.bye, "a1", round=1)


def test_a_past_bye_over_the_limit_needs_force(start):
    held = start(late_entry_bye="half", max_late_entry_byes=1)
    held.play("A", 2)
    new = held.event.add_player("Late", section="A")
    held.refuses(InputError, "max_late_entry_byes", held.event.bye, new, round=2)
    held.event.bye(new, round=2, force=True)
    assert held.rows(new) == {1: HALF, 2: HALF}


def test_a_late_entry_who_lacks_the_announced_bye_is_named_until_it_is_settled(start):
    held = start(late_entry_bye="half")
    held.play("A")
    new = held.event.add_player("Late", section="A")
    held.event.bye(new, round=1, cancel=True)
    (fault,) = held.faults()
    assert "Late missed round 1" in fault
    held.event.bye(new, round=1, kind="zero")
    assert held.faults() == []


def test_a_table_is_set_changed_and_cleared_with_a_warning_of_a_rival(start):
    held = start()
    new = held.event.add_player("Wheels", section="A", table=2)
    held.event.set_table("b1", "9")
    assert held.warnings == []
    held.event.set_table("b1", 2)
    assert "Player B1 and Wheels" in held.said() and "both need table 2" in held.said()
    held.event.set_table("b1", None)
    assert held.event.players().set_index("id")["table"].dropna().to_dict() == {new: 2}
    held.event.pair(section="A")
    held.refuses(InputError, "table 'door'", held.event.set_table, "a1", "door")
    held.refuses(InputError, "fixed tables", held.event.add_player, "New", section="A", columns={"Table": 3})


def test_a_list_with_its_own_column_headed_table_opens_whole(tmp_path):
    text = "id,name,rating,Table\n1,Ann,1500,3\n2,Bob,1400,by the door\n3,Cy,1300,3\n4,Di,1200,\n"
    (tmp_path / "players.csv").write_text(text)
    (tmp_path / "tournament.toml").write_text('[[keep_apart]]\ncolumn = "Table"\n')
    warnings = []
    event = Event(tmp_path, warn=warnings.append)
    assert list(event.players()["Table"]) == ["3", "by the door", "3", ""]
    assert "line 3" in warnings[0] and "Bob" in warnings[0]
    with pytest.raises(InputError, match="another heading"):
        event.set_table("Ann", 1)
    event.add_player("Eve", columns={"table": "porch"})
    assert (tmp_path / "players.csv").read_text() == text + "5,Eve,,porch\n"


def test_tables_survive_a_trip_through_a_data_frame():
    players = new_tournament([{"name": "Ann", "table": 4}, {"name": "Bob"}]).players()
    assert new_tournament(players).players()["table"].dropna().tolist() == [4]


def test_the_commands_move_seat_and_credit_a_player(run, tmp_path):
    held = Held("folder", tmp_path / "open")
    held.play("A", 2)
    folder = tmp_path / "open"
    said = run("add-player", folder, "Late", "--section", "A", "--missed", "half", "--table", 7).output
    assert "table 7" in said and "Rounds 1 and 2: a half-point bye in each" in said
    assert "has no fixed table" in run("set-table", folder, "Late", "none").output
    assert "now in section Q" in run("move", folder, "b6", "Q").output
    players = json.loads(run("standings", folder, "--section", "A", "--json").stdout)["players"]
    assert next(player["score"] for player in players if player["name"] == "Late") == 1


@pytest.mark.parametrize("missed", ["half", None])
def test_a_bye_for_the_round_in_play_outlasts_a_repair_and_a_fresh_pairing(start, missed):
    held = start()
    held.event.pair(section="A")
    new = held.event.add_player("Late", section="A", first_round=2, missed=missed)
    if missed is None:
        held.event.bye(new, round=1)
    held.event.repair(absent=["a1"], section="A")
    assert held.rows(new) == {1: HALF}
    held.event.unpair(section="A")
    held.play("A")
    assert (held.rows(new), held.faults()) == ({1: HALF}, [])
