#!/usr/bin/env python3
"""Bring the catalogs in locales/ up to date with the source, and compile them.

    python scripts/messages.py          every language
    python scripts/messages.py de       start or update one

It prints each text that has no translation, or one whose placeholders differ, and then exits with 1.
"""

import ast
import inspect
import re
import sys
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_file

ROOT = Path(__file__).resolve().parents[1]
# Researchers and other programs get English only.
ENGLISH_ONLY = re.compile(
    r"research/|reports/comparison/|commands/(trf_engine/|compare\.py)|.*comparison\.html"
)
MESSAGES = {"msg": (1,), "warning": (1,), "plural": (1, 2)}
TEMPLATES = {"_": None, "gettext": None, "ngettext": (1, 2)}
# What click itself says to a director. It asks gettext for these.
CLICK = [
    "Usage:",
    "Options",
    "Commands",
    "Show this message and exit.",
    "Show the version and exit.",
    "Try '{command} {option}' for help.",
    "Error: {message}",
    "Invalid value for {param_hint}: {message}",
    "Missing argument",
    "Missing option",
    "Missing command.",
    "No such option {name!r}.",
    "{value!r} is not a valid {number_type}.",
    "{value} is not in the range {range}.",
    "default: {default}",
    "required",
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
]
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\(\w+\)s|</?\w+")


def texts(root=ROOT):
    """Yield each text that a director or a player can meet, with the file that has it."""
    packages = sorted(marker.parent for marker in root.glob("*/__init__.py"))
    for file in [root / "cli.py", *(file for package in packages for file in sorted(package.rglob("*")))]:
        name = file.relative_to(root).as_posix()
        if ENGLISH_ONLY.match(name):
            continue
        if "templates" in Path(name).parts and file.is_file():
            found = extract_from_file(
                "jinja2.ext:babel_extract",
                file,
                TEMPLATES,
                options={"trimmed": "true", "newstyle_gettext": "true", "silent": "false"},
            )
            yield from ((text, name) for _, text, *_ in found)
        elif file.suffix == ".py":
            yield from ((text, name) for text in in_source(ast.parse(file.read_text(encoding="utf-8"))))
    yield from ((text, "cli.py") for text in CLICK)


def in_source(tree):
    """Yield the messages of a module, and the help of its commands."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in MESSAGES:
            forms = tuple(ast.literal_eval(text) for text in node.args[: len(MESSAGES[node.func.id])])
            yield forms if len(forms) > 1 else forms[0]
        elif isinstance(node, ast.keyword) and node.arg == "help" and isinstance(node.value, ast.Constant):
            yield node.value.value
        elif isinstance(node, ast.FunctionDef) and any(map(is_command, node.decorator_list)):
            yield inspect.cleandoc(ast.get_docstring(node))


def is_command(decorator):
    return ast.unparse(decorator).startswith(("click.command", "click.group"))


def updated(path, language):
    """Return a language's catalog with the source's present texts, keeping the translations that it has."""
    catalog, old = Catalog(language, project="swissopt", header_comment="", fuzzy=False), Catalog()
    if path.exists():
        with path.open("rb") as file:
            old = pofile.read_po(file)
        catalog.creation_date = old.creation_date
    catalog.revision_date = catalog.creation_date
    for text, name in texts():
        known = old.get(text)
        entry = catalog.add(text, known.string if known and known.id == text else None, [(name, None)])
        entry.flags.clear()
    return catalog


def faults(catalog):
    """Yield each entry that is not translated, or whose translation has other placeholders."""
    for entry in filter(lambda entry: entry.id, catalog):
        forms = entry.id if entry.pluralizable else (entry.id,)
        given = entry.string if isinstance(entry.string, tuple | list) else (entry.string,)
        if not all(given) or (entry.pluralizable and len(given) != catalog.num_plurals):
            yield entry, "not translated"
        elif placeholders(given) != placeholders(forms):
            yield entry, "other placeholders"


def placeholders(forms):
    return {found for form in forms for found in PLACEHOLDER.findall(form)}


def catalog_path(language):
    return ROOT / "locales" / language / "LC_MESSAGES" / "swissopt.po"


def save(catalog, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as source, path.with_suffix(".mo").open("wb") as compiled:
        pofile.write_po(source, catalog, width=110, include_lineno=False)
        mofile.write_mo(compiled, catalog)


def main(languages):
    found = 0
    for language in languages or [folder.parent.name for folder in ROOT.glob("locales/*/LC_MESSAGES")]:
        catalog = updated(catalog_path(language), language)
        save(catalog, catalog_path(language))
        for entry, fault in faults(catalog):
            print(f"{language}: {fault}: {entry.id!r}")
            found += 1
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
