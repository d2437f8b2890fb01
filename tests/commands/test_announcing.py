"""`announce`, and the warnings about what has changed since round 1."""

import json
import re
from pathlib import Path

import pytest

LINES = {
    "date": "2027-03-14",
    "venue": '"Δημαρχείο <script>alert(1)</script>"',
    "rounds": "3",
    "time_control": '"G/25 d5"',
    "round_times": '["19:00", "20:05", "21:10"]',
    "tiebreaks": '["SB", "BH-C1"]',
    "bye_rounds": "[1, 2]",
    "bye_deadline": '"Friday noon"',
    "forfeit_minutes": "0",
    "entry_fee": "12.5",
    "rated": "true",
    "membership": "false",
    "prize": '[{name = "First", amount = 600, trophy = true}, {amount = 50, max_rating = 1599}]',
}


def announce(run, without=None, **changed):
    lines = {"currency": '"€"', **LINES, **changed}
    text = "".join(f"{key} = {value}\n" for key, value in lines.items() if key != without)
    Path("tournament.toml").write_text(text, encoding="utf-8")
    outcome = run("announce")
    return outcome.stdout, [line for line in outcome.stderr.splitlines() if line.startswith("Warning")]


def test_settings_alone_give_the_announcement_and_the_form(run):
    text, warnings = announce(
        run, keep_apart='[{players = ["Not", "Entered"]}]', sections='{Open = "Anyone"}'
    )
    page = Path("announcement.html").read_text(encoding="utf-8")
    assert warnings == []
    for fact in (
        *(
            "2027-03-14",
            "Δημαρχείο",
            "Swiss, by the club rules, 3 rounds",
            "delay of 5 seconds",
            "Round 3: 21:10",
            "Open: Anyone",
        ),
        *(
            "1. Sonneborn-Berger",
            "2. Buchholz Cut-1",
            "worth ½ may be requested for rounds 1, 2",
            "Friday noon",
        ),
        *("when the round starts", "€12.50", "First: €600 and a trophy", "(rated up to 1599): €50"),
        *("The prizes are guaranteed", "Not required"),
    ):
        assert fact in text
        assert fact in page
    assert "<script" not in page
    assert re.findall('"box">(.*?)<', page) == ["Unrated", "Open", "1", "2", "A board and set", "A clock"]
    assert all(f">{field}<" in page for field in ("Full name", "Phone", "Rating", "Emergency phone"))
    assert sorted(path.name for path in Path().iterdir()) == ["announcement.html", "tournament.toml"]


@pytest.mark.parametrize("key", LINES)
def test_each_omission_names_its_key(run, key):
    _, [warning] = announce(run, without=key)
    assert re.search(rf"`(\[\[)?{key}\b", warning)


def test_following_the_warnings_ends_them(run):
    Path("tournament.toml").write_text("")
    lines = re.findall(r"something like `(\w+ = .*?)`", run("announce").stderr)
    Path("tournament.toml").write_text("\n".join([*lines, 'membership = "None"', "[[prize]]\namount = 5"]))
    assert "does not give" not in run("announce").stderr


def test_what_does_not_apply_is_not_asked_for(run):
    assert announce(run, without="bye_deadline", max_byes=0)[1] == []
    assert announce(run, without="membership", rated="false")[1] == []


def test_a_based_on_fund_is_not_called_guaranteed(run):
    text, _ = announce(run, prize_fund='{based_on = 40, guaranteed = "70%"}')
    assert "based on 40 entries" in text
    assert "no less than 70%" in text
    assert "are guaranteed" not in text


def test_doubtful_items_are_pointed_out(run):
    text, warnings = announce(run, time_control='"G/25 5"', rounds=1)
    assert "G/25 5\n" in text
    assert all(
        key in line for key, line in zip(("time_c", "round_times", "bye_rounds"), warnings, strict=True)
    )


def test_sections_need_limits_and_entrants_stay_private(run):
    Path("players.csv").write_text("name,section\nAlpha,open\nBeta,Reserve\n")
    _, [warning, prize] = announce(run, sections='{Open = "Anyone"}')
    assert '"Reserve" =' in warning
    assert "names no section" in prize
    assert "Alpha" not in Path("announcement.html").read_text(encoding="utf-8")


def test_the_page_replaces_no_tournament_file(run, club, contents):
    before = contents(club)
    assert "announcement.html" in run("announce", club, "--output", club / "players.csv", code=3).stderr
    assert "has no tournament.toml" in run("announce", "nowhere", code=3).stderr
    run("announce", club, "--output", "flyer.html")
    assert Path("flyer.html").is_file()
    assert contents(club) == before


def edit(club, top="", points=""):
    (club / "tournament.toml").write_text(f'rounds = 3\nfirst_color = "white"\n{top}\n[points]\n{points}\n')


@pytest.mark.parametrize("command", ["announce", "status", "check", "solve-round"])
def test_changes_after_round_one_are_warned_of(run, club, command):
    run("solve-round", club)
    run("result", club, typed="1-0\n1-0\n")
    edit(club, 'tiebreaks = ["SB", "BH"]', "bye = 0.5")
    for _ in range(2):  # a later round's record does not make the change the norm
        output = run(command, club, *["--dry-run"] * (command == "solve-round")).output
        assert output.count("order was BH/C1, BH, SB when round 1 was paired, and is now SB, BH") == 1
        assert output.count("allocated bye was worth 1 when round 1 was paired, and is now worth 1/2") == 1
        if not (club / "rounds" / "02.csv").exists():
            run("solve-round", club)
            run("result", club, typed="1-0\n1-0\n")


def test_an_early_change_or_another_spelling_is_no_change(run, club):
    edit(club, points="bye = 0.5")
    run("solve-round", club)
    edit(club, 'tiebreaks = "bh-c1, BH, sb"', 'bye = "½"\nhalf_bye = 0.5')
    assert json.loads(run("status", club, "--json").stdout)["warnings"] == []
