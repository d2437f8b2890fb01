"""The team tiebreaks against gacrux's values and rankings for the reference events."""

import csv
from fractions import Fraction

import pytest
from support.shared import shared_files

from swissopt.formats.trf import read_trf
from swissopt.systems.event.ranking import standings_of

FILES = shared_files("corpus/teams/t*.tsv")


def compare(path):
    event = read_trf(path.with_suffix(".trf"), lambda _: None)
    rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    codes = [key for key in rows[0] if key != "team" and not key.startswith("rank:")]
    standings = standings_of(event, codes)
    table = standings.table.set_index("id")
    for code, tiebreak in zip(codes, standings.tiebreaks, strict=True):
        assert table[tiebreak.code].to_dict() == {row["team"]: Fraction(row[code]) for row in rows}, code
    for key in (key for key in rows[0] if key.startswith("rank:")):
        ranks = standings_of(event, key.removeprefix("rank:")).table.set_index("id")["rank"]
        assert ranks.to_dict() == {row["team"]: int(row[key]) for row in rows}, key


@pytest.mark.parametrize("path", FILES[::16])
def test_a_sample_of_the_events_has_the_reference_values_and_ranks(path):
    compare(path)


@pytest.mark.long
@pytest.mark.parametrize("path", FILES)
def test_every_event_has_the_reference_values_and_ranks(path):
    compare(path)
