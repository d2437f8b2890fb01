"""What commands say of teams, where the words for players would mislead."""

from pathlib import Path

import pytest
from support.team_events import team_event, team_players

from swissopt.formats.folder.store import Folder
from swissopt.models.settings import KeepApart


@pytest.fixture
def cup(run):
    def start(*sizes, **options):
        Folder.create(Path("cup"), team_event(*sizes, **options), print)
        return lambda command, *words, **given: " ".join(run(command, "cup", *words, **given).output.split())

    return start


def test_the_working_calls_a_free_round_free(cup):
    told = cup(5, 2, played=2)("standings", "--team", "Aspen")
    assert "1 - free" in told
    assert "absent" not in told


def test_a_team_swiss_cites_no_article_of_the_club_rules(cup):
    wish = KeepApart(teams=("Aspen", "Cedar"), strict=False)
    say = cup(4, 2, rules="fide-team", rounds=3, keep_apart=(wish,))
    told = say("explain", "Aspen", "--why-not", "Cedar")
    assert "Rule: prefer-apart." in told


def test_points_say_which_score_they_are(cup):
    say = cup(4, 2, played=1, rules="fide-team", rounds=3)
    assert "match points: " in say("explain", "--round", 1)
    late = say("add-player", "Oak 1", "--team", "Oak", "--missed", "half")
    assert "worth 1 in match points and 1 in game points" in late


def test_a_team_and_a_player_are_not_taken_for_each_other(cup):
    say = cup(4, 2, paired=True, rules="fide-team", rounds=3)
    say("rename-team", "Aspen", "Hythe Rooks")
    told = say("result", typed="Hythe 1\n", code=3)
    assert "Hythe Rooks is a team" in told
    assert "forfeit cup TEAM`" in told
    assert "plays for Birch, and this is about teams" in say("fix", "B1", "C1", code=3)


@pytest.mark.parametrize("step", [("move", "Xena", "--team", "Birch"), ("withdraw", "Xena")])
@pytest.mark.parametrize("kind", ["half", "zero"])
def test_a_team_with_a_bye_is_not_said_to_miss_the_round_when_a_player_leaves(cup, step, kind):
    say = cup(4, 2, rules="fide-team", rounds=3)
    say("bye", "--team", "Aspen", "--kind", kind)
    say("add-player", "Xena", "--team", "Aspen")
    assert "Nobody" not in say(*step)


@pytest.mark.parametrize("step", [("move", "A2", "--team", "Birch"), ("withdraw", "A2"), ("bye", "A2")])
def test_a_team_that_loses_its_last_player_for_a_round_is_said_to_miss_it(cup, step):
    say = cup(4, 2, 0, rules="fide-team", rounds=3)
    say("bye", "A1")
    assert "Nobody of team Aspen can play in round 1" in say(*step)


def test_init_takes_a_rules_file_for_the_rules_that_it_builds_on(run):
    base = "fide-team"
    rows = [f"{p.name},{p.rating},{p.other[0][1]}" for p in team_players(8)]
    Path("list.csv").write_text("\n".join(["Name,Rating,Ομάδα", *rows]), "utf-8")
    Path("league.toml").write_text(f'base = "{base}"\n')
    told = {}
    for folder, rules in (("aaa", base), ("bbb", "league.toml")):
        words = "--players", "list.csv", "--rules", rules, "--boards", "3", "--first-color", "white"
        told[folder] = " ".join(run("init", folder, *words).output.replace(folder, "").split())
    assert "8 teams" in told["bbb"]
    assert told["bbb"] == told["aaa"].replace(base, "rules.toml")
    written = Path("aaa/tournament.toml").read_text("utf-8").replace(f'"{base}"', '"rules.toml"', 1)
    assert Path("bbb/tournament.toml").read_text("utf-8") == written
