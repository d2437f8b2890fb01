"""The registry is the only place that knows the systems, and it is light to import."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from swissopt.models.errors import InputError
from swissopt.models.settings import Settings
from swissopt.models.variant import Variant
from swissopt.systems.registry import SYSTEMS, pairing_system, system_for_trf, system_named, system_of

ROOT = Path(__file__).parents[2]
NAMES = {system.name for system in SYSTEMS}
ELSEWHERE = {"systems", "tests", "benchmarks", "scripts", "docs", "build"}
# These draw or store a bracket, and so may read its shape.
BRACKET_PARTS = {"reports/pages/bracket_views.py", "formats/sheets/round_rows.py"}
ONE_SYSTEM = re.compile(r"swissopt\.systems\.(burstein|dubov|knockout|round_robin|swiss\.system)\b")


def sources(pattern):
    paths = (path.relative_to(ROOT) for path in ROOT.rglob(pattern))
    return [path for path in paths if path.parts[0] not in ELSEWHERE and not path.parts[0].startswith(".")]


def name_tests(source):
    """Return the lines that compare with a system's name, or keep one in a constant or a table to do so."""
    lines = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare():
                operands = [node.left, *node.comparators]
            case ast.Dict():
                operands = node.keys
            case ast.MatchValue() | ast.Assign():
                operands = [node.value]
            case _:
                continue
        items = [item for operand in operands for item in getattr(operand, "elts", [operand])]
        found = {item.value for item in items if isinstance(item, ast.Constant)} & NAMES
        # "club" is also a column of the entry list.
        if found - {"club"} or (found and isinstance(node, ast.Compare) and "rules" in ast.unparse(node)):
            lines.append(node.lineno)
    return lines


@pytest.mark.parametrize(
    "source",
    ['rules == "club"', 'x in ("us-chess", "other")', 'KIND = "knockout"', '{"round-robin": 1}[rules]'],
)
def test_the_search_finds_each_way_to_test_for_a_name(source):
    assert name_tests(source) == [1]


def test_no_source_outside_the_systems_tests_for_a_name():
    found = {str(path): name_tests((ROOT / path).read_text(encoding="utf-8")) for path in sources("*.py")}
    assert {path: lines for path, lines in found.items() if lines} == {}


def test_no_template_tests_for_a_name():
    test = re.compile(rf"""{{[{{%][^}}]*["']({"|".join(NAMES - {"club"})})["']""")
    assert [
        path for path in sources("*.html") if test.search((ROOT / path).read_text(encoding="utf-8"))
    ] == []


def test_only_what_draws_or_stores_a_bracket_reaches_into_one_system():
    reaching = {
        p.as_posix() for p in sources("*.py") if ONE_SYSTEM.search((ROOT / p).read_text(encoding="utf-8"))
    }
    assert reaching <= BRACKET_PARTS


def test_importing_the_registry_loads_nothing_heavy():
    code = "import sys, swissopt.systems.registry; print(*{'pandas', 'ortools'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []


def test_no_two_systems_share_a_name_or_a_trf_code():
    codes = [code for system in SYSTEMS for code in (system.trf_code, *system.trf_aliases) if code]
    assert len(NAMES) == len(SYSTEMS) and len(set(codes)) == len(codes)
    assert system_for_trf("BERGER_ROUNDROBIN").name == "round-robin" and system_for_trf("") is None


def test_a_rules_file_has_the_system_of_its_base():
    assert system_of(Settings(rules="mine.toml", variant=Variant("mine", "fide-dutch"))).name == "fide-dutch"


def test_a_misspelled_name_stops_only_what_pairs():
    assert system_named(" Knockout ").name == "knockout"
    assert system_of(Settings(rules="knokout")).name == "club"
    with pytest.raises(InputError, match=r"Did you mean knockout\?"):
        pairing_system(Settings(rules="knokout"))
