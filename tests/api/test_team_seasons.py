"""Random seasons of a team event, played in a folder and in memory side by side."""

import random
from dataclasses import replace

import pytest
from support.stores import event_in
from support.team_events import team_event

from swissopt import InvalidPairingError, SwissoptError
from swissopt.models.sections import sections_of
from swissopt.models.teams.entrants import team_section

RESULTS = ("1-0", "0-1", "draw", "1-0", "0-1", "draw", "1F-0F", "0F-1F", "0F-0F", "postponed")
CHANGE_ROUNDS = ("lineup", "forfeit", "record", "record_many", "bye", "adjust", "pair", "unpair")


def entered(rng):
    """Return an event of one or two sections. Two have teams of the same names."""
    rules = rng.choice(["fide-team", "fide-team", "team-round-robin", "team-double-round-robin"])
    tournament = team_event(
        rng.randint(4, 7),
        rng.randint(1, 3),
        rng.randint(0, 2),
        rules=rules,
        rounds=5 if rules == "fide-team" else None,
        board_colors=rng.choice(["WB", "W", "WBBW"]),
    )
    if rng.random() < 0.6:
        return tournament
    players = [
        replace(player, id=section[0] + player.id, name=f"{player.name} {section}", section=section)
        for section in ("Open", "Youth")
        for player in tournament.players
    ]
    return replace(tournament, players=tuple(players))


def steps(rng, event, turn):
    """Return a director's next calls, as names of methods with their arguments. Some will be refused."""
    rosters = event.rosters()
    section = rng.choice(sorted(set(rosters["section"]))) if "section" in rosters else None
    own = rosters[rosters["section"] == section] if section else rosters
    team, other = (rng.choice(list(own["team_name"])) for _ in range(2))
    roster, where = list(own[own["team_name"] == team]["id"]), {"section": section}
    player, number = rng.choice(roster), rng.choice([None, None, 1, 2, 3])
    kind, cancel = rng.choice(["half", "full", "zero", "allocated"]), rng.random() < 0.2
    seats = rng.sample([*roster, None], rng.randint(1, min(3, len(roster))))
    changes = [
        ("lineup", (team, seats), {**where, "round": number, "force": True}),
        ("forfeit", (team,), {**where, "round": number, "force": True}),
        ("record", (rng.randint(1, 6), rng.choice(RESULTS)), {"round": number}),
        ("bye", (), {**where, "team": team, "kind": kind, "round": number, "cancel": cancel}),
        ("bye", (player,), {"cancel": cancel}),
        ("withdraw", (player,), {}),
        ("withdraw", (), {**where, "team": team}),
        ("return_player", (player,), {}),
        ("return_player", (), {**where, "team": team}),
        ("add_player", (f"Late {turn}",), {**where, "team": team, "rating": 2700, "board": number}),
        ("add_player", (f"Late {turn}",), {**where, "team": f"New {turn}", "missed": "half"}),
        ("move", (player,), {"team": other}),
        ("move", (player,), {"board": rng.randint(1, 3)}),
        ("rename_team", (team, f"Club {turn}"), where),
        ("correct_player", (player,), {"name": f"Renamed {turn}", "rating": rng.randint(1400, 2800)}),
        ("fix", (team, other), {**where, "cancel": cancel}),
        ("adjust", (team, -1, "Late"), {**where, "cancel": cancel}),
        ("playoff", (team, other), where),
        ("unpair", (), where),
    ]
    if rng.random() < 0.75:
        return [rng.choice(changes)]
    games = event.pairings(**where) if event.history(**where).size else None
    boards = () if games is None else games[games["result"] == ""]["board"].dropna()
    results = {board: rng.choice(RESULTS) for board in boards}
    return [("record_many", (results,), where), ("pair", (), rng.choice([where, {}]))]


def ending(event, method, arguments, keywords):
    """Return the kind of refusal, if the call meets one."""
    try:
        getattr(event, method)(*arguments, **keywords)
    except InvalidPairingError:
        raise
    except SwissoptError as refusal:
        return type(refusal)
    return None


def saved(held):
    """A folder gives each player's own columns in the file's order, which means nothing."""
    tournament = held.store.read().tournament
    players = tuple(replace(player, other=tuple(sorted(player.other))) for player in tournament.players)
    return replace(tournament, players=players)


def earned(tournament):
    """Return the matches and the adjustments of each section that has begun, by the teams' numbers."""
    views = [team_section(section) for section in sections_of(tournament) if section.rounds]
    return [([round_.games for round_ in view.rounds], view.settings.adjustments) for view in views]


@pytest.mark.parametrize("seed", [2, *(pytest.param(n, marks=pytest.mark.long) for n in range(3, 14))])
def test_a_season_is_the_same_in_a_folder_and_in_memory_and_passes_its_check(tmp_path, seed):
    rng = random.Random(seed)
    tournament = entered(rng)
    memory, folder = (event_in(kind, tournament, tmp_path / "cup") for kind in ("memory", "folder"))
    for turn in range(30):
        for step in steps(rng, memory.event, turn):
            before, refusal = saved(memory), ending(memory.event, *step)
            assert ending(folder.event, *step) is refusal, step
            after = saved(memory)
            assert saved(folder) == after, step
            if refusal:
                assert after == before, step
            elif step[0] not in CHANGE_ROUNDS:
                assert earned(after) == earned(before), step

    assert after.rounds
    assert folder.event.standings().equals(memory.event.standings())
    for held in (memory, folder):
        # A new line-up for an earlier round leaves its boards open, which `check` is right to fault.
        assert [
            f for f in held.event.check()["findings"] if f["level"] == "error" and f["kind"] != "open"
        ] == []
