"""A section's own settings: read from a file or a program, written back and recorded."""

from dataclasses import replace
from fractions import Fraction

import pytest

import swissopt
from swissopt.formats.folder.store import Folder
from swissopt.formats.roster import Roster
from swissopt.formats.settings.tournament_file import parse_settings
from swissopt.formats.settings.writer import render_settings
from swissopt.models.errors import InputError
from swissopt.models.settings import Settings
from swissopt.systems.event.tiebreaks import announced_codes

TEXT = """\
rounds = 5
[points]
bye = 0.5
[prize_fund]
based_on = 50
guaranteed = "70%"
sharing = "hort"
[sections]
Open = "Everybody"  # no limit
[sections."K-1 Α"]  # the youngest
who = "Under 7"
rules = "US-Chess"
rounds = 4  # they tire
first_board = 41
based_on = 20
round_times = ["10:00", "11:00"]
points = {win = 3}
prize_fund = {guaranteed = false}
"""
PLAYERS = [
    {"name": f"P{n}", "rating": 2000 - n, "section": "Open" if n < 6 else "Juniors"} for n in range(12)
]


def read(text):
    return parse_settings(text, "t.toml", Roster(()), ())


def test_what_a_section_leaves_out_is_the_events():
    settings = read(TEXT)
    own = settings.of_section("k-1 α")
    assert (own.rules, own.rounds, own.first_board) == ("us-chess", 4, 41)
    assert (own.points.win, own.points.bye) == (3, Fraction(1, 2))
    assert (own.prize_fund.based_on, own.prize_fund.guaranteed, own.prize_fund.sharing) == (20, None, "hort")
    assert settings.of_section("Open") == settings
    assert settings.section_limits == (("Open", "Everybody"), ("K-1 Α", "Under 7"))


def test_a_section_with_its_own_rules_has_their_tiebreaks():
    codes = announced_codes(read(TEXT).of_section("K-1 Α"))
    assert codes == announced_codes(Settings(rules="us-chess")) != announced_codes(Settings())


def test_a_new_file_holds_the_same_settings():
    assert read(render_settings(None, Settings(), read(TEXT)).decode()) == read(TEXT)


@pytest.mark.parametrize("name", ["Open", "K-1 Α", "New"])
@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "rounds = 5  # kept\n",
        'sections = {Open = "All"}  # kept\n',
        'sections.Open = "All"\nrounds = 5  # kept\n',
        '[sections.Open]\nwho = "All"\n[points]\nwin = 2  # kept\n[sections.B]\nrounds = 2\n',
    ],
)
def test_a_changed_section_is_written_and_comments_stay(text, name):
    old = read(text)
    new = old.with_own(replace(old.own_of(name), rounds=3))
    written = render_settings(text, old, new).decode()
    assert set(read(written).sections) == set(new.sections)
    assert set(read(written).section_limits) == set(new.section_limits)
    assert read(written).rounds == old.rounds
    assert all(line.partition("#")[2] in written for line in text.splitlines())


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("first_board = 0", "board number"),
        ('rules = "duch"', "duch"),
        ("ronds = 3", "rounds"),
        ("win = 3", r'\[sections."K 1".points\]'),
        ("points = {win = true}", "Write a number"),
    ],
)
def test_an_error_names_its_line(line, problem):
    with pytest.raises(InputError, match=f"line 3.*{problem}"):
        read(f'[sections."K 1"]\nwho = "All"\n{line}\n')


def test_a_record_leaves_out_what_pairing_does_not_read():
    (own,) = read(TEXT).as_recorded().sections
    assert (own.rounds, own.round_times, own.based_on, own.prize_fund) == (4, None, None, None)


def test_a_misspelled_section_gets_a_warning_and_an_empty_one_does_not():
    heard = []
    sections = {"Junior": {"rounds": 3}, "Seniors over 65": {"rounds": 3}}
    swissopt.new_tournament(PLAYERS, sections=sections, warn=heard.append)
    assert len(heard) == 1
    assert "[sections.Juniors]" in heard[0]


def test_a_sections_rules_file_is_saved_with_the_event(tmp_path):
    (tmp_path / "mine.toml").write_text('base = "club"\npattern = "fold"\n[points]\nwin = 2\n')
    sections = {"Open": {"rules": {"pattern": "adjacent"}}, "Juniors": {"rules": tmp_path / "mine.toml"}}
    swissopt.new_tournament(PLAYERS, path=tmp_path / "t", sections=sections)
    settings = Folder(tmp_path / "t", print).load().settings
    found = [(s.variant.pattern, s.points.win) for s in map(settings.of_section, ("Open", "Juniors"))]
    assert found == [("adjacent", 1), ("fold", 2)]
