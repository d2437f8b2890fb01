"""What commands say of teams, where the words for players would mislead."""

from pathlib import Path

import pytest
from support.team_events import team_event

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
