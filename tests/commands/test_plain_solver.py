"""`solve-round --solver plain`, as a director meets it."""

from pathlib import Path

import pytest
from support.desk import SWISS_RULES, Desk

from swissopt.solver.plain import MOST_PLAYERS


@pytest.mark.parametrize("rules", SWISS_RULES)
def test_the_plain_model_proposes_the_same_round(run, rules):
    Desk(run, 7, rules, played=["1,4,1-0 5,2,0-1 3,6,1-0 7,,bye"])
    plain, fast = (run("solve-round", "--dry-run", "--solver", name).stdout for name in ("plain", "fast"))
    assert "Alpha" in plain
    assert plain == fast


def test_a_large_field_is_refused_with_a_remedy_that_works(run):
    desk = Desk(run, 2)
    names = [f"Player {n}" for n in range(MOST_PLAYERS + 1)]
    Path("players.csv").write_text("\n".join(["name", *names, ""]))
    assert "--solver fast" in desk.refused("solve-round", "--solver", "plain", code=4)
    assert names[-1] in run("solve-round", "--solver", "fast").stdout
