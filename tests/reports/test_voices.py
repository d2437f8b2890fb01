"""Every word of a table or a page passes through the voice, and users' text stays as it was typed."""

import re
from pathlib import Path

import pytest
from support.desk import Desk
from support.voices import Cyrillic, latin_words, readable_text

from swissopt.api import publishing, ranking
from swissopt.api.prizes import payout
from swissopt.formats.folder.store import Folder
from swissopt.models.messages import ENGLISH, Voice
from swissopt.reports.pages.schedule import schedule_page
from swissopt.reports.terminal.prizes import prizes_table
from swissopt.reports.terminal.schedule import schedule_text
from swissopt.reports.terminal.standings import standings_table
from swissopt.reports.terminal.tables import entries_table, round_table
from swissopt.reports.terminal.working import tie_text

VOICE = Cyrillic(language="ж")
CODES = {"BH", "SB", "DE", "WIN"}
NAMES = ["Άννα", "Άννα", "<Βίκη & {0}>", "100%(ς)", "Δήμος"]
SETTINGS = """\
name = "Κύπελλο"
forfeit_minutes = 15
[[prize]]
name = "Πρώτος"
amount = 50
trophy = true
"""


def greek_event(run, rules):
    """Two rounds with namesakes, a bye and forfeits, and a third that is being played."""
    desk = Desk(run, 0, rules, settings=SETTINGS)
    rows = "".join(f"{n},{name},{2000 - n}\n" for n, name in enumerate(NAMES, start=1))
    Path("players.csv").write_text(f"id,name,rating\n{rows}", "utf-8")
    desk.play()
    desk.play("1F-0F")
    desk.pair()
    return Folder(Path(), print)


every_kind = pytest.mark.parametrize("rules", ["fide-dutch", "no-colors", "round-robin", "knockout"])


@every_kind
def test_no_word_of_the_report_escapes_the_voice(run, rules):
    folder = greek_event(run, rules)
    # The rules that a board's reasons cite go by their keys, which are the same in every language.
    page = re.sub(r": [^<]*</p>\n</details>", "", publishing.report(folder, VOICE).value)
    text = readable_text(page)
    assert latin_words(text) <= CODES
    assert all(name in text for name in NAMES)
    assert {"Pairings", "page", "en"} <= latin_words(readable_text(publishing.report(folder, ENGLISH).value))


@every_kind
def test_no_word_of_a_terminal_table_escapes_the_voice(run, rules):
    folder = greek_event(run, rules)
    found = ranking.standings(folder).value
    texts = [
        entries_table(found.tournament, VOICE),
        round_table(found.tournament, VOICE),
        standings_table(found.tournament, found.standings, VOICE),
        prizes_table(found.tournament, payout(folder).value.awards, VOICE),
        *(tie_text(found.tournament, ranking.tiebreak_working(found, n), VOICE) for n in "12345"),
    ]
    assert latin_words(" ".join(texts)) <= CODES
    assert all(name in texts[2] for name in NAMES)


def test_no_word_of_the_schedule_escapes_the_voice(run):
    folder = greek_event(run, "round-robin")
    run("withdraw", 5)
    state, schedules, _ = publishing.schedule(folder, VOICE)
    page = readable_text(schedule_page(state.tournament, schedules, VOICE))
    for text in (page, schedule_text(state.tournament, schedules, VOICE)):
        assert not latin_words(text)
        assert all(name in text for name in NAMES)


def test_exported_headings_stay_english_in_every_language(run):
    folder = greek_event(run, "fide-dutch")
    publishing.export_crosstable(folder, Path("cross.csv"), VOICE)
    headings, rows = Path("cross.csv").read_text("utf-8-sig").split("\n", 1)
    assert headings == "no,rank,id,name,rating,round 1,round 2,round 3,score"
    assert not latin_words(rows)


def test_a_translated_message_is_text_and_never_markup(run):
    class Angled(Voice):
        def wording(self, message):
            return "<bye>" if message.text in ("Bye", "bye {points}") else super().wording(message)

    page = publishing.report(greek_event(run, "fide-dutch"), Angled(), why=False).value
    crosstable, cards = page.split('<section id="crosstable">')[1].split('<section id="cards">')
    for part in (crosstable, cards):
        assert ("&lt;bye&gt;" in part, "<bye>" in part) == (True, False)
