"""What holds for the source as a whole. The layers themselves are held by import-linter, in CI."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path
from string import Formatter

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = [marker.parent for marker in ROOT.glob("*/__init__.py")]
FILES = [*ROOT.glob("*.py"), *(file for package in PACKAGES for file in package.rglob("*.py"))]
TREES = {
    ".".join(("swissopt", *file.relative_to(ROOT).with_suffix("").parts)).removesuffix(
        ".__init__"
    ): ast.parse(file.read_text(encoding="utf-8"))
    for file in FILES
}
# Their readers are researchers and other programs, who get English only.
ENGLISH_ONLY = re.compile(
    r"swissopt\.(research|reports\.comparison|commands\.(trf_engine|compare)|api\.comparing)"
)
TEXTS = {"msg": 1, "warning": 1, "plural": 2}  # how many of a call's first arguments go into the catalog


def imports_of(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield name if (name := f"{node.module}.{alias.name}") in TREES else node.module


def calls(wanted):
    for module, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and wanted(node.func.id):
                yield f"{module}:{node.lineno}", node


def test_no_files_import_each_other_in_a_circle():
    graph = {module: set(imports_of(tree)) & TREES.keys() for module, tree in TREES.items()}
    assert set(TopologicalSorter(graph).static_order()) == TREES.keys()


def test_every_message_is_a_literal_with_a_value_for_each_placeholder():
    faults = []
    for place, call in calls(TEXTS.__contains__):
        texts, given = call.args[: TEXTS[call.func.id]], {keyword.arg for keyword in call.keywords}
        if not all(isinstance(text, ast.Constant) for text in texts):
            faults.append(place)
        elif None not in given:
            wanted = {name for text in texts for _, name, _, _ in Formatter().parse(text.value) if name}
            faults += [place] * (wanted - {"count"} != given - {"count"})
    assert not faults


def test_no_message_quotes_a_command_or_a_flag():
    """A remedy is an Action or an Argument, which each front end spells in its own way."""
    quoting = [
        place
        for place, call in calls(TEXTS.__contains__)
        if re.search(r"`swissopt |(?<![\w-])--[a-z]", ast.unparse(call.args[0]))
    ]
    assert not quoting


@pytest.mark.parametrize(
    "error", ["InputError", "OutOfTurnError", "LimitError", "StorageError", "NoLegalPairingError"]
)
def test_errors_for_a_director_are_messages(error):
    plain = [
        place
        for place, call in calls(error.__eq__)
        if isinstance(next(iter(call.args), None), ast.Constant | ast.JoinedStr)
        and not ENGLISH_ONLY.match(place)
    ]
    assert not plain
