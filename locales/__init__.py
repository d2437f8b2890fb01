"""The languages that swissopt speaks: English, and each one that has a catalog in this folder."""

import gettext
from functools import cache
from pathlib import Path

DOMAIN = "swissopt"
FOLDER = Path(__file__).parent


@cache
def languages() -> tuple[str, ...]:
    return ("en", *sorted(catalog.parts[-3] for catalog in FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")))


def find_language(name: str) -> str | None:
    """Return the code of a language that is written as `el`, `EL` or `el-GR`, if swissopt has it."""
    code = name.strip().lower().replace("_", "-").partition("-")[0]
    return code if code in languages() else None


@cache
def catalog(language: str) -> gettext.NullTranslations:
    """Return a language's translations. English has none, and so gives each text back as it is."""
    return gettext.translation(DOMAIN, FOLDER, [language], fallback=True)
