"""Headless Chromium, for the tests of pages."""

import os
import shutil
from contextlib import contextmanager

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_chromium():
    """Return the browser that SWISSOPT_CHROMIUM names, or else one on PATH. Only CI must have one."""
    if named := os.environ.get("SWISSOPT_CHROMIUM"):
        return shutil.which(named) or pytest.fail(f"SWISSOPT_CHROMIUM is {named}, which is no program")
    if found := next(filter(None, map(shutil.which, _NAMES)), None):
        return found
    reason = "there is no Chromium on PATH: install it, or set SWISSOPT_CHROMIUM"
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason)
    pytest.skip(reason)


@contextmanager
def chromium():
    path = find_chromium()
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()
