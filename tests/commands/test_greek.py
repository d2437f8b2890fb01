"""An event run in Greek shows no English sentence, in the terminal or on a page."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

NAMES = "Αθηνά Οδυσσέας Δαίδαλος Πηνελόπη Αριάδνη Νέστωρ Κασσάνδρα Ερμής Αταλάντη Ορφέας Κίρκη".split()  # noqa: SIM905
SETTINGS = """
time_control = "15+5"
[[keep_apart]]
column = "Σχολείο"
strict = false
[[prize]]
name = "Πρώτος"
amount = 100
trophy = true
"""
# What is typed or spelled the same in every language: code, commands, flags, paths and proper names.
LITERAL = re.compile(
    r"`[^`]*`|\S*(?:swissopt|python)\b.*|--\S+|\S*[/\\_=]\S*|\S+\.\w{2,5}\b|US Chess|\b[A-Z]{2,}\b"
)
RULE_NAMES = re.compile(r"(Fore )?Buchholz|(Cut|Median)-\d|bye-[a-z]+")
SENTENCE = re.compile(
    r"[A-Za-z]{2,},? [A-Za-z]{2,}.*|\b(?:White|Black|Round|Board|Warning|Error|Bye|bye)\b.*"
)


def english_in(text):
    return SENTENCE.findall(RULE_NAMES.sub("·", LITERAL.sub("·", text)))


def text_of(page):
    html = re.sub(r"(?s)<(style|script)\b.*?</\1>", "", Path(page).read_text(encoding="utf-8"))
    labels = re.findall(r'(?:title|aria-label|placeholder|alt)="([^"]*)"', html)
    return unescape("\n".join([re.sub(r"<[^>]*>", "\n", html), *labels]))


@pytest.fixture
def entries(run):
    rows = (f"{name},{2100 - 60 * n},{'ΑΒΓΔ'[n % 4]}" for n, name in enumerate(NAMES))
    Path("list.csv").write_text("\n".join(["Όνομα,ΕΛΟ,Σχολείο", *rows]), encoding="utf-8")


def test_the_check_notices_english():
    assert english_in("Γύρος 1 has no board") and english_in("Σφάλμα: White")
    assert not english_in("Τρέξτε: swissopt result club --round 2")


@pytest.mark.parametrize("rules", ["club", "fide-dutch", "us-chess", "round-robin", "knockout"])
def test_a_whole_event(run, entries, rules):
    said = []

    def do(command, *words, code=0, typed=None):
        said.append(run(command, "ev", *words, code=code, typed=typed).output)

    do("init", "--players", "list.csv", "--rules", rules, "--rounds", 3, "--language", "el")
    with Path("ev/tournament.toml").open("a", encoding="utf-8") as file:
        file.write(SETTINGS)
    is_swiss = rules not in ("round-robin", "knockout")
    do("announce")
    do("plan", "--hours", 4)
    do("result", 1, "1-0", code=3)
    for number in (1, 2, 3):
        do("solve-round")
        do("solve-round", code=3)
        if is_swiss and number == 1:
            do("add-player", "Ίκαρος")
            do("repair", "--absent", 3, "--yes")
            do("bye", 4)
        do("status")
        do("result", typed=("1\n0\n=\n" if is_swiss else "1\n0\n1\n") * 3)
    do("result", 1, "0F-1F" if is_swiss else "1F-0F", "--round", 2)
    do("withdraw", 5)
    for player in range(1, 9):
        do("explain", player, "--detail")
        do("explain", player, "--why-not", player + 2)
    for words in (
        ["explain"],
        ["standings", "--player", 1],
        ["standings", "--teams", "Σχολείο"],
        ["prizes"],
        ["check"],
        ["report"],
    ):
        do(*words)
    do("explain", "Κανένας", code=3)
    do("bye", "--kind", "άλλο", code=2)
    do("solve-round", "--help")
    said += [text_of("ev/report.html"), text_of("ev/announcement.html")]
    assert english_in("\n".join(said)) == []


def test_the_flag_wins_over_the_variable_and_that_over_the_setting(run, club, monkeypatch):
    def is_greek(*words):
        return not run("status", club, *words).stdout.split(":")[0].isascii()

    assert not is_greek()
    with (club / "tournament.toml").open("a") as file:
        file.write('language = "EL"\n')
    assert is_greek()
    monkeypatch.setenv("SWISSOPT_LANGUAGE", "en")
    assert not is_greek()
    assert is_greek("--language=el")
    assert not is_greek()


def test_json_keys_and_codes_are_the_same_in_greek(run, club):
    english, greek = (
        json.loads(run("status", club, "--json", "--language", code).stdout) for code in ("en", "el")
    )
    assert greek == english


def test_an_unknown_language_is_refused_with_the_choices(run, club):
    assert "en, el" in run("status", club, "--language", "xx", code=3).stderr
