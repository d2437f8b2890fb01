"""`prizes`, and the settings that describe an event, as a director writes them."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from swissopt.commands.prizes import prizes
from swissopt.commands.solve_round import solve_round
from swissopt.formats.roster import Roster
from swissopt.formats.settings.tournament_file import parse_settings
from swissopt.formats.settings.writer import render_settings
from swissopt.models.errors import InputError
from swissopt.models.settings import Settings

TOML = """\
date = 2027-03-06
round_times = [10:00:00, "after lunch"]
time_control = "G/25 d5"
forfeit_minutes = 0
entry_fee = 7.50
rated = false
currency = "€"
[sections]
"Under 12" = "Born in 2015 or later"
[prize_fund]
based_on = 4
guaranteed = "70%"
unrated_limit = "80,50"
[[prize]]
name = "First"
amount = 200
trophy = true
[[prize]]
name = "Second"
amount = 100
unrated = "never"
"""


def read(text):
    return parse_settings(text, "tournament.toml", Roster([]), [])


def folder(path, rounds):
    (path / "rounds").mkdir()
    (path / "tournament.toml").write_text(f"rounds = {rounds}\n{TOML}", encoding="utf-8")
    (path / "players.csv").write_text("id,name,rating\n1,Ann,1900\n2,Bo,1800\n3,Cy,1700\n4,Di,1600\n")
    (path / "rounds/01.csv").write_text("white,black,result\n1,3,1-0\n4,2,0-1\n")
    return str(path)


def test_settings_are_read_and_written_back():
    settings = read(TOML)
    assert (settings.date, settings.round_times) == ("2027-03-06", ("10:00", "after lunch"))
    assert (settings.entry_fee, settings.rated, settings.forfeit_minutes) == ("7.50", "no", 0)
    assert settings.section_limits == (("Under 12", "Born in 2015 or later"),)
    assert read(render_settings(None, Settings(), settings).decode()) == settings
    fewer = replace(settings, prizes=settings.prizes[:1], section_limits=(), prize_fund=Settings().prize_fund)
    assert read(render_settings(TOML, settings, fewer).decode()) == fewer


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("[[prize]]\namount = -5", "Write an amount"),
        ("[[prize]]\namount = 1.000", "thousands"),
        ("[[prize]]\namount = nan", "Write an amount"),
        ("[[prize]]\namont = 5", "Did you mean 'amount'"),
        ("[[prize]]\nmax_rating = 1200\nmin_rating = 1400", "Swap them"),
        ("[[prize]]\nbased_on = 5", "prize_fund"),
        ("[prize_fund]\nbased_on = 0", "number of entries"),
        ("[prize_fund]\nsharing = 'fair'", '"hort"'),
    ],
)
def test_a_bad_prize_names_its_line(text, remedy):
    with pytest.raises(InputError, match=f"line 2: .*{remedy}"):
        read(text)


def test_json_and_table(tmp_path):
    directory = folder(tmp_path, 1)
    document = json.loads(CliRunner().invoke(prizes, [directory, "--json"]).stdout)
    assert document["cash"] == {"1": 150.0, "2": 150.0} and document["trophies"] == {"1": "First"}
    assert (document["fund"], document["unpaid"], document["provisional"]) == (300, 0, False)
    result = CliRunner().invoke(prizes, [directory])
    assert "Ann and Bo share First (€200) and Second (€100), €300 in all. That is €150 each." in result.stdout
    assert "tied on every tiebreak" in result.stderr


def test_prizes_are_provisional_and_stay_out_of_the_records(tmp_path):
    directory = folder(tmp_path, 3)
    assert "provisional: round 2 of 3" in CliRunner().invoke(prizes, [directory]).stdout
    assert CliRunner().invoke(solve_round, [directory]).exit_code == 0
    recorded = json.loads((tmp_path / "rounds/02.known.json").read_text())["settings"]
    assert {key for key, value in recorded.items() if value != {}} == {"rounds", "first_color"}
