"""The TRF as a rating report: its header, the list of what it lacks, and its way out and back in."""

import os
import random
import re
import subprocess
import sys
import tomllib
from importlib.util import find_spec

import pytest
from click.testing import CliRunner
from support.shared import shared_files

import swissopt
from swissopt.api import audit
from swissopt.cli import main
from swissopt.formats.folder.store import Folder

BBP = os.environ.get("BBPPAIRINGS")
EDITIONS = pytest.mark.parametrize("edition", ["2026", "16"])
COMPLETE = {
    "name": "Harbor Open",
    "city": "Βόλος",
    "federation": "gre",
    "date": "14 May 2027",
    "end_date": "2027-05-16",
    "round_dates": ["2027-05-14", "15.5.2027", "2027-05-16"],
    "arbiter": "IA Rook, Rita (4200001)",
    "deputy_arbiters": ["Pawn, Paul", "Knight, Kim"],
    "time_control": "40/90 SD/30 +30",
    "contact": "rita@example.org",
    "tiebreaks": ["buchholz", "bh-c1", "Direct encounter"],
    "rated": True,
}


def quiet(message):
    pass


def field(count=8, **columns):
    details = {"federation": "GRE", "birth_date": "25.3.2001", "phone": "555-0100", **columns}
    return [
        {"id": f"p{n}", "name": f"Player{n}, Ann", "rating": 1800 + 7 * n, "fide_id": f"4200{n}", **details}
        for n in range(count)
    ]


def event_of(players, played=0, warn=quiet, **settings):
    settings = {"rules": "fide-dutch", "rounds": 3, "first_color": "white", **settings}
    event, rng = swissopt.new_tournament(players, warn=warn, **settings), random.Random(5)
    for _ in range(played):
        for board in event.pair()["board"].dropna():
            event.record(int(board), rng.choice(["1-0", "0-1"]))
    return event


def again(text, tmp_path, edition="2026"):
    (tmp_path / "in.trf").write_bytes(text.encode())
    return swissopt.read_trf(tmp_path / "in.trf", warn=quiet).export_trf(edition=edition)


def header(text):
    return [line for line in text.splitlines() if not line.startswith("001")]


def gaps(folder):
    findings = audit.check(Folder(folder, quiet)).findings
    return [(f.level, str(f.message)) for f in findings if f.kind == "rating-report"]


def test_complete_settings_give_every_record_and_no_contact_detail():
    heard = []
    text = event_of(field(), warn=heard.append, **COMPLETE).export_trf()
    assert header(text) == [
        "012 Harbor Open",
        "022 Volos",
        "032 GRE",
        "042 2027/05/14",
        "052 2027/05/16",
        "062 8",
        "072 8",
        "082 0",
        "092 Individual: Swiss-System",
        "102 IA Rook, Rita (4200001)",
        "112 Pawn, Paul",
        "112 Knight, Kim",
        "122 40/90 SD/30 +30",
        "132" + " " * 88 + "27/05/14  27/05/15  27/05/16",
        "142 3",
        "152 W",
        "182 swissopt",
        "192 FIDE_DUTCH",
        "202 BH,BH/C1,DE",
        "222 40/5400+30:1800+30",
    ]
    assert "example.org" not in text
    assert "555" not in text
    assert not [message for message in heard if "rating report" in message]


@pytest.mark.parametrize(("given", "record"), [({}, "202 BH/C1,BH,SB"), ({"tiebreaks": []}, "212 PTS")])
def test_the_tiebreaks_in_force_are_always_named(given, record):
    assert record in header(event_of(field(), **given).export_trf())


def test_a_section_reports_its_own_days_arbiter_and_clock():
    own = {"date": "2027-05-15", "arbiter": "Bishop, Bo", "time_control": "G/15+10", "rounds": 2}
    own["round_dates"] = ["2027-05-15", "2027-05-16"]
    players = field(section="Open")[:4] + field(section="Juniors")[4:]
    event = event_of(players, sections={"Juniors": own}, time_control_code="7200", **COMPLETE)
    juniors = set(header(event.export_trf(section="Juniors")))
    assert {"022 Volos", "042 2027/05/15", "102 Bishop, Bo", "222 900+10"} <= juniors
    assert {"042 2027/05/14", "222 7200"} <= set(header(event.export_trf(section="Open")))


def test_following_the_list_of_missing_items_completes_the_report():
    given, heard = {"rated": "FIDE rapid", "date": "14 March", "time_control": "rapid"}, []
    text = event_of(field(), warn=heard.append, **given).export_trf()
    assert not re.search("(?m)^(042|052|132|222)", text)
    (listed,) = (message for message in heard if "rating report" in message)
    advised = tomllib.loads("\n".join(re.findall("`(.* = .*)`", listed)))
    keys = "name city federation date end_date round_dates arbiter time_control_code"
    assert list(advised) == keys.split()
    heard.clear()
    event_of(field(), warn=heard.append, **given | advised).export_trf()
    assert not [message for message in heard if "rating report" in message]


def test_check_names_the_missing_items_of_all_sections_once_and_not_as_an_error(tmp_path):
    players = field(section="A")[:4] + field(section="B")[4:]
    players[1]["fide_id"], players[6]["birth_date"] = "", "2/3/2001"
    event = event_of(players, **COMPLETE | {"city": ""}).save(tmp_path / "event")
    ((level, text),) = gaps(tmp_path / "event")
    assert (level, text.count("`city = ")) == ("warning", 1)
    assert re.search(r"FIDE id.*Player1, Ann.*`fide_id`.*\n.*birth date.*Player6, Ann", text)
    assert CliRunner().invoke(main, ["check", str(tmp_path / "event")]).exit_code == 0
    event.pair()
    assert gaps(tmp_path / "event") == [("note", text)]


