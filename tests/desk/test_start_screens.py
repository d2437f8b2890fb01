"""The first page, a new event from a list or a TRF, the sample, and a newer list."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from support.served import desk_client

from swissopt.api.new_events import unused_folder
from swissopt.api.publishing import export_trf
from swissopt.desk.screens.uploaded_list import FIELD_LABELS
from swissopt.formats.folder.store import Folder
from swissopt.formats.intake.mapping import OWN
from swissopt.formats.sheets.entry_fields import FIELDS

LIST = "Name,Elo,Phone\n" + "".join(
    f"Player {c},{2000 - 37 * n},555-01{n:02}\n" for n, c in enumerate("ABCDEFGHIJKL")
)


def read(path):
    return Folder(path, lambda _: None).read().tournament


def send(client, data, screen="new"):
    data = data.encode() if isinstance(data, str) else data
    page = client.post(f"{screen}/list", files={"file": ("../list.csv", data)})
    return parse_qs(urlsplit(str(page.url)).query)["list"][0], unescape(page.text)


def make(client, data=LIST, **form):
    form = {"list": send(client, data)[0], "name": "Spring Open", **form}
    return client.post("new", data=form, follow_redirects=False)


@pytest.fixture
def client(tmp_path):
    return desk_client(tmp_path)


def test_every_field_can_be_chosen():
    assert set(FIELD_LABELS) == {*FIELDS, OWN}


def test_a_list_becomes_an_event_with_the_settings_given_and_is_listed(client, tmp_path):
    assert (
        make(client, rules="us-chess", rounds="4", time_control="15+10", event_language="el").status_code
        == 303
    )
    event = read(tmp_path / "spring-open")
    settings = event.settings
    assert (settings.rules, settings.rounds, settings.time_control, settings.language) == (
        "us-chess",
        4,
        "15+10",
        "el",
    )
    assert (event.players[1].rating, dict(event.players[1].other)) == (1963, {"Phone": "555-0101"})
    assert "12 players" in client.get("").text


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("../../up", "up"),
        ("C:\\x", "c-x"),
        ("NUL", "nul-event"),
        ("?!", "event"),
        ("Κύπελλο 2027", "κύπελλο-2027"),
        ("a" * 300, "a" * 40),
    ],
)
def test_a_folder_is_named_safely_and_never_twice(tmp_path, name, folder):
    assert unused_folder(tmp_path, name) == tmp_path / folder
    (tmp_path / folder).mkdir()
    assert unused_folder(tmp_path, name) == tmp_path / f"{folder}-2"


@pytest.mark.parametrize(
    "form",
    [
        {"rules": "mine.toml"},
        {"rounds": "0"},
        {"rounds": "100"},
        {"name": " "},
        {"time_control": "soon"},
        {"list": "gone"},
        {"encoding": "idna"},
        {"column-1": "own"},
    ],
)
def test_a_refused_form_makes_nothing(client, tmp_path, form):
    assert make(client, **form).status_code == 422
    assert not list(tmp_path.iterdir())


def test_a_tie_between_columns_waits_for_the_director(client, tmp_path):
    tied = "Name,Rating,Rating\nAnn Lee,1500,1600\nBob Ray,1400,1700\n"
    assert "Choose which column holds this: Rating." in make(client, tied).text
    make(client, tied, **{"column-3": "rating"})
    assert [p.rating for p in read(tmp_path / "spring-open").players] == [1600, 1700]


def test_the_encoding_can_be_changed(client, tmp_path):
    make(client, "Name\nŁukasz Żak\nJiří Dvořák\n".encode("cp1250"), encoding="cp1250")
    assert [p.name for p in read(tmp_path / "spring-open").players] == ["Łukasz Żak", "Jiří Dvořák"]


def test_a_pasted_list_is_read_and_its_names_stay_text(client):
    page = client.post("new/list", data={"pasted": "Name\tElo\n<i>Ann</i>\t1500\nΒάσω\t1400"}).text
    assert "&lt;i&gt;Ann" in page and "<i>" not in page and "Βάσω" in page
    assert client.post("new/list", data={"pasted": " "}).status_code == 422


def test_the_advice_says_whether_the_rounds_fit(client):
    asked = {"list": send(client, LIST)[0], "rounds": "5", "time_control": "G/30"}
    assert "It does not fit" in client.get("new", params={**asked, "hours": "3"}).text
    roomy = client.get("new", params={**asked, "hours": "8"}).text
    assert "It fits" in roomy and "5:20" in roomy  # five games of an hour, and four breaks of five minutes


def test_quads_split_the_field(client, tmp_path):
    make(client, quads="on", rounds="5")
    assert len({p.section for p in read(tmp_path / "spring-open").players}) == 3


def test_the_sample_has_a_round_in_play_and_its_trf_makes_an_event(client, tmp_path):
    client.post("sample", follow_redirects=False)
    sample = read(tmp_path / "demo-open")
    assert [len(round_.open_games) for round_ in sample.rounds] == [0, 0, 4]
    export_trf(Folder(tmp_path / "demo-open", lambda _: None), tmp_path / "a.trf")
    files = {"report": ("a.trf", (tmp_path / "a.trf").read_bytes())}
    assert client.post("trf", files=files, data={"rules": "x.toml"}).status_code == 422
    client.post("trf", files=files, follow_redirects=False)
    assert {p.name for p in read(tmp_path / "demo-open-2").players} == {p.name for p in sample.players}


def test_a_desk_on_one_event_makes_no_other(client, tmp_path):
    make(client)
    assert desk_client(tmp_path / "spring-open").post("http://127.0.0.1/secret/sample").status_code == 422
    assert [path.name for path in tmp_path.iterdir()] == ["spring-open"]


def test_a_newer_list_is_saved_only_as_it_was_shown(client, tmp_path):
    make(client)
    folder = tmp_path / "spring-open"
    event = desk_client(folder)
    key, page = send(event, "Name,Elo\nPlayer A,2010\nNew Comer,1500\n", "import")
    assert "New: 1. Changed: 1." in page
    assert "nothing was saved" in event.post("import", data={"list": key, "agreed": "older"}).text
    assert len(read(folder).players) == 12
    agreed = re.search(r'name="agreed" value="(\w+)"', page)[1]
    event.post("import", data={"list": key, "agreed": agreed}, follow_redirects=False)
    players = read(folder).players
    assert (players[0].rating, players[-1].name) == (2010, "New Comer")
