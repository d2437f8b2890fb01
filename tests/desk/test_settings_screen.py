"""The settings forms in a browser, and what they leave in the settings file."""

import tomllib

import pytest
from support.browser import chromium, wcag_violations
from support.served import desk_client, served

from swissopt.desk.screens.settings import PARTS

SETTINGS = """\
rounds = 5  # the hall closes at ten
tiebreaks = ["Buchholz", "sb"]
round_times = ["", "20:00"]
bye_rounds = []
rated = "FIDE"

[sections.B]
acceleration = "none"
look_ahead = false
"""


@pytest.fixture
def folder(tmp_path):
    rows = (f"{n},Player {n},{2000 - n},{'AB'[n > 10]},School {n % 2}" for n in range(1, 21))
    (tmp_path / "players.csv").write_text("\n".join(["id,name,rating,section,School", *rows]))
    (tmp_path / "tournament.toml").write_text(SETTINGS)
    return tmp_path


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page()


def saved(folder):
    return tomllib.loads((folder / "tournament.toml").read_text(encoding="utf-8"))


def press(page, button, said):
    page.get_by_role("button", name=button, exact=True).click()
    page.locator("#messages").get_by_text(said).wait_for(timeout=8000)


def test_a_form_that_is_saved_untouched_changes_nothing(page, folder):
    with served(folder) as address:
        for part in (*PARTS.keys() - {"sections", "keep_apart"}, "sections&section=B"):
            page.goto(f"{address}settings?part={part}")
            press(page, "Save", "Nothing was changed.")
    assert (folder / "tournament.toml").read_text() == SETTINGS


def test_a_prize_is_refused_beside_its_field_then_added_and_removed(page, folder):
    with served(folder) as address:
        page.goto(f"{address}settings/item?part=prize")
        page.get_by_label("Name of the prize").fill("<b>Top</b>")
        page.get_by_label("Cash, from first place down").fill("20, 50")
        press(page, "Save", "Correct the marked fields.")
        assert "the largest first" in page.locator("#about-amounts").inner_text()
        assert wcag_violations(page) == []
        page.get_by_label("Cash, from first place down").fill("50,20")
        press(page, "Save", "The settings are saved.")
        assert saved(folder)["prize"] == [{"name": "<b>Top</b>", "amounts": [50, 20]}]
        page.get_by_role("link", name="Change <b>Top</b>").click()
        page.get_by_role("button", name="Remove", exact=True).click()
        assert wcag_violations(page) == []
        page.get_by_role("button", name="No, keep it").click()
        assert not page.get_by_text("Remove this prize?").is_visible()
        assert "prize" in saved(folder)
        page.get_by_role("button", name="Remove", exact=True).click()
        press(page, "Yes, remove it", "The settings are saved.")
    assert "prize" not in saved(folder)


def test_a_hand_edit_is_kept_unless_the_director_saves_again(page, folder):
    with served(folder) as address:
        page.goto(f"{address}settings")
        page.get_by_label("Rounds", exact=True).fill("4")
        page.get_by_label("Time control").fill("G/10")
        page.get_by_label("Hours that you have the room").fill("3")
        press(page, "Advise me", "a Swiss of 4 rounds")
        (folder / "tournament.toml").write_text(SETTINGS.replace("rounds = 5", 'venue = "Hall"\nrounds = 6'))
        press(page, "Save", "Nothing was saved.")
        assert saved(folder)["rounds"] == 6
        press(page, "Save", "The settings are saved.")
    assert [saved(folder)[key] for key in ("rounds", "venue", "time_control")] == [4, "Hall", "G/10"]


def test_sections_and_bans_are_saved_and_no_rules_file_is(folder):
    client = desk_client(folder)
    client.post("settings?part=sections&section=a", data={"seen": "null", "who": "All", "points.win": "3"})
    client.post("settings/item?part=keep_apart", data={"seen": "null", "players": "Player 1\r\n2"})
    assert saved(folder)["sections"]["A"] == {"who": "All", "points": {"win": 3}}
    assert saved(folder)["keep_apart"] == [{"players": ["1", "2"]}]
    assert "Player 1, Player 2" in client.get("settings?part=keep_apart").text
    assert "two or more players" in client.post("settings/item?part=keep_apart", data={"seen": "null"}).text
    refused = client.post("settings", data={"seen": '{"rules": "club"}', "rules": "mine.toml"})
    assert "by their name" in refused.text


def test_every_form_passes_axe_and_fits_a_phone(page, folder):
    forms = [f"settings?part={part}" for part in (*PARTS, "sections&section=B")]
    page.set_viewport_size({"width": 390, "height": 800})
    with served(folder, "el") as address:
        for form in (*forms, "settings/item?part=keep_apart", "settings/item?part=prize"):
            page.goto(address + form)
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            assert wcag_violations(page) == [], form
            assert page.evaluate("document.documentElement.scrollWidth") <= 390, form


def test_the_rating_reports_form_is_saved(page, folder):
    with served(folder) as address:
        page.goto(f"{address}settings?part=reports")
        page.get_by_label("City").fill("Πάτρα")
        page.get_by_label("Deputy arbiters").fill("Lee, Ann\nRay, Bob")
        page.get_by_label("Affiliate ID").fill("A1234567")
        press(page, "Save", "The settings are saved.")
    found = [saved(folder)[key] for key in ("city", "deputy_arbiters", "uscf_affiliate_id")]
    assert found == ["Πάτρα", ["Lee, Ann", "Ray, Bob"], "A1234567"]