@pytest.mark.parametrize(
    ("rated", "columns"),
    [("US Chess", ["uscf_id"]), ("FIDE", ["fide_id"]), ("FIDE and USCF", ["fide_id", "uscf_id"])],
)
def test_check_asks_for_the_ids_of_whoever_rates_the_event(tmp_path, rated, columns):
    event_of(field(fide_id=""), rated=rated).save(tmp_path / "event")
    assert [re.search("column `(.*?)`", text)[1] for _, text in gaps(tmp_path / "event")] == columns


@pytest.mark.parametrize("given", [{}, {"rated": False}])
def test_only_the_export_command_lists_what_an_unrated_event_lacks(tmp_path, given):
    event_of(field(), **given).save(tmp_path / "event")
    assert gaps(tmp_path / "event") == []
    result = CliRunner().invoke(main, ["export-trf", str(tmp_path / "event")])
    assert "`city = " in result.stderr
    assert "city" not in result.stdout


@EDITIONS
@pytest.mark.parametrize("played", [0, 2, 3])
@pytest.mark.parametrize("rules", ["fide-dutch", "club", "us-chess", "round-robin", "knockout"])
def test_export_import_and_export_give_the_same_file(tmp_path, rules, played, edition):
    players = field(4 if rules == "round-robin" else 7)
    settings = {key: value for key, value in COMPLETE.items() if key != "tiebreaks"}
    text = event_of(players, played, rules=rules, **settings).export_trf(edition=edition)
    assert again(text, tmp_path, edition) == text


def test_a_playoff_and_a_house_player_keep_their_ranks_through_a_folder(tmp_path):
    players = field()
    players[7]["house"] = "yes"
    odd = {"rounds": 1, "round_dates": ["2027-05-15"], "time_control_code": "60"}
    event = event_of(players, 1, **COMPLETE | odd)
    event.playoff(event.standings()["id"].tolist()[:3][::-1])
    first, second, folder = tmp_path / "first.trf", tmp_path / "second.trf", tmp_path / "imported"
    event.export_trf(first)
    for command in (["import-trf", first, folder], ["export-trf", folder, second]):
        result = CliRunner().invoke(main, list(map(str, command)))
        assert result.exit_code == 0, result.output
    assert first.read_text().count("###") == 2
    assert second.read_bytes() == first.read_bytes()


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (["042 24/09/2019", "052 02/10/2019"], ["042 2019/09/24", "052 2019/10/02"]),
        (["042 09/24/2019", "052 10/02/2019"], ["042 2019/09/24", "052 2019/10/02"]),
        (["042 01/09/2019", "052 02/10/2019"], []),
        (["042 24.9.2011", "132" + " " * 88 + "24.09.11"], ["042 2011/09/24"]),
        (["042 24.9.2019", "132" + " " * 98 + "19/09/25"], ["042 2019/09/24", "132" + " " * 98 + "19/09/25"]),
        (["132 19.09.24 19.09.25"], ["042 2019/09/24", "132" + " " * 88 + "19/09/24  19/09/25"]),
    ],
)
def test_other_programs_dates_are_kept_unless_they_are_in_doubt(tmp_path, written, kept):
    text = again("\n".join(written) + "\n" + event_of(field()).export_trf(), tmp_path)
    assert [line for line in header(text) if line[:3] in ("042", "052", "132")] == kept


@pytest.mark.parametrize("path", [p for p in shared_files("corpus/real/*.trf") if "team" not in p.id])
def test_a_real_file_keeps_its_header_and_then_stays_the_same(tmp_path, path):
    text = swissopt.read_trf(path, warn=quiet).export_trf()
    original = path.read_bytes().decode("latin-1")
    for code in ("022", "032", "102", "112", "122", "132", "222"):
        if re.search(rf"(?:^|[\r\n]){code} +\S", original):
            assert f"\n{code} " in text
    assert again(text, tmp_path) == text


@EDITIONS
@pytest.mark.parametrize("engine", ["bbpPairings", "gacrux"])
@pytest.mark.parametrize("rules", ["fide-dutch", "us-chess"])
def test_other_engines_pair_from_a_complete_report(tmp_path, engine, edition, rules):
    if not (BBP if engine == "bbpPairings" else find_spec("gacrux")):
        pytest.skip(f"{engine} is not installed")
    path = tmp_path / "report.trf"
    settings = {key: value for key, value in COMPLETE.items() if key != "tiebreaks"}
    event_of(field(10), 2, rules=rules, **settings).export_trf(path, edition=edition)
    gacrux = [
        sys.executable,
        "-m",
        "gacrux.pairingchecker",
        "-i",
        path,
        *["-f", "TRF", "-m", "dutch", "-p", "-d", "T"],
    ]
    command = gacrux if engine == "gacrux" else [BBP, "--dutch", path, "-p"]
    _, *pairs = (
        subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip().splitlines()
    )
    ours = swissopt.read_trf(path, warn=quiet, rules="fide-dutch").pair()
    assert {tuple(pair.split()) for pair in pairs} == set(zip(ours["white"], ours["black"], strict=True))
