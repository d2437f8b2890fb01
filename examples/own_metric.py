"""From a dict to a plot of a metric of your own: how many rounds does a fair qualifier need?

Run `python examples/own_metric.py [TOURNAMENTS]`. It saves qualifiers.png in the current folder.
"""

import sys

import pandas as pd
from matplotlib.figure import Figure

import swissopt


def qualifiers(players: pd.DataFrame, games: pd.DataFrame) -> float:
    """How many of the four strongest players finish in the top four."""
    return float(((players["true_rank"] <= 4) & (players["place"] <= 4)).sum())


scenario = {
    "variants": ["fide-dutch", {"name": "unseeded", "rules": "fide-dutch", "seeding": "random"}],
    "field": {"players": 24},
    "sweep": {"rounds": [3, 5, 7]},
    "metrics": {"qualifiers": {"function": qualifiers, "better": "higher"}},
}

if __name__ == "__main__":
    result = swissopt.compare(scenario, tournaments=int(sys.argv[1]) if sys.argv[1:] else 100, jobs=1)
    print(result.answer)

    axes = (figure := Figure()).add_subplot(xlabel="Rounds", ylabel="Of the four strongest, in the top four")
    for variant, rows in result.summary.query("metric == 'qualifiers'").groupby("variant"):
        axes.errorbar(rows["rounds"], rows["mean"], rows["high"] - rows["mean"], marker="o", label=variant)
    axes.legend()
    figure.savefig("qualifiers.png")
