"""Every language has every text, with the same placeholders, and is compiled from what is committed."""

import gettext
import runpy
from pathlib import Path

import pytest
from babel.messages import Catalog

from swissopt import locales
from swissopt.models.messages import Voice, joined
from swissopt.solver.explain.reasons import article_label

SCRIPT = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "messages.py"))


@pytest.mark.parametrize("language", [folder.parent.name for folder in locales.FOLDER.glob("*/LC_MESSAGES")])
def test_a_catalog_is_complete_and_compiled(language):
    catalog = SCRIPT["updated"](SCRIPT["catalog_path"](language), language)
    assert [(entry.id, fault) for entry, fault in SCRIPT["faults"](catalog)] == []

    compiled = gettext.translation(locales.DOMAIN, locales.FOLDER, [language])
    for entry in filter(lambda entry: entry.id, catalog):
        if entry.pluralizable:
            assert compiled.ngettext(*entry.id, 1) in entry.string
        else:
            assert compiled.gettext(entry.id) == entry.string, "run scripts/messages.py"


def test_a_missing_translation_and_a_changed_placeholder_are_found():
    catalog = Catalog("el")
    catalog.add("Round {round}", "Γύρος {round}")
    catalog.add("Board {board}", "Σκακιέρα {table}")
    catalog.add("<b>%(name)s</b>", "%(name)s")
    catalog.add(("{count} game", "{count} games"), ("{count} παρτίδα", ""))
    assert [fault for _, fault in SCRIPT["faults"](catalog)] == ["other placeholders"] * 2 + [
        "not translated"
    ]


def test_greek_has_its_own_semicolon_and_its_own_word_for_an_annex():
    greek = Voice(language="el")
    assert greek.say(joined(["Λη; Άννα", "Wu, Bo"], "; ")) == "Λη; Άννα· Wu, Bo"
    assert greek.say(article_label("C.05, annex 1")) == "C.05, παράρτημα 1"
