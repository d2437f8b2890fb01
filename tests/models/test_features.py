"""The feature table."""

import json
from pathlib import Path

from support.events import random_event
from support.plain_state import plain_state

from swissopt.models.features import COLUMNS, features_of


def test_rows_equal_a_plain_reading_of_the_rounds_and_serialize():
    for seed in range(25):
        event = random_event(seed, players=(2, 14))
        table = features_of(event)
        rows = json.loads(json.dumps(table.to_dict("records"), allow_nan=False))
        assert tuple(table.columns) == COLUMNS
        assert [
            (r["id"], r["score"], r["colors"], set(r["opponents"]), r["color_difference"]) for r in rows
        ] == [
            (p.id, float(p.score), "".join(p.colors), set(p.opponents), p.difference)
            for p in plain_state(event)
        ], seed


def test_a_field_chooses_the_rows():
    event = random_event(1, players=(8, 8))
    chosen = list(features_of(event)["id"])[1:3]
    assert list(features_of(event, chosen[::-1])["id"]) == chosen
    assert features_of(event, []).shape == (0, len(COLUMNS))


def test_every_column_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "rules-files.md").read_text(encoding="utf-8")
    assert [name for name in COLUMNS if f"`{name}`" not in page] == []
