"""Group A of an accelerated event is fixed when round 1 is paired (C.04.7, 1.2 and 1.3)."""

import json
import re

import pytest

import swissopt
from swissopt.formats.trf import read_trf
from swissopt.models.acceleration import added_points

SETTINGS = 'rules = "fide-dutch"\nrounds = 7\nfirst_color = "white"\nacceleration = "baku"\n'


def begun(folder, size, sits_out=None, sections=("",)):
    """Players S1, S2... of each section S, by rating, with round 1 in play."""
    rows = (
        f"{name}{n},Name {name}{n},{2300 - 50 * n},{name},{'1' * (n == sits_out)}\n"
        for name in sections
        for n in range(1, size + 1)
    )
    (folder / "players.csv").write_text("id,name,rating,section,byes\n" + "".join(rows))
    (folder / "tournament.toml").write_text(SETTINGS)
    event = swissopt.open_tournament(folder, warn=lambda text: None)
    event.pair()
    return event


def enter(folder, id, rating, section=""):
    """Type a row into the list, with nothing to say that the player is late."""
    path = folder / "players.csv"
    headings = path.read_text(encoding="utf-8-sig").splitlines()[0].split(",")
    cells = {"id": id, "name": f"Late {id}", "rating": str(rating), "section": section}
    with path.open("a") as file:
        file.write(",".join(cells.get(heading, "") for heading in headings) + "\n")


def go_on(event):
    event.record_many(dict.fromkeys(event.pairings()["board"].dropna(), "1-0"))
    event.pair()


def group_size(event, folder, section=None):
    event.export_trf(folder / "out.trf", section=section)
    return len(added_points(read_trf(folder / "out.trf", lambda message: None), 2))


def forget_the_group(folder):
    """Leave the folder as it would be if `last_of_group_a` had never been written."""
    settings, record = folder / "tournament.toml", folder / "rounds" / "01.known.json"
    settings.write_text(re.sub(r"(?m)^last_of_group_a.*\n", "", settings.read_text()))
    known = json.loads(record.read_text())
    del known["settings"]["last_of_group_a"]
    record.write_text(json.dumps(known))


@pytest.mark.parametrize(("rating", "size"), [(1000, 4), (2120, 5)])
def test_a_late_entry_joins_only_from_above_the_last_player(tmp_path, rating, size):
    event = begun(tmp_path, 8)
    enter(tmp_path, "L", rating)
    go_on(event)
    assert group_size(event, tmp_path) == size


@pytest.mark.parametrize(("sits_out", "size"), [(13, 6), (3, 7)])
def test_a_round_1_bye_is_not_counted(tmp_path, sits_out, size):
    event = begun(tmp_path, 13, sits_out)
    go_on(event)
    assert group_size(event, tmp_path) == size


def test_each_section_keeps_its_own(tmp_path):
    event = begun(tmp_path, 8, sections=("A", "B"))
    enter(tmp_path, "L", 2500, "B")
    go_on(event)
    assert [group_size(event, tmp_path, name) for name in "AB"] == [4, 5]


def test_taking_round_1_back_counts_afresh(tmp_path):
    event = begun(tmp_path, 8)
    event.unpair()
    enter(tmp_path, "L", 1000)
    event.pair()
    assert group_size(event, tmp_path) == 6


def test_an_event_begun_without_the_setting_keeps_the_group_of_its_record(tmp_path):
    """Its round 1 counted all 13 entries, the one with a bye included, so that the group had 8."""
    event = begun(tmp_path, 13, sits_out=13)
    forget_the_group(tmp_path)
    for id in "LMNO":
        enter(tmp_path, id, 1000)
    assert group_size(event, tmp_path) == 8
    go_on(event)
    assert group_size(event, tmp_path) == 8
