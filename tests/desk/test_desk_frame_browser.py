"""The menu, and the page for a wrong address, in a real browser."""

import pytest
from playwright.sync_api import expect
from support.browser import chromium, wcag_violations
from support.nights import night
from support.served import served


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("night")
    night(folder)
    with served(folder, "el") as address, chromium() as browser:
        yield browser.new_page(), address


def test_the_greek_menu_fits_one_row_of_a_laptop_with_an_entry_to_spare(desk):
    page, address = desk
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(address)
    menu = page.locator(".menu")
    menu.evaluate("menu => menu.append(Object.assign(document.createElement('a'), {text: 'Συνθέσεις'}))")
    assert len(set(menu.locator("a").evaluate_all("links => links.map(link => link.offsetTop)"))) == 1
    assert menu.evaluate("menu => menu.scrollWidth - menu.clientWidth") == 0


def test_a_phone_shows_the_menus_entry_for_the_page(desk):
    page, address = desk
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(address + "share")
    expect(page.locator(".menu [aria-current]")).to_be_in_viewport(ratio=1)


def test_a_wrong_address_gets_an_accessible_page_without_the_secret(desk):
    page, address = desk
    secret = address.split("/")[3]
    assert page.goto(address.replace(secret, "old")).status == 404
    expect(page.locator("html[lang=el] main")).to_contain_text("Δεν υπάρχει σελίδα")
    assert secret not in page.content()
    assert wcag_violations(page) == []
